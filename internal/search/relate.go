package search

import (
	"cmp"
	"math"
	"math/bits"
	"runtime"
	"slices"
	"sync"
)

// A Relative is an entry like another, with the reason.
type Relative struct {
	Entry  int      // its place among the sketches
	Score  float64  // between 0 and 1
	Frames int      // how many frames they share, noise left out
	From   string   // the innermost of those, as Class.method
	Words  []string // the rarest words that their titles share, if they share no frames
}

const (
	maxRelatives = 5
	// Candidates are met through frames and words that at most so many entries hold, so that the cost stays linear.
	maxKin      = 48
	maxCompared = 12
	leastStack  = 0.25 // likeness of two stacks that makes a relative
	leastTitle  = 0.45 // and of two titles, with two words in common
	reasonWords = 3
)

// Relate gives, for each sketch, up to five others that are most like it, best first.
// It compares stacks as a search does, and titles by their rare words.
func Relate(sketches []Sketch, settings Settings) [][]Relative {
	k := &kinship{sketches: sketches}
	var wg sync.WaitGroup
	wg.Go(func() { k.readFrames(settings) })
	k.readTitles()
	wg.Wait()

	relatives := make([][]Relative, len(sketches))
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		wg.Go(func() {
			m := &meeting{kinship: k, evidence: make([]float64, len(sketches))}
			for entry := worker; entry < len(sketches); entry += workers {
				relatives[entry] = m.relatives(entry)
			}
		})
	}
	wg.Wait()
	return relatives
}

// A trait is a frame or a title's word.
type trait struct {
	text    string
	holders []int32
	weight  float64
	rarity  float64
}

// A kinship is a site's entries with their traits.
type kinship struct {
	sketches  []Sketch
	frames    [][]*trait // of each entry, innermost first
	lines     [][]uint8
	words     [][]*trait
	lengths   []float64  // of the titles, as vectors
	spellings [][]string // of the words
}

// coarse rounds a count up to a power of two, so that one more entry changes few weights.
func coarse(n int) int { return 1 << bits.Len(uint(max(n, 1)-1)) }

func (k *kinship) readFrames(settings Settings) {
	noise, traits, traced := settings.noise(), map[string]*trait{}, 0
	k.frames, k.lines = make([][]*trait, len(k.sketches)), make([][]uint8, len(k.sketches))
	for entry, s := range k.sketches {
		for i, key := range s.Keys[:min(len(s.Keys), len(s.Lines), sketchFrames)] {
			t, known := traits[key]
			if !known {
				if !noise.Has(key) {
					t = &trait{text: key}
				}
				traits[key] = t
			}
			if t != nil {
				t.holders = append(t.holders, int32(entry))
				k.frames[entry], k.lines[entry] = append(k.frames[entry], t), append(k.lines[entry], s.Lines[i])
			}
		}
		traced += int(bit(len(s.Keys) > 0))
	}
	for _, t := range traits {
		if t != nil {
			t.weight = frameWeight(t.text, coarse(len(t.holders)), uint64(coarse(traced)))
			t.rarity = scarcity(coarse(len(t.holders))/2, uint64(coarse(traced)))
		}
	}
}

func (k *kinship) readTitles() {
	bySpelling, byTerm := make(map[string]*trait, len(k.sketches)), make(map[string]*trait, len(k.sketches))
	k.spellings = make([][]string, len(k.sketches))
	k.words, k.lengths = make([][]*trait, len(k.sketches)), make([]float64, len(k.sketches))
	var words []*trait
	var spellings []string
	for entry, s := range k.sketches {
		if cap(words)-len(words) < maxWords { // titles share their memory, in blocks
			words, spellings = make([]*trait, 0, 64*maxWords), make([]string, 0, 64*maxWords)
		}
		words, spellings = words[len(words):], spellings[len(spellings):]
		for written := range titleWords(s.Title) {
			t, known := bySpelling[written]
			if !known {
				if w := newWord(written); !w.stop && len(w.term) > 1 {
					t = cmp.Or(byTerm[w.term], &trait{text: w.term})
					byTerm[w.term] = t
				}
				bySpelling[written] = t
			}
			if t != nil && len(words) < maxWords && !slices.Contains(words, t) {
				t.holders, words, spellings = append(t.holders, int32(entry)), append(words, t), append(spellings, written)
			}
		}
		k.words[entry], k.spellings[entry] = words, spellings
	}
	for _, t := range byTerm {
		t.rarity = scarcity(coarse(len(t.holders)), uint64(coarse(len(k.sketches))))
		t.weight = t.rarity * t.rarity
	}
	for entry, words := range k.words {
		for _, t := range words {
			k.lengths[entry] += t.weight
		}
		k.lengths[entry] = math.Sqrt(k.lengths[entry])
	}
}

func titleWords(title string) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		for t := range tokens(title) {
			if t.kind != wordPart && t.kind != ideograph && t.kind != flagWord && !yield(title[t.start:t.end]) {
				return
			}
		}
	}
}

// A meeting finds the relatives of one entry after another.
type meeting struct {
	*kinship
	evidence []float64 // for each entry that was met
	met      []int32
}

// candidates gives the entries that share the most rare traits with one.
func (m *meeting) candidates(entry int) (best []int32) {
	meet := func(holders []int32, worth float64) {
		for _, other := range holders {
			if m.evidence[other] == 0 && int(other) != entry {
				m.met = append(m.met, other)
			}
			m.evidence[other] += worth
		}
	}
	for i, t := range m.frames[entry] {
		if len(t.holders) <= maxKin || i == 0 { // a bug reported a hundred times has only common frames
			meet(t.holders[:min(len(t.holders), maxKin)], t.weight*placeWeights()[i+1].weight)
		}
	}
	for _, t := range m.words[entry] {
		if len(t.holders) <= maxKin {
			meet(t.holders, t.weight/m.lengths[entry])
		}
	}
	best = make([]int32, 0, maxCompared+1)
	for _, other := range m.met {
		if len(m.frames[entry]) == 0 && round(m.evidence[other]/m.lengths[other]) < leastTitle/3 {
			continue // their common words can hardly make up the rest
		}
		at := len(best)
		m.evidence[other] = round(m.evidence[other] + 0.01/(1+m.lengths[other])) // a shorter title breaks ties
		for at > 0 && m.evidence[best[at-1]] < m.evidence[other] {
			at--
		}
		best = slices.Insert(best, at, other)[:min(len(best)+1, maxCompared)]
	}
	for _, other := range m.met {
		m.evidence[other] = 0
	}
	m.met, m.evidence[entry] = m.met[:0], 0
	return best
}

func (m *meeting) relatives(entry int) (relatives []Relative) {
	var room [sketchFrames]step
	steps := pattern(room[:len(m.frames[entry])])
	for i, t := range m.frames[entry] {
		steps[i] = step{int(m.lines[entry][i]), t.weight}
	}
	for _, other := range m.candidates(entry) {
		if r, ok := m.compare(entry, int(other), steps); ok {
			relatives = append(relatives, r)
		}
	}
	slices.SortFunc(relatives, func(a, b Relative) int { return cmp.Or(cmp.Compare(b.Score, a.Score), a.Entry-b.Entry) })
	relatives = relatives[:min(len(relatives), maxRelatives)]
	for i := range relatives {
		if r := &relatives[i]; r.Frames == 0 {
			r.Words = m.sharedWords(entry, r.Entry)
		}
	}
	return relatives
}

// compare reports whether two entries are alike enough to show.
func (k *kinship) compare(entry, other int, steps pattern) (Relative, bool) {
	r := Relative{Entry: other}
	var o overlap
	var stack, lines, rarest, title float64
	for i, t := range k.frames[entry] {
		if at := slices.Index(k.frames[other], t); at >= 0 {
			o.add(steps, i, frameHit{place: at + 1, line: int(k.lines[other][at]), size: len(k.frames[other])})
			r.Frames, r.From, rarest = r.Frames+1, cmp.Or(r.From, classAndMethod(t.text)), max(rarest, t.rarity)
		}
	}
	if r.Frames > 0 {
		stack, lines = o.likeness(steps, steps.total())
	}
	words := 0
	for _, t := range k.words[entry] {
		if slices.Contains(k.words[other], t) {
			title += t.weight / (k.lengths[entry] * k.lengths[other])
			words++
		}
	}
	score := stackWeight*stack + linesWeight*math.Sqrt(lines) + rarestWeight*rarest + messageWeight*title
	r.Score = math.Round(100*round(score/(stackWeight+linesWeight+rarestWeight+messageWeight))) / 100
	return r, round(stack+title/4) >= leastStack && r.Frames > 0 || round(title) >= leastTitle && words >= 2
}

// sharedWords gives the rarest words of an entry's title that another has too, as the first spells them.
func (k *kinship) sharedWords(entry, other int) (words []string) {
	shared := slices.DeleteFunc(slices.Clone(k.words[entry]), func(t *trait) bool { return !slices.Contains(k.words[other], t) })
	slices.SortStableFunc(shared, func(a, b *trait) int { return coarse(len(a.holders)) - coarse(len(b.holders)) })
	shared = shared[:min(len(shared), reasonWords)]
	for i, t := range k.words[entry] {
		if slices.Contains(shared, t) {
			words = append(words, k.spellings[entry][i])
		}
	}
	return words
}
