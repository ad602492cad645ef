package triage

import (
	"slices"

	"github.com/bugbook/bugbook/internal/trace"
)

const (
	// throwSite is how many innermost frames say where a failure happened. Further out, code may have been rearranged.
	throwSite = 3
	// Between builds a stack may gain this many application frames and lose this many,
	// and one more of each for every earnedBy that it keeps.
	gainedFrames, lostFrames, earnedBy = 3, 1, 6
	// similarShare of two stacks' weight is about their innermost frame, or several below it.
	similarShare = 0.25
)

// A likeness is how a failure compares with one of an entry's.
type likeness struct {
	share   float64  // of the weight of the best pair of stacks; 1 for the same frames
	frames  []string // that pair's shared symbols
	telling int      // how many of those are the application's
	differs string   // why they are not the same failure; empty if they are
}

// Why two failures are not the same.
const (
	otherKind    = "the kind of failure differs"
	otherMessage = "the message differs"
	otherTop     = "it fails in another frame"
	otherCallers = "the callers differ"
	tooShort     = "that is too few to be sure"
	otherCause   = "the chain of causes differs"
	otherThreads = "other threads differ"
	onlyCommon   = "many entries have those frames"
	noStack      = "there is no stack to compare"
)

// compare sets a query's failure against an entry's.
func (s Specimen) compare(other Specimen) likeness {
	query, entry, dump := s.stacks, other.stacks, s.dump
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
	switch {
	case len(query) > 0 && slices.EqualFunc(query, entry, identical) && (!dump || best.differs == ""):
		return likeness{share: 1, frames: best.frames} // even if it has only library frames
	case best.differs != "":
	case dump && !sameThreads(query, entry, same):
		best.differs = otherThreads
	case !dump && !sameChain(query, entry, best.telling):
		best.differs = otherCause
	case !s.sharesRareFrame(other):
		best.differs = onlyCommon
	}
	return best
}

func (l likeness) beats(other likeness) bool {
	if same := l.differs == ""; same != (other.differs == "") {
		return same
	}
	return l.share > other.share
}

func identical(a, b profile) bool {
	return slices.EqualFunc(a.all, b.all, sameKey) && sameKind(a.kind, b.kind) && slices.Equal(a.words, b.words)
}

func sameKey(a, b trace.Frame) bool { return a.Key == b.Key }

// sameChain reports whether the query's chain of causes is all or part of the entry's, or is the entry's with wrappers added.
// A new cause under a familiar wrapper is a new bug, and so may be a short cause under a new wrapper.
func sameChain(query, entry []profile, sharedTelling int) bool {
	fits := func(q, e int) bool {
		a, b := &query[q], &entry[e]
		switch compareStacks(a, b).differs {
		case "", tooShort:
			return true
		case otherTop:
			return len(a.telling) == 0
		case otherCallers: // a short cause says too little to overrule them
			return sharedTelling >= earnedBy
		}
		return false
	}
	if isSubsequence(len(query), len(entry), fits) {
		return true
	}
	return sharedTelling >= throwSite && fits(len(query)-1, len(entry)-1) &&
		isSubsequence(len(entry), len(query), func(e, q int) bool { return fits(q, e) })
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
	l := likeness{share: (shareIn(query, entry) + shareIn(entry, query)) / 2}
	for _, s := range query.steps {
		if entry.has(s.Key) {
			if l.frames = append(l.frames, s.Symbol); !s.library {
				l.telling++
			}
		}
	}
	if l.telling == 0 {
		l.share *= libraryStrength
	}
	switch {
	case compareHeaders(query, entry) != "":
		l.differs = compareHeaders(query, entry)
	case !sameTop(query, entry):
		l.differs = otherTop
	case len(query.all) < min(throwSite, len(entry.all)):
		l.differs = tooShort
	case !sameCallers(query, entry, l.telling):
		l.differs = otherCallers
	}
	return l
}

// compareHeaders says how two stacks' kinds and messages differ. A header that only
// passes another on, as "RemoteException: java.io.EOFException" does, stands for that one.
func compareHeaders(a, b *profile) (differs string) {
	aWords, bWords := a.words, b.words
	switch {
	case sameKind(a.kind, b.kind):
	case len(aWords) > 0 && aWords[0] == b.kind:
		aWords = aWords[1:]
	case len(bWords) > 0 && bWords[0] == a.kind:
		bWords = bWords[1:]
	default:
		return otherKind
	}
	if !compatibleMessages(a.kind, aWords, bWords) {
		return otherMessage
	}
	return ""
}

// shareIn gives the share of a's weight that lies in frames which b has too.
func shareIn(a, b *profile) float64 {
	var shared, total float64
	for _, s := range a.steps {
		if total += s.weight; b.has(s.Key) {
			shared += s.weight
		}
	}
	if total == 0 {
		return 0
	}
	return shared / total
}

// sameTop reports whether two stacks fail in the same application frame. When they fail at the same place within
// a library, new frames may have come between; or the frame may be renamed, if the message and its callers are the same.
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
	renamed := len(query.words) > 0 && slices.Equal(query.words, entry.words) &&
		len(e) > throwSite && !slices.ContainsFunc(e[1:1+throwSite], func(key string) bool { return !query.has(key) })
	return sameSite && (renamed || slices.Contains(q[:min(len(q), throwSite)], e[0]))
}

// sameCallers reports whether two stacks with the same top came there the same way, but for a few changes.
// Either may have been cut short, so of what follows their last shared frame only one side counts.
func sameCallers(query, entry *profile, shared int) bool {
	gained, queryRest := query.foreignTo(entry)
	lost, entryRest := entry.foreignTo(query)
	// A lone shared frame may be a helper in which many callers fail.
	replaced := lost > 0 || queryRest > 0 && entryRest > 0
	if replaced && shared < 2 || query.siteIsForeignTo(entry) && entry.siteIsForeignTo(query) {
		return false
	}
	mayGain, mayLose := gainedFrames+shared/earnedBy-gained, lostFrames+shared/earnedBy-lost
	return mayGain >= 0 && mayLose >= 0 && (queryRest <= mayGain || entryRest <= mayLose)
}

// foreignTo counts the application frames that other lacks: those before the last one that it has, and those after.
func (p *profile) foreignTo(other *profile) (within, rest int) {
	for _, key := range p.telling {
		if other.has(key) {
			within, rest = within+rest, 0
		} else {
			rest++
		}
	}
	return within, rest
}

func (p *profile) siteIsForeignTo(other *profile) bool {
	return slices.ContainsFunc(p.all[:min(len(p.all), throwSite)], func(frame trace.Frame) bool {
		return slices.Contains(p.telling, frame.Key) && !other.has(frame.Key)
	})
}
