package search

import (
	"strconv"
	"strings"
	"sync"

	"github.com/bugbook/bugbook/internal/trace"
)

// An Indexer turns records into Documents. It is safe for concurrent use.
type Indexer struct {
	noise *trace.Noise
	mutex sync.Mutex
	idle  []*documentBuilder // not a sync.Pool, which would forget their words at each collection
}

// NewIndexer makes an Indexer for a site.
func NewIndexer(settings Settings) *Indexer { return &Indexer{noise: settings.noise()} }

func (s Settings) noise() *trace.Noise { return trace.NewNoise(s.Noise, s.NotNoise) }

// Document gives an entry's terms, and its record cut to what is worth storing. It leaves r as it is.
func (x *Indexer) Document(r *Record) *Document {
	b := x.take()
	defer x.release(b)
	length := b.addWords(r)
	b.addMentions(r.Title+"\n"+r.Summary, inTitle)
	for _, p := range r.Passages {
		if !p.Code {
			b.addMentions(p.Text, inComment+bit(p.Author == ""))
		}
	}
	b.addFailures(r)
	b.addTraceKeys(r)
	b.addFilters(r)
	document := &Document{Record: abridge(r), Tokens: append([]Token(nil), b.tokens...)}
	document.Counts[CountEntries] = 1
	document.Counts[CountWords] = uint64(length)
	document.Counts[CountTraced] = uint64(bit(r.hasStack()))
	document.Counts[CountPatterns] = uint64(len(r.Signatures) + len(r.Unless))
	return document
}

func (x *Indexer) take() *documentBuilder {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if len(x.idle) == 0 {
		return &documentBuilder{noise: x.noise, places: map[Key]int{}}
	}
	b := x.idle[len(x.idle)-1]
	x.idle = x.idle[:len(x.idle)-1]
	return b
}

func (x *Indexer) release(b *documentBuilder) {
	b.tokens = b.tokens[:0]
	if clear(b.places); cap(b.tokens) > 4096 { // clearing costs as much as a map ever held
		b.tokens, b.places = nil, map[Key]int{}
	}
	x.mutex.Lock()
	defer x.mutex.Unlock()
	x.idle = append(x.idle, b)
}

// A documentBuilder gathers the tokens of one entry after another.
type documentBuilder struct {
	noise  *trace.Noise
	words  wordCounter
	tokens []Token
	places map[Key]int // in tokens, for all fields but Text
}

// maxTerm is the length in bytes past which a term is not indexed.
const maxTerm = 2000

// payload gives the payload of a token, which it adds if need be.
func (b *documentBuilder) payload(field Field, text string) *Payload {
	if text == "" || len(text) > maxTerm && field != Signature && field != Unless {
		return &Payload{}
	}
	key := Key{Field: field, Text: text}
	place, ok := b.places[key]
	if !ok {
		place, b.places[key] = len(b.tokens), len(b.tokens)
		b.tokens = append(b.tokens, Token{Field: field, Text: text})
	}
	return &b.tokens[place].Payload
}

// addNearest keeps the least of a term's depths.
func (b *documentBuilder) addNearest(field Field, text string, d depth) {
	if p := b.payload(field, text); p.Weight == 0 || d < p.Weight {
		p.Weight = d
	}
}

// addNames lets a frame be found by the end of its key and by its file.
func (b *documentBuilder) addNames(f *trace.Frame, d depth) {
	method, tail := keyTails(f.Key)
	b.addNearest(FrameName, method+nameEnd+f.Key, d)
	if tail != method {
		b.addNearest(FrameName, tail+nameEnd+f.Key, d)
	}
	b.addNearest(Source, numberedName(f), d)
	if f.File != "" {
		b.addNearest(Source, fold(baseName(f.File))+":"+strconv.Itoa(f.Line), d)
	}
}

func (b *documentBuilder) addFilters(r *Record) {
	date := packDate(r.Date)
	add := func(field Field, values ...string) {
		for _, value := range values {
			b.payload(field, fold(value)).Weight = date
		}
	}
	add(Status, r.Status)
	add(Name, r.ID)
	add(Name, r.Names...)
	add(Tag, r.Tags...)
	for _, component := range r.Components {
		add(Component, withParents(component)...)
	}
	add(Platform, r.Platforms...)
	for _, test := range r.Tests {
		add(Test, testNames(test)...)
	}
	for _, p := range r.Passages {
		add(Author, p.Author)
	}
	for i := range r.Failures {
		f := &r.Failures[i]
		add(Test, testNames(f.Test)...)
		add(Exception, f.Kind, shortName(f.Kind))
		for _, stack := range f.Stacks {
			add(Exception, stack.Kind, shortName(stack.Kind))
		}
	}
	for _, version := range r.Affects {
		b.payload(Affects, version).Weight = date
	}
	for _, parts := range r.Signatures {
		b.payload(Signature, strings.Join(parts, "\n")).Weight = date
	}
	for _, text := range r.Unless {
		b.payload(Unless, text).Weight = date
	}
	for _, fix := range r.Fixes {
		add(Fixed, fix.Version)
	}
	b.payload(Facet, facetTerm(r)).Weight = 1
}

// withParents gives gc/g1/marking, gc/g1 and gc.
func withParents(component string) []string {
	paths := []string{component}
	for i := len(component) - 1; i > 0; i-- {
		if component[i] == '/' {
			paths = append(paths, component[:i])
		}
	}
	return paths
}

// testNames gives a test's whole name, and its last two parts, which are a class and a method or a file and its type.
func testNames(test string) []string {
	name := test
	if at := strings.Index(test, ".java#"); at >= 0 { // jtreg's variant of a file
		name = test[:at+len(".java")]
	}
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("./#:()", r) })
	last := parts[max(0, len(parts)-2):]
	return append(last, test, strings.Join(last, "."))
}

// shortName drops the package from the name of a type.
func shortName(name string) string { return name[strings.LastIndexAny(name, ".:\\$")+1:] }

func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

func (r *Record) hasStack() bool {
	for i := range r.Failures {
		if len(r.Failures[i].Stacks) > 0 {
			return true
		}
	}
	return false
}
