package triage

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/search"
)

func ids(a *Answer) string {
	var list []string
	for _, r := range a.Results {
		list = append(list, r.ID)
	}
	return strings.Join(list, " ")
}

func titled(title string) func(*search.Record) { return func(r *search.Record) { r.Title = title } }

func TestSignatureComesFirstOnEveryPaging(t *testing.T) {
	index := site(entry("W1", "", titled("Lease expired")), entry("W2", "", titled("The lease expired early")), entry("S", "", signed("lease*expired")))
	all := ask(t, index, "lease expired", search.Options{})
	if ids(all) != "S W1 W2" || all.Verdict != Known || all.Total != 3 || all.Results[0].Score < all.Results[1].Score {
		t.Errorf("got %s", all.AppendJSON(nil))
	}
	for offset, want := range []string{"S", "W1", "W2", ""} {
		if got := ids(ask(t, index, "lease expired", search.Options{Limit: 1, Offset: offset})); got != want {
			t.Errorf("at %d: got %q; want %q", offset, got, want)
		}
	}
	if got := ids(ask(t, index, "lease expired status:fixed", search.Options{})); got != "" {
		t.Errorf("a signature let %s past a filter", got)
	}
}

func TestDuplicateLeadsToItsOriginal(t *testing.T) {
	index := site(entry("COPY", evictTrace, func(r *search.Record) { r.Status, r.DuplicateOf = "duplicate", "FIRST" }), entry("FIRST", ""))
	if got := ids(ask(t, index, evictTrace, search.Options{})); got != "COPY FIRST" {
		t.Errorf("for its trace: %s", got)
	}
	if original := ask(t, index, "copy", search.Options{}).Results[0].Original; original == nil || original.ID != "FIRST" {
		t.Errorf("for a word: %v", original)
	}
}

func TestAffectsReadsVersions(t *testing.T) {
	affects := func(version string) func(*search.Record) {
		return func(r *search.Record) { r.Affects = []string{version} }
	}
	index := site(entry("A", "", affects("1.8.0_232-b09")), entry("B", "", affects("8u242")))
	if got := ids(ask(t, index, "affects:8u232", search.Options{})); got != "A" {
		t.Errorf("got %q", got)
	}
}

// A lazyIndex is like the browser's: it refuses what it has not fetched, and fetches it all before the next attempt.
type lazyIndex struct {
	search.Index
	fetched, wanted []any
}

var errNotFetched = errors.New("not fetched yet")

func need[T any](index *lazyIndex, items []T) (err error) {
	for _, item := range items {
		if !slices.Contains(index.fetched, any(item)) {
			index.wanted, err = append(index.wanted, item), errNotFetched
		}
	}
	return err
}

func (l *lazyIndex) Lookup(keys []search.Key) ([][]search.Term, error) {
	if err := need(l, keys); err != nil {
		return nil, err
	}
	return l.Index.Lookup(keys)
}

func (l *lazyIndex) Records(docs []search.Doc) ([]*search.Record, error) {
	if err := need(l, docs); err != nil {
		return nil, err
	}
	return l.Index.Records(docs)
}

func TestRoundTrips(t *testing.T) {
	plain := []*search.Record{entry("A", evictTrace), entry("B", ledgerTrace)}
	withSignature := append(slices.Clone(plain), entry("S", "", signed("still pinned")))
	for _, c := range []struct {
		name    string
		records []*search.Record
		text    string
		rounds  int
	}{
		{"one failure", plain, evictTrace, 2},
		{"several", plain, evictTrace + ledgerTrace + java(pinned, "Mailer.send"), 2},
		{"one failure and signatures", withSignature, ledgerTrace, 2},
		{"a signature of an entry that is not ranked", withSignature, evictTrace, 3},
		{"several and signatures", withSignature, evictTrace + ledgerTrace + java(pinned, "Mailer.send"), 3},
	} {
		index, question := &lazyIndex{Index: site(c.records...)}, NewQuestion(c.text)
		answer, err := Ask(index, question, search.Options{})
		rounds := 0
		for ; errors.Is(err, errNotFetched); rounds++ {
			index.fetched = append(index.fetched, index.wanted...)
			answer, err = Ask(index, question, search.Options{})
		}
		if want := ask(t, index.Index, c.text, search.Options{}).AppendJSON(nil); err != nil || string(answer.AppendJSON(nil)) != string(want) {
			t.Fatalf("%s: %v, or another answer than %s", c.name, err, want)
		}
		if rounds > c.rounds {
			t.Errorf("%s: %d round trips; want %d", c.name, rounds, c.rounds)
		}
		if asked := slices.ContainsFunc(index.fetched, func(item any) bool { key, _ := item.(search.Key); return key.Field == search.Signature }); asked != (len(c.records) > 2) {
			t.Errorf("%s: asked for signatures: %v", c.name, asked)
		}
	}
}

func TestQuestionOutlivesARedeployment(t *testing.T) {
	question := NewQuestion("the lease expired\nand so on")
	for i, index := range []search.Index{
		site(entry("S0", "", signed("lease expired"))),
		site(entry("OTHER", ""), entry("S1", "", signed("lease expired"))),
		site(entry("S2", "", signed("and so on"))),
	} {
		if answer, err := Ask(index, question, search.Options{}); err != nil || ids(answer) != fmt.Sprint("S", i) {
			t.Errorf("site %d: %v, %v", i, answer, err)
		}
	}
}

func TestJSONKeepsTextAsText(t *testing.T) {
	const title = "</script> \"q\" \\ \x1b[2J \u009b \u2028 \u202e ##[error] é 字\n"
	raw := ask(t, site(entry("A", evictTrace, titled(title+"\xff"))), evictTrace, search.Options{Facets: true}).AppendJSON(nil)
	var answer struct {
		Results []struct {
			Title, URL string
			Stacks     struct {
				Rows []struct{ Query, Entry struct{ Key string } }
			}
		}
		Failures []struct {
			Line    int
			EndLine int `json:"end_line"`
		}
	}
	if err := json.Unmarshal(raw, &answer); err != nil {
		t.Fatal(err, string(raw))
	}
	r := answer.Results[0]
	if r.Title != title+"\ufffd" || r.URL != "bugs/A.html" || r.Stacks.Rows[0].Entry.Key != "org.shop.Pool.evict" || answer.Failures[0].EndLine != 10 {
		t.Errorf("got %+v", answer)
	}
	if strings.ContainsAny(string(raw), "<\x1b\u009b\u2028\u202e\n") || strings.Contains(string(raw), "##[") {
		t.Errorf("not escaped: %s", raw)
	}
}

func TestFixedTakesAnySpellingOfOneRelease(t *testing.T) {
	index := site(entry("A", "", func(r *search.Record) { r.Fixes = []search.Fix{{Version: "1.8.0_252"}, {Version: "21.0.6"}} }))
	for query, want := range map[string]int{"fixed:8u252": 1, "fixed:21.0.6+7": 1, "fixed:21.*": 1, "fixed:21": 0, "fixed:8u242": 0} {
		if got := ask(t, index, query, search.Options{}).Total; got != want {
			t.Errorf("%s: %d results; want %d", query, got, want)
		}
	}
}
