package trace

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// A decoder undoes the escapes of one line: ANSI colours, HTML entities, odd spaces, JSON and syslog.
type decoder struct {
	backslashes bool // \n stands for a line break
	json        bool // and a bare quote ends a string
	syslog      bool // #012 stands for a line break
}

func newDecoder(line string) decoder {
	var d decoder
	if _, after, found := strings.Cut(line, "#01"); found { // a tombstone's frames are numbered like that too
		d.syslog = hasAnyPrefix(after, "1", "2") && !hasAnyPrefix(after[1:], " pc ", " 0x") || strings.Contains(after, "#012")
	}
	if strings.IndexByte(line, '\\') < 0 {
		return d
	}
	object := strings.Contains(line, `{"`) && strings.Contains(line, `":`)
	d.backslashes = object || hasEscapedLines(line)
	d.json = object || d.backslashes && (strings.Contains(line, `": "`) || strings.Contains(line, `":"`) ||
		strings.Contains(line, `="`) || line[0] == '"')
	return d
}

// hasEscapedLines tells escaped line breaks from Windows paths, PHP namespaces and a debugger's string arguments.
func hasEscapedLines(line string) bool {
	if strings.Contains(line, `\n\t`) || strings.Contains(line, `\n  `) || strings.Contains(line, `\\n\\t`) {
		return true
	}
	breaks := 0
	for i := 0; i < len(line)-1; i++ {
		if line[i] != '\\' {
			continue
		}
		if i++; line[i] == 'n' {
			breaks++
		} else if strings.IndexByte(`tr"'\/ubf`, line[i]) < 0 {
			return false
		}
	}
	return breaks >= 2
}

// next reads an escape at the start of s, and gives its length, which is 0 for none, and what it stands for.
func (d decoder) next(s string) (n int, text string) {
	switch s[0] {
	case '\x1b':
		return 1 + controlLen(s[1:]), ""
	case '&':
		return entity(s)
	case '\\':
		if d.backslashes {
			return backslash(s)
		}
	case '"':
		if d.json {
			return jsonFiller(s), "\n"
		}
	case '{':
		if d.json && strings.HasPrefix(s, `{"`) {
			return 1, ""
		}
	case '#':
		if d.syslog && len(s) >= 4 && s[1] == '0' {
			if code, err := strconv.ParseUint(s[1:4], 8, 8); err == nil && strings.Contains("\t\n\r\x1b", string(rune(code))) {
				return character(rune(code), 4, s)
			}
		}
	default:
		if r, size := utf8.DecodeRuneInString(s); isOddSpace(r) || isInvisible(r) {
			return character(r, size, s)
		}
	}
	return 0, ""
}

func isOddSpace(r rune) bool  { return r == 0xa0 || r >= 0x2000 && r <= 0x200a || r == 0x202f }
func isInvisible(r rune) bool { return r == 0xfeff || r == 0x200b || r == 0xad || r == '\r' }

// character gives the meaning of r, which was written as the first n bytes of s.
func character(r rune, n int, s string) (int, string) {
	switch {
	case r == '\x1b':
		return n + controlLen(s[n:]), ""
	case isOddSpace(r):
		return n, " "
	case isInvisible(r):
		return n, ""
	}
	return n, string(r)
}

func entity(s string) (int, string) {
	end := strings.IndexByte(s[:min(len(s), len("&#x10ffff;"))], ';')
	if end < 0 {
		return 0, ""
	}
	name := s[1:end]
	if name == "amp" && hasAnyPrefix(s[end+1:], "lt;", "gt;", "quot;") { // escaped twice
		n, text := entity("&" + s[end+1:min(len(s), end+6)])
		return end + n, text
	}
	for i, known := range [...]string{"lt", "gt", "amp", "quot", "apos", "nbsp"} {
		if name == known {
			return end + 1, `<>&"' `[i : i+1]
		}
	}
	digits, numeric := strings.CutPrefix(name, "#")
	base := 10
	if hex, ok := strings.CutPrefix(digits, "x"); ok {
		digits, base = hex, 16
	}
	if code, err := strconv.ParseUint(digits, base, 21); numeric && err == nil {
		return character(rune(code), end+1, s)
	}
	return 0, ""
}

func backslash(s string) (int, string) {
	if len(s) < 2 {
		return 0, ""
	}
	if strings.HasPrefix(s, `\\n\\t`) { // escaped twice
		return 6, "\n\t"
	}
	if i := strings.IndexByte(`ntr"'\/`, s[1]); i >= 0 {
		return character(rune("\n\t\r\"'\\/"[i]), 2, s)
	}
	if s[1] == 'u' && len(s) >= 6 {
		if code, err := strconv.ParseUint(s[2:6], 16, 16); err == nil {
			return character(rune(code), 6, s)
		}
	}
	return 0, ""
}

// jsonFiller gives the length of a quote and of the keys, punctuation and one-word values after it.
func jsonFiller(s string) int {
	end := 1
	for i := 1; i < len(s); i++ {
		switch b := s[i]; {
		case b == '"':
			end = i + 1
		case b == '\\' || b == '(' || b == ' ' && i > end+1:
			return end
		}
	}
	if len(s)-end <= 2 {
		return len(s)
	}
	return end
}

// decode appends line to dst without its escapes. After each escape it calls moved, if that is set,
// with the length of dst so far and the offset in line that follows.
func decode(dst []byte, line string, moved func(length, offset int)) []byte {
	c := cursor{s: line}
	if c.until(escape); c.done() {
		return append(dst, line...)
	}
	d, copied, marks := newDecoder(line), 0, escape
	if d.json {
		c.i, marks = 0, escape|jsonMark
	}
	for ; !c.done(); c.until(marks) {
		n, text := d.next(c.rest())
		if n == 0 {
			c.i++
			continue
		}
		dst = append(append(dst, line[copied:c.i]...), text...)
		c.i += n
		if copied = c.i; moved != nil {
			moved(len(dst), copied)
		}
	}
	return append(dst, line[copied:]...)
}
