package search

import (
	"math"
	"strings"
	"sync"
)

// The constants of the likeness of two stacks; the package's comment has the formula.
const (
	shiftDecay    = 0.2  // a frame that moved a few places, by inlining or a new wrapper, keeps most of its weight
	commonDecay   = 50   // a frame that one trace in fifty has is worth about a third of a rare one
	commonWeight  = 0.02 // so that stacks of common frames can still be told apart
	unseenEntries = 200  // on a small site, a frame is not common for being in two entries of twenty
	libraryWeight = 0.4  // the standard library fails on behalf of its caller
)

// roleWeight puts a bug's own stack just before the same one quoted elsewhere, and well before a bystander's.
func roleWeight(r role) float64 { return [4]float64{ownStack: 1, otherStack: 0.97, bystander: 0.7}[r] }

// A placeTable holds what depends on a place alone.
type placeTable [maxPlace + 1]struct {
	weight   float64
	total    float64 // of the weights up to here
	nearness float64 // of two frames this many places apart
}

var placeWeights = sync.OnceValue(func() *placeTable {
	var t placeTable
	for p := range t {
		if t[p].nearness = (1 + math.Exp(-shiftDecay*float64(p))) / 2; p > 0 {
			t[p].weight = 1 / math.Sqrt(float64(p))
			t[p].total = t[p-1].total + t[p].weight
		}
	}
	return &t
})

// A step is a frame of the stack that others are compared with.
type step struct {
	line   int // as shortLine gives it
	weight float64
}

// frameWeight is near 1 for a frame of the application that few of the entries with a stack hold.
func frameWeight(key string, holders int, traced uint64) float64 {
	weight := commonWeight + math.Exp(-commonDecay*float64(holders)/(float64(traced)+unseenEntries))
	if isLibrary(key) {
		return weight * libraryWeight
	}
	return weight
}

// isLibrary reports whether a frame is in a language's standard library.
func isLibrary(key string) bool {
	switch root, _, _ := strings.Cut(key, "."); root {
	case "java", "javax", "jdk", "sun", "scala", "kotlin", "std", "core", "alloc", "runtime", "System":
		return true
	}
	return false
}

// A pattern is a stack that others are compared with, innermost frame first.
type pattern []step

// An overlap sums what one stack has in common with a pattern.
type overlap struct {
	shared   float64
	sameLine float64 // the part of shared whose lines are equal
	places   float64 // the other stack's weights of place, for the shared frames
	weight   float64 // and those times the frames' weights
	size     int
	role     role
}

// add counts the pattern's frame at index i, which the other stack has at hit.
func (o *overlap) add(p pattern, i int, hit frameHit) {
	t := placeWeights()
	there := t[hit.place].weight
	shared := p[i].weight * (t[i+1].weight + there) * t[max(hit.place-i-1, i+1-hit.place)].nearness
	if o.shared += shared; hit.line != 0 && hit.line == p[i].line {
		o.sameLine += shared
	}
	o.places += there
	o.weight += there * p[i].weight
	o.size, o.role = hit.size, hit.role
}

// total gives the weight of the whole pattern.
func (p pattern) total() (total float64) {
	t := placeWeights()
	for i, s := range p {
		total += t[i+1].weight * s.weight
	}
	return total
}

// likeness gives the shares of two stacks' weight that is in shared frames, and in those with equal lines.
// An index can't tell how rare the other stack's own frames are, so they count as the pattern's do on average.
func (o *overlap) likeness(p pattern, total float64) (frames, lines float64) {
	t := placeWeights()
	both := total + o.weight + max(0, t[o.size].total-o.places)*total/t[len(p)].total
	return min(1, o.shared/both), min(1, o.sameLine/both)
}

// compare gives each entry the likeness of its stack that is most like the pattern, whose frames have these postings.
func (p pattern) compare(postings [][]Posting) (frames, lines list) {
	total := p.total()
	var overlaps [maxStacks + 1]overlap
	for {
		doc := Doc(math.MaxUint32)
		for _, rest := range postings {
			if len(rest) > 0 {
				doc = min(doc, rest[0].Doc)
			}
		}
		if doc == math.MaxUint32 {
			return frames, lines
		}
		stacks := 0
		for i, rest := range postings {
			if len(rest) == 0 || rest[0].Doc != doc {
				continue
			}
			hits, _ := splitHits(rest[0].Hits)
			for _, packed := range hits {
				hit := unpackHit(packed)
				overlaps[hit.stack].add(p, i, hit)
				stacks = max(stacks, hit.stack+1)
			}
			postings[i] = rest[1:]
		}
		var best, bestLines float64
		for i := range min(stacks, maxStacks) {
			f, l := overlaps[i].likeness(p, total)
			if weight := roleWeight(overlaps[i].role); (f+l)*weight > best+bestLines {
				best, bestLines = f*weight, l*weight
			}
		}
		clear(overlaps[:stacks])
		frames, lines = append(frames, candidate{doc: doc, score: best}), append(lines, candidate{doc: doc, score: bestLines})
	}
}
