package render

import (
	"strings"
	"testing"
)

func TestDiscussion(t *testing.T) {
	result := draw(t, `Intro.
### Kim, 2026-03-01
## Discussion
### Kim <b>, 2026-03-04
<details>

# Steps
### Kim <b>, 2026-03-04
### Fix
### Ada, undated
`+strings.Repeat("> old\n", 11)+"\nNew.\n\n> short\n")
	wantInOrder(t, string(result.Body.Talk.HTML),
		`<h2 id="discussion">`,
		`<article id="kim-b-2026-03-04"><h3>Kim &lt;b&gt; <a href="#kim-b-2026-03-04">2026-03-04</a></h3>`,
		`<details><h1 id="steps" aria-level="4">`, "</details></article>",
		`<article id="kim-b-2026-03-04-1">`,
		`<article id="ada-undated">`, "<summary>Quoted text, 11 lines</summary>", "</details>\n<p>New.</p>\n<blockquote>")
	if comments := strings.Count(bodyHTML(result), "<article"); comments != 3 {
		t.Errorf("%d comments, want 3", comments)
	}
	wantEqual(t, result.Body.Headings, []Heading{{2, "kim-2026-03-01", "Kim, 2026-03-01"}, {2, "discussion", "Discussion"}, {2, "fix", "Fix"}})
}

func TestReviewIsGroupedByFileAndLine(t *testing.T) {
	hunk := fenced("diff", "+return 1\n")
	html := bodyHTML(draw(t, "## Review\n"+
		"### Kim on pkg/__init__.py:9, 2026-03-01\n"+hunk+"Why?\n"+
		"### Ada on a.c:1, 2026-03-02\nTypo.\n"+
		"### Bo, 2026-03-03\nGood.\n"+
		"### Ada on pkg/__init__.py:9, 2026-03-04\n"+hunk+"Because.\n"+
		"### Cy on pkg/__init__.py:2, 2026-03-05\nUnused.\n"))
	wantInOrder(t, html,
		"pkg/__init__.py:2", "Unused.",
		"pkg/__init__.py:9", `<span class="add">+<span class="k">return</span>`, "<h4>Kim", "Why?", "<h4>Ada", "Because.",
		"a.c:1", "Typo.", "<h3>Bo", "Good.")
	if groups, hunks := strings.Count(html, `class="review"`), strings.Count(html, "<pre"); groups != 3 || hunks != 1 {
		t.Errorf("%d groups and %d hunks, want 3 and 1", groups, hunks)
	}
}
