package importer

import (
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/importer/thread"
)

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
		if first, repeated := places[m.key]; repeated && blocks[first] != nil { // a merge kept both sides
			continue
		}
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
