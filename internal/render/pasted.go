package render

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A paste is a log or trace that was pasted without a fence.
type paste struct {
	ast.BaseBlock
	end int // in the source
}

var kindPaste = ast.NewNodeKind("Paste")

func (*paste) Kind() ast.NodeKind              { return kindPaste }
func (*paste) IsRaw() bool                     { return true }
func (n *paste) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// A pasteParser takes the lines that a pasteFinder has found before Markdown can make
// headings, lists and emphasis of them. Quotes around them stay quotes.
type pasteParser struct{ leafParser }

func (pasteParser) CanAcceptIndentedLine() bool { return true }

func (pasteParser) Trigger() []byte {
	all := make([]byte, 256)
	for c := range all {
		all[c] = byte(c)
	}
	return all
}

func (pasteParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	_, segment := reader.PeekLine()
	finder := &pc.(*parsing).pastes
	line := finder.source[segment.Start:segment.Stop]
	content := strings.TrimSpace(line)
	if content == "" || parent.Kind() == ast.KindList || isFenceLine(line) {
		return nil, parser.NoChildren
	}
	span, ok := finder.at(segment.Start)
	if !ok {
		return nil, parser.NoChildren
	}
	inParagraph := ast.IsParagraph(pc.LastOpenedBlock().Node)
	if pc.BlockIndent() < 4 && (content[0] == '>' || opensItem(content, finder.source[segment.Stop:span.End])) {
		return nil, parser.NoChildren // the container opens, and we are asked again inside it
	}
	if pc.BlockIndent() >= 4 && !inParagraph && startsIndented(finder.source[segment.Stop:span.End]) {
		return nil, parser.NoChildren // an indented code block, which may hold more than the trace
	}
	node := &paste{end: span.End}
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

func (pasteParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	_, segment := reader.PeekLine()
	if segment.Start >= node.(*paste).end {
		return parser.Close
	}
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// opensItem tells a list item that holds a trace from a numbered or bulleted frame, by the line below it.
func opensItem(line, below string) bool {
	marker := listMarkerLen(line)
	next, _, _ := strings.Cut(below, "\n")
	return marker > 0 && (next == "" || indentOf(next) >= marker && listMarkerLen(unquote(next)) == 0)
}

func listMarkerLen(line string) int {
	rest := strings.TrimLeft(line, "0123456789")
	markers := "-+*"
	if len(rest) < len(line) {
		markers = ".)"
	}
	if len(rest) < 2 || rest[1] != ' ' || strings.IndexByte(markers, rest[0]) < 0 {
		return 0
	}
	return len(line) - len(rest) + 2
}

// startsIndented judges by the first few lines, since it may be asked again at each of them.
func startsIndented(lines string) bool {
	left := 8
	for line := range strings.Lines(lines) {
		if indentOf(line) < 4 && !isBlank(line) {
			return false
		}
		if left--; left == 0 {
			break
		}
	}
	return true
}

// indentOf measures the white space that follows a line's quote marks.
func indentOf(line string) int {
	margin := line[:len(line)-len(unquote(line))]
	if i := strings.LastIndexByte(margin, '>'); i >= 0 {
		margin = strings.TrimPrefix(margin[i+1:], " ")
	}
	return len(margin) + 3*strings.Count(margin, "\t")
}

// unquote drops a line's indent and quote marks.
func unquote(line string) string {
	for line != "" && (line[0] == ' ' || line[0] == '\t' || line[0] == '>') {
		line = line[1:]
	}
	return line
}

func isBlank(line string) bool { return strings.TrimSpace(unquote(line)) == "" }

func isFenceLine(line string) bool {
	line = unquote(line)
	line = line[listMarkerLen(line):]
	return strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`") ||
		strings.HasPrefix(line, "~~~") && !strings.Contains(line, "^") // Python underlines with ~~~^^^
}
