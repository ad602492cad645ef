package render

import (
	"bufio"
	"html"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	markup "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// markdown reads CommonMark with GitHub's extensions. It has no parser for HTML blocks:
// most tags are shown as text, so the Markdown around them should go on working.
var markdown = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(inOrder(
			nestingLimit{},
			preParser{},
			pasteParser{},
			parser.NewSetextHeadingParser(),
			parser.NewThematicBreakParser(),
			parser.NewListParser(),
			parser.NewListItemParser(),
			parser.NewCodeBlockParser(),
			parser.NewATXHeadingParser(),
			fenceParser{parser.NewFencedCodeBlockParser()},
			parser.NewBlockquoteParser(),
			footnoteLimit{extension.NewFootnoteBlockParser()},
			parser.NewParagraphParser(),
		)...),
		parser.WithParagraphTransformers(inOrder(
			paragraphLimit{},
			parser.LinkReferenceParagraphTransformer,
			extension.NewTableParagraphTransformer(),
		)...),
		parser.WithInlineParsers(inOrder(
			extension.NewTaskCheckBoxParser(),
			markLimit{parser.NewCodeSpanParser()},
			extension.NewFootnoteParser(),
			markLimit{parser.NewLinkParser()},
			parser.NewAutoLinkParser(),
			markLimit{parser.NewRawHTMLParser()},
			markLimit{parser.NewEmphasisParser()},
			markLimit{extension.NewStrikethroughParser()},
			extension.NewLinkifyParser(),
		)...),
		parser.WithASTTransformers(inOrder(
			extension.NewTableASTTransformer(),
			extension.NewFootnoteASTTransformer(),
		)...),
	)
})

func inOrder(parsers ...any) []util.PrioritizedValue {
	values := make([]util.PrioritizedValue, len(parsers))
	for i, p := range parsers {
		values[i] = util.Prioritized(p, i)
	}
	return values
}

// A parsing is what our parsers know of one document. goldmark hands it to them as their context.
type parsing struct {
	parser.Context
	pastes   pasteFinder
	used     tally
	preClose int // where the next </pre> is, or -1 if none is left
}

// parse reads body, of which source is a copy.
func parse(body []byte, source string) (ast.Node, *pasteFinder) {
	if strings.Count(source, "\n") > maxLines {
		refuse(0, "the entry has more than %d lines; attach long logs as files", maxLines)
	}
	state := &parsing{Context: parser.NewContext(), pastes: pasteFinder{source: source}}
	document := markdown().Parse(text.NewReader(body), parser.WithContext(state))
	state.pastes.scanPast(len(source) - 1)
	return document, &state.pastes
}

// Parse gives the tree from which body would be drawn, for those who must know where its headings
// and fences are. It is an empty document if body is past a limit.
func Parse(body []byte) (document ast.Node) {
	defer onRefusal(func(refusal) { document = ast.NewDocument() })
	document, _ = parse(body, string(body))
	return document
}

// IsClosed reports whether a fence from Parse has its closing line.
func IsClosed(fence *ast.FencedCodeBlock) bool {
	_, closed := fence.AttributeString(closedAttribute)
	return closed
}

// leafParser holds what our block parsers have in common.
type leafParser struct{}

func (leafParser) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }
func (leafParser) Close(ast.Node, text.Reader, parser.Context)                 {}
func (leafParser) CanInterruptParagraph() bool                                 { return true }
func (leafParser) CanAcceptIndentedLine() bool                                 { return false }

// A fenceParser is goldmark's, but notes which fences were closed and keeps the pasteFinder out of them.
type fenceParser struct{ parser.BlockParser }

const closedAttribute = "closed"

func (f fenceParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	_, line := reader.PeekLine()
	pc.(*parsing).pastes.skip(node.Pos(), line.Stop)
	state := f.BlockParser.Continue(node, reader, pc)
	if state&parser.Continue == 0 {
		node.SetAttributeString(closedAttribute, true)
	}
	return state
}

// unescape resolves Markdown's backslashes and character references.
func unescape(s string) string {
	if strings.IndexByte(s, '\\') < 0 && strings.IndexByte(s, '&') < 0 {
		return s
	}
	// goldmark does both in one pass only on its way to HTML.
	var escaped strings.Builder
	w := bufio.NewWriterSize(&escaped, len(s))
	markup.DefaultWriter.Write(w, []byte(s))
	w.Flush()
	return html.UnescapeString(escaped.String())
}

// linesText joins a block's lines, without the marks of the quotes and lists that hold it.
func (p *page) linesText(lines *text.Segments) string {
	if lines.Len() == 0 {
		return ""
	}
	start, stop := lines.At(0).Start, lines.At(lines.Len()-1).Stop
	size, padded := 0, false
	for i := range lines.Len() {
		line := lines.At(i)
		size += line.Stop - line.Start
		padded = padded || line.Padding > 0
	}
	if size == stop-start && !padded {
		return p.source[start:stop]
	}
	var joined strings.Builder
	joined.Grow(size)
	for i := range lines.Len() {
		line := lines.At(i)
		joined.WriteString(strings.Repeat(" ", line.Padding))
		joined.WriteString(p.source[line.Start:line.Stop])
	}
	return joined.String()
}

// plainText is a node's inline content without markup.
func (p *page) plainText(node ast.Node) string {
	var plain strings.Builder
	_ = ast.Walk(node, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.Text:
			value := p.source[n.Segment.Start:n.Segment.Stop]
			if !n.IsRaw() {
				value = unescape(value)
			}
			plain.WriteString(value)
			if n.SoftLineBreak() || n.HardLineBreak() {
				plain.WriteByte(' ')
			}
		case *ast.AutoLink:
			plain.Write(n.Label(p.entry.Body))
		case *ast.RawHTML:
			plain.WriteString(p.linesText(n.Segments))
		}
		return ast.WalkContinue, nil
	})
	return plain.String()
}
