package export

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/bugbook/bugbook/internal/parallel"
	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/shard"
)

// A span is a stretch of one field's terms, whose ends are cuts between files. An empty to is the field's end.
type span struct {
	field    search.Field
	from, to string
}

type fieldRange struct {
	field search.Field
	shard.Range
	terms []shard.PackedTerm // until its file is written
}

func writeTerms(folder Folder, source Source, previous *shard.Root, changed []search.Key) ([][]shard.Range, error) {
	ranges := make([][]shard.Range, len(search.Fields))
	var stale []span
	for f := range ranges {
		if field := search.Field(f); previous == nil {
			stale = append(stale, span{field: field})
		} else {
			var spans []span
			ranges[f], spans = keepFresh(folder, field, previous.Ranges[f], changed)
			stale = append(stale, spans...)
		}
	}
	terms, err := readSpans(source, stale)
	if err != nil {
		return nil, err
	}
	var fresh []fieldRange
	for i, s := range stale {
		fresh = append(fresh, cut(s, terms[i], fileSize(s.field, source.Stats().Docs))...)
	}
	err = parallel.For(len(fresh), func(i int) error {
		if len(fresh[i].terms) == 0 {
			return nil
		}
		columns := shard.EncodeTerms(fresh[i].terms)
		fresh[i].Hash = hashOf(columns)
		return folder.Write(shard.TermFile(fresh[i].Hash), compress(columns...))
	})
	for _, r := range fresh {
		ranges[r.field] = append(ranges[r.field], r.Range)
	}
	for _, list := range ranges {
		slices.SortFunc(list, func(a, b shard.Range) int { return cmp.Compare(a.Start, b.Start) })
	}
	return ranges, err
}

// keepFresh sorts a field's previous ranges into those that stand and the spans to export again.
func keepFresh(folder Folder, field search.Field, ranges []shard.Range, changed []search.Key) (kept []shard.Range, stale []span) {
	dirty := make([]bool, len(ranges))
	for _, key := range changed {
		if key.Field != field {
			continue
		}
		// A term that made a cut may make it no longer, which joins its range to the neighbour.
		at := shard.RangeOf(ranges, key.Text)
		dirty[at], dirty[shard.RangeOf(ranges, after(key.Text))] = true, true
		if at > 0 && ranges[at].Start == key.Text {
			dirty[at-1] = true
		}
	}
	for i, r := range ranges {
		if !dirty[i] && (r.Hash == "" || folder.Keep(shard.TermFile(r.Hash))) {
			kept = append(kept, r)
			continue
		}
		if len(stale) == 0 || stale[len(stale)-1].to != r.Start {
			stale = append(stale, span{field: field, from: r.Start})
		}
		stale[len(stale)-1].to = ""
		if i+1 < len(ranges) {
			stale[len(stale)-1].to = ranges[i+1].Start
		}
	}
	return kept, stale
}

// readSpans gives the terms of each span. It reads a long one letter by letter, to use all cores.
func readSpans(source Source, spans []span) ([][]shard.PackedTerm, error) {
	type piece struct {
		span
		of    int
		terms []shard.PackedTerm
	}
	var pieces []piece
	for i, rest := range spans {
		for letter := 'b'; letter <= 'z'; letter++ {
			if at := string(letter); at > rest.from && (at < rest.to || rest.to == "") {
				pieces = append(pieces, piece{span: span{rest.field, rest.from, at}, of: i})
				rest.from = at
			}
		}
		pieces = append(pieces, piece{span: rest, of: i})
	}
	err := parallel.For(len(pieces), func(i int) error {
		p := &pieces[i]
		return source.Scan(p.field, p.from, p.to, func(term search.Term) bool {
			p.terms = append(p.terms, shard.Pack(term))
			return true
		})
	})
	terms := make([][]shard.PackedTerm, len(spans))
	for _, p := range pieces {
		terms[p.of] = append(terms[p.of], p.terms...)
	}
	return terms, err
}

// cut divides a span into files of about size bytes. Each term alone decides whether a file ends
// with it, by a hash and with a chance in proportion to its bytes, so a change moves no other cut.
// A term that fills a file gets one to itself, so that its neighbours don't cost its bytes.
func cut(s span, terms []shard.PackedTerm, size int) []fieldRange {
	ranges := []fieldRange{{field: s.field, Range: shard.Range{Start: s.from}}}
	cutAt := func(start string) {
		if start != ranges[len(ranges)-1].Start && start != s.to {
			ranges = append(ranges, fieldRange{field: s.field, Range: shard.Range{Start: start}})
		}
	}
	for i, term := range terms {
		if term.Size() >= size {
			cutAt(term.Text)
		}
		last := &ranges[len(ranges)-1]
		last.terms = terms[i-len(last.terms) : i+1]
		if xxh3.HashString(term.Text)%uint64(size) < uint64(term.Size()) {
			cutAt(after(term.Text))
		}
	}
	return ranges
}

// after gives the first text that sorts after text.
func after(text string) string { return text + "\x00" }

// fileSize is the mean size of a field's files, before compression. It grows slowly with the site,
// which shares the cost of a larger one between the files that a query fetches and the root that lists them.
func fileSize(field search.Field, docs int) int {
	size := cmp.Or(search.Fields[field].FileKB, 24) << 10
	for ; docs >= 64<<10; docs /= 2 {
		size += size * 2 / 5
	}
	return size
}
