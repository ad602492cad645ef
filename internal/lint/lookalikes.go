package lint

import (
	"cmp"
	"slices"

	built "github.com/bugbook/bugbook/internal/site"
	"github.com/bugbook/bugbook/internal/trace"
	"github.com/bugbook/bugbook/internal/triage"
)

// These keep the time linear when thousands of entries fail in one frame.
const (
	maxFailuresCompared = 10  // of one entry
	maxRivals           = 200 // earlier failures with the same top frame
)

type specimen struct {
	triage.Specimen
	owner *subject
	line  int
}

// checkLookAlikes warns of an entry whose own failure triage would take for an earlier entry's.
func checkLookAlikes(s *site, report reporter) {
	byTop := map[string][]specimen{}
	warned := map[*subject]bool{}
	for _, later := range s.specimens() {
		top := later.Top()
		if top == "" {
			continue
		}
		rivals := byTop[top]
		byTop[top] = append(rivals, later)
		if warned[later.owner] || !s.branch.adds(later.owner) {
			continue
		}
		var twins, shared []string
		for _, earlier := range rivals[max(0, len(rivals)-maxRivals):] {
			if frames, same := later.Same(earlier.Specimen); same && !s.acknowledged(later.owner, earlier.owner) {
				twins, shared = append(twins, earlier.owner.ID), append(shared, frames...)
			}
		}
		if len(twins) > 0 {
			warned[later.owner] = true
			report.warn(later.owner, place{line: later.line}, "this trace looks like that of %s, failing in %s; add a sighting there instead, or name it under duplicate_of or related",
				list(slices.Compact(twins)), cmp.Or(append(shared, top)...))
		}
	}
}

// specimens gives the entries' failures: those that were there before the branch first, and then by date.
func (s *site) specimens() []specimen {
	age := func(subject *subject) string {
		if !s.branch.adds(subject) {
			return ""
		}
		return cmp.Or(subject.Date, "undated")
	}
	var all []specimen
	var failures []*trace.Failure
	for _, subject := range slices.SortedStableFunc(slices.Values(s.subjects), func(a, b *subject) int { return cmp.Compare(age(a), age(b)) }) {
		for _, failure := range subject.failures[:min(len(subject.failures), maxFailuresCompared)] {
			all, failures = append(all, specimen{owner: subject, line: failure.Line}), append(failures, failure)
		}
	}
	for i, prepared := range triage.NewSpecimens(failures, built.Settings(s.config)) {
		all[i].Specimen = prepared
	}
	return all
}

// acknowledged reports whether the front matter already ties two entries together.
func (s *site) acknowledged(a, b *subject) bool {
	relates := func(from, to *subject) bool {
		return slices.ContainsFunc(from.Related, func(name string) bool { return s.named(from, name) == to })
	}
	return s.sameBug(a, b) || relates(a, b) || relates(b, a)
}
