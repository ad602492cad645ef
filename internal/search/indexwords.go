package search

import (
	"encoding/binary"
	"strings"
)

// A wordCounter counts the words of one entry after another. It remembers the term for each spelling,
// so that most tokens cost one look in a map and no stemming.
type wordCounter struct {
	spellings map[string]spelling
	recent    [1 << 12]recentSpelling // by hash; small enough for the processor's cache, as the map is not
	terms     map[string]*tally
	held      []*tally // by the present entry
}

type spelling struct {
	word
	tally *tally
}

type recentSpelling struct {
	written [16]byte // padded with zeros
	spelling
}

type tally struct {
	term  string
	stats wordStats
	held  bool
}

// maxSpellings bounds a wordCounter's memory.
const maxSpellings = 100_000

func (c *wordCounter) reset() {
	for _, t := range c.held {
		t.stats, t.held = wordStats{}, false
	}
	if c.held = c.held[:0]; c.spellings == nil || len(c.spellings) > maxSpellings {
		c.spellings, c.terms = map[string]spelling{}, map[string]*tally{}
		clear(c.recent[:])
	}
}

func (c *wordCounter) spelling(written string) spelling {
	var key [16]byte
	if copy(key[:], written) < len(written) {
		return c.lookUp(written)
	}
	const mix = 0x9e3779b97f4a7c15
	hash := (binary.LittleEndian.Uint64(key[:])*mix ^ binary.LittleEndian.Uint64(key[8:])) * mix
	recent := &c.recent[hash>>52]
	if recent.written != key {
		*recent = recentSpelling{key, c.lookUp(written)}
	}
	return recent.spelling
}

func (c *wordCounter) lookUp(written string) spelling {
	s, ok := c.spellings[written]
	if !ok {
		written = strings.Clone(written) // or the map would keep the whole text alive
		s.word = newWord(written)
		if s.tally = c.terms[s.term]; s.tally == nil {
			s.tally = &tally{term: s.term}
			c.terms[s.term] = s.tally
		}
		c.spellings[written] = s
	}
	return s
}

func (c *wordCounter) hold(s spelling) *wordStats {
	if !s.tally.held {
		s.tally.held = true
		c.held = append(c.held, s.tally)
	}
	return &s.tally.stats
}

// count adds the words of a piece of the body, and gives their number. A hash or a long number
// is worth finding where someone wrote it in a sentence, but not in a log.
func (c *wordCounter) count(text string, code bool) (words int) {
	for t := range tokens(text) {
		if code && t.end-t.start > 5 && isJunk(text[t.start:t.end]) {
			continue
		}
		if s := c.spelling(text[t.start:t.end]); !s.stop {
			c.hold(s).count++
			words++
		}
	}
	return words
}

// addWords adds the fields Title and Text, and gives the length of the body.
func (b *documentBuilder) addWords(r *Record) (length int) {
	c := &b.words
	c.reset()
	b.addTitle(r.Title)
	for _, text := range append([]string{r.Summary, trackerNumber(r.ID)}, r.Tests...) {
		for t := range tokens(text) {
			if s := c.spelling(text[t.start:t.end]); !s.stop {
				c.hold(s).inSummary = true
			}
		}
	}
	for _, p := range r.Passages {
		length += c.count(p.Text, p.Code)
	}
	for _, values := range append([][]string{r.Names, r.Components, r.Tags, r.Platforms}, r.Signatures...) {
		for _, value := range values {
			length += c.count(value, false)
		}
	}
	for i := range r.Failures {
		b.countFailure(&r.Failures[i])
	}
	for _, t := range c.held {
		t.stats.length = length
		b.tokens = append(b.tokens, Token{Field: Text, Text: t.term, Payload: Payload{Weight: t.stats.pack()}})
	}
	return length
}

// trackerNumber gives the 8280087 of JDK-8280087, by which people also call it. A shorter number says too little.
func trackerNumber(id string) string {
	if number := id[strings.LastIndexByte(id, '-')+1:]; len(number) >= 3 && countDigits(number) == len(number) {
		return number
	}
	return ""
}

func (b *documentBuilder) addTitle(title string) {
	length := 1
	for t := range tokens(title) {
		if t.kind != wordPart && t.kind != ideographPair && !b.words.spelling(title[t.start:t.end]).stop {
			length++
		}
	}
	for t := range tokens(title) {
		s := b.words.spelling(title[t.start:t.end])
		b.payload(Title, s.term).Weight = 1
		if s.stop {
			continue
		}
		if stats := b.words.hold(s); stats.titleLength == 0 || stats.titlePart {
			stats.titleLength, stats.titleForm, stats.titlePart = length, s.form, t.kind == wordPart
		}
	}
}

// namedFrames is how many of a stack's innermost frames can be found by words too.
const namedFrames = 5

// countFailure adds the words of a failure that its passages may lack. They count once, and not towards the length.
func (b *documentBuilder) countFailure(f *Failure) {
	once := func(text string) {
		for t := range tokens(text) {
			if s := b.words.spelling(text[t.start:t.end]); !s.stop && !s.junk {
				stats := b.words.hold(s)
				stats.count = max(stats.count, 1)
			}
		}
	}
	once(f.Kind)
	once(f.Message)
	for _, flag := range f.Runtime.Flags {
		once(flag)
	}
	for i := range f.Stacks {
		stack := &f.Stacks[i]
		once(stack.Kind)
		once(stack.Message)
		for frame, place := range places(stack.Frames, b.noise) {
			if place.number > namedFrames {
				break
			}
			if !place.noise {
				once(classAndMethod(frame.Key))
			}
		}
	}
}
