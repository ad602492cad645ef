package render

import (
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
)

func TestRefusals(t *testing.T) {
	repeat := strings.Repeat
	for _, test := range []struct{ body, message string }{
		{"a\n\n" + repeat(">", 5000), "index.md:6:102: quotes and lists are nested more than 100 deep"},
		{repeat("- ", 5000) + "a", "nested more than 100 deep"},
		{repeat("\n", maxLines+1), "more than 250000 lines"},
		{repeat("a"+repeat("*", 900)+"\n\n", 600), "more than 500000 Markdown marks"},
		{repeat("a|", 500) + "\n" + repeat("-|", 500) + "\n" + repeat("a\n", 500), "more than 200000 cells"},
		{"a|b\n-|-\n" + repeat("`\\|`\n", maxEscapedPipes+1), "5000 escaped pipes"},
		{numbered("[^%d]: a\n", maxFootnotes+1), "more than 500 footnotes"},
		{numbered("[%d]: a\n", maxDefinitions+1), "more than 2000 links are defined"},
		{"[a]: ftp:" + repeat("x", 1<<20) + "\n\n" + repeat("[a] ", 20), "more than 16 MiB"},
	} {
		result, problems := New(&config.Config{}).Render(newEntry(test.body), nil)
		if result != nil || !strings.Contains(problems.Error(), test.message) {
			t.Errorf("got %q, want a refusal with %q", problems.Error(), test.message)
		}
	}
	_, problems := New(&config.Config{}).Render(newEntry(""), []entry.Attachment{textFile("a.log", repeat("\n", maxAttachedLines+1))})
	wantInOrder(t, problems.Error(), `"a.log"`, "more than 4000000 lines")
}

func TestNestingUpToTheLimit(t *testing.T) {
	if n := strings.Count(bodyHTML(draw(t, strings.Repeat("> - ", maxNesting/2)+"a")), "<blockquote>"); n != maxNesting/2 {
		t.Errorf("%d quotes", n)
	}
}

func TestMarksPastAParagraphsAllowanceAreText(t *testing.T) {
	names := strings.Repeat("a_b ", 2*maxParagraphMarks)
	wantInOrder(t, bodyHTML(draw(t, names+"*a* "+strings.Repeat("[", maxParagraphMarks)+" *b*\n\n*c*")), "<em>a</em>", "[ *b*", "<em>c</em>")
}
