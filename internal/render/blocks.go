package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"

	"github.com/bugbook/bugbook/internal/textio"
)

func (w *writer) blocks(parent ast.Node) {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		w.block(child)
	}
	w.closeTags(parent)
}

func (w *writer) block(node ast.Node) {
	switch n := node.(type) {
	case *ast.Paragraph:
		w.prose(n, paragraphDue)
	case *ast.TextBlock:
		w.prose(n, outsideParagraph)
	case *ast.Heading:
		w.heading(n)
	case *ast.ThematicBreak:
		w.raw("<hr>\n")
	case *ast.Blockquote:
		w.quote(n)
	case *ast.List:
		w.list(n)
	case *ast.FencedCodeBlock:
		w.fence(n)
	case *ast.CodeBlock:
		w.verbatim(w.linesText(n.Lines()), n.Pos(), fenceInfo{})
	case *paste:
		w.verbatim(w.linesText(n.Lines()), n.Pos(), fenceInfo{language: "log"})
	case *preBlock:
		w.verbatim(preText(w.linesText(n.Lines())), n.Pos(), fenceInfo{})
		w.blocks(n)
	case *extast.Table:
		w.table(n)
	case *extast.FootnoteList:
		w.footnotes(n)
	case *extast.FootnoteBacklink: // of a footnote that doesn't end in a paragraph
		w.inline(n)
	}
}

// prose writes a paragraph, or the bare text of an item in a tight list.
func (w *writer) prose(n ast.Node, state paragraphState) {
	lines := n.Lines()
	if lines.Len() == 0 {
		return
	}
	start, stop := lines.At(0).Start, lines.At(lines.Len()-1).Stop
	if n.Parent().Kind() == ast.KindDocument && w.isPastedMarkup(n) {
		w.verbatim(w.source[start:stop], start, fenceInfo{language: "xml"})
		return
	}
	w.noteRemarks(lineStart(w.source, start), stop)
	w.paragraph, w.linesKept = state, state == paragraphDue && w.keepsLines(lines)
	w.inlines(n)
	w.endParagraph()
	w.paragraph, w.linesKept = outsideParagraph, false
	w.note("\n")
	if state == outsideParagraph && n.NextSibling() != nil {
		w.raw("\n")
	}
}

// noteRemarks records the failures that are named in a range of prose.
func (w *writer) noteRemarks(start, stop int) {
	i, _ := slices.BinarySearchFunc(w.remarks, start, func(r remark, offset int) int { return r.offset - offset })
	for ; i < len(w.remarks) && w.remarks[i].offset < stop; i++ {
		line, _ := w.position(w.remarks[i].offset)
		w.noteFailure(w.remarks[i].failure, line, false)
	}
}

func (w *writer) list(n *ast.List) {
	tag := "ul"
	if n.IsOrdered() {
		tag = "ol"
	}
	w.raw("<", tag)
	if n.IsOrdered() && n.Start != 1 {
		w.attribute("start", strconv.Itoa(n.Start))
	}
	w.raw(">\n")
	for item := n.FirstChild(); item != nil; item = item.NextSibling() {
		w.raw("<li>")
		if first := item.FirstChild(); first != nil && first.Kind() != ast.KindTextBlock {
			w.raw("\n")
		}
		w.blocks(item)
		w.raw("</li>\n")
	}
	w.raw("</", tag, ">\n")
}

// A comment's quote is folded when it has more lines or bytes than this.
const (
	longQuoteLines = 10
	longQuoteBytes = 1200
)

func (w *writer) quote(n *ast.Blockquote) {
	if w.alert(n) {
		return
	}
	outer := w.inQuote
	w.inQuote = true
	lines, folded := 0, false
	if !outer && w.comment != nil {
		quoted := w.source[n.Pos():max(n.Pos(), endOf(n))]
		lines = strings.Count(strings.TrimSuffix(quoted, "\n"), "\n") + 1
		folded = lines > longQuoteLines || len(quoted) > longQuoteBytes
	}
	if folded {
		w.raw(`<details class="quote"><summary>Quoted text, `, textio.Count(lines, "line"), "</summary>")
	}
	w.raw("<blockquote>\n")
	w.blocks(n)
	w.raw("</blockquote>\n")
	if folded {
		w.raw("</details>\n")
	}
	w.inQuote = outer
}

// endOf returns where a block's last line ends in the source, or 0 if it has none.
func endOf(n ast.Node) int {
	for child := n.LastChild(); child != nil && child.Type() == ast.TypeBlock; child = child.PreviousSibling() {
		if end := endOf(child); end > 0 {
			return end
		}
	}
	if lines := n.Lines(); lines.Len() > 0 {
		return lines.At(lines.Len() - 1).Stop
	}
	return 0
}

var alertNames = []string{"Note", "Tip", "Important", "Warning", "Caution"}

// alert writes a quote whose first line is [!NOTE] or its like, and reports whether it was one.
func (w *writer) alert(n *ast.Blockquote) bool {
	first, ok := n.FirstChild().(*ast.Paragraph)
	if !ok || first.Lines().Len() == 0 {
		return false
	}
	line := first.Lines().At(0)
	marker := strings.TrimSpace(w.source[line.Start:line.Stop])
	i := slices.IndexFunc(alertNames, func(name string) bool { return strings.EqualFold(marker, "[!"+name+"]") })
	if i < 0 {
		return false
	}
	for text, ok := first.FirstChild().(*ast.Text); ok && text.Segment.Start < line.Stop; text, ok = first.FirstChild().(*ast.Text) {
		first.RemoveChild(first, text)
	}
	w.raw(`<div class="alert `, strings.ToLower(alertNames[i]), `" role="note"><strong>`, alertNames[i], "</strong>\n")
	w.blocks(n)
	w.raw("</div>\n")
	return true
}

func isCell(n ast.Node) bool { return n.Kind() == extast.KindTableCell }

func (w *writer) table(n *extast.Table) {
	header := n.FirstChild()
	w.raw("<table tabindex=\"0\">\n<thead>\n")
	w.row(header)
	w.raw("</thead>\n")
	if header.NextSibling() != nil {
		w.raw("<tbody>\n")
		for row := header.NextSibling(); row != nil; row = row.NextSibling() {
			w.row(row)
		}
		w.raw("</tbody>\n")
	}
	w.raw("</table>\n")
}

func (w *writer) row(row ast.Node) {
	w.raw("<tr>\n")
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		tag := "td"
		if row.Kind() == extast.KindTableHeader && strings.TrimSpace(w.plainText(cell)) != "" { // an empty one heads nothing
			tag = "th"
		}
		w.raw("<", tag)
		if alignment := cell.(*extast.TableCell).Alignment; alignment != extast.AlignNone {
			w.attribute("align", alignment.String())
		}
		w.raw(">")
		w.inlines(cell)
		w.note(" ")
		w.raw("</", tag, ">\n")
	}
	w.note("\n")
	w.raw("</tr>\n")
}

func (w *writer) footnotes(list *extast.FootnoteList) {
	w.raw("<ol class=\"footnotes\">\n")
	for note := list.FirstChild(); note != nil; note = note.NextSibling() {
		w.place.Anchor = footnoteID(note.(*extast.Footnote).Index)
		w.raw(`<li id="`, w.place.Anchor, "\">\n")
		w.blocks(note)
		w.raw("</li>\n")
	}
	w.raw("</ol>\n")
}

func footnoteID(index int) string { return "fn:" + strconv.Itoa(index) }
