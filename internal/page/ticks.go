package page

import (
	"html"
	"html/template"
	"strings"
)

// ticks is the templates' function for a line of front matter.
func ticks(text string) template.HTML { return template.HTML(appendTicks(nil, text)) }

// appendTicks escapes text, and draws what is between single backticks as code, as trackers do in a title.
func appendTicks(dst []byte, text string) []byte {
	for {
		before, rest, _ := strings.Cut(text, "`")
		code, after, closed := strings.Cut(rest, "`")
		if !closed || code == "" || strings.HasPrefix(after, "`") {
			return append(dst, html.EscapeString(text)...)
		}
		dst = append(append(dst, html.EscapeString(before)...), "<code>"...)
		dst = append(append(dst, html.EscapeString(code)...), "</code>"...)
		text = after
	}
}
