package triage

import (
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/bugbook/bugbook/internal/trace"
)

const (
	vetoReach   = 256     // bytes around a failure in which an unless text still belongs to it: a few lines
	maxPending  = 1 << 15 // marks that may wait for a failure which is still being read
	endOfSource = math.MaxInt / 2
)

// An occurrence is one failure at one place, with the patterns that match it.
type occurrence struct {
	trace.Failure
	file     string
	line     string // for a failure that is only a signature's match: the line that matched
	patterns []int
}

// A source shares out the marks of one text among its failures. Marks arrive ahead of the
// failures, and each occurrence is held until the next begins, since marks after it may be its own.
type source struct {
	log   *Log
	name  string
	whole bool // the text is the account of one crash or test, so that no mark stands alone
	*pass
	held        *occurrence
	previousEnd int
	vetoes      []mark        // in or after the held occurrence, or just before it
	traced      []trace.Span  // every failure with a stack, and every failed test, so far
	halted      []*occurrence // the halts before the first failure
	count       int
}

// readLines takes the next block of a stream.
func (s *source) readLines(firstLine int, block []byte) {
	if len(s.marks) > maxPending && !s.whole {
		frontier := s.marks[len(s.marks)/2].last().Start
		s.placeMarks(frontier)
		s.release(frontier)
	}
	s.read(firstLine, block)
}

func (s *source) addFailure(f trace.Failure) {
	switch {
	case s.whole && s.held == nil:
		f.Span.Start = 0
	case s.whole:
		s.held.Span.End = f.Span.Start
	}
	f.Span.Start = s.testHeading(f)
	s.placeMarks(f.Span.Start)
	s.release(f.Span.Start)
	s.held = &occurrence{Failure: f, file: s.name}
	if (len(f.Stacks) > 0 || f.Kind == trace.KindTest) && len(s.anchors) > 0 {
		s.traced = append(s.traced, f.Span)
	}
	s.placeMarks(f.Span.End)
}

// testHeading gives the start of a failure, moved up over a marked line that names its test.
func (s *source) testHeading(f trace.Failure) int {
	name := f.Test[strings.LastIndexAny(f.Test, ".#")+1:]
	for _, m := range s.marks {
		if line := m.last(); name == "" || line.End > f.Span.Start {
			break
		} else if line.End == f.Span.Start && strings.Contains(m.text, name) {
			return line.Start
		}
	}
	return f.Span.Start
}

// finish gives the number of failures in the text.
func (s *source) finish() int {
	if s.whole && s.held != nil {
		s.held.Span.End = endOfSource
	}
	s.placeMarks(endOfSource)
	s.release(endOfSource)
	return s.count
}

// placeMarks deals with the marks whose last line starts before an offset.
func (s *source) placeMarks(before int) {
	for ; len(s.marks) > 0 && s.marks[0].last().Start < before; s.marks = s.marks[1:] {
		m := s.marks[0]
		switch role := s.log.patterns[m.signature].role; {
		case role == vetoes:
			s.vetoes = append(s.vetoes, m)
		case s.spansTwoStacks(m), isCaughtException(m):
		case s.holds(m):
			s.held.patterns = append(s.held.patterns, m.signature)
		case role == signs || role == halts:
			span := trace.Span{Start: m.parts[0].Start, End: m.last().End}
			s.release(m.last().Start)
			s.held = &occurrence{trace.Failure{Line: m.line, Span: span}, s.name, m.text, []int{m.signature}}
		}
	}
}

// isCaughtException reports whether a mark lies only in hs_err's list of the last exceptions thrown. Most were
// caught long before the crash, which they must neither make known nor have ignored.
//
//	Event: 0.885 Thread 0x00007f22880180b0 Exception <a 'java/net/ConnectException'{0x69e61fae8}: Connection refused>
func isCaughtException(m mark) bool {
	return m.parts[0] == m.last() && strings.Contains(m.text, "Event: ") && strings.Contains(m.text, " Exception <a '")
}

func overlap(a, b trace.Span) bool { return a.Start < b.End && b.Start < a.End }

func (s *source) holds(m mark) bool {
	if s.held == nil {
		return false
	}
	within := func(part trace.Span) bool { return overlap(part, s.held.Span) }
	return within(m.last()) || s.held.line == "" && slices.ContainsFunc(m.parts, within)
}

// spansTwoStacks reports whether a signature took its parts from different failures, so that it describes neither.
func (s *source) spansTwoStacks(m mark) bool {
	first := -1
	for _, part := range m.parts {
		i := sort.Search(len(s.traced), func(i int) bool { return s.traced[i].End > part.Start })
		if i < len(s.traced) && overlap(part, s.traced[i]) {
			if first >= 0 && first != i {
				return !s.whole
			}
			first = i
		}
	}
	return false
}

// release hands the held occurrence to the log, now that the next is known to start at an offset.
func (s *source) release(next int) {
	if o := s.held; o != nil {
		reach := trace.Span{Start: max(o.Span.Start-vetoReach, s.previousEnd), End: o.Span.End + vetoReach}
		for _, veto := range s.vetoes {
			if overlap(veto.last(), reach) {
				o.patterns = append(o.patterns, veto.signature)
			}
		}
		s.hand(o)
		s.held, s.previousEnd = nil, o.Span.End
	}
	if len(s.vetoes) > maxPending {
		s.previousEnd = max(s.previousEnd, next-vetoReach)
	}
	s.vetoes = slices.DeleteFunc(s.vetoes, func(veto mark) bool { return veto.last().End <= s.previousEnd })
}

// hand gives the log a failure. A halt counts only beside another one: alone it leaves a log with no recognised failure.
func (s *source) hand(o *occurrence) {
	if s.count == 0 && o.line != "" && !slices.ContainsFunc(o.patterns, func(p int) bool { return s.log.patterns[p].role == signs }) {
		if len(s.halted) < maxPending {
			s.halted = append(s.halted, o)
		}
		return
	}
	for _, o := range append(s.halted, o) {
		s.log.add(o)
		s.count++
	}
	s.halted = nil
}
