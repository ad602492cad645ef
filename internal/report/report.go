// Package report shows the answers of search and triage: on a terminal, as Markdown, and as GitHub annotations.
// Logs and entries come from strangers, so each form has one function through which all their text passes.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/textio"
	"github.com/bugbook/bugbook/internal/triage"
)

// summary gives a report's totals as one sentence.
func summary(r *triage.Report) string {
	counts := map[triage.Verdict]int{}
	needed := 0
	for _, f := range r.Findings {
		counts[f.Verdict]++
		if f.NeedsPerson {
			needed++
		}
	}
	text := "No failure was recognised."
	if len(r.Findings) > 0 {
		text = fmt.Sprintf("%s: %d known, %d similar, %d new.", textio.Count(len(r.Findings), "failure"), counts[triage.Known], counts[triage.Similar], counts[triage.New])
	} else if r.Ignored > 0 {
		text = "No failure was left to judge."
	}
	if r.Ignored > 0 {
		text += fmt.Sprintf(" %d ignored.", r.Ignored)
	}
	switch {
	case needed == 1:
		text += " 1 needs a person."
	case needed > 1:
		text += fmt.Sprintf(" %d need a person.", needed)
	case !r.NeedsPerson():
		text += " Nothing needs a person."
	}
	return text
}

// cautions lists what needs a person besides the findings.
func cautions(r *triage.Report) []string {
	var lines []string
	for _, name := range r.Silent {
		lines = append(lines, name+": no failure was recognised, so the run may have timed out or been killed; use --allow-none if that is expected")
	}
	if r.Unjudged > 0 {
		lines = append(lines, fmt.Sprintf("%s not judged: the limit is %d distinct ones", textio.Count(r.Unjudged, "further failure"), len(r.Findings)))
	}
	return lines
}

// urgentFirst gives the findings that need a person, and then the others.
func urgentFirst(findings []triage.Finding) []triage.Finding {
	urgent := slices.DeleteFunc(slices.Clone(findings), func(f triage.Finding) bool { return !f.NeedsPerson })
	return append(urgent, slices.DeleteFunc(slices.Clone(findings), func(f triage.Finding) bool { return f.NeedsPerson })...)
}

func verdictOf(f *triage.Finding) string {
	if f.Verdict == triage.Known && f.NeedsPerson {
		return "known, but needs a person"
	}
	return string(f.Verdict)
}

// circumstances says where and how often a failure occurred.
func circumstances(f *triage.Finding) string {
	const testsNamed = 3
	facts := []string{fmt.Sprintf("%s:%d", cmp.Or(f.File, "query"), f.Line)}
	if f.Count > 1 {
		facts = append(facts, textio.Count(f.Count, "time"))
	}
	if f.Version != "" {
		facts = append(facts, "version "+f.Version)
	}
	if tests := f.Tests[:min(len(f.Tests), testsNamed)]; len(f.Tests) > testsNamed {
		facts = append(facts, "in "+strings.Join(tests, ", ")+" and more")
	} else if len(tests) > 0 {
		facts = append(facts, "in "+strings.Join(tests, ", "))
	}
	return strings.Join(facts, ", ")
}

// statusOf gives an entry's status with its fix versions or its original.
func statusOf(e *triage.Entry) string {
	versions := strings.Join(e.FixedIn(), ", ")
	switch {
	case e.Original != nil:
		return "duplicate of " + e.Original.ID + ", which is " + statusOf(e.Original)
	case e.DuplicateOf != "":
		return "duplicate of " + e.DuplicateOf
	case versions == "":
		return e.Status
	case e.Status == "fixed":
		return "fixed in " + versions
	}
	return e.Status + ", fixed in " + versions
}

// A detail is one labelled line about a match.
type detail struct{ label, text string }

func detailsOf(m *triage.Match) []detail {
	details := []detail{{"evidence", m.Reason()}}
	if m.Duplicate == "" { // its duplicate has just said the rest
		details = append(details, detail{"workaround", cmp.Or(m.Workaround, m.Resolved().Workaround)})
		if m.Verdict == triage.Known {
			details = append(details, detail{"advice", m.Advice.Text})
		}
	}
	return slices.DeleteFunc(details, func(d detail) bool { return d.text == "" })
}

// pageOf gives an entry's address on a site, or "" if the site has none.
func pageOf(site string, e *triage.Entry) string {
	if site == "" {
		return ""
	}
	return strings.TrimSuffix(site, "/") + "/" + search.URL(e.ID)
}
