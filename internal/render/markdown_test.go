package render

import (
	"strings"
	"testing"
)

func TestMarkdown(t *testing.T) {
	for _, test := range []struct{ markdown, html string }{
		{"*a* **b** ~~c~~ `<d>`", "<p><em>a</em> <strong>b</strong> <del>c</del> <code>&lt;d&gt;</code></p>"},
		{`\*a\* &copy; \&copy; &#35; a & b`, "<p>*a* © &amp;copy; # a &amp; b</p>"},
		{"a  \nb\\\nc", "<p>a<br>b<br>c</p>"},
		{"3. a\n   - b\n4. c", `<ol start="3"><li>a<ul><li>b</li></ul></li><li>c</li></ol>`},
		{"- a\n\n- b", "<ul><li><p>a</p></li><li><p>b</p></li></ul>"},
		{"- [x] a", `<ul><li><input checked="" disabled="" type="checkbox" aria-label="Done"> a</li></ul>`},
		{"> a\nb\n\n---", `<blockquote><p class="lines">ab</p></blockquote><hr>`},
		{"    a < b", `<pre tabindex="0"><code>a &lt; b</code></pre>`},
		{"```nosuch\na\n```", `<pre tabindex="0"><code class="language-nosuch">a</code></pre>`},
		{"| | b |\n|-|-:|\n|c|`d\\|`|", `<table tabindex="0"><thead><tr><td></td><th align="right">b</th></tr></thead>` +
			`<tbody><tr><td>c</td><td align="right"><code>d|</code></td></tr></tbody></table>`},
		{"> [!warning]\n> Hot.", `<div class="alert warning" role="note"><strong>Warning</strong><p>Hot.</p></div>`},
		{"> [!OTHER]", "<blockquote><p>[!OTHER]</p></blockquote>"},
		{"a[^n]\n\n[^n]: b", `<p>a<sup id="fn:1:1"><a href="#fn:1">1</a></sup></p>` +
			`<ol class="footnotes"><li id="fn:1"><p>b <a aria-label="Back to the text" href="#fn:1:1">` + "↩\ufe0e</a></p></li></ol>"},
		{"see www.example.com/a_b_.", `<p>see <a href="http://www.example.com/a_b">www.example.com/a_b</a>_.</p>`},
		{"(https://example.com/__x__/y) kim@example.com", `<p>(<a href="https://example.com/__x__/y">https://example.com/__x__/y</a>) ` +
			`<a href="mailto:kim@example.com">kim@example.com</a></p>`},

		// Raw HTML is text, but for a few tags, which lose their attributes and are always closed.
		{"do_oop_work<oop> <!-- x -->", "<p>do_oop_work&lt;oop&gt; &lt;!-- x --&gt;</p>"},
		{"<script>\nalert(*1*)", `<p class="lines">&lt;script&gt;alert(<em>1</em>)</p>`},
		{`<KBD onclick="x">q</kbd>a<br/>b<sub>2</sub><sup>3`, "<p><kbd>q</kbd>a<br>b<sub>2</sub><sup>3</sup></p>"},
		{"*a<sub>b* c</sub> </sup></div>", "<p><em>a<sub>b</sub></em> c &lt;/sup&gt;&lt;/div&gt;</p>"},
		{"<details open>\n<summary>*Log*</summary>\n\na\n\n</details>\nb", "<details><summary><em>Log</em></summary><p>a</p></details><p>b</p>"},
		{"> a <details>b\n\nc", "<blockquote><p>a </p><details><p>b</p></details></blockquote><p>c</p>"},
		{"<details><summary></summary>", "<details><summary>Details</summary></details>"},
		{"a <summary>b", "<p>a &lt;summary&gt;b</p>"},
		{"<pre>\n*a* &lt; <b>\n\n# c\n</PRE> d", `<pre tabindex="0"><code>*a* &lt; &lt;b&gt;# c</code></pre><p>d</p>`},
		{"<pre><code>a</code></pre> b\n\nc", `<pre tabindex="0"><code>a</code></pre><p>b</p><p>c</p>`},
		{"a <pre>b</pre>", `<p>a </p><pre tabindex="0">b</pre>`},
		{"<pre>a\n\nb", `<pre tabindex="0">a</pre><p>b</p>`},

		// Control characters show, and do nothing.
		{"a\x00\x07\x1b\u009b\u202e&#27;", "<p>a\ufffd␇␛\ufffd\ufffd␛</p>"},
	} {
		if got := strings.ReplaceAll(bodyHTML(draw(t, test.markdown)), "\n", ""); got != test.html {
			t.Errorf("%q\ngot  %s\nwant %s", test.markdown, got, test.html)
		}
	}
}

func TestHeadings(t *testing.T) {
	result := draw(t, "# Größe 堆!\n#### Deep\n## Deep\n## deep-1\n# bb-main\n# ?\n#\n")
	wantEqual(t, result.Body.Headings, []Heading{
		{2, "größe-堆", "Größe 堆!"}, {3, "deep", "Deep"}, {3, "deep-1", "Deep"}, {3, "deep-1-1", "deep-1"},
		{2, "section-bb-main", "bb-main"}, {2, "section", "?"},
	})
	wantInOrder(t, bodyHTML(result), `<h1 id="größe-堆" aria-level="2">`, `<h4 id="deep" aria-level="3">`, "<h1 hidden>")
}

func TestHighlighting(t *testing.T) {
	const coloured = `<span class="k">return</span> <span class="s">&quot;a&quot;</span>;`
	for _, language := range []string{"java", "C++", "rs", ".rs", "rust,ignore", "src/pool.hpp"} {
		wantInOrder(t, bodyHTML(draw(t, fenced(language, "return \"a\";\n"))), coloured)
	}
	for _, code := range []string{
		"return 1;" + strings.Repeat(" ", maxHighlightedLine) + "\n",
		strings.Repeat("return 1;\n", maxHighlightedBlock/9),
	} {
		if html := bodyHTML(draw(t, fenced("java", code))); strings.Contains(html, "<span") {
			t.Errorf("code of %d bytes is past a cap, but has colours", len(code))
		}
	}
}

func TestDiff(t *testing.T) {
	const hunk = "@@ -1 +1 @@\n-return 1;\n+return 2;\n"
	for _, block := range []string{fenced("diff java", hunk), fenced("diff-c", hunk), fenced("java", hunk), fenced("diff", "+++ b/pool.c\n"+hunk)} {
		wantInOrder(t, bodyHTML(draw(t, block)),
			`<span class="hunk">@@ -1 +1 @@`, `<span class="del">-<span class="k">return</span>`, `<span class="add">+<span class="k">return</span>`)
	}
}

func TestDiffIsToldFromCode(t *testing.T) {
	for code, isDiff := range map[string]bool{"a();\n-  b();\n+  c();\n": true, "n = a\n+ b;\n": false, "- a\n- b\n": false} {
		if html := bodyHTML(draw(t, fenced("java", code))); strings.Contains(html, `class="add"`) != isDiff {
			t.Errorf("%q became %s", code, html)
		}
	}
}

func TestOnlyWrappedProseIsJoined(t *testing.T) {
	for markdown, kept := range map[string]bool{
		"$ rustc --version\nrustc 1.4.0": true,
		"> Thanks,\n> Kim":               true,
		"a  \nb\nc":                      true,
		"a  \nb<br>\nc":                  false,
		"The evictor reads the pin count before it takes the lock, so\nit frees the page.": false,
		"The fix is in\nhttps://git.example/cache/commit/0123456789abcdef":                 false,
	} {
		html := bodyHTML(draw(t, markdown))
		if strings.Contains(html, `<p class="lines">`) != kept || kept && strings.Contains(html, "<br>") {
			t.Errorf("%q became %s", markdown, html)
		}
	}
}

func TestPastedXMLKeepsItsLines(t *testing.T) {
	wantInOrder(t, bodyHTML(draw(t, "<property>\n  <name>a</name>\n</property>\n")), "<pre", "property", "\n  ", "name", "</pre>")
}
