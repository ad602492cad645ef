package render

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/yuin/goldmark/ast"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/search"
)

// parts writes the document.
func (w *writer) parts(parts []*part) {
	for len(parts) > 0 {
		n := 1
		if first := parts[0]; first.comment == nil {
			w.section(first)
		} else {
			for n < len(parts) && parts[n].comment != nil {
				n++
			}
			w.thread(parts[:n])
		}
		parts = parts[n:]
	}
}

func (w *writer) section(part *part) {
	w.place = search.Passage{Section: part.section}
	if part.heading != nil {
		if part.section != "" {
			w.levels.open = w.levels.open[:0]
		}
		w.heading(part.heading)
		part.id = w.place.Anchor
	}
	w.blockRun(part.blocks)
}

// blockRun writes some of the document's own blocks.
func (w *writer) blockRun(blocks []ast.Node) {
	for _, block := range blocks {
		w.block(block)
	}
	if len(blocks) > 0 {
		w.closeTags(blocks[0].Parent())
	}
}

// thread writes a section's comments. Under Review, those on one line of one file are brought together.
func (w *writer) thread(comments []*part) {
	outer := w.levels
	grouped := comments[0].section == review
	if grouped {
		sortByPlace(comments)
	}
	for len(comments) > 0 {
		n, first := 1, comments[0].comment
		if !grouped || first.Path == "" {
			w.commentBox(comments[0], w.commentID(first), 3)
		} else {
			for n < len(comments) && comments[n].comment.Path == first.Path && comments[n].comment.Line == first.Line {
				n++
			}
			w.reviewGroup(comments[:n])
		}
		comments = comments[n:]
	}
	w.levels, w.comment = outer, nil
}

// sortByPlace orders comments by file, as first mentioned, and then by line. Those on no file keep to their turn.
func sortByPlace(comments []*part) {
	firstOn := map[string]int{}
	turn := make(map[*part]int, len(comments))
	for i, c := range comments {
		if _, seen := firstOn[c.comment.Path]; !seen || c.comment.Path == "" {
			firstOn[c.comment.Path] = i
		}
		turn[c] = firstOn[c.comment.Path]
	}
	slices.SortStableFunc(comments, func(a, b *part) int {
		return cmp.Or(cmp.Compare(turn[a], turn[b]), cmp.Compare(a.comment.Line, b.comment.Line))
	})
}

// reviewGroup writes the comments on one line under its code. A comment that opens with the same code doesn't repeat it.
func (w *writer) reviewGroup(comments []*part) {
	w.raw(`<div class="review"><h3><code>`)
	w.text(commentPlace(comments[0].comment))
	w.raw("</code></h3>\n")
	shown := ""
	for _, c := range comments {
		id := w.commentID(c.comment)
		w.enterComment(c, id)
		w.note(c.comment.Path + "\n")
		if len(c.blocks) > 0 && c.blocks[0].Kind() == ast.KindFencedCodeBlock {
			if code := w.linesText(c.blocks[0].Lines()); code == shown {
				c.blocks = c.blocks[1:]
			} else if c == comments[0] {
				w.block(c.blocks[0])
				shown, c.blocks = code, c.blocks[1:]
			}
		}
		w.commentBox(c, id, 4)
	}
	w.raw("</div>\n")
}

func commentPlace(c *entry.Comment) string {
	if c.Line == 0 {
		return c.Path
	}
	return c.Path + ":" + strconv.Itoa(c.Line)
}

func (w *writer) commentID(c *entry.Comment) string {
	return w.newID(c.Author + " " + cmp.Or(c.Date, "undated"))
}

func (w *writer) enterComment(c *part, id string) {
	w.comment = c.comment
	w.place = search.Passage{Section: c.section, Author: c.comment.Author, Anchor: id}
}

// commentBox writes a comment under a heading of the given level, whose date is the permalink.
func (w *writer) commentBox(c *part, id string, level int) {
	w.enterComment(c, id)
	w.levels = headingLevels{floor: level}
	tag := "h" + strconv.Itoa(level)
	w.raw(`<article id="`, id, `"><`, tag, ">")
	w.text(c.comment.Author)
	if c.comment.Path != "" && c.section != review {
		w.raw(" on <code>")
		w.text(commentPlace(c.comment))
		w.raw("</code>")
	}
	w.raw(` <a href="#`, id, `">`)
	w.text(cmp.Or(c.comment.Date, "undated"))
	w.raw("</a></", tag, ">\n")
	w.blockRun(c.blocks)
	w.raw("</article>\n")
}
