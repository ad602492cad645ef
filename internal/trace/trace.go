// Package trace finds failures and their stack traces in text, however it was pasted.
//
// Text passes through four stages, in constant memory:
//
//	lines -> cues -> passage -> rules -> failures
//
// A line with no cue (cue.go), and none near it, is dropped after one look at each byte (feed.go). The others
// are unwrapped into a passage (passage.go): escapes are decoded and prefixes blanked, and each byte
// remembers where it came from. Every word of the passage is then offered (reader.go) to the formats' rules
// (grammar.go), which report headers and frames to the assembler (assemble.go).
//
// A rule may start at any word and takes a line break for a space. That is why no format has code
// for hard wraps, blank lines, or a trace collapsed onto one line.
package trace

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"sync"
)

// Limits keep time linear and memory constant. docs/traces.md states them.
const (
	maxLine    = 256 << 10 // a longer line is read as if it were wrapped
	maxFrame   = 32 << 10  // how far a rule can see
	maxFrames  = 1 << 17   // a failure with more goes on as a new one
	maxMessage = 1000
	maxKey     = 1000 // a longer name is damage
)

// Parse gives the failures in text, in order.
func Parse(text string) []Failure {
	r := readers.Get().(*reader)
	defer readers.Put(r)
	r.reset()
	r.feed(text, true)
	return r.ready
}

// readers are large, and a build parses every paragraph.
var readers = sync.Pool{New: func() any { return new(reader) }}

// A Scanner reads the failures of a stream. It finds what Parse would find in the whole text.
type Scanner struct {
	// OnLines, if set, sees all input once, in blocks of whole lines, before any failure that ends in
	// them is given. A line of over 256 KB may span blocks. The block is valid only during the call.
	OnLines func(firstLine int, block []byte)

	input   io.Reader
	reader  *reader
	buffer  []byte
	given   int // how many of the reader's failures have been handed out
	failure Failure
	err     error
}

// blockSize is small enough for a block and its copies to stay in the processor's cache.
const blockSize = 64 << 10

// NewScanner reads UTF-8 text from r.
func NewScanner(r io.Reader) *Scanner {
	return &Scanner{input: r, reader: newReader(), buffer: make([]byte, 0, maxLine+blockSize)}
}

// Scan moves to the next failure, and reports whether there is one.
func (s *Scanner) Scan() bool {
	for s.given == len(s.reader.ready) {
		if s.err != nil {
			return false
		}
		clear(s.reader.ready)
		s.reader.ready, s.given = s.reader.ready[:0], 0
		s.readBlock()
	}
	s.failure = s.reader.ready[s.given]
	s.given++
	return true
}

func (s *Scanner) readBlock() {
	kept := len(s.buffer)
	var n int
	n, s.err = s.input.Read(s.buffer[kept : kept+blockSize])
	s.buffer = s.buffer[:kept+n]
	if s.err == nil && len(s.buffer) <= maxLine && bytes.IndexByte(s.buffer[kept:], s.reader.lineBreak) < 0 {
		return
	}
	firstLine := s.reader.line
	used := s.reader.feed(string(s.buffer), s.err != nil)
	if s.OnLines != nil && used > 0 {
		s.OnLines(firstLine, s.buffer[:used])
	}
	// Strings point into passages. Where failures are sparse, a copy saves a caller who keeps them from keeping those.
	if ready := s.reader.ready; len(ready) <= 1+used/maxFrame {
		for i := range ready {
			ready[i].detach()
		}
	}
	s.buffer = s.buffer[:copy(s.buffer, s.buffer[used:])]
}

// Failure gives the failure that Scan moved to.
func (s *Scanner) Failure() Failure { return s.failure }

// Err gives the error that ended the input early, if any.
func (s *Scanner) Err() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// ReadFrame reads one frame however it was typed: as a frame line, a.b.C.m, C#m, C::m or a mangled name.
// It refuses a plain word, which may as well be prose.
func ReadFrame(typed string) (Frame, bool) {
	if failures := Parse(typed); len(failures) > 0 && len(failures[0].Stacks) > 0 {
		stacks := failures[0].Stacks
		return stacks[0].Frames[0], len(failures) == 1 && len(stacks) == 1 && len(stacks[0].Frames) == 1
	}
	name := strings.TrimSpace(typed)
	start := strings.Index(typed, name)
	f := Frame{Span: Span{start, start + len(name)}}
	f.Name = f.Span
	f.Symbol, f.Key = typedName(name)
	return f, f.Key != ""
}

// typedName reads a function's name that stands alone, with or without arguments.
func typedName(name string) (symbol, key string) {
	c := cursor{s: name}
	c.qualifiedName()
	if c.phrase(" const"); !c.done() || name == "" || isDigit(name[0]) || strings.Contains(name, "://") {
		return "", ""
	}
	bare, _, _ := strings.Cut(name, "(")
	switch {
	case strings.Contains(bare, `\`) || strings.Contains(bare, "->") && !strings.Contains(bare, "operator"):
		return bare, phpKey(bare)
	case isMangled(name) || strings.Contains(name, "::") || strings.Contains(name, ".(") || isObjectiveC(name):
		symbol = nativeSymbol(name)
		return symbol, nativeKey(symbol)
	}
	bare = strings.ReplaceAll(bare, "#", ".")
	if dot := strings.LastIndexByte(bare, '.'); dot <= 0 || dot == len(bare)-1 || !all(bare, javaNameByte) {
		return "", ""
	}
	if isGoName(bare) {
		return bare, goKey(bare)
	}
	symbol, _ = javaSymbol(bare)
	return symbol, javaKey(symbol)
}
