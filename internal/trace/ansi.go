package trace

import "strings"

// CutANSI cuts text around its first terminal command, which it gives without the escape character: "[1;31m".
func CutANSI(text string) (before, code, after string) {
	for from := 0; ; {
		n := strings.IndexByte(text[from:], '\x1b')
		if n < 0 {
			return text, "", ""
		}
		from += n + 1
		if end := from + controlLen(text[from:]); end > from {
			return text[:from-1], text[from:end], text[end:]
		}
	}
}

// WithoutANSI gives text without its terminal commands.
func WithoutANSI(text string) string {
	if strings.IndexByte(text, '\x1b') < 0 {
		return text
	}
	var plain strings.Builder
	for text != "" {
		before, _, after := CutANSI(text)
		plain.WriteString(before)
		text = after
	}
	return plain.String()
}

// controlLen gives the length of the terminal command that follows an escape character.
func controlLen(s string) int {
	c := cursor{s: s}
	switch {
	case c.phrase("[8mha:"): // a Jenkins console note, hidden up to the next command
		c.until(escape | space)
	case c.take('['):
		for b := c.peek(); b >= '0' && b <= '?'; b = c.peek() {
			c.i++
		}
		if b := c.peek(); b >= '@' && b <= '~' {
			c.i++
		}
	case c.take(']'): // a title or a link, up to a bell or the next command
		n := strings.IndexAny(c.restOfLine(), "\a\x1b")
		if n < 0 {
			return 0
		}
		c.i += n
		c.take('\a')
	default:
		_ = c.take('\\') || c.phrase("(B")
	}
	return c.i
}
