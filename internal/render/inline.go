package render

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
)

func (w *writer) inlines(parent ast.Node) {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		switch n := child.(type) {
		case *ast.Text:
			child = w.textRun(n)
		case *ast.RawHTML:
			w.rawHTML(n)
		default:
			w.beginText()
			w.inline(n)
		}
	}
	w.closeTags(parent)
}

func (w *writer) inline(node ast.Node) {
	switch n := node.(type) {
	case *ast.CodeSpan:
		code := strings.ReplaceAll(w.plainText(n), "\n", " ")
		w.raw("<code>")
		w.text(code)
		w.raw("</code>")
		w.note(code)
	case *ast.Emphasis:
		w.element([]string{1: "em", 2: "strong"}[n.Level], n)
	case *extast.Strikethrough:
		w.element("del", n)
	case *ast.Link:
		w.link(n)
	case *ast.AutoLink:
		w.autoLink(n)
	case *ast.Image:
		w.image(n)
	case *extast.TaskCheckBox:
		if n.IsChecked {
			w.raw(`<input checked="" disabled="" type="checkbox" aria-label="Done"> `)
		} else {
			w.raw(`<input disabled="" type="checkbox" aria-label="Not done"> `)
		}
	case *extast.FootnoteLink:
		w.footnoteLink(n)
	case *extast.FootnoteBacklink:
		if id := footnoteLinkID(n.Index, n.RefIndex); w.hasID(id) { // one in an image's text is not drawn
			w.raw(` <a aria-label="Back to the text" href="#`, id, "\">↩\ufe0e</a>")
		}
	}
}

func (w *writer) element(tag string, n ast.Node) {
	w.raw("<", tag, ">")
	w.inlines(n)
	w.raw("</", tag, ">")
}

// textRun writes the text from first to the end of its line or the next markup, and returns its last node.
// goldmark splits text at each bracket and underscore, but a mention must be seen whole.
func (w *writer) textRun(first *ast.Text) *ast.Text {
	last := first
	for !last.SoftLineBreak() && !last.HardLineBreak() {
		next, ok := last.NextSibling().(*ast.Text)
		if !ok || next.Segment.Start != last.Segment.Stop {
			break
		}
		last = next
	}
	written := w.source[first.Segment.Start:last.Segment.Stop]
	if last.HardLineBreak() && !strings.HasPrefix(w.source[last.Segment.Stop:], `\`) {
		written = strings.TrimRight(written, " ")
	}
	if strings.Trim(written, " \t") != "" {
		w.beginText()
	}
	text := unescape(written)
	if w.inLink || w.inTag("summary") || w.inTag("pre") || w.inTag("kbd") {
		w.text(text)
	} else {
		w.textWithRefs(text, first.Segment.Start, !strings.Contains(written, `\[`))
	}
	w.note(text)
	if last.HardLineBreak() && !w.linesKept {
		w.beginText()
		w.raw("<br>")
	}
	if last.HardLineBreak() || last.SoftLineBreak() {
		w.raw("\n")
		w.note("\n")
	}
	return last
}

func (w *writer) footnoteLink(n *extast.FootnoteLink) {
	w.raw("<sup")
	if !w.excerpt {
		id := footnoteLinkID(n.Index, n.RefIndex)
		w.ids[id] = 0
		w.attribute("id", id)
	}
	w.raw(">")
	if w.inLink {
		w.number(n.Index)
	} else {
		w.raw(`<a href="#`, footnoteID(n.Index), `">`, strconv.Itoa(n.Index), "</a>")
	}
	w.raw("</sup>")
}

func footnoteLinkID(index, use int) string {
	return footnoteID(index) + ":" + strconv.Itoa(use+1)
}
