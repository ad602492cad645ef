package form

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/bugbook/bugbook/internal/spell"
)

// Scalar is a type that is written as one piece of text. An error from parse continues the
// sentence that starts with the key and the text. The zero value is left out when writing.
func Scalar[T comparable](schema Schema, parse func(string) (T, error)) Type[T] {
	return Type[T]{
		Schema: schema,
		read: func(r *reader, key string, n *Node) (value T, ok bool) {
			text, ok := scalarText(n)
			if !ok {
				r.fail(n, "%s takes one value here, not %s; if this is text, put it in quotes", key, describe(n))
			}
			if text = strings.TrimSpace(text); text == "" {
				return value, false
			}
			value, err := parse(text)
			if err != nil {
				r.fail(n, "%s %.80q %v", key, text, err)
			}
			return value, err == nil
		},
		write: func(value T) *Node {
			var zero T
			if value == zero {
				return nil
			}
			return &Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(value)}
		},
	}
}

// scalarText also puts together the list item "- IOException: disk full", which YAML takes for a mapping.
func scalarText(n *Node) (string, bool) {
	if n.Kind == yaml.MappingNode && len(n.Content) == 2 {
		name, value := n.Content[0], n.Content[1]
		if isPlain(name) && isPlain(value) && n.Style != yaml.FlowStyle {
			return name.Value + ": " + value.Value, true
		}
	}
	return n.Value, n.Kind == yaml.ScalarNode
}

func isPlain(n *Node) bool { return n.Kind == yaml.ScalarNode && n.Style == 0 }

func describe(n *Node) string {
	switch n.Kind {
	case yaml.SequenceNode:
		return "a list"
	case yaml.MappingNode:
		return "keys and values"
	}
	return fmt.Sprintf("%.80q", n.Value)
}

// Checked is text that clean puts in one spelling or refuses.
func Checked(clean func(string) (string, error)) Type[string] {
	t := Scalar(Schema{"type": []string{"string", "number"}}, clean)
	t.write = func(text string) *Node {
		if text == "" {
			return nil
		}
		n := &Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: strings.ToValidUTF8(text, "\uFFFD")}
		if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
			n.Style = yaml.DoubleQuotedStyle // escapes keep the value on its line
		}
		return n
	}
	return t
}

// Text is any text.
func Text() Type[string] {
	return Checked(func(text string) (string, error) { return text, nil })
}

// Choice is one of a few words, in any letter case.
func Choice(words ...string) Type[string] {
	return Scalar(Schema{"enum": words}, func(text string) (string, error) {
		if at := slices.Index(words, fold(text)); at >= 0 {
			return words[at], nil
		}
		if meant := spell.Closest(text, words); meant != "" {
			return "", fmt.Errorf("is not known; did you mean %q?", meant)
		}
		return "", fmt.Errorf("is not known; use one of %s", strings.Join(words, ", "))
	})
}

// Bool is true or false, also as yes or no.
func Bool() Type[bool] { return Scalar(Schema{"type": "boolean"}, parseBool) }

// Negated reads a Bool as its opposite, for a key whose default is true. It is never written.
func Negated() Type[bool] {
	t := Scalar(Bool().Schema, func(text string) (bool, error) {
		value, err := parseBool(text)
		return !value, err
	})
	t.write = func(bool) *Node { return nil }
	return t
}

func parseBool(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "y", "on", "1":
		return true, nil
	case "false", "no", "n", "off", "0":
		return false, nil
	}
	return false, errors.New("is neither true nor false")
}

// Count is a whole number that is not negative.
func Count() Type[int] {
	return Scalar(Schema{"type": "integer", "minimum": 0}, func(text string) (int, error) {
		count, err := strconv.ParseUint(text, 10, 31)
		if err != nil {
			return 0, errors.New("is not a count; write a whole number in plain digits, such as 1000")
		}
		return int(count), nil
	})
}
