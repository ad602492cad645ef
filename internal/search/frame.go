package search

import (
	"strconv"
	"strings"

	"github.com/bugbook/bugbook/internal/trace"
	"github.com/bugbook/bugbook/internal/wildcard"
)

// nameEnd parts the tail of a key from the key itself in a FrameName term.
const nameEnd = "\n"

// keyTails gives "evict" and "pool.evict" for org.x.Cache$Pool.evict.
func keyTails(key string) (method, tail string) {
	tail = fold(classAndMethod(key))
	class, method, qualified := strings.Cut(tail, ".")
	if !qualified {
		return tail, tail
	}
	return method, tail[strings.LastIndexByte(class[:max(len(class)-1, 0)], '$')+1:]
}

// classAndMethod gives the last two parts of a key.
func classAndMethod(key string) string {
	class := key[:max(strings.LastIndexByte(key, '.'), 0)]
	return key[strings.LastIndexByte(class, '.')+1:]
}

// numberedName gives the end of a frame's symbol if it has a number that the key drops, as lambda$run$3 does.
func numberedName(f *trace.Frame) string {
	if len(f.Symbol) == len(f.Key) || countDigits(f.Symbol) == countDigits(f.Key) {
		return ""
	}
	return nameEnd + classAndMethod(dotted(f.Symbol))
}

// A framePattern is one frame as the user typed it: a key or its end, a wildcard, or a place in a file.
type framePattern struct {
	keys      []string // as the trace reader takes it and, if that differs, as typed
	file      string   // folded, without folders
	line      int
	qualified bool   // it has a class or a namespace, and so is hardly a word or a file
	numbered  string // as numberedName gives it
}

// A fit says how well a key answers a framePattern.
type fit int

const (
	noFit    fit = iota
	movedFit     // the same class and method in another package
	looseFit     // in another letter case, or in a nested class
	exactFit
)

func readFramePattern(typed string) *framePattern {
	if isWildcard(typed) {
		return &framePattern{keys: []string{dotted(typed)}}
	}
	if !strings.ContainsAny(typed, " \t(") { // a name copied from a native frame, with its offset
		typed, _, _ = strings.Cut(typed, "+0x")
	}
	frame, ok := trace.ReadFrame(typed)
	if !ok || frame.Key == "" {
		return &framePattern{keys: []string{dotted(typed)}}
	}
	p := &framePattern{keys: []string{frame.Key}, file: fold(baseName(frame.File)), line: frame.Line, numbered: numberedName(&frame)}
	if class, _, ok := strings.Cut(classAndMethod(frame.Key), "."); ok && class != "" {
		p.qualified = isUpper(class[0]) || strings.Contains(typed, "::")
	}
	if typed != frame.Key && frame.File == "" {
		p.keys = append(p.keys, typed) // a page links to a key as it is
	}
	return p
}

// dotted parts a name as keys are parted.
func dotted(name string) string {
	for _, separator := range []string{"::", "#", "->"} {
		name = strings.ReplaceAll(name, separator, ".")
	}
	return name
}

// isWildcard tells org.x.* from Go's (*Pool).evict, operator* and a list of C arguments.
func isWildcard(typed string) bool {
	return strings.Contains(typed, "*") && !strings.ContainsAny(typed, "( ") && !strings.Contains(typed, "operator*")
}

// readFilePattern reads Pool.java, node:events or src/pool.cpp:88:7.
func readFilePattern(typed string) *framePattern {
	p := &framePattern{file: fold(baseName(strings.Trim(typed, "():")))}
	for range 2 { // a column may follow the line
		colon := strings.LastIndexByte(p.file, ':')
		if number, err := strconv.Atoi(p.file[colon+1:]); colon > 0 && err == nil {
			p.file, p.line = p.file[:colon], number
		}
	}
	return p
}

// frameTerms are the index's answers for a framePattern.
type frameTerms struct{ names, frames, sources, numbered []Term }

func (p *framePattern) ask(b *batch, into *frameTerms) {
	for _, key := range p.keys {
		method, tail := keyTails(key)
		start, _, _ := strings.Cut(key, "*")
		switch {
		case !isWildcard(key):
			b.ask(Key{FrameName, tail + nameEnd, allTerms}, &into.names)
		case !strings.Contains(method, "*"):
			b.ask(Key{FrameName, method + nameEnd, allTerms}, &into.names)
		default:
			b.ask(Key{Frame, start, allTerms}, &into.frames)
			if _, tail := keyTails(start); tail != "" {
				b.ask(Key{FrameName, tail, allTerms}, &into.names)
			}
		}
	}
	if p.numbered != "" {
		b.ask(Key{Field: Source, Text: p.numbered}, &into.numbered)
	}
	switch start, _, starred := strings.Cut(p.file, "*"); {
	case starred:
		b.ask(Key{Source, start, allTerms}, &into.sources)
	case p.line > 0:
		b.ask(Key{Field: Source, Text: p.file + ":" + strconv.Itoa(p.line)}, &into.sources)
	case p.file != "" && p.keys == nil:
		b.ask(Key{Source, p.file + ":", allTerms}, &into.sources)
		b.ask(Key{Source, p.file + ".", allTerms}, &into.sources)
	}
}

func (p *framePattern) fit(key string) (best fit) {
	if key == "" { // a mention
		return noFit
	}
	for _, typed := range p.keys {
		match := func(typed, key, boundary string) bool {
			if isWildcard(typed) {
				return wildcard.Match(typed, key) || wildcard.Match("*"+boundary+typed, key)
			}
			return key == typed || strings.HasSuffix(key, boundary+typed)
		}
		if match(typed, key, ".") {
			return exactFit
		}
		typed, key := fold(typed), fold(key)
		if match(typed, key, ".") || match(typed, key, "$") {
			best = looseFit
		} else if strings.Contains(typed, ".") && classAndMethod(typed) == classAndMethod(key) {
			best = max(best, movedFit)
		}
	}
	return best
}

func (p *framePattern) fitsFile(file string) bool {
	return wildcard.Match(p.file, file) || strings.HasPrefix(file, p.file+".")
}

// holds reports whether f is a frame that the pattern asks for.
func (p *framePattern) holds(f *trace.Frame) bool {
	if p.keys != nil {
		return p.fit(f.Key) > noFit
	}
	return p.fitsFile(fold(baseName(f.File))) && (p.line == 0 || p.line == f.Line)
}

// holders gives, for each fit, the entries that have such a frame at the given depth or nearer. They score
// between 0.5 and 1 if they fail in the frame, and less the farther out it is.
func (p *framePattern) holders(found *frameTerms, farthest depth) (byFit [exactFit + 1]list) {
	nearness := func(d depth) float64 {
		if d > farthest {
			return 0
		}
		return 1.8 / float64(max(d, 2))
	}
	byDepth := func(p *Payload) float64 { return nearness(p.Weight) }
	var lists [exactFit + 1][]list
	for _, term := range found.names {
		_, key, _ := strings.Cut(term.Text, nameEnd)
		fit := p.fit(key)
		lists[fit] = append(lists[fit], listOf(term.Postings, byDepth))
	}
	for _, term := range found.frames {
		fit := p.fit(term.Text)
		lists[fit] = append(lists[fit], listOf(term.Postings, func(p *Payload) float64 { return nearness(nearestHit(p.Hits)) }))
	}
	var places []list
	for _, term := range found.sources {
		if file := term.Text[:max(strings.LastIndexByte(term.Text, ':'), 0)]; p.fitsFile(file) {
			places = append(places, listOf(term.Postings, byDepth))
		}
	}
	for fit := movedFit; fit <= exactFit; fit++ {
		byFit[fit] = union(better, lists[fit]...)
	}
	if atPlace := union(better, places...); p.keys == nil {
		byFit[exactFit] = atPlace
	} else { // the same line or number breaks ties
		alike := union(better, atPlace, anyOf(found.numbered, byDepth))
		byFit[exactFit] = union(sum, byFit[exactFit], alike.within(byFit[exactFit], first).scale(0.1))
	}
	return byFit
}
