package trace

import "strings"

// A cursor reads s from i on. A method that reports failure has not moved it.
type cursor struct {
	s string
	i int
}

func (c *cursor) done() bool   { return c.i >= len(c.s) }
func (c *cursor) rest() string { return c.s[c.i:] }

// peek gives the next byte, and a line break at the end.
func (c *cursor) peek() byte {
	if c.i >= len(c.s) {
		return '\n'
	}
	return c.s[c.i]
}

// run takes the bytes of the given kinds.
func (c *cursor) run(kinds class) string {
	s, start, i := c.s, c.i, c.i
	for i < len(s) && classes[s[i]]&kinds != 0 {
		i++
	}
	c.i = i
	return s[start:i]
}

// until takes the bytes before the first of the given kinds.
func (c *cursor) until(kinds class) string {
	s, start, i := c.s, c.i, c.i
	for i < len(s) && classes[s[i]]&kinds == 0 {
		i++
	}
	c.i = i
	return s[start:i]
}

// space takes white space, line breaks included.
func (c *cursor) space() bool { return c.run(space) != "" }

// blanks takes white space within the line.
func (c *cursor) blanks() {
	for c.i < len(c.s) && c.s[c.i] != '\n' && is(c.s[c.i], space) {
		c.i++
	}
}

func (c *cursor) word() string { return c.until(space) }

// nextWord takes white space and the word after it.
func (c *cursor) nextWord() string {
	c.space()
	return c.word()
}

// take takes the byte b.
func (c *cursor) take(b byte) bool {
	if c.i < len(c.s) && c.s[c.i] == b {
		c.i++
		return true
	}
	return false
}

// phrase takes the given text, in which a space stands for any white space, \d for a decimal number,
// \x for a hexadecimal one with or without 0x, \w for a word and \s for white space or nothing.
func (c *cursor) phrase(text string) bool {
	s, at := c.s, c.i
	for i := 0; i < len(text); i++ {
		b, start := text[i], at
		switch {
		case b == ' ':
			for at < len(s) && is(s[at], space) {
				at++
			}
		case b == '\\':
			i++
			if at = placeholderEnd(s, at, text[i]); text[i] == 's' {
				continue
			}
		case at < len(s) && s[at] == b:
			at++
		}
		if at == start {
			return false
		}
	}
	c.i = at
	return true
}

func placeholderEnd(s string, at int, name byte) int {
	c := cursor{s, at}
	switch name {
	case 'd':
		c.run(digit)
	case 'x':
		if len(s)-at > 2 && s[at] == '0' && s[at+1] == 'x' && is(s[at+2], hexDigit) {
			c.i += 2
		}
		c.run(hexDigit)
	case 'w':
		c.word()
	default:
		c.space()
	}
	return c.i
}

// anyOf takes the first of the phrases that comes next.
func (c *cursor) anyOf(phrases ...string) bool {
	next := c.peek()
	for _, text := range phrases {
		if (text[0] == next || text[0] == '\\' || text[0] == ' ') && c.phrase(text) {
			return true
		}
	}
	return false
}

// sees reports whether one of the phrases comes next.
func (c cursor) sees(phrases ...string) bool { return c.anyOf(phrases...) }

// seek takes everything up to and including a phrase that starts within reach bytes, and gives what came before it.
func (c *cursor) seek(text string, reach int) (string, bool) {
	start := c.i
	for scout := (cursor{c.s[:max(start, min(len(c.s), start+reach))], start}); ; {
		if text[0] == ' ' {
			scout.word()
		} else if n := strings.IndexByte(scout.rest(), text[0]); n >= 0 {
			scout.i += n
		} else {
			break
		}
		if c.i = scout.i; scout.done() {
			break
		}
		if c.phrase(text) {
			return c.s[start:scout.i], true
		}
		if text[0] != ' ' || !scout.space() {
			scout.i++
		}
	}
	c.i = start
	return "", false
}

// before is seek without moving.
func (c cursor) before(text string, reach int) (string, bool) { return c.seek(text, reach) }

// number takes a decimal number.
func (c *cursor) number() (int, bool) {
	digits := c.run(digit)
	return atoi(digits), digits != ""
}

// atoi reads the digits at the start of s, as far as they fit in 32 bits.
func atoi(s string) int {
	n := 0
	for i := 0; i < min(len(s), 9) && isDigit(s[i]); i++ {
		n = n*10 + int(s[i]-'0')
	}
	return n
}

// atLineEnd reports whether only blanks are left on the line.
func (c cursor) atLineEnd() bool {
	c.blanks()
	return c.peek() == '\n'
}

// lineEnd gives the end of the line, or of as much of it as a message can hold.
func (c *cursor) lineEnd() int {
	end := min(len(c.s), c.i+maxMessage)
	if n := strings.IndexByte(c.s[c.i:end], '\n'); n >= 0 {
		return c.i + n
	}
	return end
}

// restOfLine gives what is left of the line, without taking it.
func (c *cursor) restOfLine() string { return c.s[c.i:c.lineEnd()] }

// enclosed takes text between two brackets that do not nest, of at most reach bytes.
func (c *cursor) enclosed(opener, closer byte, reach int) (Span, bool) {
	if c.peek() != opener {
		return Span{}, false
	}
	start := c.i + 1
	n := strings.IndexByte(c.s[start:min(len(c.s), start+reach)], closer)
	if n < 0 {
		return Span{}, false
	}
	c.i = start + n + 1
	return Span{start, start + n}, true
}

func (c *cursor) text(span Span) string { return c.s[span.Start:span.End] }

// splitLocation reads file:line and file:line:column.
func splitLocation(s string) (file string, line int, ok bool) {
	file = s
	for range 2 {
		head := trimEnd(file, digit)
		if len(head) == len(file) || len(head) < 2 || head[len(head)-1] != ':' {
			break
		}
		file, line, ok = head[:len(head)-1], atoi(file[len(head):]), true
	}
	return file, line, ok
}

// locate gives f the file, and the line if there is one, that are printed in source.
func (c *cursor) locate(f *Frame, source Span) (hasLine bool) {
	f.File, f.Line, hasLine = splitLocation(c.text(source))
	f.Source = source
	return hasLine
}

// bracketedLocation takes white space and (file:line), for f.
func (c *cursor) bracketedLocation(f *Frame) bool {
	next := *c
	next.space()
	source, ok := next.enclosed('(', ')', 400)
	if _, _, located := splitLocation(next.text(source)); !ok || !located {
		return false
	}
	*c = next
	return c.locate(f, source)
}

// location takes white space and a file:line word, for f.
func (c *cursor) location(f *Frame) bool {
	next := *c
	word := next.nextWord()
	if _, _, ok := splitLocation(word); !ok {
		return false
	}
	*c = next
	return c.locate(f, Span{c.i - len(word), c.i})
}
