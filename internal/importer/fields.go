package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/importer/thread"
)

// metaOf gives a thread's front matter: masked, with links resolved, and with no name that another entry has.
func (c *catalogue) metaOf(t *thread.Thread, r *record) entry.Meta {
	m := entry.Meta{
		Title: cmp.Or(oneLine(t.Title), r.ID), Date: thread.Day(t.Created), Status: t.Status,
		Components: oneLineEach(t.Components), Tags: oneLineEach(t.Tags), Affects: oneLineEach(t.Affects),
	}
	for _, url := range oneLineEach(t.Sources) {
		if strings.HasPrefix(url, "http") && slices.Contains(t.Sources, url) { // masking breaks an address
			m.Sources = append(m.Sources, url)
		}
	}
	for _, fix := range t.Fixes {
		if fix = (entry.Fix{Version: oneLine(fix.Version), URL: oneLine(fix.URL)}); fix != (entry.Fix{}) && !slices.Contains(m.Fixes, fix) {
			m.Fixes = append(m.Fixes, fix)
		}
	}
	for _, name := range oneLineEach(t.IDs) {
		if !c.claim(name, r) {
			m.Related = append(m.Related, name)
		} else if !strings.EqualFold(name, r.ID) {
			m.IDs = append(m.IDs, name)
		}
	}
	for _, ref := range t.Related {
		m.Related = append(m.Related, c.resolve(ref))
	}
	if t.Original != nil {
		if original := c.resolve(*t.Original); c.leadsTo(original, r) {
			m.Related = append(m.Related, original)
		} else {
			m.DuplicateOf = original
		}
	}
	m.Related = slices.DeleteFunc(oneLineEach(m.Related), func(name string) bool { return c.byName[strings.ToLower(name)] == r })
	return m
}

// A field is a part of the front matter that is updated or kept as a whole.
type field struct {
	keys []string // the first names it in the state
	of   func(entry.Meta) entry.Meta
}

func importedFields() []field {
	type meta = entry.Meta
	return []field{
		{[]string{"title"}, func(m meta) meta { return meta{Title: m.Title} }},
		{[]string{"date"}, func(m meta) meta { return meta{Date: m.Date} }},
		{[]string{"status", "duplicate_of"}, func(m meta) meta { return meta{Status: m.Status, DuplicateOf: m.DuplicateOf} }},
		{[]string{"components"}, func(m meta) meta { return meta{Components: m.Components} }},
		{[]string{"tags"}, func(m meta) meta { return meta{Tags: m.Tags} }},
		{[]string{"ids"}, func(m meta) meta { return meta{IDs: m.IDs} }},
		{[]string{"sources"}, func(m meta) meta { return meta{Sources: m.Sources} }},
		{[]string{"affects"}, func(m meta) meta { return meta{Affects: m.Affects} }},
		{[]string{"fixes", "fixed_in"}, func(m meta) meta { return meta{Fixes: m.Fixes} }},
		{[]string{"related"}, func(m meta) meta { return meta{Related: m.Related} }},
	}
}

// sum is "" for an empty field. It hashes the values alone, so it outlasts changes to the layout of front matter.
func (f field) sum(m entry.Meta) string {
	m = f.of(m)
	values := slices.Concat([]string{m.Title, m.Date, m.Status, m.DuplicateOf}, m.Components, m.Tags, m.IDs, m.Sources, m.Affects, m.Related)
	for _, fix := range m.Fixes {
		values = append(values, fix.Version, fix.URL, fix.RevertedIn)
	}
	if values = slices.DeleteFunc(values, func(v string) bool { return v == "" }); len(values) == 0 {
		return ""
	}
	return hashText(fmt.Sprintf("%q", values))
}

// mergeFields brings in the fields that nobody has edited.
func (d *document) mergeFields(current, incoming entry.Meta, scope thread.Scope) {
	if !slices.ContainsFunc(d.front, func(line string) bool { key, _ := topLevelKey(line); return key == "status" }) && current.DuplicateOf == "" {
		current.Status = "" // the default, which nobody wrote
	}
	// The comment that names the original may have come in an earlier run.
	if current.DuplicateOf != "" && incoming.DuplicateOf == "" && incoming.Status != "" && incoming.Status != "open" {
		incoming.Status, incoming.DuplicateOf = current.Status, current.DuplicateOf
	}
	// A source of a few fields may lack the reason for closing.
	if scope != thread.AllFields && incoming.Status == "closed" && current.Status != "" && current.Status != "open" {
		incoming.Status = current.Status
	}
	for _, f := range importedFields() {
		name, was, now := f.keys[0], f.sum(current), f.sum(incoming)
		switch {
		case was != d.state.fields[name], was == now:
			continue
		case scope == thread.Fragment && was != "", scope != thread.AllFields && now == "":
			continue
		}
		lines := strings.Split(string(entry.FormatMeta(f.of(incoming))), "\n")
		d.setKeys(f.keys, lines[1:len(lines)-2])
		if d.state.fields[name] = now; now == "" {
			delete(d.state.fields, name)
		}
	}
}
