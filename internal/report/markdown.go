package report

import (
	"fmt"
	"strings"

	"github.com/bugbook/bugbook/internal/textio"
	"github.com/bugbook/bugbook/internal/triage"
)

// maxMarkdown leaves room within the 65,536 characters of a pull-request comment.
const maxMarkdown = 60_000

// Markdown gives a report for a job summary or a pull-request comment, with what needs a person first.
func Markdown(r *triage.Report, site string) string {
	var sections []string
	for _, caution := range cautions(r) {
		sections = append(sections, "**Needs a person:** "+asText(caution)+"\n")
	}
	for _, f := range urgentFirst(r.Findings) {
		sections = append(sections, markdownFinding(&f, site))
	}
	var out strings.Builder
	out.WriteString("## bugbook triage\n\n" + summary(r) + "\n")
	for i, section := range sections {
		if out.Len()+len(section) > maxMarkdown {
			fmt.Fprintf(&out, "\nThere is no room for %d more.\n", len(sections)-i)
			break
		}
		out.WriteString("\n" + section)
	}
	return disarm.Replace(out.String())
}

func markdownFinding(f *triage.Finding, site string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "### %s: %s\n\nAt %s\n", capitalised(verdictOf(f)), asText(f.Headline), asText(circumstances(f)))
	if len(f.Matches) > 0 {
		out.WriteString("\n")
	}
	for i := range f.Matches {
		m := &f.Matches[i]
		name := "**" + asText(m.ID) + "**"
		if page := pageOf(site, &m.Entry); page != "" {
			name = "[" + name + "](" + inAddress.Replace(textio.Line(page)) + ")"
		}
		fmt.Fprintf(&out, "- %s %s (%s)\n", name, asText(m.Title), asText(statusOf(&m.Entry)))
		for _, d := range detailsOf(m) {
			fmt.Fprintf(&out, "  - %s: %s\n", capitalised(d.label), asText(d.text))
		}
	}
	return out.String()
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

var inAddress = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C")

// asText makes text inert within a line. GitHub finds mentions, references and addresses after it has removed
// backslashes, so a word joiner, which has no width, breaks those up.
func asText(text string) string {
	const joiner = "&#8288;"
	text = strings.TrimSpace(textio.Line(text))
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == '@', r == '#', r == ':' && strings.HasPrefix(text[i+1:], "//"), r == '.' && strings.EqualFold(text[max(0, i-3):i], "www"):
			out.WriteString(`\` + string(r) + joiner)
		case r == '<':
			out.WriteString("&lt;")
		case strings.ContainsRune("\\`*_[]>&|~$", r):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
