package trace

import (
	"slices"
	"strings"
)

// PrefixLen gives the length of the mail quotes, timestamps and CI tags at the start of line.
func PrefixLen(line string) int {
	n, _ := knownPrefix(line, len(line))
	return n
}

// Clean gives line without its prefixes and ANSI codes.
func Clean(line string) string {
	line = WithoutANSI(line)
	return strings.TrimSuffix(line[PrefixLen(line):], "\r")
}

// knownPrefix measures the prefixes that can be told from one line, stacked in any order:
//
//	> >                                           mail
//	2026-03-04T09:12:41.104Z                      GitHub Actions, kubectl
//	[2026-03-04T09:12:41.104Z] 09:12:41 [ERR]     Jenkins
//	[ERROR] [junit] [ 8412.331904]                Maven, Ant, dmesg
//	web_1  |                                      Compose
//	Mar 04 09:12:41 host unit[2214]:              journald, syslog
//	03-04 09:12:41.207 4410 4436 W System.err:    logcat; also W/System.err( 4410):
//	==4410==                                      valgrind, sanitizers
//
// It takes at most maxQuotes quote marks, and gives their number too.
func knownPrefix(line string, maxQuotes int) (end, quotes int) {
	c := cursor{s: line}
	for afterTime := false; ; {
		c.blanks()
		start := c.i
		if c.take('\x1b') {
			c.i += controlLen(c.rest())
			continue
		}
		if c.peek() == '>' {
			if quotes == maxQuotes || c.i+1 < len(line) && strings.IndexByte(":,&*)", line[c.i+1]) >= 0 { // it closes a template
				return end, quotes
			}
			c.i++
			quotes++
		} else if timestamp(&c) {
			afterTime = true
		} else if c.i = start; !tag(&c) && (!afterTime || !logLevel(&c)) {
			return end, quotes
		}
		c.take(' ')
		end = c.i
	}
}

func atPrefixEnd(c *cursor) bool { return is(c.peek(), space) || c.peek() == '\x1b' }

// timestamp takes a time of day, with the date before it and the fields that syslog and logcat put after it.
func timestamp(c *cursor) bool {
	if !is(c.peek(), digit|upper) && !c.take('\'') {
		return false
	}
	syslog := len(c.rest()) > 3 && c.rest()[3] == ' ' && isMonth(c.rest()[:3]) && c.phrase(`\w \d `)
	if !isDigit(c.peek()) {
		return false
	}
	_ = syslog || c.anyOf(`\d-\d-\dT`, `\d-\d-\d `, `\d/\d/\d `, `\d-\d `)
	if !c.phrase(`\d:\d:\d`) {
		return false
	}
	c.anyOf(`.\d`, `,\d`)
	c.anyOf("Z", `+\d:\d`, `-\d:\d`, `+\d`, `-\d`)
	c.take(':')
	if !atPrefixEnd(c) {
		return false
	}
	next := *c
	if next.phrase(` \d \d `) && len(next.word()) == 1 {
		if _, ok := next.seek(":", 40); ok {
			*c = next
		}
	} else if next = *c; next.phrase(` \w `) {
		if unit := next.word(); strings.HasSuffix(unit, "]:") || syslog && strings.HasSuffix(unit, ":") {
			*c = next
		}
	}
	return true
}

func isMonth(s string) bool {
	return strings.Index("JanFebMarAprMayJunJulAugSepOctNovDec", s)%3 == 0
}

func logLevel(c *cursor) bool {
	next := *c
	if !next.anyOf("INFO", "WARNING", "WARN", "ERROR", "DEBUG", "TRACE", "FATAL", "stdout F", "stderr F") || !atPrefixEnd(&next) {
		return false
	}
	*c = next
	return true
}

func tag(c *cursor) bool {
	next := *c
	var ok bool
	switch b := c.peek(); {
	case b == '|':
		ok = next.take('|') && atPrefixEnd(&next)
	case b == '[':
		inner, closed := next.enclosed('[', ']', 80)
		ok = closed && isTag(next.text(inner)) && (atPrefixEnd(&next) || next.peek() == '[')
	case b == '=':
		ok = next.phrase(`==\d==`)
	case b == '#':
		ok = next.anyOf("##[error]", "##[warning]")
	case is(b, upper) && strings.HasPrefix(c.rest()[1:], "/"):
		_, ok = next.seek("):", 48)
	case is(b, alphanumeric):
		for next.run(alphanumeric|dot) != "" && next.take('-') {
		}
		next.blanks()
		ok = next.take('|') && atPrefixEnd(&next)
	}
	if ok {
		*c = next
	}
	return ok
}

// isTag tells a log's bracketed tag from the bracketed parts of frames and test reports.
func isTag(s string) bool {
	if s == "" || s[0] == '<' || s[0] == '#' || s[len(s)-1] == ' ' || strings.Contains(s, "0x") ||
		strings.Contains(s, "[") || strings.Contains(s, "Error: ") {
		return false
	}
	return !slices.Contains([]string{".", "k", "unknown", "internal function", "native code", "inlined", "inline"}, s) &&
		!hasAnyPrefix(s, "as ", "clone ", "anon:", "with ") && !strings.Contains(s, ".jar") && !hasAnyPrefix(s, "na:", "?:")
}

// sharedPrefix measures a prefix of no known kind that two neighbouring lines both have, numbers aside.
// It ends before any word that a rule may need. A prefix is marked if it ends in punctuation, as in "web-1:".
func (g *grammar) sharedPrefix(line, next string) (inLine, inNext int, marked bool) {
	a, b := cursor{s: line}, cursor{s: next}
	for plain := true; a.i < maxPrefix; {
		a.space()
		b.space()
		if a.peek() != b.peek() && (!isDigit(a.peek()) || !isDigit(b.peek())) {
			break
		}
		x, y := a, b
		if x.sees("at ", `#\d `) { // by far the commonest case
			break
		}
		word, other := a.word(), b.word()
		number := all(word, hexDigit)
		sameLabel := word == other && all(strings.TrimRight(word, ":)"), digit) // a process's number, not a frame's
		if !number && !sameLabel && (g.opensRule(x) || g.opensRule(y)) {
			break
		}
		if word == "" || !sameShape(word, other) || strings.Contains(word, "::") || strings.Contains(word, "0x") {
			break
		}
		if number { // it may number a frame
			plain = false
		}
		last := word[len(word)-1]
		if isMark := strings.IndexByte("|:]>-#=$*!", last) >= 0 || word[0] == '(' && last == ')'; isMark {
			if isExceptionName(strings.TrimSuffix(word, ":")) || len(word) > 1 && last == '>' && strings.Contains(word[1:], "<") {
				break
			}
			inLine, inNext, marked = a.i, b.i, true
		} else if plain && is(last, alphanumeric) && !marked && !strings.ContainsAny(word, "(@/") {
			plain = inLine == 0 // two words at most, or repeated sentences would pass for prefixes
			inLine, inNext = a.i, b.i
		}
	}
	return inLine, inNext, marked
}

const maxPrefix = 200

// sameShape reports whether two words differ only in their numbers.
func sameShape(a, b string) bool {
	x, y := cursor{s: a}, cursor{s: b}
	for !x.done() || !y.done() {
		if x.until(digit) != y.until(digit) || (x.run(digit) == "") != (y.run(digit) == "") {
			return false
		}
	}
	return true
}
