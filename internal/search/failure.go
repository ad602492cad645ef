package search

import (
	"cmp"
	"math"
	"slices"
)

// What each kind of evidence counts for; docs/ranking.md has the reasons and the figures.
const (
	stackWeight   = 3.5
	messageWeight = 3.5
	rarestWeight  = 2.5
	namesWeight   = 2.5
	linesWeight   = 1.5
	gistWeight    = 1.5
	testWeight    = 1.0
	kindWeight    = 0.3

	mentionWorth = 0.8  // of a function that an entry only names, against one in its stack
	bodyWorth    = 0.95 // of a word in the body, against one in the title or summary
)

const (
	maxAlike  = 50  // results for a failure
	leastPart = 0.2 // of the best score that a result must have
	anyScore  = math.SmallestNonzeroFloat64
)

// probeTerms are the index's answers for a probe.
type probeTerms struct {
	frames              map[string]*[]Term
	clues               [][]Term
	kinds, gists, tests []Term
}

func (p *probe) lookUp(index Index) (*probeTerms, error) {
	var b batch
	found := &probeTerms{frames: map[string]*[]Term{}, clues: make([][]Term, len(p.clues))}
	for _, key := range p.keys {
		found.frames[key] = new([]Term)
		b.ask(Key{Field: Frame, Text: key}, found.frames[key])
	}
	for i, c := range p.clues {
		b.ask(Key{Field: Text, Text: c.term}, &found.clues[i])
	}
	for _, kind := range p.kinds {
		b.ask(Key{Field: Exception, Text: kind}, &found.kinds)
	}
	for _, gist := range p.gists {
		b.ask(Key{Field: Gist, Text: gist}, &found.gists)
	}
	for _, test := range p.tests {
		b.ask(Key{Field: Test, Text: test}, &found.tests)
	}
	return found, b.send(index)
}

func postingsOf(terms []Term) []Posting {
	if len(terms) == 0 {
		return nil
	}
	return terms[0].Postings
}

// A signal is one kind of evidence: entries with scores up to 1, and what it counts for.
type signal struct {
	entries list
	weight  float64
	enough  float64 // the score at which it alone makes an entry a result; never if zero
}

func (q *Query) rankFailures(index Index, _ Options) (*ranking, error) {
	stats := index.Stats()
	if q.rankedOn == stats {
		return q.ranked, nil
	}
	p := newProbe(q, stats)
	found, err := p.lookUp(index)
	if err != nil {
		return nil, err
	}
	var results list
	var weighted []list
	total := 0.0
	for _, s := range p.signals(found, stats) {
		if s.enough > 0 {
			results = union(first, results, slices.DeleteFunc(slices.Clone(s.entries), func(c candidate) bool { return c.score < s.enough }))
		}
		weighted, total = append(weighted, s.entries.scale(s.weight)), total+s.weight
	}
	r := &ranking{found: union(sum, weighted...).within(results, first).scale(1 / total), probe: p}
	r.holders = make(map[string]int, len(p.keys))
	for key, terms := range found.frames {
		r.holders[key] = len(postingsOf(*terms))
	}
	least := r.found.best() * leastPart
	r.found = slices.DeleteFunc(r.found, func(c candidate) bool { return c.score < least })
	r.found.rank()
	p.earliestFirst(r.found, found)
	r.found = r.found[:min(len(r.found), maxAlike)]
	for _, c := range p.clues {
		r.terms = append(r.terms, c.term)
	}
	q.ranked, q.rankedOn = r, stats
	return r, nil
}

// earliestFirst orders entries with equal scores by date, as the first report of a failure is the one that others point to.
func (p *probe) earliestFirst(ranked list, found *probeTerms) {
	dates := map[Doc]uint32{}
	for _, s := range p.stacks {
		for _, posting := range postingsOf(*found.frames[s.frames[0].Key]) {
			if _, date := splitHits(posting.Hits); date > 1 {
				dates[posting.Doc] = date
			}
		}
	}
	date := func(c candidate) uint32 { return cmp.Or(dates[c.doc], math.MaxUint32) }
	slices.SortStableFunc(ranked, func(a, b candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(date(a), date(b))) })
}

// signals gives the kinds of evidence that the probe has.
func (p *probe) signals(found *probeTerms, stats *Stats) (signals []signal) {
	add := func(has bool, s signal) {
		if has {
			signals = append(signals, s)
		}
	}
	traced, entries := stats.Counts[CountTraced], stats.Counts[CountEntries]
	hasStack := len(p.stacks) > 0
	stacks, lines := p.compareStacks(found, traced)
	add(hasStack, signal{stacks, stackWeight, anyScore})
	add(hasStack, signal{lines, linesWeight, 0})

	var frames []Term
	for _, key := range p.keys {
		frames = append(frames, *found.frames[key]...)
	}
	names, said := p.shareOfClues(fromName, found, entries), p.shareOfClues(fromMessage, found, entries)
	add(hasStack || names != nil, signal{union(better, scarcest(frames, traced), p.rarestName(found, entries).scale(mentionWorth)), rarestWeight, 0.25})
	add(names != nil, signal{names, namesWeight, 0})
	add(said != nil, signal{said, messageWeight, 0.3})

	add(p.gists != nil, signal{scarcest(found.gists, traced), gistWeight, anyScore})
	add(p.tests != nil, signal{scarcest(found.tests, entries), testWeight, anyScore})
	add(p.kinds != nil, signal{scarcest(found.kinds, traced), kindWeight, anyScore * float64(bit(signals == nil))})
	return signals
}

// rarestName scores entries by the rarest of the names that they hold.
func (p *probe) rarestName(found *probeTerms, entries uint64) list {
	var each []list
	for i, c := range p.clues {
		if postings := postingsOf(found.clues[i]); c.source == fromName {
			worth := c.weight * scarcity(len(postings), entries)
			each = append(each, listOf(postings, func(*Payload) float64 { return worth }))
		}
	}
	return union(better, each...)
}

// shareOfClues scores entries by their share of the clues from one source. It gives nil only if there are no such clues.
func (p *probe) shareOfClues(source clueSource, found *probeTerms, entries uint64) list {
	var held []list
	total := 1.0 // as if there were one more, so that a single common word is not a full match
	for i, c := range p.clues {
		if c.source != source {
			continue
		}
		postings := postingsOf(found.clues[i])
		worth := c.weight * scarcity(len(postings), entries)
		if total += worth; len(postings) == 0 {
			total -= worth / 2 // a word that no entry has is as likely to be data
		}
		held = append(held, listOf(postings, func(p *Payload) float64 {
			if stats := unpackWordStats(p.Weight); stats.titleLength > 0 || stats.inSummary {
				return worth
			}
			return worth * bodyWorth
		}))
	}
	return union(sum, held...).scale(1 / total)
}

// scarcity is 1 for what one entry holds, and near 0 for what all do.
func scarcity(holders int, entries uint64) float64 {
	n := float64(max(entries, 1))
	return math.Log(1+n/float64(max(holders, 1))) / math.Log(1+n)
}

// scarcest scores each entry by the rarest of the terms that it holds.
func scarcest(terms []Term, entries uint64) list {
	lists := make([]list, len(terms))
	for i, term := range terms {
		score := scarcity(len(term.Postings), entries)
		lists[i] = listOf(term.Postings, func(*Payload) float64 { return score })
	}
	return union(better, lists...)
}

// compareStacks scores entries by how like the query's stacks theirs are, and by their equal line numbers.
func (p *probe) compareStacks(found *probeTerms, traced uint64) (stacks, lines list) {
	var stackLists, lineLists []list
	total := 0.0
	for _, s := range p.stacks {
		steps, postings := make(pattern, len(s.frames)), make([][]Posting, len(s.frames))
		for i, f := range s.frames {
			postings[i] = postingsOf(*found.frames[f.Key])
			steps[i] = step{shortLine(f.Line), frameWeight(f.Key, len(postings[i]), traced)}
		}
		stacks, lines := steps.compare(postings)
		weight := s.weight * math.Sqrt(steps.total()) // a stack of a few common frames says less
		stackLists, lineLists, total = append(stackLists, stacks.scale(weight)), append(lineLists, lines.scale(weight)), total+weight
	}
	lines = union(sum, lineLists...).scale(1 / total)
	for i := range lines {
		lines[i].score = math.Sqrt(lines[i].score) // a few equal lines already mean much the same version
	}
	return union(sum, stackLists...).scale(1 / total), lines
}
