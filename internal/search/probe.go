package search

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/trace"
)

// Only so much of a log is looked up. In a browser each word costs a request, and each package of frames about one.
const (
	probeFailures  = 4
	probeStacks    = 6
	probeFrames    = 32
	probeWords     = 8 // of which names take the first
	probeNames     = 4
	probeMessages  = 3
	smallSiteWords = 32
)

// A probe is what is looked up for a query's failures.
type probe struct {
	noise  *trace.Noise
	stacks []probeStack
	keys   []string // of the stacks' frames
	kinds  []string
	gists  []string
	tests  []string
	clues  []clue
}

type probeStack struct {
	*trace.Stack
	frames []*trace.Frame // the telling ones
	weight float64
}

// A clue is a word that an entry about the failure is likely to have.
type clue struct {
	term   string
	source clueSource
	weight float64
}

type clueSource uint8

const (
	fromMessage clueSource = iota
	fromName               // the class or method of an inner frame, or the test
)

func newProbe(q *Query, stats *Stats) *probe {
	p := &probe{noise: stats.Settings.noise()}
	var said []string
	for _, f := range q.chosen {
		p.addStacks(f)
		p.kinds = appendNew(p.kinds, fold(shortName(f.Kind)))
		if root := f.Root(); root != nil {
			p.kinds = appendNew(p.kinds, fold(shortName(root.Kind)))
		}
		for _, message := range messages(f) {
			if said = append(said, message); len(p.gists) < probeMessages {
				p.gists = appendNew(p.gists, gist(message))
			}
		}
		if f.Test != "" {
			for _, name := range testNames(f.Test) {
				p.tests = appendNew(p.tests, fold(name))
			}
		}
	}
	p.chooseStacks()

	p.addNames(q.chosen)
	room := probeWords
	if stats.Counts[CountEntries] <= smallSite {
		room = smallSiteWords
	}
	terms := clueWords(said)
	for _, term := range terms[:min(len(terms), room-len(p.clues))] {
		p.clues = append(p.clues, clue{term, fromMessage, 1})
	}
	return p
}

func appendNew(list []string, s string) []string {
	if s == "" || slices.Contains(list, s) {
		return list
	}
	return append(list, s)
}

// chooseFailures gives the first and the last distinct failures of a log: the one
// that started the trouble, and the one that ended the run. Those with a stack come first.
func chooseFailures(failures []trace.Failure) (chosen []*trace.Failure) {
	for _, traced := range []bool{true, false} {
		for n := range failures {
			i := n / 2
			if n%2 == 1 {
				i = len(failures) - 1 - i
			}
			f := &failures[i]
			if len(chosen) < probeFailures && (len(f.Stacks) > 0) == traced && !slices.ContainsFunc(chosen, func(c *trace.Failure) bool { return isRepeat(c, f) }) {
				chosen = append(chosen, f)
			}
		}
	}
	return chosen
}

func isRepeat(a, b *trace.Failure) bool {
	return a.Kind == b.Kind && slices.EqualFunc(a.Stacks, b.Stacks, sameStack) && (len(a.Stacks) > 0 || a.Message == b.Message && a.Test == b.Test)
}

// maxThreads is how many stacks of one failure are looked at.
const maxThreads = 2000

func (p *probe) addStacks(f *trace.Failure) {
	root := f.Root()
	for i := range f.Stacks[:min(len(f.Stacks), maxThreads)] {
		s := probeStack{&f.Stacks[i], tellingFrames(f.Stacks[i].Frames, p.noise), 1}
		switch {
		case s.Relation == trace.OtherThread && root.Relation != trace.OtherThread:
			s.weight = 0.2
		case s.Relation != trace.OtherThread && s.Stack == root:
			s.weight = 1.5
		}
		if len(s.frames) > 0 {
			p.stacks = append(p.stacks, s)
		}
	}
	if len(p.stacks) == 0 && root != nil && len(root.Frames) > 0 { // all is noise, which is then all there is to go by
		p.stacks = append(p.stacks, probeStack{root, []*trace.Frame{&root.Frames[0]}, 1})
	}
}

// chooseStacks keeps the weightiest distinct stacks. Among a dump's threads, the deepest are those at work.
func (p *probe) chooseStacks() {
	depth := func(s probeStack) int { return len(s.frames) * int(bit(s.Relation == trace.OtherThread)) }
	slices.SortStableFunc(p.stacks, func(a, b probeStack) int { return cmp.Or(cmp.Compare(b.weight, a.weight), depth(b)-depth(a)) })
	var kept []probeStack
	for _, s := range p.stacks {
		if len(kept) < probeStacks && !slices.ContainsFunc(kept, func(k probeStack) bool { return sameStack(*k.Stack, *s.Stack) }) {
			kept = append(kept, s)
		}
	}
	p.stacks = kept
	for i := range maxPlace { // from the inside out, so that each stack has its share
		for j := range kept {
			if s := &kept[j]; i < len(s.frames) && len(p.keys) < probeFrames {
				p.keys = appendNew(p.keys, s.frames[i].Key)
			} else if i < len(s.frames) && !slices.Contains(p.keys, s.frames[i].Key) {
				s.frames = s.frames[:i]
			}
		}
	}
}

// addNames adds the names that people call a failure by: its test, and its innermost functions outside the standard library.
func (p *probe) addNames(failures []*trace.Failure) {
	add := func(name string, weight float64) {
		for _, w := range readWords(name, 0) {
			known := slices.ContainsFunc(p.clues, func(c clue) bool { return c.term == w.term })
			if len(w.term) > 3 && !w.stop && !isCommonInLogs(w.term) && len(p.clues) < probeNames && !known {
				p.clues = append(p.clues, clue{w.term, fromName, weight})
			}
		}
	}
	var frames []*trace.Frame
	if len(p.stacks) > 0 {
		frames = slices.DeleteFunc(slices.Clone(p.stacks[0].frames), func(f *trace.Frame) bool { return isLibrary(f.Key) })
	}
	for _, f := range failures {
		add(classAndMethod(dotted(f.Test)), 1)
	}
	for _, f := range frames {
		if class, _, _ := strings.Cut(classAndMethod(f.Key), "."); strings.HasPrefix(class, "Test") || strings.HasSuffix(class, "Test") {
			add(class, 1)
			break
		}
	}
	for i, f := range frames[:min(len(frames), 3)] {
		add(classAndMethod(f.Key), placeWeights()[i+1].weight)
	}
}

// match aligns the query's and the entry's stacks that are most alike.
func (p *probe) match(r *Record) *Match {
	var query, entry *trace.Stack
	var failure *Failure
	best := 0.0
	for i := range r.Failures {
		f := &r.Failures[i]
		for j := range f.Stacks {
			frames := tellingFrames(f.Stacks[j].Frames, p.noise)
			for _, s := range p.stacks {
				if worth := round(s.alike(frames) * math.Sqrt(s.weight*placeWeights()[len(s.frames)].total) * roleWeight(roleOf(f, &f.Stacks[j]))); worth > best {
					best, query, entry, failure = worth, s.Stack, &f.Stacks[j], f
				}
			}
		}
	}
	if failure == nil {
		return nil
	}
	m := align(query, entry, p.noise)
	m.Failure = failure
	return m
}

// alike compares the stack with another one, taking all frames as equally rare.
func (s probeStack) alike(other []*trace.Frame) float64 {
	var steps [maxPlace]step
	var o overlap
	for i, f := range s.frames {
		steps[i] = step{shortLine(f.Line), 1}
		if at := slices.IndexFunc(other, func(g *trace.Frame) bool { return g.Key == f.Key }); at >= 0 {
			o.add(steps[:], i, frameHit{place: at + 1, line: shortLine(other[at].Line), size: len(other)})
		}
	}
	p := pattern(steps[:len(s.frames)])
	frames, lines := o.likeness(p, p.total())
	return frames + lines/2
}
