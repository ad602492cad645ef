package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/textio"
	"github.com/bugbook/bugbook/internal/trace"
	"github.com/bugbook/bugbook/internal/triage"
)

// A Terminal writes for a person at a console, or reading a CI job's log.
type Terminal struct {
	Site    string // the site's address, if it has one
	Width   int    // in columns
	Console bool   // it is a screen of that width, not a file
	Colour  bool
	out     strings.Builder
}

// A span is text in one style: the parameters of an SGR sequence, or none.
type span struct{ style, text string }

const (
	bold = "1"
	dim  = "2"
)

var verdictStyles = map[triage.Verdict]string{triage.Known: "1;32", triage.Similar: "1;33", triage.New: "1;31"}

// CI runners obey ::command at the start of a line, and ##[command] anywhere in one.
var disarm = strings.NewReplacer("##[", "## [", "##vso[", "## vso[", "##teamcity[", "## teamcity[")

// line writes a line, and on a console wraps it between words.
func (t *Terminal) line(indent int, spans ...span) {
	var row []span
	column := indent
	for _, s := range spans {
		row = append(row, span{style: s.style})
		for word := range strings.SplitAfterSeq(textio.Line(s.text), " ") {
			width := uniseg.StringWidth(word)
			if t.Console && column > indent && column+width > t.Width+1 {
				t.row(indent, row)
				indent = max(indent, resultIndent)
				row, column = []span{{style: s.style}}, indent
			}
			row[len(row)-1].text += word
			column += width
		}
	}
	t.row(indent, row)
}

// row writes one row of the screen. All text passes through here.
func (t *Terminal) row(indent int, spans []span) {
	text := strings.Repeat(" ", indent)
	for i, s := range spans {
		if i == len(spans)-1 {
			s.text = strings.TrimRight(s.text, " ")
		}
		if t.Colour && s.style != "" {
			s.text = "\x1b[" + s.style + "m" + s.text + "\x1b[m"
		}
		text += s.text
	}
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		text = strings.Replace(text, "::", "\u2236\u2236", 1)
	}
	t.out.WriteString(disarm.Replace(strings.TrimRight(text, " ")) + "\n")
}

// Report gives the result of a triage. What needs a person comes last, where a reader of the job's log arrives.
func (t *Terminal) Report(r *triage.Report) string {
	t.out.Reset()
	t.findings(r)
	return t.out.String()
}

func (t *Terminal) findings(r *triage.Report) {
	for _, urgent := range []bool{false, true} {
		for i := range r.Findings {
			if f := &r.Findings[i]; f.NeedsPerson == urgent {
				t.finding(f)
			}
		}
	}
	for _, caution := range cautions(r) {
		t.line(0, span{"", caution})
	}
	t.line(0, span{bold, summary(r)})
}

func (t *Terminal) finding(f *triage.Finding) {
	t.line(0, span{verdictStyles[f.Verdict], verdictOf(f) + ":"}, span{bold, " " + f.Headline})
	t.line(2, span{dim, circumstances(f)})
	for i := range f.Matches {
		t.entry(2, "", &f.Matches[i].Entry)
		t.details(4, &f.Matches[i])
		t.address(4, &f.Matches[i].Entry)
	}
	t.line(0)
}

func (t *Terminal) entry(indent int, number string, e *triage.Entry) {
	t.line(indent, span{dim, number}, span{bold, e.ID}, span{"", "  " + e.Title + "  "}, span{dim, "[" + statusOf(e) + "]"})
}

func (t *Terminal) details(indent int, m *triage.Match) {
	for _, d := range detailsOf(m) {
		t.line(indent, span{dim, d.label + ": "}, span{"", d.text})
	}
}

func (t *Terminal) address(indent int, e *triage.Entry) {
	if page := pageOf(t.Site, e); page != "" {
		t.line(indent, span{dim, page})
	}
}

// Answer gives the results of a search.
func (t *Terminal) Answer(a *triage.Answer) string {
	t.out.Reset()
	switch {
	case len(a.Findings) > 1 || a.Ignored > 0:
		t.findings(&a.Report)
		t.line(0)
	case len(a.Findings) == 1:
		t.verdict(&a.Findings[0], a.Results)
	case a.Correction != "":
		t.line(0, span{"", "Showing results for: "}, span{bold, a.Correction})
		t.line(0)
	}
	for i := range a.Results {
		r := &a.Results[i]
		if r.Partial && (i == 0 || !a.Results[i-1].Partial) {
			t.line(0, span{bold, "With only some of the words:"})
			t.line(0)
		}
		t.result(i+1, r)
	}
	switch shown := len(a.Results); {
	case shown == 0:
		t.line(0, span{"", "No entry matches."})
	case a.Approximate:
		t.line(0, span{dim, fmt.Sprintf("%d of at most %s.", shown, textio.Count(a.Total, "result"))})
	case shown < a.Total:
		t.line(0, span{dim, fmt.Sprintf("%d of %s; --limit shows more.", shown, textio.Count(a.Total, "result"))})
	default:
		t.line(0, span{dim, textio.Count(shown, "result") + "."})
	}
	return t.out.String()
}

func (t *Terminal) verdict(f *triage.Finding, results []triage.Result) {
	if len(f.Matches) > 0 && !slices.ContainsFunc(results, func(r triage.Result) bool { return r.Doc == f.Matches[0].Doc }) {
		t.finding(f) // the results below won't show the match
		return
	}
	text := " nothing like it here"
	switch f.Verdict {
	case triage.Known:
		text = " this is " + f.Matches[0].ID
	case triage.Similar:
		text = " like " + f.Matches[0].ID + ", but not surely the same"
	}
	t.line(0, span{verdictStyles[f.Verdict], string(f.Verdict) + ":"}, span{"", text})
	t.line(0)
}

const resultIndent = 4

func (t *Terminal) result(number int, r *triage.Result) {
	t.entry(0, fmt.Sprintf("%2d. ", number), &r.Entry)
	if r.Summary != "" && r.Excerpt.Section != "Summary" {
		t.line(resultIndent, span{"", r.Summary})
	}
	t.excerpt(r.Excerpt)
	if r.Match != nil {
		t.details(resultIndent, r.Match)
	}
	switch m := r.Stacks; {
	case m == nil:
	case number == 1:
		t.stacks(m, r.ID)
	case r.Match == nil && m.Query != nil && m.Shared > 0:
		t.line(resultIndent, span{dim, "shares " + textio.Count(m.Shared, "frame") + ", from " + m.From})
	}
	t.address(resultIndent, &r.Entry)
	t.line(0)
}

func (t *Terminal) excerpt(e search.Excerpt) {
	if e.Text == "" {
		return
	}
	var spans []span
	if source := cmp.Or(e.Author, e.Section); source != "" && e.Section != "Summary" {
		spans = append(spans, span{dim, source + ": "})
	}
	for _, piece := range triage.Pieces(e) {
		spans = append(spans, span{text: piece.Text})
		if piece.Mark {
			spans[len(spans)-1].style = bold
		}
	}
	t.line(resultIndent, spans...)
}

// stacks sets the query's stack beside the entry's, with = between the frames that they share.
func (t *Terminal) stacks(m *search.Match, id string) {
	const rowsShown, minColumn = 12, 20
	column := max(minColumn, (t.Width-resultIndent-4)/2)
	pair := func(style, left, sign, right string) {
		if m.Query == nil {
			t.line(resultIndent, span{style, sign + " " + fit(right, 2*column)})
		} else {
			t.line(resultIndent, span{style, fit(left, column) + " " + sign + " " + fit(right, column)})
		}
	}
	t.line(0)
	start := 0
	if m.Query != nil {
		pair(bold, "yours", " ", id)
	} else {
		for start < len(m.Rows)-1 && m.Rows[start].Query == nil {
			start++
		}
		start = max(0, start-rowsShown/2)
	}
	end := min(len(m.Rows), start+rowsShown)
	if start > 0 {
		t.line(resultIndent, span{dim, textio.Count(start, "frame") + " above"})
	}
	for _, r := range m.Rows[start:end] {
		style, sign := "", " "
		if r.Query != nil && r.Entry != nil {
			sign = "="
		}
		if r.Noise {
			style = dim
		}
		pair(style, symbolOf(r.Query), sign, symbolOf(r.Entry))
	}
	if end < len(m.Rows) {
		t.line(resultIndent, span{dim, "and " + textio.Count(len(m.Rows)-end, "more row")})
	}
}

func symbolOf(f *trace.Frame) string {
	if f == nil {
		return ""
	}
	return f.Symbol
}

// fit pads a name to a width, or cuts its start, where the package is.
func fit(name string, width int) string {
	name = textio.Line(name)
	have := uniseg.StringWidth(name)
	if have > width {
		for have++; have > width && name != ""; {
			var cut int
			_, name, cut, _ = uniseg.FirstGraphemeClusterInString(name, -1)
			have -= cut
		}
		name = "…" + name
	}
	return name + strings.Repeat(" ", max(0, width-have))
}
