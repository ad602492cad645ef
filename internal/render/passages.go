package render

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/textio"
)

// A passageWriter gathers an entry's text, and starts a passage wherever the place or the kind of text changes.
type passageWriter struct {
	done    []search.Passage
	current search.Passage
	text    []byte
}

func (p *passageWriter) add(place *search.Passage, code bool, text string) {
	if c := &p.current; code != c.Code || place.Anchor != c.Anchor || place.Section != c.Section {
		p.flush()
		*c = *place
		c.Code = code
	}
	p.text = append(p.text, text...)
}

func (p *passageWriter) flush() {
	if text := bytes.TrimSpace(p.text); len(text) > 0 {
		passage := p.current
		passage.Text = string(text)
		p.done = append(p.done, passage)
	}
	p.text = p.text[:0]
}

func (p *passageWriter) finish() []search.Passage {
	p.flush()
	return p.done
}

// LeadLength is about as many bytes as a link's preview shows.
const LeadLength = 200

func leadOf(passages []search.Passage) string {
	i := slices.IndexFunc(passages, func(p search.Passage) bool { return !p.Code })
	if i < 0 {
		return ""
	}
	return textio.Shorten(passages[i].Text, LeadLength)
}

const (
	workaroundLength = 300 // bytes of plain text
	workaroundBlocks = 3
)

// drawWorkaround repeats the start of the Workaround section, for the top of the page and for triage.
func (p *page) drawWorkaround(parts []*part) {
	i := slices.IndexFunc(parts, func(part *part) bool { return part.section == workaround && len(part.blocks) > 0 })
	if i < 0 {
		return
	}
	w := p.newWriter(0)
	w.excerpt = true
	var blocks []ast.Node
	for _, block := range parts[i].blocks {
		if block.Kind() != ast.KindHeading {
			blocks = append(blocks, block)
		} else if len(blocks) > 0 {
			break
		}
	}
	if blocks = blocks[:min(len(blocks), workaroundBlocks)]; len(blocks) > 0 {
		w.blockRun(blocks)
		if blocks[len(blocks)-1] != parts[i].blocks[len(parts[i].blocks)-1] { // half of the steps must not pass for all
			w.raw(`<p><a href="#`, parts[i].id, `">Read the whole workaround</a></p>`, "\n")
		}
	}
	p.result.Body.Workaround = w.finish()

	var text strings.Builder
	for _, passage := range p.passages.finish() {
		if passage.Section == workaround && text.Len() <= workaroundLength {
			text.WriteString(passage.Text + " ")
		}
	}
	p.result.Workaround = textio.Shorten(text.String(), workaroundLength)
}
