package render

import (
	"strings"

	"github.com/yuin/goldmark/text"
)

// narrowestWrap is in bytes, and well under the 72 columns of mail, which quote marks eat into.
const narrowestWrap = 50

// keepsLines reports a paragraph that is not wrapped prose, since one of its lines had room for the next word.
// Markdown would run such lines together, though trackers show them as typed:
//
//	$ rustc --version
//	rustc 1.4.0
func (p *page) keepsLines(lines *text.Segments) bool {
	for i := 1; i < lines.Len(); i++ {
		above, below := lines.At(i-1), lines.At(i)
		if above.Len() >= narrowestWrap {
			continue
		}
		line := strings.TrimSuffix(p.source[above.Start:above.Stop], "\n")
		word, _, _ := strings.Cut(p.source[below.Start:below.Stop], " ")
		if len(line)+len(word) < narrowestWrap && !breaksItself(line) {
			return true
		}
	}
	return false
}

// breaksItself reports an alert's marker, or a line that ends in Markdown's own break.
func breaksItself(line string) bool {
	return strings.HasPrefix(line, "[!") || hasEnding(line, []string{"  ", `\`, "<br>", "<br/>", "<br />", "details>", "summary>"})
}
