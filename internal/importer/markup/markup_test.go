package markup

import (
	"strings"
	"testing"
)

const javaTrace = "java.lang.IllegalStateException: pinned\n\tat org.pool.Pool.<init>(Pool.java:88)\n\tat org.pool.Main.main(Main.java:3)"

// check runs rows of input and output, in which ' stands for a backtick.
func check(t *testing.T, convert func(string) string, rows [][2]string) {
	t.Helper()
	for _, row := range rows {
		in, want := strings.ReplaceAll(row[0], "'", "`"), strings.ReplaceAll(row[1], "'", "`")
		if got := Contain(convert(in)); got != want {
			t.Errorf("%q\n got %q\nwant %q", in, got, want)
		}
	}
}

func TestFromPlain(t *testing.T) {
	long := strings.Repeat("word ", 12) + "end"
	check(t, FromPlain, [][2]string{
		{"a*b*c, 2 * 3, __init__, snake_case, do_work<oop>, a[i](x), &amp; too", `a\*b\*c, 2 * 3, \_\_init\_\_, snake_case, do_work\<oop>, a[i]\(x), \&amp; too`},
		{"see https://example.org/a_/~b and 'x*y'", "see https://example.org/a_/~b and 'x*y'"},
		{long + "\n" + long, long + "\n" + long},
		{"Thanks,\nKim", "Thanks,  \nKim"},
		{"Title\n=====\ntext", "Title\n___\ntext"},
		{"[1]: https://example.org/x", `\[1]: https://example.org/x`},
		{"Steps:\n1. one\n2. two\n7. seven", "Steps:\n1. one\n2. two  \n7\\. seven"},
		{"> asked\n>> first\nanswer", "> asked\n>\n> > first\n\nanswer"},
		{"It says:\n" + javaTrace + "\nWhy?", "It says:\n\n'''\n" + javaTrace + "\n'''\n\nWhy?"},
		{"> 12:00:01 up\n> 12:00:02 down", "> '''\n> 12:00:01 up\n> 12:00:02 down\n> '''"},
		{"if (a) {\n  b();\n}", "'''\nif (a) {\n  b();\n}\n'''"},
		{"--- a/x\n+++ b/x\n@@ -1 +1 @@\n-'''\n\n+b\n-- \n2.39", "''''diff\n--- a/x\n+++ b/x\n@@ -1 +1 @@\n-'''\n\n+b\n''''\n\n\\--  \n2.39"},
		{"'''c\n> *p\n'''", "'''c\n> *p\n'''"},
	})
}

func TestFromMarkdown(t *testing.T) {
	check(t, FromMarkdown, [][2]string{
		{"# One\n## Two\n'''\n# code\n'''", "#### One\n##### Two\n'''\n# code\n'''"},
		{"Title\n---\ntext", "#### Title\n\ntext"},
		{"## *Fix*\ntext", "**Fix**\n\ntext"},
		{"### Kim, 2026-03-04", "#### Kim, 2026-03-04"},
		{"~~~~\nopen", "~~~~\nopen\n~~~~"},
		{"> - '''\n>   open\n\nafter", "> - '''\n>   open\n>   '''\n\nafter"},
		{"Look:\n" + javaTrace, "Look:\n'''\n" + javaTrace + "\n'''"},
		{"[the log][1] and 'a[1]'\n\n[1]: https://example.org/log", "[the log](https://example.org/log) and 'a[1]'"},
		{"[main]: started", `\[main]: started`},
		{"<!-- Describe the bug -->\nIt fails.", "It fails."},
		{"<pre>a &lt; b</pre>", "'''\na < b\n'''"},
		{"<pre>\nopen", "\\<pre>\nopen"},
		{`<img width="9" src="https://example.org/a.png" />`, "![image](https://example.org/a.png)"},
		{strings.Repeat(">", 200) + "deep", "'''\n" + strings.Repeat(">", 200) + "deep\n'''"},
	})
}

func TestFromWiki(t *testing.T) {
	check(t, FromWiki, [][2]string{
		{"h1. Steps\n# one\n#* inner\n# two", "#### Steps\n\n1. one\n   - inner\n1. two"},
		{"*bold* _slanted_ {{a*b}} -gone- {color:red}red{color}", "**bold** *slanted* 'a*b' ~~gone~~ red"},
		{"a-b-c, x_y_z, 2*3*4, -Xmx1g -Xms1g, List<T>", `a-b-c, x_y_z, 2\*3\*4, -Xmx1g -Xms1g, List\<T>`},
		{"[log|https://example.org/a] [~kim] [^gc.log] !shot.png|thumbnail!", "[log](https://example.org/a) @kim 'gc.log' (image: shot.png)"},
		{"Run {code:title=A.java|language=Java}a *b*{code} now", "Run\n\n**A.java**\n\n'''java\na *b*\n'''\n\nnow"},
		{"{noformat}\n{code}\nnever closed", "'''\n{code}\nnever closed\n'''"},
		{"{quote}one\ntwo{quote}", "> one  \n> two"},
		{"||a||b||\n|1|{{x|y}}|3|", "| a | b |  |\n| --- | --- | --- |\n| 1 | 'x\\|y' | 3 |"},
		{javaTrace, "'''\n" + javaTrace + "\n'''"},
	})
}
