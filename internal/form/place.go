package form

import (
	"cmp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// A Locator gives the place of a value anywhere under a top-level key, else of the key, else zeros.
type Locator func(key, value string) (line, column int)

// NewLocator indexes a tree.
func NewLocator(root *Node) Locator {
	type name struct{ key, value string }
	places := map[name]*Node{}
	var add func(key string, n *Node)
	add = func(key string, n *Node) {
		if text, ok := scalarText(n); ok && places[name{key, strings.TrimSpace(text)}] == nil {
			places[name{key, strings.TrimSpace(text)}] = n
		}
		for _, child := range n.Content {
			add(key, child)
		}
	}
	for key, n := range pairs(root) {
		places[name{fold(key.Value), ""}] = key
		add(fold(key.Value), n)
	}
	return func(key, value string) (line, column int) {
		if n := cmp.Or(places[name{fold(key), value}], places[name{fold(key), ""}]); n != nil {
			return n.Line, n.Column
		}
		return 0, 0
	}
}

// Pair finds a top-level key, its value and the key after it. Any of them may be nil.
func Pair(root *Node, name string) (key, value, next *Node) {
	for k, v := range pairs(root) {
		if key != nil {
			return key, value, k
		}
		if fold(k.Value) == fold(name) {
			key, value = k, v
		}
	}
	return key, value, nil
}

// InBrackets reports whether a value is a YAML list that is written as [a, b].
func InBrackets(n *Node) bool { return n.Kind == yaml.SequenceNode && n.Style&yaml.FlowStyle != 0 }
