package trace

import "strings"

// A reader is the state of one pass over a text.
type reader struct {
	grammar *grammar

	offset, line int  // of the next line of the original
	lineBreak    byte // LF, so that a progress bar's CRs count no lines; CR only where the text has no LF
	earlier      [linesBefore]sourceLine
	skipped      int // lines left out since the last passage
	wanted       int // lines to add to the passage before it ends
	scratch      []byte
	passage      passage

	cursor         // over the unwrapped passage
	start     int  // of the word that rules are being tried on
	lineStart int  // of its line
	first     bool // whether it is the line's first word
	lastLine  Span // the last line that no rule read, from its first word on
	credit    int  // bytes that rules may yet read in vain

	assembler
}

func newReader() *reader {
	r := new(reader)
	r.reset()
	return r
}

func (r *reader) reset() {
	*r = reader{grammar: loadGrammar(), line: 1, lineBreak: '\n', credit: 4 * maxFrame, first: true}
}

// readPassage offers each word to the rules. Unless the passage is complete, it keeps the end for later.
func (r *reader) readPassage(complete bool) {
	if len(r.passage.buffer) == 0 {
		return
	}
	text := r.passage.unwrapped(r.grammar)
	limit := len(text)
	if !complete {
		limit -= maxFrame
	}
	r.cursor, r.lineStart, r.lastLine = cursor{s: text}, 0, Span{}
	for r.skipSpace(); r.i < limit; r.skipSpace() {
		r.readWord(text)
	}
	r.leavePassage()
	r.passage.drop(r.i)
}

func (r *reader) skipSpace() {
	for ; r.i < len(r.s) && is(r.s[r.i], space); r.i++ {
		if r.s[r.i] == '\n' {
			r.endLine()
			r.lineStart, r.first = r.i+1, true
		}
	}
}

// readWord moves past a word, or past all that a rule reads from there.
func (r *reader) readWord(text string) {
	r.start = r.i
	end, holds := r.i, class(0)
	for ; end < len(text) && classes[text[end]]&space == 0; end++ {
		holds |= classes[text[end]]
	}
	// Text made to send rules far ahead, again and again, runs out of credit and gets a short view.
	r.credit = min(r.credit+8*(end-r.start), 4*maxFrame)
	r.s = text[:min(len(text), r.start+max(min(r.credit, maxFrame), 256))]
	read := r.tryRules(holds)
	if r.s = text; !read {
		r.i = end
		r.passWord()
	} else if n := strings.LastIndexByte(text[r.start:r.i], '\n'); n >= 0 {
		r.lineStart = r.start + n + 1
	}
	r.first = read && isBlank(text[r.lineStart:r.i])
}

func (r *reader) tryRules(holds class) bool {
	rest := r.rest()
	for i := range r.grammar.byFirst[rest[0]] {
		rule := &r.grammar.byFirst[rest[0]][i]
		if (len(rule.opening) < 2 || len(rest) > 1 && rest[1] == rule.opening[1]) && r.phrase(rule.phrase) && r.try(rule.read) {
			return true
		}
	}
	if holds&r.grammar.anyHolds == 0 && holds&upper == 0 {
		return false
	}
	for i := range r.grammar.byHolds {
		if rule := &r.grammar.byHolds[i]; holds&rule.holds == rule.holds && r.try(rule.read) {
			return true
		}
	}
	return false
}

func (r *reader) try(read func(*reader) bool) bool {
	if read(r) && r.i > r.start {
		return true
	}
	r.credit = max(0, r.credit-(r.i-r.start))
	r.i = r.start
	return false
}

// opensWith tells a function that serves several rules which phrase led to it.
func (r *reader) opensWith(word string) bool { return strings.HasPrefix(r.s[r.start:], word) }

// column gives the indentation of the current word, prefixes included.
func (r *reader) column() int { return r.start - r.lineStart }

// previousWord gives the word before the current one.
func (r *reader) previousWord() string {
	return afterLast(trimEnd(r.s[max(0, r.start-maxPrefix):r.start], space), " \t\n")
}
