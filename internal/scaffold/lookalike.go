package scaffold

import (
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/triage"
)

const maxLookAlikes = 5

// A LookAlike is an entry that may already be about a draft's bug.
type LookAlike struct{ ID, Title, Status, Why string }

// LookAlikes gives the entries with a failure like the draft's or, failing those, with every word of its title.
func (d *Draft) LookAlikes(index search.Index) (alike []LookAlike, err error) {
	add := func(r *search.Record, why string) {
		if len(alike) < maxLookAlikes && !slices.ContainsFunc(alike, func(l LookAlike) bool { return l.ID == r.ID }) {
			alike = append(alike, LookAlike{r.ID, r.Title, r.Status, why})
		}
	}
	if d.Log != nil {
		log, err := triage.NewLog(index)
		if err != nil {
			return nil, err
		}
		if _, err := log.Read("", strings.NewReader(d.Log.Shown)); err != nil {
			return nil, err
		}
		report, err := log.Judge(index, "")
		if err != nil {
			return nil, err
		}
		for _, finding := range report.Findings {
			for _, match := range finding.Matches {
				add(match.Record, string(match.Verdict)+": "+match.Reason())
			}
		}
	}
	if len(alike) > 0 || d.Log != nil && d.Log.Failures > 0 {
		return alike, nil
	}
	results, err := search.Run(index, search.Parse(d.Meta.Title), search.Options{Limit: maxLookAlikes})
	if err != nil || results.Correction != "" {
		return nil, err
	}
	for _, hit := range results.Hits {
		if !hit.Partial {
			add(hit.Record, "has the title's words")
		}
	}
	return alike, nil
}
