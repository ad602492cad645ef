package site

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/bugbook/bugbook/internal/bleveindex"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/shard/export"
	"github.com/bugbook/bugbook/internal/stamp"
)

// An update is the first pass: it brings index/ up to date with the entries.
type update struct {
	*site
	converter converter
	old       map[string]*cachedEntry
	changes   changeLog

	start  sync.Once // opens the next three, when the first change is found
	writer *bleveindex.Writer
	pack   *pack
	err    error
}

// updateIndex saves what it could read even if some entries have errors, so that mending them is quick.
func (s *site) updateIndex() (err error) {
	found, err := scan(s.root)
	if err != nil {
		return err
	}
	previous, moved := s.cache.soundStatus(s.recipe)
	if previous != nil && !moved && previous.Sources.Same(found.stamp) {
		s.status = previous
		return nil
	}
	u := &update{site: s, converter: newConverter(s.cfg), old: map[string]*cachedEntry{}}
	defer func() {
		if u.close(); errors.Is(err, fs.ErrPermission) {
			err = unwritable(s.root.Name(), err)
		}
	}()
	if s.status = previous; previous == nil || !s.cache.load(entriesName, &s.entries) {
		s.status, s.entries = &status{Recipe: s.recipe}, nil
		if err := s.cache.clear(); err != nil {
			return err
		}
		if err := u.begin(); err != nil {
			return err
		}
	}
	for _, e := range s.entries {
		u.old[e.ID] = e
	}
	u.changes.Changes = s.status.Unshared

	entries, problems, err := u.readAll(found)
	if err != nil {
		return err
	}
	s.report.Warnings = slices.DeleteFunc(slices.Clone(problems), func(p entry.Problem) bool { return !p.Warning })
	if s.status.Sources = found.stamp; len(problems.Errors()) > 0 {
		s.status.Sources = stamp.None
	}
	if err := u.commit(entries); err != nil {
		return err
	}
	if errs := problems.Errors(); len(errs) > 0 {
		return errs
	}
	return nil
}

func (u *update) begin() error {
	u.start.Do(func() {
		if u.err = u.changes.open(u.cache.blevePath()); u.err != nil {
			return
		}
		if u.pack, u.err = u.cache.openPack(packName, os.O_RDWR|os.O_CREATE); u.err == nil {
			u.writer, u.err = bleveindex.OpenWriter(u.cache.blevePath())
		}
	})
	return u.err
}

func (u *update) close() {
	u.changes.close()
	if u.writer != nil {
		_ = errors.Join(u.writer.Close(), u.pack.close()) // commit has closed both, or an error is on its way
	}
}

func (u *update) commit(entries []*cachedEntry) error {
	s := u.status
	s.Contents, s.Entries, s.Drafts = 0, 0, 0
	for _, e := range entries {
		if e != u.old[e.ID] {
			u.report.Read++
		}
		if s.Contents = stamp.Sum(s.Contents, e.Hash); e.Draft {
			s.Drafts++
		} else {
			s.Entries++
		}
	}
	changed := u.writer != nil || len(entries) != len(u.entries)
	if changed {
		if err := u.commitIndex(entries); err != nil {
			return err
		}
	}
	u.entries, s.Unshared = entries, u.changes.Changes
	err := u.cache.save(entriesName, entries)
	if err == nil {
		s.Files, err = u.cache.survey(s.Files)
	}
	if err == nil {
		err = u.cache.save(statusName, s)
	}
	if !changed {
		return nil // only stamps are new, so a read-only copy of a site can still be searched
	}
	return err
}

func (u *update) commitIndex(entries []*cachedEntry) error {
	if err := u.begin(); err != nil {
		return err
	}
	before, _ := number(u.entries)
	after, bound := number(entries)
	stats := search.Stats{Docs: bound, Settings: Settings(u.cfg)}
	for _, e := range entries {
		for i, count := range e.Counts {
			stats.Counts[i] += count
		}
	}
	if err := u.changes.finish(before, after); err != nil {
		return err
	}
	for id := range before {
		if _, stays := after[id]; !stays {
			u.writer.Delete(id)
		}
	}
	if err := u.writer.Commit(stats, after); err != nil {
		return err
	}
	return u.cache.closeCompacted(u.pack, entries)
}

func number(entries []*cachedEntry) (numbers map[string]search.Doc, bound int) {
	ids := make([]string, 0, len(entries))
	for _, e := range entries {
		if !e.Draft {
			ids = append(ids, e.ID)
		}
	}
	docs, bound := export.Number(ids)
	numbers = make(map[string]search.Doc, len(ids))
	for i, id := range ids {
		numbers[id] = docs[i]
	}
	return numbers, bound
}
