package links

import (
	"net/url"
	"strings"
)

// A Kind is one way to group entries.
type Kind struct {
	Name      string // its folder under browse/
	Label     string // for one value
	Plural    string
	Operator  string // in a search
	Code      bool   // values are names from a program, so letter case tells them apart
	MaxGroups int    // only the largest groups get pages
	MaxPages  int    // of one group's list; 0 for all
	nameParts int    // how many of a dotted value's last parts people know it by; 0 for all
	// values calls add with each of an entry's values; it may repeat one.
	values func(g *Graph, e *Entry, add func(string))
}

// The kinds. Their caps keep a site of 20,000 entries near 1,000 browse pages.
var (
	Statuses   = &Kind{Name: "status", Label: "Status", Plural: "Statuses", Operator: "status", MaxGroups: 10, values: status}
	Components = &Kind{Name: "component", Label: "Component", Plural: "Components", Operator: "component", MaxGroups: 150, MaxPages: 25, values: components}
	Tags       = &Kind{Name: "tag", Label: "Tag", Plural: "Tags", Operator: "tag", MaxGroups: 100, MaxPages: 3, values: tags}
	Platforms  = &Kind{Name: "platform", Label: "Platform", Plural: "Platforms", Operator: "platform", MaxGroups: 50, MaxPages: 3, values: platforms}
	Tests      = &Kind{Name: "test", Label: "Test", Plural: "Tests", Operator: "test", Code: true, MaxGroups: 100, MaxPages: 3, values: tests}
	Versions   = &Kind{Name: "version", Label: "Fix version", Plural: "Fix versions", Operator: "fixed", MaxGroups: 100, MaxPages: 3, values: fixVersions}
	Exceptions = &Kind{Name: "exception", Label: "Exception", Plural: "Exception types", Operator: "exception", Code: true, MaxGroups: 80, MaxPages: 3, nameParts: 1, values: exceptions}
	Files      = &Kind{Name: "file", Label: "Source file", Plural: "Source files", Operator: "file", Code: true, MaxGroups: 80, MaxPages: 2, values: files}
	Frames     = &Kind{Name: "frame", Label: "Frame", Plural: "Frames", Operator: "frame", Code: true, MaxGroups: 150, MaxPages: 2, nameParts: 2, values: frames}

	Kinds = []*Kind{Statuses, Components, Tags, Platforms, Tests, Versions, Exceptions, Files, Frames}
)

func each(values []string, add func(string)) {
	for _, value := range values {
		add(value)
	}
}

func status(_ *Graph, e *Entry, add func(string))     { add(e.Status) }
func tags(_ *Graph, e *Entry, add func(string))       { each(e.Node.Tags, add) }
func platforms(_ *Graph, e *Entry, add func(string))  { each(e.Node.Platforms, add) }
func tests(_ *Graph, e *Entry, add func(string))      { each(e.Node.Tests, add) }
func exceptions(_ *Graph, e *Entry, add func(string)) { each(e.Node.Exceptions, add) }

// maxDepth bounds the tree of components, whose every level is a group.
const maxDepth = 6

// components files an entry of gc/g1 under gc too.
func components(_ *Graph, e *Entry, add func(string)) {
	for _, path := range e.Node.Components {
		for i, depth := 1, 1; i < len(path)-1 && depth < maxDepth; i++ {
			if path[i] == '/' {
				add(path[:i])
				depth++
			}
		}
		add(path)
	}
}

func fixVersions(_ *Graph, e *Entry, add func(string)) {
	for _, fix := range e.Node.Fixes {
		add(fix.Version)
	}
}

func files(g *Graph, e *Entry, add func(string)) {
	for _, file := range e.Node.Files {
		builtIn := strings.Contains(file.Name, ":") // such as node:events
		if f := g.frames[file.Frame]; !builtIn && (f == nil || !f.noise) {
			add(file.Name)
		}
	}
}

func frames(_ *Graph, e *Entry, add func(string)) {
	for _, f := range e.frames {
		if f.holders > 1 && !f.noise {
			add(f.key)
		}
	}
}

// identity is the same for two spellings of one value.
func (k *Kind) identity(value string) string {
	if k.Code {
		return value
	}
	return strings.ToLower(value)
}

// Split parts a value into its package, if it has one, and its short name.
func (k *Kind) Split(value string) (prefix, name string) {
	if k.nameParts == 0 || strings.HasSuffix(value, ".") {
		return "", value
	}
	end := len(value)
	for range k.nameParts {
		if end = strings.LastIndexByte(value[:end], '.'); end < 0 {
			return "", value
		}
	}
	return value[:end+1], value[end+1:]
}

// IndexHref is the page that lists the kind's values.
func (k *Kind) IndexHref() string { return "browse/" + k.Name + "/index.html" }

// SearchHref is the search for the entries with this value.
func (k *Kind) SearchHref(value string) string {
	if strings.ContainsAny(value, " \t") {
		value = `"` + value + `"`
	}
	return "search.html#q=" + k.Operator + ":" + escapeQuery(value)
}

// SearchHref is the address of a search, from the site's root.
func SearchHref(query string) string { return "search.html#q=" + escapeQuery(query) }

// escapeQuery writes a space as %20, which decodeURIComponent and URLSearchParams both read.
func escapeQuery(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }
