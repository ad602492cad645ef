package page

import (
	"html"
	"html/template"
	"strings"
)

// ticks is the templates' function for a line of front matter.
func ticks(text string) template.HTML { return template.HTML(appendTicks(nil, text)) }

// appendTicks escapes text, and draws what is between equal runs of backticks as code, as trackers do in a title.
// A run after a space or before a digit closes nothing: it is GNU's `quote' or .NET's List`1.
// search-dom.js has the same rule.
func appendTicks(dst []byte, text string) []byte {
	for {
		before, opening, rest := cutTicks(text)
		code, closing, after := cutTicks(rest)
		if closing == "" {
			return append(dst, html.EscapeString(text)...)
		}
		dst = append(dst, html.EscapeString(before)...)
		if closing != opening || strings.HasSuffix(code, " ") || after != "" && '0' <= after[0] && after[0] <= '9' {
			dst, text = append(dst, opening...), rest
			continue
		}
		dst = append(append(append(dst, "<code>"...), html.EscapeString(code)...), "</code>"...)
		text = after
	}
}

// cutTicks cuts text around its first run of backticks.
func cutTicks(text string) (before, run, after string) {
	before, after, _ = strings.Cut(text, "`")
	after = strings.TrimLeft(after, "`")
	return before, text[len(before) : len(text)-len(after)], after
}
