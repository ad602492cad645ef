package report

import (
	"strings"

	"github.com/bugbook/bugbook/internal/annotation"
	"github.com/bugbook/bugbook/internal/logs"
	"github.com/bugbook/bugbook/internal/textio"
	"github.com/bugbook/bugbook/internal/triage"
)

// Annotations gives a report as GitHub workflow commands: an error for each thing that needs a person, and a notice for the rest.
func Annotations(r *triage.Report, site string) string {
	var out strings.Builder
	write := func(a annotation.Annotation) { out.WriteString(disarm.Replace(a.String()) + "\n") }
	for _, caution := range cautions(r) {
		write(annotation.Annotation{Level: "error", Title: "bugbook triage", Message: textio.Line(caution)})
	}
	for _, f := range urgentFirst(r.Findings) {
		a := annotation.Annotation{Level: "notice", Title: verdictOf(&f) + ": " + f.Headline, Message: annotationMessage(&f, site)}
		if f.NeedsPerson {
			a.Level = "error"
		}
		if f.File != logs.StdinLabel {
			a.File, a.Line = f.File, f.Line
		}
		write(a)
	}
	return out.String() + summary(r) + "\n"
}

func annotationMessage(f *triage.Finding, site string) string {
	lines := []string{f.Headline, circumstances(f)}
	for i := range f.Matches {
		m := &f.Matches[i]
		lines = append(lines, strings.TrimSpace(m.ID+" "+m.Title+" ["+statusOf(&m.Entry)+"] "+pageOf(site, &m.Entry)))
		for _, d := range detailsOf(m) {
			lines = append(lines, "  "+d.label+": "+d.text)
		}
	}
	for i, line := range lines {
		lines[i] = textio.Line(line)
	}
	return strings.Join(lines, "\n")
}
