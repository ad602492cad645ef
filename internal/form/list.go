package form

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// List is a list of items. One item may stand for a list that holds it.
func List[T any](item Type[T]) Type[[]T] {
	return Type[[]T]{
		Schema: Schema{"anyOf": []Schema{{"type": "array", "items": item.Schema}, item.Schema}},
		read: func(r *reader, key string, n *Node) (values []T, ok bool) {
			if n.Kind != yaml.SequenceNode {
				if value, ok := item.read(r, key, n); ok {
					return []T{value}, true
				}
			}
			for _, child := range items(n) {
				if value, ok := readNode(r, item, key, child); ok {
					values = append(values, value)
				}
			}
			return values, len(values) > 0
		},
		write: func(values []T) *Node {
			list := &Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
			for _, value := range values {
				if n := item.write(value); n != nil {
					list.Content = append(list.Content, n)
				}
			}
			if list.Content == nil {
				return nil
			}
			return list
		},
	}
}

func items(n *Node) []*Node {
	if n.Kind != yaml.SequenceNode {
		return nil
	}
	return n.Content
}

// Rows is a List that is written one item to a line.
func Rows[T any](item Type[T]) Type[[]T] {
	t := List(item)
	writeList := t.write
	t.write = func(values []T) *Node {
		list := writeList(values)
		if list == nil {
			return nil
		}
		list.Style = 0
		for i, row := range list.Content {
			switch {
			case row.Kind == yaml.MappingNode:
				row.Style = yaml.FlowStyle
			case len(row.Content) == 1:
				list.Content[i] = row.Content[0]
			}
		}
		return list
	}
	return t
}

// Names is a List without repeats, which may also be typed without its brackets: "tags: gc, crash".
func Names() Type[[]string] {
	t := List(Text())
	readList := t.read
	t.read = func(r *reader, key string, n *Node) ([]string, bool) {
		names, ok := readList(r, key, n)
		if ok && isPlain(n) {
			names = strings.Split(names[0], ",")
		}
		seen := map[string]bool{"": true}
		for i := range names {
			names[i] = strings.TrimSpace(names[i])
		}
		return slices.DeleteFunc(names, func(name string) bool {
			repeat := seen[name]
			seen[name] = true
			return repeat
		}), ok
	}
	return t
}

// Signatures is a list of signatures, each one text or a list of texts. An empty text is kept,
// because it is a mistake to report and not a value left out.
func Signatures() Type[[][]string] {
	part := Text()
	readText := part.read
	part.read = func(r *reader, key string, n *Node) (string, bool) {
		text, ok := readText(r, key, n)
		return text, ok || n.Kind == yaml.ScalarNode
	}
	return Rows(List(part))
}
