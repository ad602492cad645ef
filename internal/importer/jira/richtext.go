package jira

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/bugbook/bugbook/internal/importer/markup"
	"github.com/bugbook/bugbook/internal/importer/thread"
)

// A richText is wiki markup or, from version 3 of the API, a tree of nodes.
type richText struct {
	wiki  string
	nodes []node
}

type node struct {
	Type, Text string
	Content    []node
	Marks      []node
	Attrs      struct {
		Language, Href, URL, Text, ShortName, Title, Alt string
		Level                                            int
		Timestamp                                        any
	}
}

func (t *richText) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, &t.wiki)
	}
	var document node
	err := json.Unmarshal(data, &document)
	t.nodes = document.Content
	return err
}

func (t richText) isEmpty() bool { return t.wiki == "" && len(t.nodes) == 0 }

// withSection appends other under a heading.
func (t richText) withSection(heading string, other richText) richText {
	if other.wiki != "" {
		t.wiki = markup.Join(t.wiki, "h4. "+heading, other.wiki)
	} else if !other.isEmpty() {
		t.nodes = append(append(t.nodes, node{Type: "heading", Text: heading}), other.nodes...)
	}
	return t
}

func (t richText) message(key, author string, when time.Time) thread.Message {
	return thread.Message{
		Key: key, Author: author, Time: when, Body: t.wiki, Syntax: thread.Wiki,
		Tree: func(mask func(string) string) string { return treeWriter{mask: mask}.blocks(t.nodes) },
	}
}

// A treeWriter writes nodes as Markdown. Their text has no markup of its own, and is read as a mail's is.
type treeWriter struct {
	mask  func(string) string
	depth int
}

func (w treeWriter) blocks(nodes []node) string {
	const deepest = 8 // below that, only the text is kept
	var blocks, paragraphs []string
	flush := func() { // a pasted trace may have a paragraph for each line
		blocks, paragraphs = append(blocks, markup.FromPlain(w.mask(markup.Join(paragraphs...)))), nil
	}
	w.depth++
	for _, n := range nodes {
		if n.Type == "paragraph" || len(n.Content) == 0 && n.Type != "heading" || w.depth > deepest {
			paragraphs = append(paragraphs, n.text())
			continue
		}
		flush()
		blocks = append(blocks, w.block(n))
	}
	flush()
	return markup.Join(blocks...)
}

func (w treeWriter) block(n node) string {
	switch n.Type {
	case "codeBlock":
		return markup.Fence(markup.Language(n.Attrs.Language), w.mask(n.text()))
	case "heading":
		return strings.Repeat("#", min(cmp.Or(max(n.Attrs.Level, 0), 4), 6)) + " " + w.line(n.text())
	case "blockquote", "panel":
		return markup.Quote(w.blocks(n.Content))
	case "bulletList", "taskList", "decisionList":
		return w.list("- ", n.Content)
	case "orderedList":
		return w.list("1. ", n.Content)
	case "table":
		return w.table(n.Content)
	}
	return markup.Join(w.line(n.Attrs.Title), w.blocks(n.Content))
}

func (w treeWriter) list(marker string, items []node) string {
	lines := make([]string, len(items))
	for i, item := range items {
		if item.Type != "listItem" { // a task holds its text directly
			item.Content = []node{{Type: "paragraph", Content: item.Content}}
		}
		lines[i] = marker + strings.ReplaceAll(w.blocks(item.Content), "\n", "\n"+strings.Repeat(" ", len(marker)))
	}
	return strings.Join(lines, "\n")
}

func (w treeWriter) table(rows []node) string {
	cells := make([][]string, len(rows))
	for i, row := range rows {
		for _, cell := range row.Content {
			cells[i] = append(cells[i], w.line(cell.text()))
		}
	}
	return markup.Table(cells)
}

func (w treeWriter) line(text string) string {
	return markup.Escape(strings.Join(strings.Fields(w.mask(text)), " "))
}

// text gives a node's words, with a line for each block in it.
func (n node) text() string {
	var out strings.Builder
	n.writeText(&out)
	return strings.Trim(out.String(), "\n")
}

func (n node) writeText(out *strings.Builder) {
	switch n.Type {
	case "hardBreak":
		out.WriteByte('\n')
	case "media", "mediaInline":
		out.WriteString("(attachment: " + cmp.Or(n.Attrs.Alt, n.Attrs.URL, "without a name") + ")")
	case "date":
		written, _ := n.Attrs.Timestamp.(string)
		if milliseconds, err := strconv.ParseInt(written, 10, 64); err == nil {
			out.WriteString(thread.Day(time.UnixMilli(milliseconds).UTC()))
		}
	default:
		out.WriteString(cmp.Or(n.marked(), n.Attrs.Text, n.Attrs.ShortName, n.Attrs.URL))
	}
	for _, child := range n.Content {
		if child.writeText(out); len(child.Content) > 0 {
			out.WriteByte('\n')
		}
	}
}

func (n node) marked() string {
	text := n.Text
	for _, mark := range n.Marks {
		switch {
		case mark.Type == "code":
			text = "`" + text + "`"
		case mark.Type == "link" && !strings.HasSuffix(mark.Attrs.Href, n.Text): // and not one that JIRA made of a word such as java.io
			text += " <" + mark.Attrs.Href + ">"
		}
	}
	return text
}
