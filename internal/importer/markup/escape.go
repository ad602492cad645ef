package markup

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/bugbook/bugbook/internal/importer/lazy"
)

var (
	codeSpan    = lazy.Regexp("`[^`' ]([^`]*[^` ])?`")
	entity      = lazy.Regexp(`^&#?\w{1,32};`)
	webAddress  = lazy.Regexp(`^(<https?://[^\s<>]+>|https?://[\w-]+\.[^\s<>\x60\[\]\\]*[\w/=#])`)
	blockOpener = lazy.Regexp(`^(#{1,6}(\s|$)|>|[-+](\s|$)|[-=|:+ ]+$|\*(\s|$)|\[[^\]]*\]:|\[[ xX]\])`)
	itemNumber  = lazy.Regexp(`^\d{1,9}[.)](\s|$)`)
	colourCode  = lazy.Regexp("\x1b\\[[0-9;?]*[A-Za-z]")
)

// Clean gives text \n line ends, plain spaces and composed accents, and
// drops terminal colours and other control characters.
func Clean(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if strings.Contains(text, "\x1b") {
		text = colourCode().ReplaceAllString(text, "")
	}
	if isPlainASCII(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return '\n'
		case r == '\u00a0':
			return ' '
		case r != '\n' && r != '\t' && unicode.IsControl(r):
			return -1
		}
		return r
	}, norm.NFC.String(text))
}

func isPlainASCII(text string) bool {
	for i := range len(text) {
		if c := text[i]; c > '~' || c < ' ' && c != '\n' && c != '\t' {
			return false
		}
	}
	return true
}

// Escape makes one line's marks mean nothing in the middle of a Markdown line.
// It escapes only those that could mean something, to keep the file readable.
func Escape(line string) string {
	if !strings.ContainsAny(line, "`*~_\\<&[]") {
		return line
	}
	var out strings.Builder
	at := func(i int) byte {
		if i < 0 || i >= len(line) {
			return ' '
		}
		return line[i]
	}
	for i := 0; i < len(line); i++ {
		before, after, active := at(i-1), at(i+1), false
		if line[i] == '<' || line[i] == 'h' && (before == ' ' || before == '(') && strings.HasPrefix(line[i:], "http") {
			if url := webAddress().FindString(line[i:]); url != "" {
				out.WriteString(url)
				i += len(url) - 1
				continue
			}
		}
		switch line[i] {
		case '`':
			active = true
		case '*', '~':
			active = before != ' ' || after != ' '
		case '_':
			active = !isWordByte(before) || !isWordByte(after)
		case '\\':
			active = !isWordByte(after)
		case '<':
			active = after < 0x80 && isWordByte(after) || strings.IndexByte("/!?", after) >= 0
		case '&':
			active = entity().MatchString(line[i:])
		case '[':
			active = before == '[' || before == ']' || after == '^' || after == '!' || after == '['
		case '(':
			active = before == ']'
		}
		if active {
			out.WriteByte('\\')
		}
		out.WriteByte(line[i])
	}
	return out.String()
}

// escapeAroundCode is Escape but for `code`, which people write in mail too.
func escapeAroundCode(line string) string {
	if !strings.Contains(line, "`") || strings.Contains(line, "``") {
		return Escape(line)
	}
	return replaceMatches(line, codeSpan().FindAllStringIndex(line, -1), func(code string) string { return code })
}

// replaceMatches converts the given ranges of a line, and escapes the rest.
func replaceMatches(line string, matches [][]int, convert func(string) string) string {
	var out strings.Builder
	done := 0
	for _, m := range matches {
		out.WriteString(Escape(line[done:m[0]]))
		out.WriteString(convert(line[m[0]:m[1]]))
		done = m[1]
	}
	return out.String() + Escape(line[done:])
}

// escapeStart keeps a line from starting a heading, quote, list, rule, table or link definition.
func escapeStart(line string) string {
	if line != "" && strings.IndexByte("#>-+=|:*[", line[0]) >= 0 && blockOpener().MatchString(line) {
		return `\` + line
	}
	if line != "" && isDigit(line[0]) && itemNumber().MatchString(line) {
		digits := strings.IndexAny(line, ".)")
		return line[:digits] + `\` + line[digits:]
	}
	return line
}

// Code writes text as a code span.
func Code(text string) string {
	if !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	marks, _, _ := strings.Cut(Fence("", text), "\n")
	return marks + " " + text + " " + marks
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z'
}
