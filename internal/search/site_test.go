package search_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/search/searchtest"
	"github.com/bugbook/bugbook/internal/trace"
)

// bug makes an open entry. Each text is a log with the bug's own failures if it has any, and otherwise prose.
func bug(id, title string, texts ...string) *search.Record {
	r := &search.Record{ID: id, Title: title, Status: "open"}
	for _, text := range texts {
		failures := trace.Parse(text)
		for _, f := range failures {
			r.Failures = append(r.Failures, search.Failure{Failure: f, Own: true})
		}
		if failures == nil {
			r.Passages = append(r.Passages, search.Passage{Text: text})
		}
	}
	return r
}

func with(r *search.Record, change func(*search.Record)) *search.Record {
	change(r)
	return r
}

// javaTrace prints an exception. A frame is a method of the package org.x, with its line after a colon or else on line 10.
func javaTrace(header string, frames ...string) string {
	text := header + "\n"
	for _, frame := range frames {
		name, line, ok := strings.Cut(frame, ":")
		if !ok {
			line = "10"
		}
		if strings.Count(name, ".") == 1 {
			name = "org.x." + name
		}
		parts := strings.Split(name, ".")
		class, _, _ := strings.Cut(parts[len(parts)-2], "$")
		text += fmt.Sprintf("\tat %s(%s.java:%s)\n", name, class, line)
	}
	return text
}

func site(records ...*search.Record) search.Index {
	return searchtest.Index(search.Settings{}, records...)
}

// filler makes entries that share nothing with the others but a test runner.
func filler(n int) (records []*search.Record) {
	for i := range n {
		records = append(records, bug(fmt.Sprint("FILL-", i), fmt.Sprint("Filler number", i),
			javaTrace("org.y.FillerException", fmt.Sprintf("org.y.Filler%d.fill", i), "org.junit.runners.ParentRunner.run")))
	}
	return records
}

func run(t testing.TB, index search.Index, query string, options search.Options) *search.Results {
	t.Helper()
	results, err := search.Run(index, search.Parse(query), options)
	if err != nil {
		t.Fatalf("%q: %v", query, err)
	}
	return results
}

// ids lists the results, with a ~ before each partial one.
func ids(results *search.Results) string {
	var found []string
	for _, hit := range results.Hits {
		if hit.Partial {
			found = append(found, "~"+hit.Record.ID)
		} else {
			found = append(found, hit.Record.ID)
		}
	}
	return strings.Join(found, " ")
}

// A row is a query and its results, as ids lists them. A final "..." allows more.
type row struct{ query, want string }

func check(t *testing.T, index search.Index, rows []row) {
	t.Helper()
	for _, row := range rows {
		results := run(t, index, row.query, search.Options{})
		got := ids(results)
		if start, more := strings.CutSuffix(row.want, "..."); got != row.want && (!more || !strings.HasPrefix(got+" ", start)) {
			t.Errorf("%q: got %q, want %q", row.query, got, row.want)
		}
		if !slices.IsSortedFunc(results.Hits, func(a, b search.Hit) int { return int(1e6 * (b.Score - a.Score)) }) {
			t.Errorf("%q: scores rise down the list", row.query)
		}
	}
}
