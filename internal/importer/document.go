package importer

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/importer/markup"
	"github.com/bugbook/bugbook/internal/textio"
)

const (
	frontFence = "---"
	bom        = "\uFEFF"
	review     = "Review"
	discussion = "Discussion"
)

// A document is an entry's file, cut so that import can change one piece and keep the rest as it is.
type document struct {
	start   string   // what precedes the front matter
	front   []string // without its fences and the state
	state   state
	blocks  []*block
	newline string
}

// A block is a heading and the text up to the next block. The first of a document has no heading.
type block struct {
	section string // one of entry.Sections, or empty
	comment *entry.Comment
	text    string // with the blank lines that follow it
	time    int64  // of a message that nobody has edited, else 0
}

// follows orders comments by their times or, without those, by the dates in their headings.
func (b *block) follows(above *block) bool {
	if b.time != 0 && above.time != 0 {
		return above.time <= b.time
	}
	return b.comment.Date == "" || above.comment.Date <= b.comment.Date
}

func newDocument() *document {
	return &document{state: state{fields: map[string]string{}}, blocks: []*block{{text: "\n"}}, newline: "\n"}
}

// readFront reads a file as far as the end of its front matter, and returns the rest.
func readFront(raw []byte) (d *document, body string) {
	if !utf8.Valid(raw) {
		raw = textio.Decode(raw)
	}
	d, text := newDocument(), string(raw)
	if first, _, _ := strings.Cut(text, "\n"); strings.HasSuffix(first, "\r") {
		d.newline = "\r\n"
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	body = strings.TrimLeft(text, bom+" \n")
	d.start = text[:len(text)-len(body)]
	line, body, _ := strings.Cut(body, "\n")
	if strings.TrimSpace(line) != frontFence {
		return d, ""
	}
	for body != "" {
		if line, body, _ = strings.Cut(body, "\n"); strings.TrimRight(line, " \t") == frontFence {
			break
		}
		if !d.state.read(line) {
			d.front = append(d.front, line)
		}
	}
	return d, body
}

func readDocument(raw []byte) *document {
	d, body := readFront(raw)
	lines := strings.Split(body, "\n")
	current, start := d.blocks[0], 0
	for _, h := range markup.Headings(lines) {
		next := &block{section: entry.SectionName(h.Words)}
		if comment, ok := entry.CommentHeading(h.Written); ok && h.Level == 3 && (current.section == review || current.section == discussion) {
			next.section, next.comment = current.section, &comment
		} else if next.section == "" && h.Level > 2 {
			continue
		}
		current.text = strings.Join(append(slices.Clone(lines[start:h.First]), ""), "\n")
		current, start = next, h.First
		d.blocks = append(d.blocks, next)
	}
	current.text = strings.Join(lines[start:], "\n")
	return d
}

func (d *document) bytes() []byte {
	var out strings.Builder
	out.WriteString(d.start)
	for _, line := range slices.Concat([]string{frontFence}, d.front, d.state.lines(), []string{frontFence}) {
		out.WriteString(line + "\n")
	}
	for _, b := range d.blocks {
		out.WriteString(b.text)
	}
	return []byte(strings.ReplaceAll(out.String(), "\n", d.newline))
}

// sum ignores white space, which editors trim and wrap without being asked.
func (b *block) sum() string { return hashText(strings.Join(strings.Fields(b.text), " ")) }

// insert puts b before the block at i, with a blank line on each side.
func (d *document) insert(i int, b *block) {
	above := d.blocks[i-1]
	for !strings.HasSuffix(above.text, "\n\n") && above.text != "\n" {
		above.text += "\n"
	}
	if b.text = strings.TrimRight(b.text, "\n") + "\n"; i < len(d.blocks) {
		b.text += "\n"
	}
	d.blocks = slices.Insert(d.blocks, i, b)
}

// insertComment puts a comment in its section by date or, under Review, after the others on its line of code.
func (d *document) insertComment(b *block) {
	end := len(d.blocks)
	for end > 0 && d.blocks[end-1].section != b.section {
		end--
	}
	if end == 0 {
		end = slices.IndexFunc(d.blocks, func(other *block) bool { return other.section == discussion })
		if end < 0 {
			end = len(d.blocks)
		}
		d.insert(end, &block{section: b.section, text: "## " + b.section})
		end++
	}
	for i := end; d.blocks[i-1].comment != nil; i-- {
		above := d.blocks[i-1].comment
		if above.Path != b.comment.Path || above.Line != b.comment.Line {
			continue
		}
		if end = i; b.follows(d.blocks[i-1]) {
			break
		}
		end--
	}
	d.insert(end, b)
}

// setKeys replaces some top-level keys of the front matter with lines, in the place of the first.
func (d *document) setKeys(keys, lines []string) {
	var kept []string
	at, dropping := -1, false
	for _, line := range d.front {
		if key, starts := topLevelKey(line); starts {
			dropping = slices.Contains(keys, key)
		}
		if dropping && at < 0 {
			at = len(kept)
		}
		if !dropping || line == "" || line[0] == '#' {
			kept = append(kept, line)
		}
	}
	if at < 0 {
		at = len(kept)
	}
	d.front = slices.Insert(kept, at, lines...)
}

func topLevelKey(line string) (key string, ok bool) {
	if line == "" || strings.ContainsAny(line[:1], " \t#-]}") {
		return "", false
	}
	key, _, ok = strings.Cut(line, ":")
	return strings.ReplaceAll(strings.ToLower(strings.Trim(key, `"' `)), "-", "_"), ok
}
