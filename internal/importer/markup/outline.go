package markup

import (
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"github.com/bugbook/bugbook/internal/importer/lazy"
	"github.com/bugbook/bugbook/internal/render"
)

// A Heading is one that is not inside a quote or a list. Its lines count from 0.
type Heading struct {
	Level       int
	First, Last int
	Written     string // without its marks and backslashes
	Words       string // as shown
}

// A fence is a fenced code block, on lines first to last.
type fence struct {
	first, last int
	closer      string // the line that would close it, if it was left open
}

// An outline is the structure of some Markdown.
type outline struct {
	headings  []Heading
	fences    []fence
	depth     int
	isRefused bool // it is past a limit of the renderer
}

// Headings lists the headings of a document's lines.
func Headings(lines []string) []Heading { return readOutline(lines).headings }

func readOutline(lines []string) (o outline) {
	source, starts := []byte(strings.Join(lines, "\n")+"\n"), lineStarts(lines)
	document, depth := render.Parse(source), 0
	o.isRefused = !document.HasChildren() && !isBlank(string(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			depth--
			return ast.WalkContinue, nil
		}
		depth++
		o.depth = max(o.depth, depth)
		switch node := node.(type) {
		case *ast.Heading:
			if node.Parent().Kind() == ast.KindDocument {
				o.headings = append(o.headings, readHeading(node, source, lines, starts))
			}
		case *ast.FencedCodeBlock:
			o.fences = append(o.fences, readFence(node, lines, starts))
		}
		return ast.WalkContinue, nil
	})
	return o
}

var atxStart = lazy.Regexp(`^ {0,3}#{1,6}([ \t]|$)`)

func readHeading(node *ast.Heading, source []byte, lines []string, starts []int) Heading {
	h := Heading{Level: node.Level, First: lineAt(starts, node.Pos())}
	if node.Lines().Len() > 0 {
		h.First = lineAt(starts, node.Lines().At(0).Start)
	}
	if h.Last = h.First; !atxStart().MatchString(lines[h.First]) {
		h.Last += node.Lines().Len()
	}
	h.Written = string(util.UnescapePunctuations(node.Lines().Value(source)))
	var words strings.Builder
	_ = ast.Walk(node, func(inline ast.Node, entering bool) (ast.WalkStatus, error) {
		if text, ok := inline.(*ast.Text); ok && entering {
			words.Write(util.UnescapePunctuations(text.Value(source)))
		}
		return ast.WalkContinue, nil
	})
	h.Words = html.UnescapeString(words.String())
	return h
}

var fenceOpening = lazy.Regexp("^(.*?)(`{3,}|~{3,})")

func readFence(node *ast.FencedCodeBlock, lines []string, starts []int) fence {
	f := fence{first: lineAt(starts, node.Pos())}
	f.last = f.first + node.Lines().Len()
	if render.IsClosed(node) {
		f.last++
	} else if opening := fenceOpening().FindStringSubmatch(lines[f.first]); opening != nil {
		f.closer = strings.Map(func(r rune) rune {
			if r == '>' || r == '\t' {
				return r
			}
			return ' ' // in place of a list's marker
		}, opening[1]) + opening[2]
	}
	f.last = min(f.last, len(lines)-1)
	return f
}
