package trace

import "strings"

// The lines around a cue are read too: they hold headers, source excerpts and the rest of wrapped frames.
const (
	linesBefore = 2
	linesAfter  = 5
	maxPassage  = 6 * maxFrame
)

// feed reads the whole lines of text, or all of it if it is the last, and gives the number of bytes used.
func (r *reader) feed(text string, last bool) int {
	used := 0
	for used < len(text) {
		rest := text[used:min(len(text), used+maxLine)]
		n := strings.IndexByte(rest, r.lineBreak) + 1
		long := len(text)-used > maxLine
		switch {
		case n > 0:
		case !long && !last:
			return used
		case strings.ContainsAny(rest, "\r\n"): // the text ends its lines the other way
			r.lineBreak = rest[strings.IndexAny(rest, "\r\n")]
			continue
		case long:
			n = longLineCut(rest)
		default:
			n = len(rest)
		}
		r.offer(rest[:n])
		used += n
	}
	if last {
		r.readPassage(true)
		r.finish()
	}
	return used
}

// longLineCut picks where to break an overlong line: before an escaped line break, or else at a space.
func longLineCut(s string) int {
	for _, boundary := range []string{`\n`, "#012", " "} {
		if n := strings.LastIndex(s[len(s)-maxFrame:], boundary); n >= 0 {
			return len(s) - maxFrame + n
		}
	}
	return len(s)
}

// offer adds a line to the passage if it is near a cue.
func (r *reader) offer(raw string) {
	line := sourceLine{strings.TrimSuffix(strings.TrimSuffix(raw, "\n"), "\r"), r.offset, r.line}
	r.offset += len(raw)
	if raw[len(raw)-1] == r.lineBreak {
		r.line++
	}
	switch {
	case r.hasCue(raw):
		r.skipLines(r.skipped - min(r.skipped, linesBefore))
		for _, before := range r.earlier[linesBefore-min(r.skipped, linesBefore):] {
			r.passage.add(before)
		}
		r.skipped, r.wanted = 0, linesAfter
	case r.wanted == 0 && !r.stackGoesOn():
		r.earlier = [linesBefore]sourceLine{r.earlier[1], line}
		r.skipped++
		return
	case !isBlank(line.text[PrefixLen(line.text):]):
		r.wanted--
	}
	if r.passage.add(line); len(r.passage.buffer) >= maxPassage {
		r.readPassage(false)
	}
}

// stackGoesOn reads the passage, and asks for more lines if its last ones were frames that had no cue.
func (r *reader) stackGoesOn() bool {
	if len(r.passage.buffer) == 0 {
		return false
	}
	if r.readPassage(true); r.open && r.gap <= 1 {
		r.wanted = linesAfter
	}
	return r.wanted > 0
}

func (r *reader) hasCue(raw string) bool {
	found, escaped := r.grammar.cues.scan(raw)
	if escaped {
		if r.scratch = decode(r.scratch[:0], raw, nil); len(r.scratch) != len(raw) {
			found, _ = r.grammar.cues.scan(string(r.scratch))
		}
	}
	return found
}
