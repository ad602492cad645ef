// Package textio turns bytes into text, and text into something safe to print.
package textio

import (
	"bytes"
	"io"
	"strconv"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func decoder() transform.Transformer { return encoding.BOMOverride(encoding.UTF8.NewDecoder()) }

// NewReader reads UTF-8, or UTF-16 with a byte-order mark, as UTF-8. An invalid byte becomes U+FFFD.
func NewReader(r io.Reader) io.Reader { return transform.NewReader(r, decoder()) }

// Decode is NewReader for bytes in memory.
func Decode(raw []byte) []byte {
	text, _, _ := transform.Bytes(decoder(), raw) // the decoder replaces what it can't read, and never fails
	return text
}

// Line makes a stranger's text one line that a terminal shows and does not obey.
func Line(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// Shorten makes text a Line of at most about limit bytes, with single spaces, cut at a word if it can.
func Shorten(text string, limit int) string {
	var words []byte
	for word := range strings.FieldsSeq(text) {
		if words = append(append(words, word...), ' '); len(words) > limit+1 {
			break
		}
	}
	text = Line(strings.TrimSuffix(string(words), " "))
	if len(text) <= limit {
		return text
	}
	text = text[:limit]
	if i := strings.LastIndexByte(text, ' '); i >= limit/2 {
		text = text[:i]
	}
	return strings.ToValidUTF8(text, "") + "…"
}

// DecodeLines is Decode with \n for every line end.
func DecodeLines(raw []byte) []byte {
	text := Decode(raw)
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
}

// Count writes a number with its noun: "1 line", "2 lines", "3 entries".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, ok := strings.CutSuffix(noun, "ry"); ok {
		noun = stem + "rie"
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
