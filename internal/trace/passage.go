package trace

import (
	"bytes"
	"slices"
	"sort"
	"strings"
)

// A sourceLine is a line of the original text, without its line break.
type sourceLine struct {
	text   string
	offset int
	number int
}

// A passage is a run of lines with their escapes decoded.
type passage struct {
	buffer  []byte
	anchors []anchor
	recent  int // the anchor last looked up
}

// An anchor says that the passage is a copy of the original from one offset of each on.
type anchor struct {
	at, original int
	line         Span
	number       int
}

func (p *passage) add(line sourceLine) {
	a := anchor{len(p.buffer), line.offset, Span{line.offset, line.offset + len(line.text)}, line.number}
	p.anchors = append(p.anchors, a)
	start := len(p.buffer)
	p.buffer = decode(p.buffer, line.text, func(length, offset int) {
		a.at, a.original = length, line.offset+offset
		p.anchors = append(p.anchors, a)
	})
	if strings.IndexByte(line.text, '\r') >= 0 { // a carriage return alone starts a line too
		copy(p.buffer[start:], bytes.ReplaceAll(p.buffer[start:], []byte{'\r'}, []byte{'\n'}))
	}
	p.buffer = append(p.buffer, '\n')
}

// anchorOf gives the anchor that covers the byte at an offset of the passage.
func (p *passage) anchorOf(at int) *anchor {
	for i := p.recent; i < min(p.recent+3, len(p.anchors)-1) && p.anchors[i].at <= at; i++ {
		if p.anchors[i+1].at > at {
			p.recent = i
			return &p.anchors[i]
		}
	}
	p.recent = max(0, sort.Search(len(p.anchors), func(i int) bool { return p.anchors[i].at > at })-1)
	return &p.anchors[p.recent]
}

// original gives the place in the original text of a span of the passage.
func (p *passage) original(span Span) Span {
	if span.End <= span.Start {
		return Span{}
	}
	a := p.anchorOf(span.Start)
	start := min(a.original+span.Start-a.at, a.line.End)
	a = p.anchorOf(span.End - 1)
	end := a.original + span.End - a.at
	if next := p.recent + 1; next < len(p.anchors) && p.anchors[next].at == span.End && p.anchors[next].line == a.line &&
		strings.IndexByte(`<>&"'`, p.buffer[span.End-1]) >= 0 {
		end = p.anchors[next].original // the last byte may stand for a longer escape
	}
	return Span{start, max(start, min(end, a.line.End))}
}

// drop forgets the first n bytes.
func (p *passage) drop(n int) {
	if n >= len(p.buffer) {
		p.buffer, p.anchors, p.recent = p.buffer[:0], p.anchors[:0], 0
		return
	}
	p.anchorOf(n)
	p.buffer, p.anchors, p.recent = slices.Delete(p.buffer, 0, n), slices.Delete(p.anchors, 0, p.recent), 0
	for i := range p.anchors {
		p.anchors[i].at -= n
	}
}

// unwrapped gives the passage with spaces in place of its prefixes, so that offsets and columns stay as they are.
func (p *passage) unwrapped(g *grammar) string {
	text := string(p.buffer)
	changed := false
	blank := func(start, n int) {
		for i := range n {
			p.buffer[start+i], changed = ' ', true
		}
	}
	// A prefix with no closing mark must be seen on three lines in a row, as two lines often start with one word.
	var previous, unsure Span
	sure := false
	var quotes quoteLevel
	for start := 0; start < len(text); {
		end := start + strings.IndexByte(text[start:], '\n')
		inTemplate := quotes.unclosed > 0
		known := quotes.prefix(text[start:end])
		blank(start, known)
		line := Span{start + known, end}
		if start = end + 1; isBlank(text[line.Start:end]) {
			continue
		}
		inPrevious, inLine, marked := g.sharedPrefix(text[previous.Start:previous.End], text[line.Start:end])
		if inTemplate && hasAnySuffix(text[line.Start:line.Start+inLine], ">", "*") { // two lines of it start with the same type
			inPrevious, inLine, marked = 0, 0, false
		}
		if marked || inLine > 0 && sure {
			blank(unsure.Start, unsure.End-unsure.Start)
			blank(previous.Start, inPrevious)
			blank(line.Start, inLine)
			inPrevious = 0
		}
		unsure, sure, previous = Span{previous.Start, previous.Start + inPrevious}, inLine > 0, line
	}
	if changed {
		return string(p.buffer)
	}
	return text
}

// A quoteLevel tells a mail quote from the > that closes a wrapped template.
type quoteLevel struct{ marks, unclosed int }

// prefix gives the length of the next line's known prefix.
func (q *quoteLevel) prefix(line string) int {
	limit := len(line)
	if q.unclosed > 0 {
		limit = q.marks
	}
	var n int
	n, q.marks = knownPrefix(line, limit)
	rest := line[n:]
	if q.unclosed > 0 && (cursor{s: strings.TrimLeft(rest, " \t")}).atFrameStart() {
		q.unclosed = 0
	}
	if q.unclosed > 0 || strings.IndexByte(rest, '<') >= 0 && strings.Contains(rest, "::") {
		q.unclosed = max(0, q.unclosed+strings.Count(rest, "<")-strings.Count(rest, ">"))
	}
	return n
}
