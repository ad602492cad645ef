package render

import (
	"bytes"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A preBlock is the text from a <pre> at the start of a line to its </pre>.
// If both are on one line, what follows them there is its child.
type preBlock struct {
	ast.BaseBlock
	end int // of its text in the source
}

var kindPre = ast.NewNodeKind("Pre")

func (*preBlock) Kind() ast.NodeKind              { return kindPre }
func (*preBlock) IsRaw() bool                     { return true }
func (n *preBlock) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

const preClose = "</pre>"

type preParser struct{ leafParser }

func (preParser) Trigger() []byte { return []byte{'<'} }

func (preParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	state := pc.(*parsing)
	_, segment := reader.PeekLine()
	line := strings.TrimLeft(state.pastes.source[segment.Start:segment.Stop], " \t")
	tag, size := readTag(line)
	if tag != (htmlTag{name: "pre"}) || parent.Kind() == ast.KindList || parent.Kind() == kindPre {
		return nil, parser.NoChildren
	}
	start := segment.Stop - len(line) + size
	if state.preClose >= 0 && state.preClose < start {
		state.preClose = indexPreClose(reader.Source(), start)
	}
	if state.preClose < 0 { // left open, it would swallow the rest of the entry
		return nil, parser.NoChildren
	}
	node := &preBlock{end: state.preClose}
	reader.Advance(segment.Padding + start - segment.Start)
	if node.take(reader, state) {
		return node, parser.HasChildren
	}
	return node, parser.NoChildren
}

func (preParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	if node.(*preBlock).take(reader, pc.(*parsing)) {
		return parser.Close
	}
	return parser.Continue | parser.NoChildren
}

// take reads the block's share of the current line, and reports whether the block has ended.
func (n *preBlock) take(reader text.Reader, state *parsing) (ended bool) {
	_, segment := reader.PeekLine()
	if segment.Start > n.end {
		return true
	}
	state.pastes.skip(segment.Start, segment.Stop)
	if segment.Stop <= n.end {
		n.Lines().Append(segment)
		reader.AdvanceToEOL()
		return false
	}
	n.Lines().Append(segment.WithStop(n.end))
	reader.Advance(segment.Padding + n.end - segment.Start + len(preClose))
	return true
}

func indexPreClose(source []byte, from int) int {
	for {
		i := bytes.Index(source[from:], []byte("</"))
		if i < 0 {
			return -1
		}
		from += i
		if bytes.EqualFold(source[from:min(from+len(preClose), len(source))], []byte(preClose)) {
			return from
		}
		from++
	}
}

// preText is what a browser would show of a <pre> that holds no tags but a <code> around it all.
func preText(content string) string {
	trimmed := strings.TrimSpace(content)
	if inner, ok := strings.CutSuffix(trimmed, "</code>"); ok && strings.HasPrefix(inner, "<code") {
		_, content, _ = strings.Cut(inner, ">")
	}
	return html.UnescapeString(strings.TrimPrefix(content, "\n"))
}
