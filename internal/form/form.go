// Package form reads YAML and TOML as people type them, through a table of keys. The same table
// writes the values back, suggests the key that a typo meant, and gives the JSON Schema.
//
// Every scalar is read as the text that was typed, so that the version 1.10 never becomes 1.1.
package form

import (
	"bytes"
	"fmt"
	"maps"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"
)

// A Node is a value with its place. TOML is read into the same tree as YAML.
type Node = yaml.Node

// A Schema is a JSON Schema.
type Schema = map[string]any

// A Type says how values of T are read, written and described.
type Type[T any] struct {
	read   func(r *reader, key string, n *Node) (value T, ok bool)
	write  func(value T) *Node // nil for a value that need not be written
	Schema Schema
}

// A Problem is something wrong at a place in the text. Line and Column count from 1.
type Problem struct {
	Line, Column int
	Message      string
	Warning      bool // something was passed over, and the rest is sound
}

// Read gives the value of a tree and all its problems. A nil tree is an empty one.
func (t Type[T]) Read(root *Node) (T, []Problem) {
	var r reader
	value, _ := readNode(&r, t, "", root)
	return value, r.problems
}

// Has reports whether a Record has the key, written in lower case.
func (t Type[T]) Has(key string) bool {
	properties, _ := t.Schema["properties"].(Schema)
	return properties[key] != nil
}

// Format writes a value as YAML.
func (t Type[T]) Format(value T) []byte {
	n := t.write(value)
	if n == nil {
		return nil
	}
	text, err := yaml.Dump(n, yaml.WithIndent(2), yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false), yaml.WithQuotePreference(yaml.QuoteDouble))
	if err != nil {
		panic(err) // the tree holds only valid text, lists and mappings
	}
	return bytes.ReplaceAll(text, []byte("\u00a0"), []byte(`\_`)) // always within double quotes; bare, it reads as a space
}

// Document gives the type's schema as a document of its own.
func (t Type[T]) Document(title string) Schema {
	schema := Schema{"$schema": "http://json-schema.org/draft-07/schema#", "title": title}
	maps.Copy(schema, t.Schema)
	return schema
}

type reader struct{ problems []Problem }

func (r *reader) fail(n *Node, format string, args ...any) {
	r.problems = append(r.problems, Problem{Line: n.Line, Column: n.Column, Message: fmt.Sprintf(format, args...)})
}

func (r *reader) warn(n *Node, format string, args ...any) {
	r.fail(n, format, args...)
	r.problems[len(r.problems)-1].Warning = true
}

// readNode follows an alias, and takes a null for a value left out.
func readNode[T any](r *reader, t Type[T], key string, n *Node) (value T, ok bool) {
	if n == nil {
		return value, false
	}
	r.doubtComment(n)
	if n = resolve(n); n.Kind == yaml.ScalarNode && n.Tag == "!!null" {
		return value, false
	}
	return t.read(r, key, n)
}

// doubtComment notices a comment that was probably meant as a value, as in "related: #123".
func (r *reader) doubtComment(n *Node) {
	if comment := n.LineComment; len(comment) > 1 && unicode.IsDigit(rune(comment[1])) {
		r.warn(n, "%.60q is read as a comment; put the value in quotes, or a space after the #", comment)
	}
}

func resolve(n *Node) *Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// fold makes "Fixed In", "fixed-in" and "fixed_in" one name, and likewise "Won't fix" and "wontfix".
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
