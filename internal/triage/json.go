package triage

import (
	"strconv"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/trace"
)

// AppendJSON appends the answer as docs/json.md describes it.
func (a *Answer) AppendJSON(dst []byte) []byte {
	w := &jsonWriter{out: dst}
	w.object("", func() {
		w.int("total", a.Total)
		w.bool("approximate", a.Approximate)
		w.string("correction", a.Correction)
		w.string("verdict", string(a.Verdict))
		objects(w, "results", a.Results, w.result)
		w.findings(&a.Report)
		if len(a.Facets.Groups) > 0 {
			w.object("facets", func() { w.facets(a.Facets) })
		}
	})
	return w.out
}

// AppendJSON appends the report as docs/json.md describes it.
func (r *Report) AppendJSON(dst []byte) []byte {
	w := &jsonWriter{out: dst}
	w.object("", func() {
		w.bool("needs_person", r.NeedsPerson())
		w.findings(r)
		w.strings("no_failure", r.Silent)
	})
	return w.out
}

// AppendCompletions appends a JSON list of completions.
func AppendCompletions(dst []byte, completions []search.Completion) []byte {
	w := &jsonWriter{out: dst}
	objects(w, "", completions, func(c *search.Completion) {
		w.string("key", c.Key)
		w.int("entries", c.Entries)
	})
	return w.out
}

func (w *jsonWriter) findings(r *Report) {
	objects(w, "failures", r.Findings, func(f *Finding) {
		w.string("verdict", string(f.Verdict))
		w.bool("needs_person", f.NeedsPerson)
		w.string("headline", f.Headline)
		w.string("file", f.File)
		w.int("line", f.Line)
		w.int("end_line", f.EndLine)
		w.int("count", f.Count)
		w.strings("tests", f.Tests)
		w.string("version", f.Version)
		objects(w, "matches", f.Matches, func(m *Match) {
			w.entry(&m.Entry)
			w.match(m)
		})
	})
	w.int("ignored", r.Ignored)
	w.int("unjudged", r.Unjudged)
}

func (w *jsonWriter) entry(e *Entry) {
	w.string("id", e.ID)
	w.string("title", e.Title)
	w.string("url", search.URL(e.ID))
	w.string("status", e.Status)
	w.string("summary", e.Summary)
	w.string("date", e.Date)
	w.strings("fixed_in", e.FixedIn())
	w.string("workaround", e.Workaround)
	if e.Original != nil {
		w.object("original", func() { w.entry(e.Original) })
	}
}

func (w *jsonWriter) match(m *Match) {
	w.string("verdict", string(m.Verdict))
	if m.Advice.State != "" {
		w.object("advice", func() {
			w.string("state", string(m.Advice.State))
			w.string("text", m.Advice.Text)
		})
	}
	w.object("evidence", func() {
		w.string("text", m.Reason())
		w.strings("signature", m.Signature)
		w.strings("frames", m.Frames)
	})
}

func (w *jsonWriter) result(r *Result) {
	w.entry(&r.Entry)
	w.literal("score", strconv.FormatFloat(r.Score, 'f', -1, 64))
	w.bool("partial", r.Partial)
	if r.Match != nil {
		w.match(r.Match)
	}
	if r.Excerpt.Text != "" {
		w.object("excerpt", func() { w.excerpt(r.Excerpt) })
	}
	if r.Stacks != nil {
		w.object("stacks", func() { w.stacks(r.Stacks) })
	}
}

// A Piece is a run of an excerpt that is highlighted or not.
type Piece struct {
	Text string
	Mark bool
}

// Pieces splits an excerpt at its highlights.
func Pieces(e search.Excerpt) []Piece {
	var pieces []Piece
	from := 0
	add := func(to int, mark bool) {
		if to > from {
			pieces, from = append(pieces, Piece{e.Text[from:to], mark}), to
		}
	}
	for _, highlight := range e.Highlights {
		add(highlight.Start, false)
		add(highlight.End, true)
	}
	add(len(e.Text), false)
	return pieces
}

func (w *jsonWriter) excerpt(e search.Excerpt) {
	objects(w, "pieces", Pieces(e), func(p *Piece) {
		w.string("text", p.Text)
		w.bool("mark", p.Mark)
	})
	w.string("section", e.Section)
	w.string("author", e.Author)
	w.string("anchor", e.Anchor)
	w.bool("code", e.Code)
}

func (w *jsonWriter) stacks(m *search.Match) {
	w.string("query", StackHeadline(m.Query))
	w.string("entry", StackHeadline(m.Entry))
	w.int("shared", m.Shared)
	objects(w, "rows", m.Rows, func(row *search.Row) {
		w.frame("query", row.Query)
		w.frame("entry", row.Entry)
		w.bool("noise", row.Noise)
	})
}

// StackHeadline gives a stack's kind and message as one line.
func StackHeadline(s *trace.Stack) string {
	if s == nil {
		return ""
	}
	return headline(s.Kind, s.Message)
}

func (w *jsonWriter) frame(name string, f *trace.Frame) {
	if f != nil {
		w.object(name, func() {
			w.string("symbol", f.Symbol)
			w.string("key", f.Key)
			w.string("file", f.File)
			w.int("line", f.Line)
		})
	}
}

func (w *jsonWriter) facets(facets search.Facets) {
	w.int("counted", facets.Counted)
	objects(w, "groups", facets.Groups, func(g *search.FacetGroup) {
		w.string("operator", g.Operator)
		objects(w, "values", g.Values, func(v *search.FacetValue) {
			w.string("value", v.Value)
			w.int("count", v.Count)
		})
	})
}
