// Package links works out what depends on the whole site: where references lead,
// backlinks, duplicates, related entries, and the groups that browse pages list.
package links

import (
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/render"
	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/textio"
)

// A Node is what the rest of the site needs to know of an entry. It is plain data, and small,
// since it is cached and every build holds one for each entry.
type Node struct {
	entry.File
	entry.Meta
	Refs       []render.Ref
	Viewers    []string // the attachments that have a viewer page
	Exceptions []string // the kinds of its failures and their causes
	Files      []SourceFile
	Sketch     search.Sketch
}

// A SourceFile is a file that an entry's stacks pass through.
type SourceFile struct {
	Name  string // without its folders
	Frame string // the key of its first frame, which tells whether the file is noise
}

// NewNode condenses an entry. Without a record it serves to resolve references, but has no related entries.
func NewNode(e *entry.Entry, r *render.Result, record *search.Record) *Node {
	n := &Node{File: e.File, Meta: e.Meta, Refs: r.Refs}
	if record != nil {
		n.Sketch = search.Outline(record)
	}
	for _, viewer := range r.Viewers {
		n.Viewers = append(n.Viewers, viewer.Name)
	}
	kinds, files := map[string]bool{"": true}, map[string]bool{"": true}
	addKind := func(kind string) {
		if !kinds[kind] {
			kinds[kind] = true
			n.Exceptions = append(n.Exceptions, strings.Clone(kind))
		}
	}
	for _, failure := range r.Failures {
		addKind(failure.Kind)
		for _, stack := range failure.Stacks {
			addKind(stack.Kind)
			for _, frame := range stack.Frames {
				if name := frame.File[strings.LastIndexAny(frame.File, `/\`)+1:]; !files[name] {
					files[name] = true
					// Clones, so that a node doesn't keep its entry's whole text alive.
					n.Files = append(n.Files, SourceFile{strings.Clone(name), strings.Clone(frame.Key)})
				}
			}
		}
	}
	n.Files = slices.Clip(n.Files)
	return n
}

// FixedIn gives the versions whose fix stands.
func (n *Node) FixedIn() []string {
	var versions []string
	for _, fix := range n.Fixes {
		if fix.Version != "" && fix.RevertedIn == "" {
			versions = append(versions, fix.Version)
		}
	}
	return versions
}

// A Card is an entry as other pages show it.
type Card struct {
	ID     string
	Href   string // from the site's root
	Title  string
	Status string
	Date   string
}

// maxCardTitle is in bytes. A title is repeated in every list and in every link's tooltip.
const maxCardTitle = 400

// newCard keeps a card's text in one piece of memory, since lists read every card many times in no order.
func newCard(n *Node) Card {
	href := search.URL(n.ID)
	title := n.Title
	if len(title) > maxCardTitle {
		title = textio.Shorten(title, maxCardTitle)
	}
	text := n.Date + n.Status + n.ID + href + title
	next := func(like string) (part string) {
		part, text = text[:len(like)], text[len(like):]
		return part
	}
	return Card{Date: next(n.Date), Status: next(n.Status), ID: next(n.ID), Href: next(href), Title: next(title)}
}
