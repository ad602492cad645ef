package render

import (
	"bytes"
	"fmt"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Limits on one entry. goldmark's time or memory grows faster than its input with each of these.
const (
	maxNesting       = 100 // quotes and lists within each other
	maxLines         = 250_000
	maxMarks         = 500_000 // brackets, stars, backticks and their like
	maxTableCells    = 200_000
	maxEscapedPipes  = 5_000 // in tables
	maxFootnotes     = 500
	maxDefinitions   = 2_000    // of links, in a row
	maxLinkBytes     = 16 << 20 // one long definition can be used many times
	maxAttachedLines = 4_000_000

	// Each mark may cost a pass over its paragraph, so a paragraph has an allowance of them.
	// What exceeds it is a pasted log in practice, and its further marks are read as text.
	maxParagraphMarks = 1_000
	maxParagraphWork  = 32 << 20 // marks times bytes
)

// A tally counts a document's use of the limits while it is parsed.
type tally struct {
	marks, cells, escapedPipes, footnotes int

	paragraph ast.Node
	allowance int
}

// A refusal ends the work on an entry that is past a limit. It travels as a panic,
// since goldmark's parsers can't return an error.
type refusal struct {
	offset  int
	message string
}

func refuse(offset int, format string, args ...any) {
	panic(refusal{offset, fmt.Sprintf(format, args...)})
}

// onRefusal, when deferred, hands a refusal to handle and lets any other panic go on.
func onRefusal(handle func(refusal)) {
	switch cause := recover().(type) {
	case nil:
	case refusal:
		handle(cause)
	default:
		panic(cause)
	}
}

// nestingLimit is a block parser that opens nothing, and is asked first wherever a container could open.
type nestingLimit struct{ leafParser }

func (nestingLimit) Trigger() []byte { return []byte(">-+*[0123456789") }

func (nestingLimit) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if len(pc.OpenedBlocks()) < maxNesting {
		return nil, parser.NoChildren
	}
	depth := 0
	for n := parent; n.Parent() != nil; n = n.Parent() {
		if n.Kind() != ast.KindList {
			depth++
		}
	}
	if depth > maxNesting {
		_, line := reader.PeekLine()
		refuse(line.Start, "quotes and lists are nested more than %d deep; flatten them, or put the text in a fence", maxNesting)
	}
	return nil, parser.NoChildren
}

// footnoteLimit counts the footnotes that goldmark's parser opens.
type footnoteLimit struct{ parser.BlockParser }

func (f footnoteLimit) Close(node ast.Node, reader text.Reader, pc parser.Context) {
	used := &pc.(*parsing).used
	if used.footnotes++; used.footnotes > maxFootnotes {
		refuse(node.Pos(), "the entry has more than %d footnotes; make some of them links", maxFootnotes)
	}
	f.BlockParser.Close(node, reader, pc)
}

// paragraphLimit looks at a paragraph before goldmark makes link definitions or a table of it.
type paragraphLimit struct{}

func (paragraphLimit) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	used, lines := &pc.(*parsing).used, node.Lines()
	definitions, cells := 0, 0
	for i := range lines.Len() {
		segment := lines.At(i)
		line := util.TrimLeftSpace(reader.Source()[segment.Start:segment.Stop])
		if (i == 0 || definitions > 0) && bytes.HasPrefix(line, []byte("[")) && bytes.Contains(line, []byte("]:")) {
			definitions++
		}
		if len(bytes.TrimLeft(line, "|-: \t\n")) == 0 { // may be the rule under a table's header
			cells = max(cells, (bytes.Count(line, []byte("|"))+1)*(lines.Len()-i))
		}
		if cells > 0 {
			used.escapedPipes += bytes.Count(line, []byte(`\|`))
		}
	}
	used.cells += cells
	switch {
	case definitions > maxDefinitions:
		refuse(node.Pos(), "more than %d links are defined in a row; part them with blank lines, or put the text in a fence", maxDefinitions)
	case used.cells > maxTableCells || used.escapedPipes > maxEscapedPipes:
		refuse(node.Pos(), "the tables have more than %d cells or %d escaped pipes; attach the data as a file", maxTableCells, maxEscapedPipes)
	}
}

// markLimit lets an inline parser run while the paragraph's allowance lasts.
type markLimit struct{ parser.InlineParser }

func (m markLimit) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	used := &pc.(*parsing).used
	if used.paragraph != parent {
		lines := parent.Lines()
		size := lines.At(lines.Len()-1).Stop - lines.At(0).Start
		used.paragraph, used.allowance = parent, min(maxParagraphMarks, maxParagraphWork/(size+1))
	}
	if used.allowance < 0 {
		return nil
	}
	line, segment := block.PeekLine()
	marks := 1
	if line[0] == '*' || line[0] == '_' { // a run can nest as deep as it is long
		marks = len(line) - len(bytes.TrimLeft(line, string(line[:1])))
	}
	if line[0] == '_' && marks == 1 && len(line) > 1 && segment.Start > 0 &&
		util.IsAlphaNumeric(line[1]) && util.IsAlphaNumeric(block.Source()[segment.Start-1]) {
		return nil // within a name it means nothing
	}
	if used.allowance -= marks; used.allowance < 0 {
		return nil
	}
	if used.marks += marks; used.marks > maxMarks {
		refuse(segment.Start, "the entry has more than %d Markdown marks; put logs in fences, or attach them", maxMarks)
	}
	return m.InlineParser.Parse(parent, block, pc)
}

func (m markLimit) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	if closer, ok := m.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, pc)
	}
}

// spendOnLink counts a link's address and title.
func (p *page) spendOnLink(link ast.Node, destination, title []byte) {
	if p.linkBytes += len(destination) + len(title); p.linkBytes > maxLinkBytes {
		refuse(link.Pos(), "the links' addresses and titles come to more than %d MiB; shorten them", maxLinkBytes>>20)
	}
}
