package render

import (
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"
)

// Code past these sizes is shown without colours. They keep each match far below
// its timeout, so that the output does not depend on the machine's speed.
const (
	maxHighlightedLine  = 500
	maxHighlightedBlock = 32 << 10
	maxHighlightedEntry = 128 << 10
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
	if lexer == nil || !utf8.ValidString(code) {
		return nil
	}
	p.highlighted += len(code)
	var found colours
	offset, inStep := 0, true
	err := lexer.tokenise(code, func(token chroma.Token) {
		if inStep = inStep && strings.HasPrefix(code[offset:], token.Value); !inStep {
			return // the lexer has changed or dropped some text
		}
		start, class := offset, tokenClass(token.Type)
		offset += len(token.Value)
		switch n := len(found); {
		case class == "":
		case n > 0 && found[n-1].class == class && strings.Trim(code[found[n-1].end:start], " ") == "":
			found[n-1].end = offset
		default:
			found = append(found, colour{start, offset, class})
		}
	})
	if err != nil {
		p.highlighted = maxHighlightedEntry // once is enough
		return nil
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
