package form

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/bugbook/bugbook/internal/spell"
)

// A Key is a row of the table that describes a struct S.
type Key[S any] struct {
	name     string
	required bool
	vital    bool
	schema   Schema
	read     func(r *reader, n *Node, into *S) bool
	write    func(from *S) *Node
}

// Field is the key for the field that at points to.
func Field[S, T any](name string, t Type[T], at func(*S) *T, help string) Key[S] {
	schema := Schema{"description": help}
	maps.Copy(schema, t.Schema)
	return Key[S]{
		name:   name,
		schema: schema,
		read: func(r *reader, n *Node, into *S) bool {
			value, ok := readNode(r, t, name, n)
			if ok {
				*at(into) = value
			}
			return ok
		},
		write: func(from *S) *Node { return t.write(*at(from)) },
	}
}

// Required makes it a problem to leave the key out.
func (k Key[S]) Required() Key[S] {
	k.required = true
	return k
}

// Vital makes a misspelling of the key an error, and not a warning, if its value would suit the key.
func (k Key[S]) Vital() Key[S] {
	k.vital = true
	return k
}

// Noted records that the key was given, where its zero value can't say.
func (k Key[S]) Noted(at func(*S) *bool) Key[S] {
	read := k.read
	k.read = func(r *reader, n *Node, into *S) bool {
		*at(into) = read(r, n, into)
		return *at(into)
	}
	return k
}

type record[S any] struct {
	keys   []Key[S]
	names  []string
	byName map[string]int // folded
}

// Record is a mapping with the given keys, which may be typed in any letter case.
func Record[S any](keys ...Key[S]) Type[S] {
	rec := record[S]{keys: keys, byName: map[string]int{}}
	properties, required := Schema{}, []string{}
	for i, key := range keys {
		rec.names = append(rec.names, key.name)
		rec.byName[fold(key.name)] = i
		properties[key.name] = key.schema
		if key.required {
			required = append(required, key.name)
		}
	}
	schema := Schema{"type": "object", "properties": properties}
	if len(required) > 0 {
		schema["required"] = required
	}
	return Type[S]{read: rec.read, write: rec.write, Schema: schema}
}

func (rec record[S]) read(r *reader, parent string, n *Node) (value S, ok bool) {
	switch {
	case n.Kind == yaml.MappingNode:
	case parent == "":
		r.fail(n, `expected "key: value" lines, with a space after the colon, but found %s`, describe(n))
		return value, false
	default:
		r.fail(n, "%s takes keys and values, as in {%s: ...}, not %s", parent, rec.names[0], describe(n))
		return value, false
	}
	before := len(r.problems)
	given := rec.readPairs(r, n, &value)
	clean := !slices.ContainsFunc(r.problems[before:], func(p Problem) bool { return !p.Warning })
	for i, key := range rec.keys {
		if key.required && !given[i] && clean {
			r.fail(n, "this item of %s has no %s; add one", parent, key.name)
		}
	}
	return value, true
}

// readPairs reports which keys were given a value.
func (rec record[S]) readPairs(r *reader, n *Node, into *S) (given []bool) {
	given = make([]bool, len(rec.keys))
	lines := make([]int, len(rec.keys))
	for name, child := range pairs(n) {
		if name.Tag == "!!merge" { // "<<: *base" comes first, so that the mapping's own keys win
			for _, base := range append([]*Node{child}, items(child)...) {
				for i, set := range rec.readPairs(r, resolve(base), into) {
					given[i] = given[i] || set
				}
			}
		}
	}
	for name, child := range pairs(n) {
		i, known := rec.byName[fold(name.Value)]
		switch {
		case name.Tag == "!!merge":
		case !known:
			rec.unknown(r, name, child)
		case lines[i] > 0:
			r.fail(name, "%s is already set on line %d; keep one of them", rec.names[i], lines[i])
		default:
			lines[i] = name.Line
			r.doubtComment(name)
			given[i] = rec.keys[i].read(r, child, into) || given[i]
		}
	}
	return given
}

func (rec record[S]) unknown(r *reader, name, value *Node) {
	// Typos seldom hit the first letter, and another tool's "path" is no misspelt "date".
	if meant := spell.Closest(name.Value, rec.names); meant != "" && strings.HasPrefix(fold(name.Value), meant[:1]) {
		report := r.warn
		if key := rec.keys[rec.byName[fold(meant)]]; key.vital && key.read(&reader{}, value, new(S)) {
			report = r.fail
		}
		report(name, "key %q is not known; did you mean %q?", name.Value, meant)
	} else {
		r.warn(name, "key %.80q is not known and has no effect; it can be removed", name.Value)
	}
}

func (rec record[S]) write(value S) *Node {
	mapping := &Node{Kind: yaml.MappingNode}
	for _, key := range rec.keys {
		if n := key.write(&value); n != nil {
			mapping.Content = append(mapping.Content, &Node{Kind: yaml.ScalarNode, Value: key.name}, n)
		}
	}
	if mapping.Content == nil {
		return nil
	}
	return mapping
}

// pairs gives the keys and values of a mapping, and nothing for any other node.
func pairs(n *Node) iter.Seq2[*Node, *Node] {
	return func(yield func(name, value *Node) bool) {
		if n == nil || n.Kind != yaml.MappingNode {
			return
		}
		for i := 0; i+1 < len(n.Content) && yield(n.Content[i], n.Content[i+1]); i += 2 {
		}
	}
}
