package search

import (
	"github.com/bugbook/bugbook/internal/trace"
)

const (
	maxPlace  = 63 // frames farther out count as here
	maxStacks = 32
)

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

type frameHit struct {
	stack, place, size, line int
	own                      bool
}

func (h frameHit) pack() uint32 {
	return uint32(h.place|h.size<<6|h.line%61<<12|h.stack<<19) | bit(h.own)<<18
}

func unpackHit(p uint32) frameHit {
	return frameHit{place: int(p & 63), size: int(p >> 6 & 63), line: int(p >> 12 & 63), own: p>>18&1 != 0, stack: int(p >> 19)}
}

func nearestHit(hits []uint32) depth {
	nearest := newDepth(maxPlace, false)
	for _, packed := range hits {
		h := unpackHit(packed)
		nearest = min(nearest, newDepth(h.place, h.own))
	}
	return nearest
}

func (b *documentBuilder) addFailures(r *Record) {
	number := 0
	for i := range r.Failures {
		f := &r.Failures[i]
		for _, stack := range f.Stacks {
			size := 0
			for _, p := range places(stack.Frames, b.noise) {
				if !p.noise {
					size = p.number
				}
			}
			for frame, p := range places(stack.Frames, b.noise) {
				b.addNames(frame, newDepth(p.number, f.Own))
				if payload := b.payload(Frame, frame.Key); len(payload.Hits) < 4 {
					payload.Hits = append(payload.Hits, frameHit{number, p.number, size, max(frame.Line, 0), f.Own}.pack())
					payload.Weight++
				}
			}
			number = min(number+1, 4095)
		}
	}
}
