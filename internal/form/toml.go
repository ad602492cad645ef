package form

import (
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"go.yaml.in/yaml/v4"
)

// ParseTOML reads a document into a tree. It works from the parser's syntax tree, since decoded
// values have lost their places and their spelling.
func ParseTOML(text string) (*Node, *Problem) {
	if len(text) > MaxSize {
		return nil, tooLong()
	}
	text = strings.Map(printable, text)
	t := tomlTree{lineStarts: []int{0}, tables: map[tomlName]*Node{}}
	for i := range len(text) {
		if text[i] == '\n' {
			t.lineStarts = append(t.lineStarts, i+1)
		}
	}
	root := t.node(yaml.MappingNode, unstable.Range{})
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for table := root; parser.NextExpression(); {
		switch expression := parser.Expression(); expression.Kind {
		case unstable.KeyValue:
			t.set(table, expression)
		case unstable.Table:
			parent, last := t.descend(root, expression)
			table = t.child(parent, last, yaml.MappingNode)
		case unstable.ArrayTable:
			parent, last := t.descend(root, expression)
			list := t.child(parent, last, yaml.SequenceNode)
			table = t.node(yaml.MappingNode, last.Raw)
			list.Content = append(list.Content, table)
		}
	}
	if err := parser.Error(); err != nil {
		at := root
		var cause *unstable.ParserError
		if errors.As(err, &cause) && len(cause.Highlight) > 0 {
			at = t.node(yaml.ScalarNode, parser.Range(cause.Highlight))
		}
		if strings.Contains(err.Error(), "nested") {
			return nil, tooDeep(at.Line, at.Column)
		}
		return nil, &Problem{Line: at.Line, Column: at.Column, Message: "this is not valid TOML (" + err.Error() + `); write key = "value", with text in quotes`}
	}
	return withinLimits(root)
}

type tomlTree struct {
	lineStarts []int
	tables     map[tomlName]*Node // tables and arrays of tables, which later lines may add to
}

type tomlName struct {
	parent *Node
	name   string
}

func (t *tomlTree) node(kind yaml.Kind, at unstable.Range) *Node {
	line, _ := slices.BinarySearch(t.lineStarts, int(at.Offset)+1)
	return &Node{Kind: kind, Line: line, Column: int(at.Offset) - t.lineStarts[line-1] + 1}
}

func (t *tomlTree) add(table *Node, key *unstable.Node, value *Node) {
	table.Content = append(table.Content, t.value(key, key.Raw), value)
}

func (t *tomlTree) set(table *Node, pair *unstable.Node) {
	parent, last := t.descend(table, pair)
	t.add(parent, last, t.value(pair.Value(), last.Raw))
}

// descend follows all but the last part of a dotted key.
func (t *tomlTree) descend(table *Node, expression *unstable.Node) (parent *Node, last *unstable.Node) {
	for parts := expression.Key(); parts.Next(); {
		if last != nil {
			table = t.child(table, last, yaml.MappingNode)
		}
		last = parts.Node()
	}
	return table, last
}

// child finds or makes the table, or the array of tables, under a key.
func (t *tomlTree) child(table *Node, key *unstable.Node, kind yaml.Kind) *Node {
	name := tomlName{table, string(key.Data)}
	n := t.tables[name]
	if n != nil && n.Kind == yaml.SequenceNode && kind == yaml.MappingNode {
		return n.Content[len(n.Content)-1]
	}
	if n == nil || n.Kind != kind {
		n = t.node(kind, key.Raw)
		t.tables[name] = n
		t.add(table, key, n)
	}
	return n
}

func (t *tomlTree) value(from *unstable.Node, at unstable.Range) *Node {
	if from.Raw.Length > 0 {
		at = from.Raw
	}
	n := t.node(yaml.ScalarNode, at)
	switch from.Kind {
	case unstable.Array:
		n.Kind = yaml.SequenceNode
		for children := from.Children(); children.Next(); {
			n.Content = append(n.Content, t.value(children.Node(), at))
		}
	case unstable.InlineTable:
		n.Kind = yaml.MappingNode
		for children := from.Children(); children.Next(); {
			t.set(n, children.Node())
		}
	default:
		n.Value, n.Style = string(from.Data), yaml.DoubleQuotedStyle
	}
	return n
}
