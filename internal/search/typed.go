package search

import (
	"math"
	"slices"
	"strings"
)

// A typedSearch is one run of a query that holds no failure.
type typedSearch struct {
	*Query
	index   Index
	words   []*queryWord
	hyphens []*hyphenated
	phrases []phrase
	filters []*filter
	names   []Term
	frames  frameTerms
	file    *framePattern // the query's, or that without its line
	files   frameTerms

	corrected []*queryWord
}

// A hyphenated word is a flag if some entry has it as one, and otherwise a word to leave out.
type hyphenated struct {
	flag     *queryWord // nil if it is in quotes
	excluded []*queryWord
}

func (q *Query) rankTyped(index Index, options Options) (*ranking, error) {
	// A name with its class is looked up as words, which costs more, only if no entry holds the frame.
	if q.frame != nil && q.frame.qualified && !slices.ContainsFunc(q.clauses, func(c clause) bool { return c.negated && c.operator == "" }) {
		if r, err := (&typedSearch{Query: q, index: index, file: q.file}).rankFrame(options); r != nil || err != nil {
			return r, err
		}
	}
	s := &typedSearch{Query: q, index: index, file: q.file}
	var b batch
	s.ask(&b)
	if err := b.send(index); err != nil {
		return nil, err
	}
	excluded := s.settleHyphens()
	filtersOnly := len(s.words) == 0 && s.frame == nil
	if filtersOnly && q.Filtered() && !slices.ContainsFunc(s.filters, func(f *filter) bool { return !f.negated }) {
		s.filters = append(s.filters, newFilter(clause{operator: "status", text: "*"}, &b)) // all but what is left out
	}
	if s.file != nil && s.file.line > 0 && len(s.files.sources) == 0 { // lines move between releases
		s.file = &framePattern{file: s.file.file}
		s.file.ask(&b, &s.files)
		if err := b.send(index); err != nil {
			return nil, err
		}
	}
	named, holders := s.named(), s.frameHolders()
	if len(named)+len(holders) == 0 {
		if err := s.loosen(&b); err != nil {
			return nil, err
		}
	}
	sieve := newSieve(s.filters, options)
	found := sieve.allowed
	if !filtersOnly {
		found = sieve.narrow(s.combine(named, holders))
	}
	found = found.without(sieve.excluded).without(excluded)
	found.rank()
	r := &ranking{found: withFewPartial(found), phrases: s.phrases, corrected: s.corrected}
	s.describe(r)
	return r, nil
}

// rankFrame gives the holders of the frame and then the entries that name it. It is nil if none holds it.
func (s *typedSearch) rankFrame(options Options) (*ranking, error) {
	var b batch
	s.askFilters(&b)
	s.frame.ask(&b, &s.frames)
	if err := b.send(s.index); err != nil {
		return nil, err
	}
	holders := s.frameHolders()
	if !slices.ContainsFunc(holders, func(c candidate) bool { return !c.partial }) {
		return nil, nil
	}
	found := union(func(holder, mention candidate) candidate {
		holder.score += mention.score
		return holder
	}, holders.scale(1/minNearness/minNearness), s.frames.mentions())
	sieve := newSieve(s.filters, options)
	found = sieve.narrow(found).without(sieve.excluded)
	found.rank()
	r := &ranking{found: withFewPartial(found), patterns: []*framePattern{s.frame}}
	for _, w := range readWords(classAndMethod(s.frame.keys[0]), 0) {
		r.terms = append(r.terms, w.term)
	}
	return r, nil
}

func (s *typedSearch) askFilters(b *batch) {
	for _, c := range s.clauses {
		if c.operator != "" {
			s.filters = append(s.filters, newFilter(c, b))
		}
	}
}

// ask gathers all that the query needs at first.
func (s *typedSearch) ask(b *batch) {
	s.askFilters(b)
	for _, c := range s.clauses {
		switch {
		case c.operator != "":
		case c.negated && !c.quoted && isFlag(c.text):
			s.words = append(s.words, readWords("-"+c.text, c.at-1)...)
		case c.negated:
			s.askHyphenated(c, b)
		default:
			s.addWords(c)
			s.askName(c.text, b)
		}
	}
	if s.frame != nil && isWildcard(s.frame.keys[0]) && strings.Contains(s.frame.keys[0], ".") {
		s.words = nil
	}
	s.words = distinctWords(s.words)
	for _, w := range s.words {
		w.ask(b)
	}
	if s.frame != nil {
		s.frame.ask(b, &s.frames)
	}
	if s.file != nil {
		s.file.ask(b, &s.files)
	}
}

// askName looks for an entry named by the whole query, or by a word that looks like an ID.
func (s *typedSearch) askName(text string, b *batch) {
	if s.line == "" || !s.isOneName() && !strings.ContainsAny(text, "-0123456789") {
		return
	}
	b.ask(NameKey(text), &s.names)
	bare := strings.Trim(text, "#,.;:()[]")
	if strings.Contains(bare, "://") { // a tracker's address ends with the ID
		bare = baseName(bare)
	}
	if bare != text {
		b.ask(NameKey(bare), &s.names)
	}
}

func (s *typedSearch) addWords(c clause) {
	text := c.text
	if s.frame != nil && strings.Count(s.frame.keys[0], ".") > 1 && !strings.ContainsAny(text, "/-") && text != strings.ToLower(text) {
		text = classAndMethod(s.frame.keys[0]) // a package's words are in every other entry
	}
	words := readWords(text, c.at)
	if c.quoted {
		s.phrases = append(s.phrases, phrase{words: spaced(text)})
	}
	for i, w := range words {
		w.required = c.quoted && !w.junk
		w.open = c.open && i == len(words)-1 && len(w.written) > 1 && (strings.HasSuffix(text, w.written) || strings.HasSuffix(text, "*"))
		if !w.junk || s.line != "" && !c.quoted || len(words) == 1 {
			s.words = append(s.words, w)
		}
	}
}

func (s *typedSearch) askHyphenated(c clause, b *batch) {
	h := &hyphenated{excluded: slices.DeleteFunc(readWords(c.text, c.at), func(w *queryWord) bool { return w.stop })}
	if c.quoted && strings.Count(spaced(c.text), " ") > 2 {
		s.phrases = append(s.phrases, phrase{words: spaced(c.text), negated: true})
		return
	}
	if flag := readWords("-"+c.text, c.at-1); !c.quoted && len(flag) > 0 && flag[0].written[0] == '-' {
		h.flag = flag[0]
		h.flag.parts = nil
		h.flag.ask(b)
	}
	for _, w := range h.excluded {
		w.ask(b)
	}
	s.hyphens = append(s.hyphens, h)
}

// settleHyphens adds the flags to the words, and gives the entries that the other hyphenated words leave out.
func (s *typedSearch) settleHyphens() (excluded list) {
	for _, h := range s.hyphens {
		if h.flag != nil && h.flag.found != nil {
			s.words = distinctWords(append(s.words, h.flag))
			continue
		}
		holders := slices.DeleteFunc(scoreWords(h.excluded, s.index.Stats()), func(c candidate) bool { return c.partial })
		excluded = union(first, excluded, holders)
	}
	return excluded
}

// loosen takes another look at the words that few entries hold: at a name's parts, and at what a typo may have meant.
func (s *typedSearch) loosen(b *batch) error {
	neighbours := make([][]Term, len(s.words))
	typos := 0
	for i, w := range s.words {
		if len(w.exact()) < fewResults && !w.required && len(s.words) <= maxWords/2 {
			for _, part := range w.parts {
				part.ask(b)
			}
		}
		if s.line != "" && w.mayBeTypo() && typos < 3 {
			w.askNeighbours(b, s.index.Stats(), &neighbours[i])
			typos++
		}
	}
	if err := b.send(s.index); err != nil {
		return err
	}
	for i, w := range s.words {
		if neighbours[i] == nil || len(w.entries(s.index.Stats())) > 0 {
			continue
		}
		if term := w.correct(neighbours[i]); term != "" {
			w.term, w.open = term, false
			w.ask(b)
			s.corrected = append(s.corrected, w)
		}
	}
	return b.send(s.index)
}

func (s *typedSearch) named() list { return anyOf(s.names, func(*Payload) float64 { return 1 }) }

// frameHolders gives the entries that have the frame or file that the query may be. They score up to 2.
func (s *typedSearch) frameHolders() (holders list) {
	if s.file != nil {
		holders = s.file.holders(&s.files, math.MaxUint32)[exactFit]
	}
	if s.frame == nil {
		return holders
	}
	byFit := s.frame.holders(&s.frames, math.MaxUint32)
	holders = union(better, holders, byFit[exactFit])
	if len(holders) > 0 { // looser fits only follow
		byFit[looseFit].scale(minNearness)
	}
	if s.isPlainWord() && len(holders) == 0 {
		return nil
	}
	for i := range byFit[movedFit] {
		byFit[movedFit][i].partial = true
	}
	return union(first, holders, byFit[looseFit], byFit[movedFit])
}

// minNearness is below the score of any holder of a frame.
const minNearness = 0.01

// isPlainWord reports whether the query, though it may be a function's name, is as likely to be English.
func (s *typedSearch) isPlainWord() bool {
	return s.frame != nil && len(s.words) == 1 && len(s.words[0].parts) == 0 && strings.EqualFold(s.words[0].written, s.frame.keys[0])
}

// combine puts the entries that the query names first, then those that have its frame, then those that have its words.
func (s *typedSearch) combine(named, holders list) list {
	found := scoreWords(s.words, s.index.Stats())
	if len(named)+len(holders) > 0 && s.isOneName() {
		found = slices.DeleteFunc(found, func(c candidate) bool { return c.partial })
	}
	titleWorth := titleWeight * rarity(len(found), s.index.Stats().Counts[CountEntries])
	top := max(found.best(), titleWorth)
	for i, c := range holders {
		switch {
		case c.partial:
		case s.isPlainWord() && c.score < 0.5: // passing through read() is no better than having "read" in the title
			holders[i].score = titleWorth * (0.6 + c.score)
		default:
			holders[i].score = top * (1 + c.score/minNearness)
		}
	}
	tieBreak := func(holder, words candidate) candidate {
		holder.score += words.score / 4
		holder.partial = holder.partial && words.partial
		return better(holder, words)
	}
	found = union(tieBreak, holders, found)
	return union(sum, named.scale(2*max(found.best(), 1)), found)
}

// withFewPartial keeps the best partial matches of a ranked list if there are few whole ones, and otherwise none.
func withFewPartial(ranked list) list {
	whole := 0
	for _, c := range ranked {
		whole += int(bit(!c.partial))
	}
	if whole >= fewResults {
		return slices.DeleteFunc(ranked, func(c candidate) bool { return c.partial })
	}
	return ranked[:min(len(ranked), whole+maxPartial)]
}

// describe says what to highlight in the results, and which frame to show.
func (s *typedSearch) describe(r *ranking) {
	for _, w := range s.words {
		r.terms = append(r.terms, w.term)
		for _, other := range append([]*queryWord{w}, w.parts...) {
			for _, term := range slices.Concat(other.found, other.others()) {
				r.terms = append(r.terms, term.Text)
			}
		}
	}
	for _, pattern := range []*framePattern{s.frame, s.file} {
		if pattern != nil {
			r.patterns = append(r.patterns, pattern)
		}
	}
	for _, f := range s.filters {
		if f.pattern != nil && !f.negated {
			r.patterns = append(r.patterns, f.pattern)
		}
	}
}
