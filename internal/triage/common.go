package triage

import (
	"slices"

	"github.com/bugbook/bugbook/internal/search"
)

// A frame is part of a site's own framework, as its RPC layer is, if it is in more than
// this many entries, and in more than one in so many of those that have a stack.
const commonHolders, commonOneIn = 25, 100

// rareFrames gives the keys that are not the site's framework, or nil if none is.
func rareFrames(holders map[string]int, stats *search.Stats) []string {
	most := max(commonHolders, int(stats.Counts[search.CountTraced]/commonOneIn))
	rare := make([]string, 0, len(holders))
	for key, n := range holders {
		if n <= most {
			rare = append(rare, key)
		}
	}
	if len(rare) == len(holders) {
		return nil
	}
	return rare
}

// sharesRareFrame reports whether the two have more in common than the site's framework.
func (s Specimen) sharesRareFrame(other Specimen) bool {
	return s.rare == nil || slices.ContainsFunc(s.rare, func(key string) bool {
		return slices.ContainsFunc(other.stacks, func(p profile) bool {
			return p.has(key) && !slices.ContainsFunc(p.steps, func(s step) bool { return s.library && s.Key == key })
		})
	})
}
