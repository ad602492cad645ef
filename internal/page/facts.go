package page

import (
	"cmp"
	"slices"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/version"
)

// A ReleaseLine is a row of an entry's table of versions.
type ReleaseLine struct {
	Name    string // empty for what is no version, such as a commit
	Affects []string
	Fixes   []Fix
}

// A Fix is a release that mends the bug, with the link to its change if there is one.
type Fix struct {
	Version, RevertedIn string
	Link                Link
}

// An Experiment is a row of an entry's table of experiments.
type Experiment struct {
	entry.Experiment
	Width string // of the bar for Failed of Runs; empty if they were not counted
}

// A Sighting is a point on an entry's timeline.
type Sighting struct {
	Date, Platform, Version string
	Link                    Link
}

// releaseLines sets apart the fixes that have only a link.
func releaseLines(meta *entry.Meta, releaseLine int) (lines []ReleaseLine, unversioned []Link) {
	history := meta.History(releaseLine)
	history.Fixes = slices.DeleteFunc(history.Fixes, func(fix version.Fix) bool {
		onlyLink := fix.Version == "" && fix.RevertedIn == ""
		if onlyLink && fix.URL != "" {
			unversioned = append(unversioned, outLink(fix.URL))
		}
		return onlyLink
	})
	for _, line := range history.Lines() {
		row := ReleaseLine{Name: line.Name, Affects: line.Affects}
		for _, fix := range line.Fixes {
			row.Fixes = append(row.Fixes, Fix{fix.Version, fix.RevertedIn, outLink(fix.URL)})
		}
		lines = append(lines, row)
	}
	return lines, unversioned
}

func experiments(written []entry.Experiment) []Experiment {
	rows := make([]Experiment, len(written))
	for i, e := range written {
		rows[i].Experiment = e
		if e.Runs > 0 && (e.Counted || e.Result == "passes") {
			share := 100 * float64(min(e.Failed, e.Runs)) / float64(e.Runs)
			if e.Failed > 0 {
				share = max(share, 4) // one failure in a thousand must not look like none
			}
			rows[i].Width = percent(share)
		}
	}
	return rows
}

// sightings are newest first.
func sightings(written []entry.Sighting) []Sighting {
	points := make([]Sighting, len(written))
	for i, s := range written {
		points[i] = Sighting{s.Date, s.Platform, s.Version, outLink(s.URL)}
	}
	slices.SortStableFunc(points, func(a, b Sighting) int { return cmp.Compare(b.Date, a.Date) })
	return points
}
