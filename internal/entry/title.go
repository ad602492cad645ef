package entry

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// titleWindow is how much of the body is searched for a heading, which bounds the cost on any input.
const titleWindow = 4 << 10

// takeTitle uses the first first-level heading if the front matter has no title. A heading that
// opens the body and is the title leaves the body, so that the page shows it once.
func (e *Entry) takeTitle() {
	rest := bytes.TrimLeft(e.Body, " \t\n")
	if e.Title != "" && !bytes.HasPrefix(rest, []byte("# ")) {
		return
	}
	source := e.Body[:min(len(e.Body), titleWindow)]
	for block := goldmark.DefaultParser().Parse(text.NewReader(source)).FirstChild(); block != nil; block = block.NextSibling() {
		heading, ok := block.(*ast.Heading)
		if !ok || heading.Level != 1 || heading.Lines().Len() == 0 {
			continue
		}
		title := strings.TrimSpace(plainText(heading, source))
		if e.Title == "" {
			e.Title = title
		}
		if heading.PreviousSibling() == nil && (e.Title == title || e.Title == string(heading.Lines().Value(source))) {
			e.dropHeading(heading)
		}
		return
	}
}

func (e *Entry) dropHeading(heading *ast.Heading) {
	last := heading.Lines().At(heading.Lines().Len() - 1)
	_, rest, _ := bytes.Cut(e.Body[last.Start:], []byte("\n"))
	if !bytes.Contains(e.Body[:heading.Lines().At(0).Start], []byte("#")) {
		_, rest, _ = bytes.Cut(rest, []byte("\n")) // the line of = signs
	}
	e.BodyLine += bytes.Count(e.Body[:len(e.Body)-len(rest)], []byte("\n"))
	e.Body = rest
}

// plainText drops emphasis and link markup, and keeps what looks like HTML, as in List<String>.
func plainText(n ast.Node, source []byte) string {
	switch n := n.(type) {
	case *ast.Text:
		value := n.Value(source)
		if !n.IsRaw() {
			value = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(value)))
		}
		if n.SoftLineBreak() {
			return string(value) + " "
		}
		return string(value)
	case *ast.RawHTML:
		return string(n.Segments.Value(source))
	case *ast.AutoLink:
		return string(n.Label(source))
	}
	var all strings.Builder
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		all.WriteString(plainText(child, source))
	}
	return all.String()
}
