package render

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/textio"
)

// The sections that are drawn or matched in a way of their own.
const (
	symptom    = "Symptom"
	workaround = "Workaround"
	review     = "Review"
	discussion = "Discussion"
)

func isThread(section string) bool { return section == review || section == discussion }

// A part is a run of the document's blocks: a comment, or a section up to its first comment.
type part struct {
	section string       // one of the six, or empty
	heading *ast.Heading // nil at the start of the document, and for the footnotes
	id      string       // the heading's, once a section is written
	comment *entry.Comment
	blocks  []ast.Node
}

// outline cuts a document into parts.
func (p *page) outline(document ast.Node) []*part {
	current := &part{}
	parts := []*part{current}
	thread := "" // the section in which a comment can start
	for block := document.FirstChild(); block != nil; block = block.NextSibling() {
		if block.Kind() == extast.KindFootnoteList {
			return append(parts, &part{blocks: []ast.Node{block}})
		}
		heading, _ := block.(*ast.Heading)
		next := p.partAt(heading, current, thread)
		if next == nil {
			current.blocks = append(current.blocks, block)
			continue
		}
		current = next
		parts = append(parts, current)
		wasThread := thread != ""
		if isThread(current.section) {
			thread = current.section
		} else if heading.Level <= 2 { // a commenter's own "### Fix" doesn't end the thread
			thread = ""
		}
		if p.linting && wasThread != (thread != "") {
			line, _ := p.position(heading.Pos())
			p.result.ThreadLines = append(p.result.ThreadLines, line)
		}
	}
	return parts
}

// partAt returns the part that a heading starts, or nil if it belongs to the current one.
func (p *page) partAt(heading *ast.Heading, current *part, thread string) *part {
	if heading == nil {
		return nil
	}
	title := p.plainText(heading)
	if name := entry.SectionName(title); name != "" {
		return &part{section: name, heading: heading}
	}
	if thread != "" && heading.Level == 3 {
		// As written, not as parsed: a path such as pkg/__init__.py holds no emphasis.
		written := strings.ReplaceAll(unescape(p.linesText(heading.Lines())), "`", "")
		if strings.Contains(written, "](") {
			written = title
		}
		if comment, ok := entry.CommentHeading(written); ok {
			return &part{section: thread, heading: heading, comment: &comment}
		}
	}
	if current.comment == nil && current.section != "" && heading.Level <= current.heading.Level {
		return &part{heading: heading}
	}
	return nil
}

const maxIDLength = 100

// newID makes a heading's ID as GitHub does. It is in lower case and has no colon,
// so it is never that of a log's line or a footnote.
func (p *page) newID(title string) string {
	var slug strings.Builder
	for _, r := range strings.TrimSpace(title) {
		switch {
		case slug.Len() >= maxIDLength:
		case unicode.IsLetter(r), unicode.IsDigit(r), unicode.IsMark(r), r == '-', r == '_':
			slug.WriteRune(unicode.ToLower(r))
		case r == ' ':
			slug.WriteByte('-')
		}
	}
	base := slug.String()
	if base == "" || base == "bb" || strings.HasPrefix(base, themeIDPrefix) {
		base = strings.TrimSuffix("section-"+base, "-")
	}
	id := base
	for _, taken := p.ids[id]; taken; _, taken = p.ids[id] {
		p.ids[base]++
		id = base + "-" + strconv.Itoa(p.ids[base])
	}
	p.ids[id] = 0
	p.result.Anchors = append(p.result.Anchors, id)
	return id
}

// themeIDPrefix starts every ID that the page around the body uses.
const themeIDPrefix = "bb-"

// headingLevels gives headings the levels that a screen reader needs: from 2 down, with none skipped.
type headingLevels struct {
	floor int   // the level of the heading that they are all under
	open  []int // as written, outermost first
}

func (h *headingLevels) next(written int) int {
	for len(h.open) > 0 && h.open[len(h.open)-1] >= written {
		h.open = h.open[:len(h.open)-1]
	}
	h.open = append(h.open, written)
	return min(h.floor+len(h.open), 6)
}

// heading writes any heading but a comment's. It keeps the tag that Markdown asks for, and corrects the level with ARIA.
func (w *writer) heading(n *ast.Heading) {
	title := strings.TrimSpace(w.plainText(n))
	tag := "h" + strconv.Itoa(n.Level)
	if title == "" {
		w.raw("<", tag, " hidden></", tag, ">\n")
		return
	}
	level := w.levels.next(n.Level)
	w.raw("<", tag)
	if !w.excerpt {
		id := w.newID(title)
		w.attribute("id", id)
		w.place.Anchor = id
		if w.comment == nil && n.Parent().Kind() == ast.KindDocument {
			w.result.Body.Headings = append(w.result.Body.Headings, Heading{Level: level, ID: id, Text: textio.Shorten(title, maxIDLength)})
		}
	}
	if level != n.Level {
		w.attribute("aria-level", strconv.Itoa(level))
	}
	w.raw(">")
	w.muted = entry.SectionName(title) != "" // every entry has these words
	w.inlines(n)
	w.note("\n")
	w.muted = false
	w.raw("</", tag, ">\n")
}
