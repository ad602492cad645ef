package markup

import (
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/importer/lazy"
)

const (
	topHeading  = 4  // below a comment's
	deepestNest = 40 // well inside the limit of an entry
)

// Contain keeps a message from reaching past its end. Its headings sink below those of sections and
// comments, one that is named as a section becomes bold text, and open fences are closed.
// Text that can't be made safe that way is fenced whole.
func Contain(markdown string) string {
	const rounds = 4 // one mend can uncover the next fault
	markdown = strings.TrimRight(strings.TrimLeft(markdown, "\n"), " \t\n")
	lines := strings.Split(markdown, "\n")
	for range rounds {
		o := readOutline(lines)
		if o.isRefused || o.depth > deepestNest {
			break
		}
		mended := slices.Clone(lines)
		demote(mended, o.headings)
		disarm(mended, o.fences)
		for _, f := range o.fences {
			if f.closer != "" {
				mended[f.last] += "\n" + f.closer
			}
		}
		if slices.Equal(mended, lines) {
			return strings.Join(lines, "\n")
		}
		lines = strings.Split(strings.Join(mended, "\n"), "\n")
	}
	return Fence("", markdown)
}

func demote(lines []string, headings []Heading) {
	shift := 0
	for _, h := range headings {
		shift = max(shift, topHeading-h.Level)
	}
	for _, h := range headings {
		marks := strings.Repeat("#", min(6, h.Level+shift))
		switch {
		case entry.SectionName(h.Words) != "":
			clear(lines[h.First : h.Last+1])
			lines[h.First] = "**" + strings.TrimSpace(h.Words) + "**\n"
			if h.First > 0 && !isBlank(lines[h.First-1]) {
				lines[h.First] = "\n" + lines[h.First]
			}
		case h.Last > h.First+1:
			lines[h.Last] = "" // a paragraph over a rule, which nobody meant as a heading
		case h.Last > h.First:
			lines[h.First], lines[h.Last] = marks+" "+strings.TrimSpace(lines[h.First]), ""
		case shift > 0:
			lines[h.First] = marks + strings.TrimLeft(lines[h.First], " ")[h.Level:]
		}
	}
}

var farReaching = lazy.Regexp(`(?i)^([ \t>*+.)\d-]*)(<pre([\s>/]|$)|\[[^\]]+\]:|\[[^\]]*$)`)

// disarm escapes what acts on the whole document: <pre>, which another message could close, and
// definitions, which would capture another message's links and footnotes.
func disarm(lines []string, fences []fence) {
	kinds := fencedLines(len(lines), fences)
	for i, line := range lines {
		if kinds[i] == fenced || !strings.ContainsAny(line, "<[") || isIndentedCode(lines, i) {
			continue
		}
		if m := farReaching().FindStringSubmatchIndex(line); m != nil {
			lines[i] = line[:m[3]] + `\` + line[m[3]:]
		}
	}
}

// isIndentedCode is sure only of a block that hangs from a line which is neither indented nor a list's item.
func isIndentedCode(lines []string, i int) bool {
	const farthest = 200
	if !hasPrefix(lines[i], "    ", "\t") {
		return false
	}
	for above := i - 1; above >= max(0, i-farthest); above-- {
		if line := lines[above]; !isBlank(line) && !hasPrefix(line, "    ", "\t") {
			return isBlank(lines[above+1]) && (above == 0 || isBlank(lines[above-1])) && isWordByte(line[0]) && line[0] > '9'
		}
	}
	return i < farthest
}

func fencedLines(count int, fences []fence) []kind {
	kinds := make([]kind, count)
	for _, f := range fences {
		fill(kinds[f.first:f.last+1], fenced)
	}
	return kinds
}
