package triage

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/trace"
	"github.com/bugbook/bugbook/internal/wildcard"
)

// A Matcher finds any number of signatures in one pass. It looks for an anchor from each
// part, and tries the signatures only on the lines that hold one. It is safe for concurrent use.
type Matcher struct {
	signatures [][]string
	anchors    []string
	finder     finder
	users      [][]int // for each anchor, the signatures that have it
}

// NewMatcher prepares signatures. One that is empty, or has an empty part, never matches.
func NewMatcher(signatures [][]string) *Matcher {
	m := &Matcher{signatures: make([][]string, len(signatures))}
	numbers := map[string]int{}
	for s, parts := range signatures {
		if slices.ContainsFunc(parts, func(part string) bool { return anchorOf(part) == "" }) {
			continue
		}
		for _, part := range parts {
			m.signatures[s] = append(m.signatures[s], strings.TrimSpace(part))
			anchor := anchorOf(part)
			a, seen := numbers[anchor]
			if !seen {
				a, numbers[anchor] = len(m.anchors), len(m.anchors)
				m.anchors, m.users = append(m.anchors, anchor), append(m.users, nil)
			}
			m.users[a] = append(m.users[a], s)
		}
	}
	m.finder = newFinder(m.anchors, nil)
	return m
}

// Matching gives the numbers of the signatures that text matches, in order.
func (m *Matcher) Matching(text string) []int {
	var matching []int
	p := m.newPass()
	p.read(1, []byte(text))
	for _, found := range p.marks {
		matching = append(matching, found.signature)
	}
	slices.Sort(matching)
	return slices.Compact(matching)
}

// A mark is one match of a signature.
type mark struct {
	signature int
	parts     []trace.Span // the line of each part
	line      int          // the number of the last
	text      string       // and its text
}

func (m mark) last() trace.Span { return m.parts[len(m.parts)-1] }

// A pass matches one text, which it is given in blocks of whole lines.
type pass struct {
	Matcher
	offset int
	tuneAt int                    // the offset past which the finder is fitted to the text
	chains map[int][][]trace.Span // for a signature under way, the latest match of its first 1, 2, ... parts
	marks  []mark                 // by line, then by signature
	hits   []anchorHit
	plain  []byte
}

type anchorHit struct{ lineStart, anchor int }

func (m *Matcher) newPass() *pass {
	return &pass{Matcher: *m, tuneAt: 4 << 20, chains: map[int][][]trace.Span{}}
}

func (p *pass) read(firstLine int, block []byte) {
	if p.offset > p.tuneAt { // what a long log has just printed, it will go on printing
		p.finder, p.tuneAt = newFinder(p.anchors, block), 4*p.offset
	}
	if len(p.anchors) > 0 {
		if bytes.IndexByte(block, '\n') < 0 { // then carriage returns end the lines, as they do for traces
			block = bytes.ReplaceAll(block, []byte{'\r'}, []byte{'\n'})
		}
		p.findHits(block)
		p.tryLines(firstLine, block)
	}
	p.offset += len(block)
}

// findHits lists the anchors in each line. Colours and no-break spaces may hide one, so a line with any is searched again without them.
func (p *pass) findHits(block []byte) {
	p.hits = p.hits[:0]
	line := trace.Span{}
	p.finder.find(block, func(at, anchor int) {
		if at < line.Start || at >= line.End {
			line = lineAround(block, at)
		}
		p.addHit(line.Start, anchor)
	})
	for _, disguise := range [...]string{escape, noBreakSpace} {
		for from := 0; ; from = line.End {
			at := bytes.Index(block[from:], []byte(disguise))
			if at < 0 {
				break
			}
			line = lineAround(block, from+at)
			p.plain = appendPlain(p.plain[:0], block[line.Start:line.End])
			p.finder.find(p.plain, func(_, anchor int) { p.addHit(line.Start, anchor) })
		}
	}
	slices.SortFunc(p.hits, func(a, b anchorHit) int { return cmp.Or(a.lineStart-b.lineStart, a.anchor-b.anchor) })
	p.hits = slices.Compact(p.hits)
}

const escape, noBreakSpace = "\x1b[", "\u00a0"

// appendPlain appends a line as a terminal shows it: without its control sequences, and with ordinary spaces.
func appendPlain(plain, line []byte) []byte {
	for len(line) > 0 {
		text, sequence, _ := bytes.Cut(line, []byte(escape))
		if bytes.Contains(text, []byte(noBreakSpace)) {
			text = bytes.ReplaceAll(text, []byte(noBreakSpace), []byte(" "))
		}
		rest := bytes.TrimLeft(sequence, "0123456789;:?")
		plain, line = append(plain, text...), rest[min(1, len(rest)):]
	}
	return plain
}

func (p *pass) addHit(lineStart, anchor int) {
	if hit := (anchorHit{lineStart, anchor}); len(p.hits) == 0 || p.hits[len(p.hits)-1] != hit {
		p.hits = append(p.hits, hit)
	}
}

// lineAround gives the line that holds an offset, with its newline.
func lineAround(block []byte, at int) trace.Span {
	line := trace.Span{Start: bytes.LastIndexByte(block[:at], '\n') + 1, End: len(block)}
	if end := bytes.IndexByte(block[at:], '\n'); end >= 0 {
		line.End = at + end + 1
	}
	return line
}

func (p *pass) tryLines(number int, block []byte) {
	var candidates []int
	counted := 0
	for hits := p.hits; len(hits) > 0; {
		line := lineAround(block, hits[0].lineStart)
		for candidates = candidates[:0]; len(hits) > 0 && hits[0].lineStart == line.Start; hits = hits[1:] {
			candidates = append(candidates, p.users[hits[0].anchor]...)
		}
		number += bytes.Count(block[counted:line.Start], []byte{'\n'})
		counted = line.Start

		text := string(block[line.Start:line.End])
		forms := []string{text}
		if p.plain = appendPlain(p.plain[:0], block[line.Start:line.End]); string(p.plain) != text {
			forms = append(forms, string(p.plain))
		}
		span := trace.Span{Start: p.offset + line.Start, End: p.offset + line.End}
		slices.Sort(candidates)
		for _, s := range slices.Compact(candidates) {
			if parts := p.advance(s, forms, span); parts != nil {
				p.marks = append(p.marks, mark{signature: s, parts: parts, line: number, text: text})
			}
		}
	}
}

// advance takes a signature through one line, and gives the lines of its parts if that completes it.
// A completed signature starts again, so that one early part never serves two failures.
func (p *pass) advance(signature int, forms []string, line trace.Span) []trace.Span {
	parts := p.signatures[signature]
	chains := p.chains[signature]
	if chains == nil {
		chains = make([][]trace.Span, len(parts))
		p.chains[signature] = chains
	}
	for first := len(parts) - 1; first >= 0; first-- { // backwards, so as to build only on earlier lines
		var before []trace.Span
		if first > 0 {
			if before = chains[first-1]; before == nil {
				continue
			}
		}
		for _, rest := range forms {
			chain := slices.Clip(before)
			for i := first; i < len(parts); i++ {
				end := wildcard.End(parts[i], rest)
				if end < 0 {
					break
				}
				chain, rest = append(chain, line), rest[end:]
				chains[i] = chain
			}
		}
	}
	complete := chains[len(parts)-1]
	if complete != nil {
		clear(chains)
	}
	return complete
}
