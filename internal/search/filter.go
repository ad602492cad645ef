package search

import (
	"math"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/wildcard"
)

// operatorField gives the field that an operator filters on, or Text if there is no such operator.
func operatorField(name string) Field {
	switch name {
	case "frame", "top":
		return Frame
	case "file":
		return Source
	case "exception":
		return Exception
	case "status":
		return Status
	case "component":
		return Component
	case "tag":
		return Tag
	case "platform":
		return Platform
	case "test":
		return Test
	case "author":
		return Author
	case "fixed":
		return Fixed
	case "affects":
		return Affects
	}
	return Text
}

// A filter is a clause with an operator, and the index's answers for it.
type filter struct {
	clause
	field   Field
	pattern *framePattern // for frame:, top: and file:
	frames  frameTerms
	terms   []Term
}

func newFilter(c clause, b *batch) *filter {
	f := &filter{clause: c, field: operatorField(c.operator)}
	switch start, _, starred := strings.Cut(fold(c.text), "*"); {
	case f.field == Frame:
		f.pattern = readFramePattern(c.text)
		f.pattern.ask(b, &f.frames)
	case f.field == Source:
		f.pattern = readFilePattern(c.text)
		f.pattern.ask(b, &f.frames)
	case f.field == Affects || f.field == Fixed: // one version has many spellings
		b.ask(Key{f.field, "", allTerms}, &f.terms)
	case starred || f.field == Platform || f.field == Author:
		b.ask(Key{f.field, start, allTerms}, &f.terms)
	case f.field == Test:
		b.ask(Key{Field: Test, Text: dotted(start)}, &f.terms)
		b.ask(Key{Field: Test, Text: start}, &f.terms)
		b.ask(Key{Test, start + ".", allTerms}, &f.terms) // a class with its package, before a method
		b.ask(Key{Test, start + "#", allTerms}, &f.terms) // or jtreg's file, before a variant
	default:
		b.ask(Key{Field: f.field, Text: start}, &f.terms)
	}
	return f
}

// entries gives those that pass. They score by how near they have a frame, and otherwise, a little, by date.
func (f *filter) entries(options Options) list {
	if f.pattern != nil {
		farthest := depth(math.MaxUint32)
		if f.operator == "top" {
			farthest = failsIn
		}
		byFit := f.pattern.holders(&f.frames, farthest)
		if len(byFit[exactFit]) > 0 {
			return byFit[exactFit]
		}
		return byFit[looseFit]
	}
	terms := slices.DeleteFunc(f.terms, func(t Term) bool { return !f.accepts(t.Text, options) })
	return anyOf(terms, func(p *Payload) float64 { return float64(p.Weight) / 1e6 })
}

func (f *filter) accepts(term string, options Options) bool {
	asked := fold(f.text)
	switch {
	case strings.Contains(asked, "*"):
		return wildcard.Match(asked, fold(term))
	case f.field == Affects:
		return fold(term) == asked || options.Affects != nil && options.Affects(term, f.text)
	case f.field == Fixed: // the very release: 21 does not stand for 21.0.6 here
		return fold(term) == asked || options.Affects != nil && options.Affects(term, f.text) && options.Affects(f.text, term)
	case f.field == Platform: // linux stands for linux-x64 too
		return term == asked || strings.HasPrefix(term, asked+"-")
	case f.field == Author:
		return term == asked || strings.HasPrefix(term, asked+" ")
	}
	return true
}

// A sieve is what all of a query's filters let through.
type sieve struct {
	narrows  bool
	allowed  list
	excluded list
}

func newSieve(filters []*filter, options Options) (s sieve) {
	var required [][]list
	statuses := -1 // an entry has one status, so that several mean any of them
	for _, f := range filters {
		switch entries := f.entries(options); {
		case f.negated:
			s.excluded = union(first, s.excluded, entries)
		case f.field == Status && statuses >= 0:
			required[statuses] = append(required[statuses], entries)
		default:
			if f.field == Status {
				statuses = len(required)
			}
			required = append(required, []list{entries})
		}
	}
	for _, lists := range required {
		if entries := union(first, lists...); s.narrows {
			s.allowed = s.allowed.within(entries, better)
		} else {
			s.narrows, s.allowed = true, entries
		}
	}
	return s
}

// narrow keeps the allowed candidates. Nearer frames and later dates break their ties.
func (s sieve) narrow(l list) list {
	if !s.narrows {
		return l
	}
	return l.within(s.allowed, func(c, allowed candidate) candidate {
		c.score += allowed.score
		return c
	})
}
