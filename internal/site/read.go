package site

import (
	"cmp"
	"runtime"
	"slices"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/parallel"
	"github.com/bugbook/bugbook/internal/stamp"
)

// The most that one core converts together.
const (
	groupEntries = 64
	groupBytes   = 512 << 10
)

// A reading is the look at an entry whose stamp has changed.
type reading struct {
	file     entry.File
	stamp    stamp.Stamp
	row      **cachedEntry // an entry with an error keeps its old one, and its place in the index
	problems entry.Problems
}

// readAll gives the cache's new rows, after converting and indexing the entries that changed.
func (u *update) readAll(found *sources) ([]*cachedEntry, entry.Problems, error) {
	rows := make([]*cachedEntry, len(found.files))
	var stale []*reading
	for i, file := range found.files {
		if rows[i] = u.old[file.ID]; rows[i] == nil || !rows[i].Stamp.Same(found.stamps[i]) {
			stale = append(stale, &reading{file: file, stamp: found.stamps[i], row: &rows[i]})
		}
	}
	groups := slices.Collect(slices.Chunk(stale, min(1+len(stale)/(16*runtime.GOMAXPROCS(0)), groupEntries)))
	step := u.options.stage("Reading entries", len(stale))
	err := parallel.For(len(groups), func(g int) (err error) {
		defer step(len(groups[g]))
		for rest := groups[g]; len(rest) > 0 && err == nil; {
			rest, err = u.readSome(rest)
		}
		return err
	})
	problems := slices.Concat(found.problems, entry.BesideDrafts(found.files, func(i int) bool { return rows[i] != nil && rows[i].Draft }))
	for _, r := range stale {
		problems = append(problems, r.problems...)
	}
	slices.SortStableFunc(problems, func(a, b entry.Problem) int { return cmp.Compare(a.Path, b.Path) })
	return slices.DeleteFunc(rows, func(e *cachedEntry) bool { return e == nil }), problems, err
}

// readSome takes readings until it has groupBytes to convert, and gives back the rest.
func (u *update) readSome(rest []*reading) ([]*reading, error) {
	var changed []*reading
	var conversions []*conversion
	for size := 0; len(rest) > 0 && size < groupBytes; rest = rest[1:] {
		r := rest[0]
		var s *source
		switch s, r.problems = readSource(u.root.FS(), r.file); {
		case s == nil:
		case *r.row != nil && (*r.row).Hash == s.hash:
			(*r.row).Stamp = r.stamp
		default:
			changed, conversions, size = append(changed, r), append(conversions, &conversion{source: s}), size+s.size
		}
	}
	u.converter.convert(conversions...)
	for i, r := range changed {
		if r.problems = conversions[i].problems; conversions[i].node == nil {
			continue
		}
		*r.row = &cachedEntry{ID: r.file.ID, Stamp: r.stamp, Hash: conversions[i].hash}
		if err := u.store(*r.row, conversions[i]); err != nil {
			return nil, err
		}
	}
	return rest, nil
}

// store puts a converted entry in the cache and the index.
func (u *update) store(e *cachedEntry, x *conversion) error {
	err := u.begin()
	if e.Draft = x.node.Draft; e.Draft || err != nil {
		return err
	}
	e.Counts, e.Node = x.document.Counts, slices.Clone(encode(make([]byte, 0, 2<<10), x.node))
	if e.Rendered, err = u.pack.add(&x.rendered); err != nil {
		return err
	}
	u.changes.put(e.ID, x.document.Tokens)
	return u.writer.Put(x.document)
}
