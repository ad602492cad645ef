package search_test

import (
	"errors"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/bugbook/bugbook/internal/search"
)

// FuzzQuery takes one text as an entry and another as a query.
func FuzzQuery(f *testing.F) {
	for _, seed := range []string{
		`"pinned page" -cold status:open top:Pool.* -XX:+UseZGC evicti`,
		`-"" frame:* file:: - -- -: “ *.* _a_ #`,
		"eed eeds ies sses ing ed ational 内存 ß \u0301 \xff",
		"Pool.java:88",
		javaTrace(pinned, evicting...),
	} {
		f.Add(seed, seed)
	}
	f.Fuzz(func(t *testing.T, query, text string) {
		record := bug("FUZZ", text, text)
		record.Summary, record.Tags, record.Tests = text, []string{text}, []string{text}
		index := site(record, fullRecord())
		results := run(t, index, query, search.Options{Facets: true, Limit: 1})
		for _, hit := range results.Hits {
			if !(hit.Score >= 0) || math.IsInf(hit.Score, 0) || results.Total < 1 {
				t.Errorf("the score is %v and the total %d", hit.Score, results.Total)
			}
			end := 0
			for _, h := range hit.Excerpt.Highlights {
				if h.Start < end || h.End <= h.Start || utf8.ValidString(text) && !utf8.ValidString(hit.Excerpt.Text[h.Start:h.End]) {
					t.Errorf("highlights %v in %q", hit.Excerpt.Highlights, hit.Excerpt.Text)
				}
				end = h.End
			}
		}
		if _, err := search.Complete(index, query, 0); err != nil {
			t.Error(err)
		}
		relate([]*search.Record{record, bug("QUERY", query, query)})
	})
}

// The stemmer is handed any word, and indexes its letters without checking.
func TestEveryShortWordCanBeIndexed(t *testing.T) {
	var text strings.Builder
	for _, ending := range strings.Fields("s ss ies sses ed eed ing y ational tional bli ion sion e ll ness ement ful ative") {
		for _, start := range append(strings.Fields("a e y b s l at bl iz ee yy ll é"), "") {
			for _, last := range []string{"", "s", "ed", "ing"} {
				text.WriteString(start + ending + last + " ")
			}
		}
	}
	check(t, site(bug("ALL", "Words", text.String())), []row{{"eed ", "ALL"}})
}

func TestQueryPastTheLimitIsRefused(t *testing.T) {
	_, err := search.Run(site(), search.Parse(strings.Repeat(" ", search.MaxQuery+1)), search.Options{})
	if !errors.Is(err, search.ErrQueryTooLarge) {
		t.Errorf("got %v", err)
	}
}

// stingyIndex fails after so many calls, as the browser's does until it has fetched the files.
type stingyIndex struct {
	search.Index
	calls, allowed int
}

var errNotFetched = errors.New("not fetched yet")

func (s *stingyIndex) Lookup(keys []search.Key) ([][]search.Term, error) {
	if s.calls++; s.calls > s.allowed {
		return nil, errNotFetched
	}
	return s.Index.Lookup(keys)
}

func (s *stingyIndex) Records(docs []search.Doc) ([]*search.Record, error) {
	if s.calls++; s.calls > s.allowed {
		return nil, errNotFetched
	}
	return s.Index.Records(docs)
}

func TestRunCanBeRepeatedUntilTheIndexHasAll(t *testing.T) {
	options := search.Options{Facets: true, Limit: 1}
	for _, text := range []string{"evcition", `"open files"`, "-crash", javaTrace(pinned, evicting...)} {
		index, q := &stingyIndex{Index: wordsSite()}, search.Parse(text)
		results, err := search.Run(index, q, options)
		for errors.Is(err, errNotFetched) {
			index.calls, index.allowed = 0, index.allowed+1
			results, err = search.Run(index, q, options)
		}
		if want := run(t, index.Index, text, options); err != nil || ids(results) != ids(want) || results.Total != want.Total || results.Facets.Counted != want.Facets.Counted {
			t.Errorf("%q: got %+v, %v; want %+v", text, results, err, want)
		}
	}
}
