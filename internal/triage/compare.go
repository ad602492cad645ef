package triage

import (
	"slices"

	"github.com/bugbook/bugbook/internal/trace"
)

const (
	// sameShare of each stack's weight must be in the other. As weights fall with depth,
	// that takes the innermost frames, and forgives a few changes further out.
	sameShare = 0.65
	// similarShare is about one innermost frame, or several below it.
	similarShare = 0.25
	// cutCost is what a frame costs, as a share of its weight, when the other stack ends before it could contradict it.
	cutCost = 0.5
	// throwSite is how many innermost frames, if equal, show that two stacks fail at one place within a library.
	throwSite = 3
)

// A likeness is how a failure compares with one of an entry's.
type likeness struct {
	share   float64  // of the weight of the best pair of stacks; 1 for the same frames
	frames  []string // that pair's shared symbols
	differs string   // why they are not the same failure; empty if they are
}

// Why two failures are not the same.
const (
	otherKind    = "the kind of failure differs"
	otherMessage = "the message differs"
	otherTop     = "it fails in another frame"
	otherFrames  = "too few frames are shared"
	otherCause   = "the causes differ"
	otherThreads = "other threads differ"
	noStack      = "there is no stack to compare"
)

// compareFailures takes the deciding stacks of two failures.
func compareFailures(query, entry []profile, dump bool) likeness {
	best := likeness{differs: noStack}
	same := make([][]bool, len(query))
	for q := range query {
		same[q] = make([]bool, len(entry))
		for e := range entry {
			pair := compareStacks(&query[q], &entry[e])
			same[q][e] = pair.differs == ""
			if pair.beats(best) || best.differs == noStack {
				best = pair
			}
		}
	}
	if len(query) > 0 && slices.EqualFunc(query, entry, identical) && (!dump || best.differs == "") {
		return likeness{share: 1, frames: best.frames} // even if it has only library frames
	}
	if best.differs != "" {
		return best
	}
	if dump && !sameThreads(query, entry, same) {
		best.differs = otherThreads
	} else if !dump && !sameChain(query, entry, same) {
		best.differs = otherCause
	}
	return best
}

func (l likeness) beats(other likeness) bool {
	if same := l.differs == ""; same != (other.differs == "") {
		return same
	}
	return l.share > other.share
}

// sameChain reports whether one chain of causes is the other with wrappers added, or the query's is the entry's cut short.
// The query's root cause must be in the entry either way: a new cause under a familiar wrapper is a new bug.
func sameChain(query, entry []profile, same [][]bool) bool {
	// A cause without an application frame can't be the same alone, but can fit a chain that is.
	fits := func(q, e int) bool {
		a, b := &query[q], &entry[e]
		return same[q][e] || len(a.telling) == 0 && sameKind(a.kind, b.kind) && compatibleMessages(a.kind, a.words, b.words)
	}
	if isSubsequence(len(query), len(entry), fits) {
		return true
	}
	return fits(len(query)-1, len(entry)-1) && isSubsequence(len(entry), len(query), func(e, q int) bool { return fits(q, e) })
}

func isSubsequence(short, long int, fits func(s, l int) bool) bool {
	s := 0
	for l := 0; l < long && s < short; l++ {
		if fits(s, l) {
			s++
		}
	}
	return s == short
}

// sameThreads reports whether every application thread of the query's dump is in the entry's, and most of the entry's in the query's.
func sameThreads(query, entry []profile, same [][]bool) bool {
	for q := range query {
		if len(query[q].telling) > 0 && !slices.Contains(same[q], true) {
			return false
		}
	}
	balance := 0
	for e := range entry {
		if slices.ContainsFunc(same, func(row []bool) bool { return row[e] }) {
			balance++
		} else if len(entry[e].telling) > 0 {
			balance--
		}
	}
	return balance >= 0
}

func compareStacks(query, entry *profile) likeness {
	l := likeness{share: min(shareIn(query, entry), shareIn(entry, query))}
	sharesTelling := false
	for _, s := range query.steps {
		if entry.has(s.Key) {
			l.frames = append(l.frames, s.Symbol)
			sharesTelling = sharesTelling || !s.library
		}
	}
	if !sharesTelling {
		l.share *= libraryStrength
	}
	switch {
	case !sameKind(query.kind, entry.kind):
		l.differs = otherKind
	case !compatibleMessages(query.kind, query.words, entry.words):
		l.differs = otherMessage
	case !sameTop(query, entry):
		l.differs = otherTop
	case l.share < sameShare:
		l.differs = otherFrames
	}
	return l
}

func identical(a, b profile) bool {
	return slices.EqualFunc(a.all, b.all, sameKey) && sameKind(a.kind, b.kind) && compatibleMessages(a.kind, a.words, b.words)
}

func sameKey(a, b trace.Frame) bool { return a.Key == b.Key }

// shareIn gives the share of a's weight that lies in frames which b has too.
func shareIn(a, b *profile) float64 {
	aRest, bRest := afterLastShared(a, b), afterLastShared(b, a)
	cutFrom := len(a.steps) - max(0, aRest-bRest)
	var shared, total float64
	for i, s := range a.steps {
		switch {
		case b.has(s.Key):
			shared += s.weight
			total += s.weight
		case i >= cutFrom:
			total += float64(s.weight * cutCost) // the conversion forbids fusing, which would round differently on some processors
		default:
			total += s.weight
		}
	}
	if total == 0 {
		return 0
	}
	return shared / total
}

func afterLastShared(a, b *profile) int {
	count := 0
	for i := len(a.steps) - 1; i >= 0 && !b.has(a.steps[i].Key); i-- {
		count++
	}
	return count
}

// sameTop reports whether two stacks fail in the same application frame. When they fail at
// the same place within a library, new frames may have come between that frame and the library.
func sameTop(query, entry *profile) bool {
	q, e := query.telling, entry.telling
	switch {
	case len(q) == 0 || len(e) == 0:
		return false
	case q[0] == e[0]:
		return true
	case query.recursive && entry.recursive:
		return entry.has(q[0]) && query.has(e[0])
	}
	sameSite := min(len(query.all), len(entry.all)) >= throwSite && slices.EqualFunc(query.all[:throwSite], entry.all[:throwSite], sameKey)
	return sameSite && slices.Contains(q[:min(len(q), throwSite)], e[0])
}
