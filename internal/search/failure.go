package search

import (
	"math"
	"slices"

	"github.com/bugbook/bugbook/internal/trace"
)

type probe struct {
	noise *trace.Noise
	stack *trace.Stack
}

func (q *Query) rankFailures(index Index, options Options) (*ranking, error) {
	stats := index.Stats()
	f := &q.Failures[0]
	for i := range q.Failures {
		if f.Root() == nil {
			f = &q.Failures[i]
		}
	}
	if f.Root() == nil {
		r, err := (&Query{clauses: []clause{{text: f.Message + " " + f.Test}}}).rankTyped(index, options)
		if err == nil {
			r.found.scale(0.5 / max(r.found.best(), 1))
		}
		return r, err
	}
	p := &probe{stats.Settings.noise(), f.Root()}
	var keys []Key
	for frame, at := range places(p.stack.Frames, p.noise) {
		if !at.noise && len(keys) < 30 {
			keys = append(keys, Key{Field: Frame, Text: frame.Key})
		}
	}
	found, err := index.Lookup(keys)
	if err != nil {
		return nil, err
	}
	var lists []list
	total := 0.0
	for i, terms := range found {
		weight := 1 / math.Sqrt(float64(i+1))
		total += weight
		lists = append(lists, anyOf(terms, func(p *Payload) float64 {
			return weight * (1 + math.Exp(-0.3*math.Abs(float64(unpackHit(p.Hits[0]).place-i-1)))) / 2
		}))
	}
	all := slices.Clone(union(sum, lists...)).scale(1 / total)
	all.rank()
	return &ranking{found: all[:min(len(all), 50)], probe: p}, nil
}

func (p *probe) match(r *Record) *Match {
	var best *Match
	for i := range r.Failures {
		for j := range r.Failures[i].Stacks {
			if m := align(p.stack, &r.Failures[i].Stacks[j], p.noise); m.Shared > 0 && (best == nil || m.Shared > best.Shared) {
				best, m.Failure = m, &r.Failures[i]
			}
		}
	}
	return best
}
