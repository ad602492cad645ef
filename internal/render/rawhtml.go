package render

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// An htmlTag is one of the tags that an entry may use. Any other is the zero htmlTag, and is shown as text.
type htmlTag struct {
	name    string
	closing bool
}

var allowedTags = []string{"details", "summary", "pre", "br", "kbd", "sub", "sup"}

func (t htmlTag) isBlock() bool { return t.name == "details" || t.name == "summary" || t.name == "pre" }

// readTag reads the tag at the start of text, and returns its size. Attributes are dropped.
func readTag(text string) (htmlTag, int) {
	rest, ok := strings.CutPrefix(text, "<")
	if !ok {
		return htmlTag{}, 0
	}
	rest, closing := strings.CutPrefix(rest, "/")
	for _, name := range allowedTags {
		if len(rest) > len(name) && strings.EqualFold(rest[:len(name)], name) && strings.IndexByte("> \t\n/", rest[len(name)]) >= 0 {
			if end := strings.IndexByte(text, '>'); end >= 0 {
				return htmlTag{name, closing}, end + 1
			}
		}
	}
	return htmlTag{}, 0
}

// An openTag is closed by its end tag or with its owner, whichever comes first, so that an entry can't break the page.
type openTag struct {
	name  string
	owner ast.Node
	start int // of its content in the HTML
}

// rawHTML writes an allowed tag where it can stand, and any other as text.
func (w *writer) rawHTML(n *ast.RawHTML) {
	written := w.linesText(n.Segments)
	tag, _ := readTag(written)
	switch {
	case tag.name == "br":
		w.beginText()
		w.raw("<br>")
		w.note("\n")
	case tag.name == "" || tag.closing && !w.endTag(tag, n.Parent()) || !tag.closing && !w.startTag(tag, n.Parent()):
		w.beginText()
		w.text(written)
		w.note(written)
	}
}

// tagOwner returns the node with which a tag in parent ends, or nil if it can't stand there.
func tagOwner(tag htmlTag, parent ast.Node) ast.Node {
	switch {
	case !tag.isBlock():
		return parent
	case parent.Kind() != ast.KindParagraph && parent.Kind() != ast.KindTextBlock && !isCell(parent):
		return nil
	case tag.name == "details" && !isCell(parent):
		return parent.Parent()
	}
	return parent
}

func (w *writer) startTag(tag htmlTag, parent ast.Node) bool {
	owner := tagOwner(tag, parent)
	if owner == nil || len(w.tags) >= maxNesting {
		return false
	}
	if !tag.isBlock() {
		w.beginText()
	} else {
		if tag.name == "summary" && !w.detailsJustOpened() {
			return false
		}
		for n := len(w.tags); n > 0 && w.tags[n-1].owner == parent && w.tags[n-1].name != "details"; n-- {
			w.popTag(true)
		}
		w.endParagraph()
	}
	w.raw("<", tag.name)
	if tag.name == "pre" {
		w.raw(` tabindex="0"`)
	}
	w.raw(">")
	w.tags = append(w.tags, openTag{tag.name, owner, len(w.html)})
	return true
}

func (w *writer) detailsJustOpened() bool {
	n := len(w.tags)
	return n > 0 && w.tags[n-1].name == "details" && w.isEmptySince(w.tags[n-1].start)
}

func (w *writer) endTag(tag htmlTag, parent ast.Node) bool {
	owner := tagOwner(tag, parent)
	for i, open := range slices.Backward(w.tags) {
		if open.name != tag.name || open.owner != owner {
			continue
		}
		for len(w.tags) > i+1 {
			w.popTag(true)
		}
		w.popTag(false)
		return true
	}
	if i := slices.Index(w.closedEarly, tag.name); i >= 0 {
		w.closedEarly = slices.Delete(w.closedEarly, i, i+1)
		return true
	}
	return false
}

// closeTags closes the tags that end with a node.
func (w *writer) closeTags(owner ast.Node) {
	for len(w.tags) > 0 && w.tags[len(w.tags)-1].owner == owner {
		w.popTag(true)
	}
}

func (w *writer) popTag(early bool) {
	tag := w.tags[len(w.tags)-1]
	w.tags = w.tags[:len(w.tags)-1]
	if tag.name == "details" {
		w.endParagraph()
	}
	if tag.name == "summary" && w.isEmptySince(tag.start) {
		w.raw("Details")
	}
	w.raw("</", tag.name, ">")
	if early && len(w.closedEarly) < maxNesting {
		w.closedEarly = append(w.closedEarly, tag.name)
	}
}

// inTag reports whether the entry has an open tag of that name.
func (w *writer) inTag(name string) bool {
	return slices.ContainsFunc(w.tags, func(t openTag) bool { return t.name == name })
}

// isPastedMarkup reports a paragraph that is lines of XML or HTML, which read best as they were laid out.
func (w *writer) isPastedMarkup(paragraph ast.Node) bool {
	first, ok := paragraph.FirstChild().(*ast.RawHTML)
	lines := paragraph.Lines()
	if !ok || lines.Len() < 3 {
		return false
	}
	tag, _ := readTag(w.linesText(first.Segments))
	last := lines.At(lines.Len() - 1)
	return tag.name == "" && strings.HasPrefix(w.source[last.Start:last.Stop], "</") && w.source[last.Stop-1] == '>'
}
