package render

import (
	"strconv"
	"unicode/utf8"
)

// A buffer is a Fragment being written.
type buffer struct {
	html  []byte
	slots []Slot
}

// raw writes markup, which never holds an entry's text.
func (b *buffer) raw(markup ...string) {
	for _, m := range markup {
		b.html = append(b.html, m...)
	}
}

func (b *buffer) text(text string) { b.html = appendEscaped(b.html, text) }
func (b *buffer) number(n int)     { b.html = strconv.AppendInt(b.html, int64(n), 10) }

// attribute writes an attribute, unless its value is empty.
func (b *buffer) attribute(name, value string) { b.html = appendAttribute(b.html, name, value) }

// span writes text in a class, or bare if there is none.
func (b *buffer) span(class, text string) {
	if class == "" || text == "" {
		b.text(text)
		return
	}
	b.raw(`<span class="`, class, `">`)
	b.text(text)
	b.raw("</span>")
}

// slot makes what was written since start a slot.
func (b *buffer) slot(start, ref int) {
	b.slots = append(b.slots, Slot{Start: start, End: len(b.html), Ref: ref})
}

func (b *buffer) fragment() Fragment { return Fragment{HTML: b.html, Slots: b.slots} }

func appendAttribute(dst []byte, name, value string) []byte {
	if value == "" {
		return dst
	}
	dst = append(append(append(dst, ' '), name...), `="`...)
	return append(appendEscaped(dst, value), '"')
}

// suspect marks the bytes that may start something for appendEscaped to replace.
var suspect = func() (table [256]bool) {
	for c := range byte(' ') {
		table[c] = c != '\n' && c != '\t'
	}
	for _, c := range []byte("<>&\"\x7f\xc2\xe2") {
		table[c] = true
	}
	return table
}()

// appendEscaped makes text safe in an element or a quoted attribute.
func appendEscaped(dst []byte, text string) []byte {
	done := 0
	for i := 0; i < len(text); i++ {
		if !suspect[text[i]] {
			continue
		}
		dst = append(dst, text[done:i]...)
		r, size := utf8.DecodeRuneInString(text[i:])
		switch r {
		case '<':
			dst = append(dst, "&lt;"...)
		case '>':
			dst = append(dst, "&gt;"...)
		case '&':
			dst = append(dst, "&amp;"...)
		case '"':
			dst = append(dst, "&quot;"...)
		default:
			dst = utf8.AppendRune(dst, visible(r))
		}
		done = i + size
		i = done - 1
	}
	return append(dst, text[done:]...)
}

// visible gives a stand-in for a control character, or for one that reorders the text around it.
func visible(r rune) rune {
	const controlPictures = '\u2400'
	switch {
	case r == 0, 0x7f <= r && r <= 0x9f, 0x202a <= r && r <= 0x202e, 0x2066 <= r && r <= 0x2069:
		return utf8.RuneError
	case r < ' ' && r != '\n' && r != '\t':
		return controlPictures + r
	}
	return r
}
