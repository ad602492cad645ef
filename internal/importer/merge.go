package importer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/importer/thread"
)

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

// mergeMessages adds the messages that the entry has never had, but for those that are elsewhere.
// With refresh it also rewrites those that changed at the source and not here.
func (d *document) mergeMessages(t *thread.Thread, elsewhere func(key string) bool, refresh bool) (added int) {
	places, untouched := map[string]int{}, map[string][]*block{}
	for _, b := range d.blocks {
		sum := b.sum()
		untouched[sum] = append(untouched[sum], b)
	}
	blocks := make([]*block, len(d.state.messages)) // nil where a person has edited or deleted one
	for i, m := range d.state.messages {
		if places[m.key] = i; len(untouched[m.sum]) > 0 {
			blocks[i], untouched[m.sum] = untouched[m.sum][0], untouched[m.sum][1:]
			blocks[i].time = m.time
		}
	}
	for _, m := range t.Messages {
		key := hashKey(m.Key)
		if i, known := places[key]; known {
			// A source without times knows less than the one that wrote the message.
			if i < len(blocks) && blocks[i] != nil && refresh && !m.Time.IsZero() {
				d.state.messages[i].sum = blocks[i].refresh(m, t.IsChange)
			}
			continue
		}
		if elsewhere(key) {
			continue
		}
		var b *block
		if m.Role == thread.Opening || m.Role == thread.StandIn && len(d.state.messages) == 0 {
			b = openingBlock(m, t.IsChange)
			d.retireOpening()
			d.insert(1, b)
		} else {
			b = commentBlock(m)
			d.insertComment(b)
		}
		places[key] = len(d.state.messages)
		d.state.messages = append(d.state.messages, written{key, b.sum(), b.time})
		added++
	}
	return added
}

func (b *block) refresh(m thread.Message, isChange bool) (sum string) {
	fresh := commentBlock(m)
	if b.comment == nil {
		fresh = openingBlock(m, isChange)
	}
	if fresh.sum() != b.sum() {
		b.text = fresh.text + b.text[len(strings.TrimRight(b.text, "\n")):]
	}
	return b.sum()
}

// retireOpening makes a comment of a reply that has stood in for the opening message, unless it was edited.
func (d *document) retireOpening() {
	for i, b := range d.blocks {
		if b.comment != nil {
			return
		}
		sum := b.sum()
		known := slices.IndexFunc(d.state.messages, func(m written) bool { return m.sum == sum })
		if comment := asComment(b); known >= 0 && comment != nil {
			d.blocks = slices.Delete(d.blocks, i, i+1)
			d.insertComment(comment)
			d.state.messages[known].sum = comment.sum()
			return
		}
	}
}
