package search

import (
	"slices"
	"strings"
)

// A Sketch is what Relate needs of an entry. It is small, as a build holds one for each.
type Sketch struct {
	Title string
	Keys  []string // of the innermost frames of the entry's main stack
	Lines []uint8  // of the same frames, as shortLine gives them
}

// sketchFrames leaves room for the noise that a runtime prints above the failing frame.
const sketchFrames = 24

// Outline gives an entry's sketch. Its main stack is the root of the first failure of its own, or else of any.
func Outline(r *Record) Sketch {
	s := Sketch{Title: r.Title}
	at := slices.IndexFunc(r.Failures, func(f Failure) bool { return f.Own && len(f.Stacks) > 0 })
	if at < 0 {
		at = slices.IndexFunc(r.Failures, func(f Failure) bool { return len(f.Stacks) > 0 })
	}
	if at < 0 {
		return s
	}
	for _, f := range r.Failures[at].Root().Frames {
		if len(s.Keys) == sketchFrames {
			break
		}
		if !slices.Contains(s.Keys, f.Key) {
			s.Keys, s.Lines = append(s.Keys, strings.Clone(f.Key)), append(s.Lines, uint8(shortLine(f.Line)))
		}
	}
	return s
}
