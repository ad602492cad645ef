package trace

import (
	"strings"
	"sync"
)

// formats lists the readers. Where two rules could start at the same word, the earlier is tried first.
var formats = []func() format{
	javaFormat,
	hserrFormat,
	openJ9Format,
	valgrindFormat,
	dotNetFormat,
	javaScriptFormat,
	phpFormat,
	tombstoneFormat,
	gdbFormat,
	sanitizerFormat,
	lldbFormat,
	goFormat,
	rubyFormat,
	rustFormat,
	macOSFormat,
	perfFormat,
	kernelFormat,
	backtraceFormat,
	pythonFormat,
	assertionFormat,
	testFormat,
	exceptionFormat,
}

// A format is the rules that read one kind of trace.
type format struct {
	// cues are strings of which at least one is in or near every line that the rules read.
	// In "a*b", b comes anywhere after a.
	// The literal start of a rule's phrase is a cue too, if it has minCue bytes.
	cues  []string
	rules []rule
}

const minCue = 7

// A rule reads one header or frame. It starts at a word.
type rule struct {
	// phrase is what must come first, as cursor.phrase reads it. It is taken before read is called.
	phrase string
	// holds is for rules with no phrase: the kinds of byte that the first word must all have.
	holds class
	// read takes the rest and reports it to r. If it gives false, it must have reported nothing.
	read func(r *reader) bool
}

// A grammar is all formats, indexed for speed.
type grammar struct {
	cues     cueSet
	byFirst  [256][]phraseRule
	byHolds  []rule
	anyHolds class
}

type phraseRule struct {
	rule
	opening string // the phrase up to its first space or placeholder
}

var loadGrammar = sync.OnceValue(func() *grammar {
	g := new(grammar)
	for _, newFormat := range formats {
		f := newFormat()
		for _, cue := range f.cues {
			text, later, _ := strings.Cut(cue, "*")
			g.cues.add(text, later)
		}
		for _, r := range f.rules {
			g.add(r)
		}
	}
	return g
})

func (g *grammar) add(r rule) {
	if r.phrase == "" {
		g.byHolds = append(g.byHolds, r)
		g.anyHolds |= r.holds &^ alphanumeric
		return
	}
	literal, _, _ := strings.Cut(r.phrase, `\`)
	if len(literal) >= minCue {
		g.cues.add(literal, "")
	}
	opening, _, _ := strings.Cut(literal, " ")
	firsts := r.phrase[:1]
	if strings.HasPrefix(r.phrase, `\d`) {
		firsts = "0123456789"
	} else if strings.HasPrefix(r.phrase, `\x`) {
		firsts = "0123456789abcdef"
	}
	for _, first := range []byte(firsts) {
		g.byFirst[first] = append(g.byFirst[first], phraseRule{r, opening})
	}
}

// opensRule reports whether a rule's phrase comes next, or as much of it as a wrap has left on the line.
func (g *grammar) opensRule(c cursor) bool {
	for i := range g.byFirst[c.peek()] {
		if r := &g.byFirst[c.peek()][i]; strings.HasPrefix(c.rest(), r.opening) &&
			(c.sees(r.phrase) || r.opening != "" && strings.HasPrefix(r.phrase, c.rest()+" ")) {
			return true
		}
	}
	return false
}
