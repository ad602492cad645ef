package search

import (
	"slices"

	"github.com/bugbook/bugbook/internal/trace"
)

// maxPlace is the place of all frames too far out to count in ranking.
const maxPlace = 31

// A place is where a frame stands in its stack. Noise and recursion take up no room.
type place struct {
	number int // 1 for the failing frame
	noise  bool
}

// places gives the first call of each function in a stack.
func places(frames []trace.Frame, noise *trace.Noise) func(yield func(*trace.Frame, place) bool) {
	return func(yield func(*trace.Frame, place) bool) {
		seen := make(map[string]bool)
		number := 1
		for i := range frames {
			f := &frames[i]
			if seen[f.Key] || f.Key == "" {
				continue
			}
			seen[f.Key] = true
			p := place{min(number, maxPlace), noise.Has(f.Key)}
			if !yield(f, p) {
				return
			}
			number += int(bit(!p.noise))
		}
	}
}

// tellingFrames gives the frames of a stack that count in ranking. The one at index i has the place i+1.
func tellingFrames(frames []trace.Frame, noise *trace.Noise) (telling []*trace.Frame) {
	for f, at := range places(frames, noise) {
		if at.number == maxPlace {
			break
		}
		if !at.noise {
			telling = append(telling, f)
		}
	}
	return telling
}

// A role says how much a stack speaks for its entry.
type role uint8

const (
	ownStack   role = iota
	otherStack      // from the discussion, say
	bystander       // a thread that did not fail
)

func roleOf(f *Failure, s *trace.Stack) role {
	switch {
	case s.Relation == trace.OtherThread && (len(f.Stacks) > 1 && f.Stacks[0].Relation != trace.OtherThread || len(f.Stacks) > keptThreads):
		return bystander
	case f.Own:
		return ownStack
	}
	return otherStack
}

// A frameHit is one place of a frame in an entry, with all that ranking needs to know of its stack.
// Those of an entry's first eight stacks pack into three bytes.
type frameHit struct {
	place int
	line  int // as shortLine gives it
	role  role
	size  int // of the stack, in places; only an even one past 1 is kept
	stack int
}

const (
	maxStacks = 63 // an entry's later stacks can be found by their frames, but are not ranked
	maxHits   = 12 // of one frame in one entry
)

func shortLine(line int) int {
	if line <= 0 {
		return 0
	}
	return 1 + line%127
}

func (h frameHit) pack() uint32 {
	return uint32(h.place | h.line<<5 | int(h.role)<<12 | h.size/2<<14 | h.stack<<18)
}

func unpackHit(p uint32) frameHit {
	return frameHit{place: max(1, int(p&31)), line: int(p >> 5 & 127), role: role(p >> 12 & 3), size: max(1, int(p>>14&15)*2), stack: int(p >> 18 & 63)}
}

// A frame that an entry fails in ends its hits with the entry's date, which breaks ties. No other hit has the place 0.
func dateHit(date string) uint32 { return packDate(date) << 5 }

// splitHits parts a frame's hits from the date, which is zero if they have none.
func splitHits(all []uint32) (hits []uint32, date uint32) {
	if last := len(all) - 1; last > 0 && all[last]&31 == 0 {
		return all[:last], all[last] >> 5
	}
	return all, 0
}

func (h frameHit) depth() depth {
	return newDepth(h.place+int(bit(h.role == bystander)), h.role == ownStack)
}

func nearestHit(hits []uint32) depth {
	nearest := newDepth(maxPlace, false)
	hits, _ = splitHits(hits)
	for _, packed := range hits {
		nearest = min(nearest, unpackHit(packed).depth())
	}
	return nearest
}

// addFailures adds an entry's frames and messages. Stacks that speak most for it take the first numbers.
func (b *documentBuilder) addFailures(r *Record) {
	var numbered []*trace.Stack
	for _, wanted := range []role{ownStack, otherStack, bystander} {
		for i := range r.Failures {
			f := &r.Failures[i]
			for j := range f.Stacks {
				s := &f.Stacks[j]
				if roleOf(f, s) != wanted || slices.ContainsFunc(numbered, func(n *trace.Stack) bool { return sameLines(n, s) }) {
					continue
				}
				b.addStack(s, frameHit{role: wanted, stack: len(numbered)})
				if len(numbered) < maxStacks {
					numbered = append(numbered, s)
				}
			}
		}
	}
	for i := range b.tokens {
		if t := &b.tokens[i]; t.Field == Frame && nearestHit(t.Hits) <= failsIn {
			t.Hits, t.Weight = append(t.Hits, dateHit(r.Date)), t.Weight+1
		}
	}
	for i := range r.Failures {
		for _, message := range messages(&r.Failures[i].Failure) {
			b.payload(Gist, gist(message)).Weight = 1
		}
	}
}

func sameLines(a, b *trace.Stack) bool {
	return slices.EqualFunc(a.Frames, b.Frames, func(x, y trace.Frame) bool { return x.Line == y.Line && x.Key == y.Key && x.File == y.File })
}

func (b *documentBuilder) addStack(s *trace.Stack, hit frameHit) {
	hit.size = len(tellingFrames(s.Frames, b.noise))
	for frame, at := range places(s.Frames, b.noise) {
		hit.place, hit.line = at.number, shortLine(frame.Line)
		b.addNames(frame, hit.depth())
		// Noise is never ranked by, so that one hit will do.
		if p := b.payload(Frame, frame.Key); len(p.Hits) == 0 || len(p.Hits) < maxHits && hit.stack < maxStacks && !at.noise {
			p.Hits = append(p.Hits, hit.pack())
			p.Weight++
		}
	}
}
