package trace

import (
	_ "embed" // for the built-in list
	"strings"
	"sync"

	"github.com/bugbook/bugbook/internal/wildcard"
)

//go:embed noise.txt
var builtInNoise string

// Noise tells the frames that say nothing about a bug: abort machinery, reflection, thread entry, test runners.
// It is safe for concurrent use.
type Noise struct{ add, remove *patternSet }

// NewNoise gives the built-in list with a site's changes. A pattern is a key in which * stands for any run
// of characters; it may separate its parts with :: too. A key that matches remove is never noise.
func NewNoise(add, remove []string) *Noise {
	return &Noise{newPatternSet(add), newPatternSet(remove)}
}

// Has reports whether the frame with this key is noise.
func (n *Noise) Has(key string) bool {
	return (defaultNoise().has(key) || n.add.has(key)) && !n.remove.has(key)
}

var defaultNoise = sync.OnceValue(func() *patternSet {
	var patterns []string
	for line := range strings.Lines(builtInNoise) {
		if !strings.HasPrefix(line, "#") {
			patterns = append(patterns, strings.Fields(line)...)
		}
	}
	return newPatternSet(patterns)
})

// A patternSet files patterns by how they start, so that a key is compared with few of them.
type patternSet struct {
	exact   map[string]bool
	byStart map[string][]string
	others  []string
}

const patternStart = 5

func newPatternSet(patterns []string) *patternSet {
	set := &patternSet{exact: map[string]bool{}, byStart: map[string][]string{}}
	for _, pattern := range patterns {
		pattern = strings.ReplaceAll(pattern, "::", ".")
		switch star := strings.IndexByte(pattern, '*'); {
		case star < 0:
			set.exact[pattern] = true
		case star < patternStart:
			set.others = append(set.others, pattern)
		default:
			set.byStart[pattern[:patternStart]] = append(set.byStart[pattern[:patternStart]], pattern)
		}
	}
	return set
}

func (set *patternSet) has(key string) bool {
	return set.exact[key] || matchesAny(set.byStart[key[:min(len(key), patternStart)]], key) || matchesAny(set.others, key)
}

func matchesAny(patterns []string, key string) bool {
	for _, pattern := range patterns {
		if wildcard.Match(pattern, key) {
			return true
		}
	}
	return false
}
