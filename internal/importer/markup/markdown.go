package markup

import (
	"cmp"
	"html"
	"maps"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/importer/lazy"
)

var (
	preElement  = lazy.Regexp(`(?ims)^ {0,3}<pre(?:\s[^>]*)?>(?:\s*<code[^>]*>)?(.*?)(?:</code>\s*)?</pre>`)
	htmlComment = lazy.Regexp(`(?ms)^ {0,3}<!--.*?-->[ \t]*$\n?`)
	definition  = lazy.Regexp(`^ {0,3}\[([^\]^]+)\]: *<?((?:https?://|#)[^\s<>()]*)>?(?: +["(].*[")])? *$`)
	reference   = lazy.Regexp("`+[^`]*`+|\\[([^\\[\\]]+)\\](?:\\[([^\\[\\]]*)\\]|\\()?")
	htmlBlock   = lazy.Regexp(`(?ms)^ {0,3}</?(p|ul|ol|li|h[1-6]|blockquote|a|img|em|strong|b|i|summary)[\s>].*`)
	htmlItem    = lazy.Regexp(`\s*<li>\s*(<p>)?`)
	blankLines  = lazy.Regexp(`\n{3,}`)
	htmlLink    = lazy.Regexp(`<a\s[^>]*?href="(https?://[^"\s()]+)"[^>]*>(.*?)</a>`)
	htmlImage   = lazy.Regexp(`<img\s[^>]*?src="(https?://[^"\s()]+)"[^>]*>`)
	htmlHeading = lazy.Regexp(`<h[1-6]>(.*?)</h[1-6]>`)
)

// FromMarkdown fits GitHub's Markdown to an entry. It fences the traces, logs and patches that were just
// pasted, and rewrites what would not survive beside other messages: reference links and HTML.
func FromMarkdown(text string) string {
	lines := strings.Split(text, "\n")
	links, used := map[string]string{}, map[string]bool{}
	stretches := runs(lines, fencedLines(len(lines), readOutline(lines).fences))
	for _, r := range stretches {
		for _, line := range r.lines {
			if r.kind == fenced || !strings.Contains(line, "[") {
				continue
			}
			if m := definition().FindStringSubmatch(line); m != nil {
				links[strings.ToLower(m[1])] = m[2]
				continue
			}
			for _, m := range reference().FindAllStringSubmatch(line, -1) {
				used[referenceLabel(m)] = true
			}
		}
	}
	// A definition that nothing uses stays, as text, unless it is a bot's way to write a comment.
	maps.DeleteFunc(links, func(label, url string) bool { return !used[label] && url != "#" })
	var parts []string
	for _, r := range stretches {
		if r.kind == fenced {
			parts = append(parts, r.text())
			continue
		}
		text, done := r.text(), 0
		for _, m := range preElement().FindAllStringSubmatchIndex(text, -1) {
			parts = append(parts, unfenced(text[done:m[0]], links), Fence("", html.UnescapeString(text[m[2]:m[3]])))
			done = m[1]
		}
		parts = append(parts, unfenced(text[done:], links))
	}
	return strings.Join(parts, "\n")
}

func unfenced(text string, links map[string]string) string {
	// A template's advice is hidden on GitHub, and would show here. A log that was pasted into it stays.
	text = htmlComment().ReplaceAllStringFunc(text, func(comment string) string {
		if slices.Contains(classify(strings.Split(comment, "\n")), verbatim) {
			return comment
		}
		return ""
	})
	lines := strings.Split(text, "\n")
	kinds := classify(lines)
	for i, line := range lines {
		// The site finds a quoted trace by itself, and one line that starts with a time may be a sentence.
		alone := (i == 0 || kinds[i-1] != verbatim) && (i+1 == len(lines) || kinds[i+1] != verbatim)
		if kinds[i] == verbatim && (alone || strings.HasPrefix(strings.TrimSpace(line), ">")) {
			kinds[i] = prose
		}
	}
	var out []string
	for _, r := range runs(lines, kinds) {
		if r.kind == verbatim || r.kind == patch {
			out = append(out, r.fence())
			continue
		}
		var kept []string
		for _, line := range r.lines {
			if m := definition().FindStringSubmatch(line); m == nil || links[strings.ToLower(m[1])] == "" {
				kept = append(kept, inlineLinks(line, links))
			}
		}
		out = append(out, htmlBlock().ReplaceAllStringFunc(strings.Join(kept, "\n"), fromHTML))
	}
	return strings.Join(out, "\n")
}

func inlineLinks(line string, links map[string]string) string {
	if len(links) == 0 || definition().MatchString(line) {
		return line
	}
	return reference().ReplaceAllStringFunc(line, func(written string) string {
		m := reference().FindStringSubmatch(written)
		if url, ok := links[referenceLabel(m)]; ok {
			return "[" + m[1] + "](" + url + ")"
		}
		return written
	})
}

// referenceLabel gives the label of [text][label] or [label], and "" for other matches of reference.
func referenceLabel(match []string) string {
	if strings.HasSuffix(match[0], "(") {
		return ""
	}
	return strings.ToLower(cmp.Or(match[2], match[1]))
}

// fromHTML rewrites the tags that bots and GitHub's editor write, which an entry would show as text.
func fromHTML(block string) string {
	block = htmlImage().ReplaceAllString(block, "![image]($1)")
	block = htmlLink().ReplaceAllString(block, "[$2]($1)")
	block = htmlHeading().ReplaceAllString(block, "\n#### $1\n")
	block = htmlItem().ReplaceAllString(block, "\n- ")
	block = strings.NewReplacer("<p>", "\n", "</p>", "\n", "</li>", "", "<ul>", "", "</ul>", "", "<ol>", "", "</ol>", "",
		"<blockquote>", "", "</blockquote>", "", "<code>", "`", "</code>", "`",
		"<em>", "*", "</em>", "*", "<i>", "*", "</i>", "*", "<strong>", "**", "</strong>", "**", "<b>", "**", "</b>", "**").Replace(block)
	return blankLines().ReplaceAllString(block, "\n\n")
}
