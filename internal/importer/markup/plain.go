// Package markup turns mail, Markdown and JIRA's wiki text into Markdown that stays inside its place in an entry.
package markup

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/bugbook/bugbook/internal/importer/lazy"
)

const (
	deepestQuote = 8  // deeper quotes keep their marks as text
	shortLine    = 50 // no mailer wraps this early, so the author ended the line
)

var listMarker = lazy.Regexp(`^([-*]|\d{1,3}[.)]) +\S`)

func isListItem(line string) bool {
	return line != "" && (line[0] == '-' || line[0] == '*' || isDigit(line[0])) && listMarker().MatchString(line)
}

// FromPlain writes plain text as Markdown that shows the same words. Quotes, lists and `code` keep
// their meaning; traces, logs, patches and source are fenced; every other mark is escaped.
func FromPlain(text string) string { return plainLevel(strings.Split(text, "\n"), 0) }

func plainLevel(lines []string, depth int) string {
	var blocks []string
	for len(lines) > 0 {
		n := 0
		for n < len(lines) && depth < deepestQuote && isQuoted(lines[n]) {
			n++
		}
		if n > 0 {
			blocks = append(blocks, Quote(plainLevel(unquote(lines[:n]), depth+1)))
		} else {
			for n < len(lines) && (depth == deepestQuote || !isQuoted(lines[n])) {
				n += max(1, fenceLen(lines[n:]))
			}
			blocks = append(blocks, plainBlocks(lines[:n])...)
		}
		lines = lines[n:]
	}
	return Join(blocks...)
}

func isQuoted(line string) bool { return hasPrefix(line, ">", " >") }

func unquote(lines []string) []string {
	bare := make([]string, len(lines))
	for i, line := range lines {
		bare[i] = strings.TrimPrefix(strings.TrimPrefix(line, " ")[1:], " ")
	}
	return bare
}

// Quote makes a block quote.
func Quote(markdown string) string {
	if markdown == "" {
		return ""
	}
	lines := strings.Split(markdown, "\n")
	for i, line := range lines {
		if lines[i] = "> " + line; line == "" {
			lines[i] = ">"
		}
	}
	return strings.Join(lines, "\n")
}

// fenceLen counts the lines of the code block with which lines starts, if its author closed it.
func fenceLen(lines []string) int {
	if language, ok := strings.CutPrefix(lines[0], "```"); !ok || strings.Contains(language, "`") {
		return 0
	}
	for i := 1; i < len(lines); i++ {
		if marks := strings.TrimSpace(lines[i]); marks == "```" {
			return i + 1
		} else if strings.HasPrefix(marks, "```") {
			break
		}
	}
	return 0
}

func plainBlocks(lines []string) []string {
	kinds := classify(lines)
	for i := 0; i < len(lines); i++ {
		if n := fenceLen(lines[i:]); n > 0 {
			fill(kinds[i:i+n], fenced)
			i += n - 1
		}
	}
	settleCode(lines, kinds)
	var blocks []string
	for _, r := range runs(lines, kinds) {
		switch r.kind {
		case prose:
			blocks = append(blocks, paragraph(r.lines))
		case fenced:
			blocks = append(blocks, r.text())
		case verbatim, patch:
			blocks = append(blocks, r.fence())
		}
	}
	return blocks
}

func paragraph(lines []string) string {
	var out strings.Builder
	lastNumber, previous := 0, ""
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if isRule(line) {
			out.WriteString(strings.Repeat("\n", min(i, 1)) + "___") // dashes would make the line above a heading
			previous = ""
			continue
		}
		marker := ""
		if isListItem(line) {
			marker, _, _ = strings.Cut(line, " ")
			// Markdown numbers a list by itself, so only an unbroken sequence can be one.
			if number, err := strconv.Atoi(marker[:len(marker)-1]); err == nil && i > 0 && number != lastNumber+1 {
				marker = ""
			} else if err == nil {
				lastNumber = number
			}
		}
		if i > 0 {
			if marker == "" && previous != "" && (utf8.RuneCountInString(previous) < shortLine || !strings.Contains(previous, " ") || startsField(line)) {
				out.WriteString("  ")
			}
			out.WriteByte('\n')
		}
		if marker != "" {
			out.WriteString(marker + " ")
		}
		out.WriteString(escapeStart(escapeAroundCode(strings.TrimSpace(line[len(marker):]))))
		previous = line
	}
	return out.String()
}

func isRule(line string) bool {
	return len(line) >= 3 && strings.Contains("-_=*~", line[:1]) && strings.Trim(line, line[:1]) == ""
}

// startsField recognises a line such as "Signed-off-by: Kim", which stands alone however long the last one was.
func startsField(line string) bool {
	name, _, found := strings.Cut(line, ": ")
	return found && name != "" && 'A' <= name[0] && name[0] <= 'Z' && strings.Count(name, " ") <= 2
}

// Join puts blank lines between blocks, and leaves out the empty ones.
func Join(blocks ...string) string {
	var kept []string
	for _, block := range blocks {
		if block != "" {
			kept = append(kept, block)
		}
	}
	return strings.Join(kept, "\n\n")
}
