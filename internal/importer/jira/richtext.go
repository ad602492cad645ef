package jira

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
)

// A richText is wiki markup. Version 3 of the API sends a tree of nodes in its place, which is read as the same markup.
type richText string

type node struct {
	Type, Text string
	Content    []node
	Marks      []node
	Attrs      struct {
		Language, Href, URL, Text string
		Level                     int
	}
}

func (t *richText) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*string)(t))
	}
	var document node
	err := json.Unmarshal(data, &document)
	*t = richText(document.wiki("", 0))
	return err
}

// wiki writes a node. bullets are the marks of the lists around it.
func (n node) wiki(bullets string, depth int) string {
	const deepest = 100
	switch n.Type {
	case "codeBlock":
		var code strings.Builder
		for _, child := range n.Content {
			code.WriteString(child.Text)
		}
		return "{code:" + n.Attrs.Language + "}\n" + code.String() + "\n{code}\n"
	case "bulletList":
		bullets += "*"
	case "orderedList":
		bullets += "#"
	}
	var inner strings.Builder
	for i := 0; i < len(n.Content) && depth < deepest; i++ {
		inner.WriteString(n.Content[i].wiki(bullets, depth+1))
	}
	switch text := inner.String(); n.Type {
	case "text":
		return n.marked()
	case "hardBreak":
		return "\n"
	case "heading":
		return "h" + strconv.Itoa(min(max(n.Attrs.Level, 1), 6)) + ". " + text + "\n"
	case "listItem":
		return bullets + " " + strings.ReplaceAll(text, "\n\n", "\n")
	case "blockquote", "panel":
		return "{quote}" + text + "{quote}\n"
	case "tableCell", "tableHeader":
		return "| " + strings.Join(strings.Fields(text), " ") + " "
	case "tableRow":
		return text + "|\n"
	case "paragraph", "table":
		return text + "\n\n"
	default:
		return cmp.Or(text, n.Attrs.Text, n.Attrs.URL)
	}
}

func (n node) marked() string {
	text := n.Text
	for _, mark := range n.Marks {
		switch mark.Type {
		case "code":
			text = "{{" + text + "}}"
		case "strong":
			text = "*" + text + "*"
		case "link":
			text = "[" + text + "|" + mark.Attrs.Href + "]"
		}
	}
	return text
}
