package render

import (
	"cmp"
	"path"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// Code past these sizes is shown without colours. chroma gives up on a match after 250 ms,
// so output is reproducible only while every match stays far below that.
const (
	maxHighlightedLine  = 500
	maxHighlightedBlock = 32 << 10
	maxHighlightedEntry = 256 << 10
)

// A colour is a class for a range of code.
type colour struct {
	start, end int
	class      string
}

// colours are in order, and don't overlap.
type colours []colour

// write writes text[start:end] in its colours. Calls must move forward through the text.
func (c *colours) write(b *buffer, text string, start, end int) {
	for len(*c) > 0 && (*c)[0].start < end {
		next := (*c)[0]
		if from, to := max(next.start, start), min(next.end, end); from < to {
			b.text(text[start:from])
			b.span(next.class, text[from:to])
			start = to
		}
		if next.end > end {
			break
		}
		*c = (*c)[1:]
	}
	b.text(text[start:end])
}

// highlight colours code in a language that is given by its name or by a file's.
func (p *page) highlight(code, language string) colours {
	if p.linting || language == "" || len(code) > maxHighlightedBlock || p.highlighted+len(code) > maxHighlightedEntry {
		return nil
	}
	for line := range strings.Lines(code) {
		if len(line) > maxHighlightedLine {
			return nil
		}
	}
	lexer := findLexer(language)
	if lexer == nil {
		return nil
	}
	p.highlighted += len(code)
	return tokenise(lexer, code)
}

func tokenise(lexer chroma.Lexer, code string) (found colours) {
	defer func() {
		if recover() != nil { // that is how a lexer reports a fault in its rules
			found = nil
		}
	}()
	tokens, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, code)
	if err != nil {
		return nil
	}
	offset := 0
	for token := tokens(); token != chroma.EOF; token = tokens() {
		if !strings.HasPrefix(code[offset:], token.Value) {
			break // the lexer has changed or dropped some text
		}
		start := offset
		offset += len(token.Value)
		class := tokenClass(token.Type)
		if n := len(found); n > 0 && found[n-1].class == class && strings.Trim(code[found[n-1].end:start], " ") == "" {
			found[n-1].end = offset
		} else if class != "" {
			found = append(found, colour{start, offset, class})
		}
	}
	return found
}

// tokenClass gives chroma's short class for the few kinds of token that get a colour.
func tokenClass(t chroma.TokenType) string {
	switch {
	case t == chroma.KeywordType, t == chroma.NameClass, t == chroma.NameBuiltin, t == chroma.NameTag:
		return "kt"
	case t == chroma.NameFunction, t == chroma.NameFunctionMagic, t == chroma.NameDecorator:
		return "nf"
	case t.InCategory(chroma.Keyword), t.InSubCategory(chroma.CommentPreproc):
		return "k"
	case t.InCategory(chroma.Comment), t == chroma.GenericPrompt:
		return "c"
	case t.InSubCategory(chroma.LiteralString):
		return "s"
	case t.InSubCategory(chroma.LiteralNumber):
		return "m"
	}
	return ""
}

// findLexer stands in for lexers.Get, which takes milliseconds to find that a name is unknown.
func findLexer(language string) chroma.Lexer {
	name := path.Base(strings.ToLower(language))
	if lexer := lexersByName()[name]; lexer != nil {
		return lexer
	}
	return lexersByName()["*"+path.Ext(name)]
}

// lexersByName holds each lexer under its names, its files' names, and their extensions with and without "*.".
var lexersByName = sync.OnceValue(func() map[string]chroma.Lexer {
	byName := map[string]chroma.Lexer{}
	priority := func(l chroma.Lexer) float32 { return cmp.Or(l.Config().Priority, 1) }
	for _, lexer := range lexers.GlobalLexerRegistry.Lexers {
		for _, pattern := range lexer.Config().Filenames {
			pattern = strings.ToLower(pattern)
			if other := byName[pattern]; pattern != "*" && (other == nil || priority(lexer) > priority(other)) {
				byName[pattern] = lexer
				byName[strings.TrimPrefix(pattern, "*.")] = lexer
			}
		}
	}
	for _, name := range lexers.Names(true) {
		byName[strings.ToLower(name)] = lexers.Get(name)
	}
	return byName
})
