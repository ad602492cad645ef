package triage

import (
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/version"
)

// maxHops bounds a chain of duplicates, which may be a cycle.
const maxHops = 8

// resolve leads the duplicates among entries to their originals, and gives each entry its advice for a build.
func resolve(index search.Index, entries []*Entry, build string) error {
	var tasks []task
	for _, e := range entries {
		if e.DuplicateOf != "" {
			tasks = append(tasks, e.findOriginal)
		}
	}
	if err := together(index, tasks...); err != nil {
		return err
	}
	for _, e := range entries {
		resolved := e.Resolved()
		resolved.advise(build, index.Stats().Settings.ReleaseLine)
		e.Advice = resolved.Advice
	}
	return nil
}

// findOriginal follows duplicate_of as far as the site's entries go.
func (e *Entry) findOriginal(index search.Index) error {
	for range maxHops {
		name := e.Resolved().DuplicateOf
		if name == "" {
			return nil
		}
		found, err := index.Lookup([]search.Key{search.NameKey(name)})
		if err != nil || len(found[0]) == 0 {
			return err
		}
		docs := docsOf(found[0][0])
		records, err := index.Records(docs)
		if err != nil {
			return err
		}
		// An ID counts before another entry's other name.
		i := max(0, slices.IndexFunc(records, func(r *search.Record) bool { return strings.EqualFold(r.ID, name) }))
		e.Original = &Entry{Record: briefOf(records[i]), Doc: docs[i]}
	}
	e.Original = nil
	return nil
}

func (e *Entry) advise(build string, releaseLine int) {
	if len(e.Fixes) == 0 && !e.isSettled() {
		return
	}
	history := version.History{Affects: e.Affects, ReleaseLine: releaseLine}
	for _, fix := range e.Fixes {
		history.Fixes = append(history.Fixes, version.Fix(fix))
	}
	e.Advice = history.Advise(build)
}

func (e *Entry) isSettled() bool { return e.Status == "fixed" || e.Status == "closed" }

// explainsFailure reports whether the bug is to be expected in this build, so that nobody need look at it again.
func (e *Entry) explainsFailure() bool {
	resolved := e.Resolved()
	if resolved.isSettled() {
		return e.Advice.LacksFix()
	}
	return resolved.Status != "duplicate" // of something that is not here
}
