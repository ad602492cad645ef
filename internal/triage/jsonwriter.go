package triage

import (
	"strconv"
	"unicode"
	"unicode/utf8"
)

// A jsonWriter writes JSON without reflection, which would add much to the browser's engine.
// Its methods take a member's name, or "" for an element of a list.
type jsonWriter struct {
	out   []byte
	comma bool
}

func (w *jsonWriter) start(name string) {
	if w.comma {
		w.out = append(w.out, ',')
	}
	if w.comma = true; name != "" {
		w.out = append(appendQuoted(w.out, name), ':')
	}
}

func (w *jsonWriter) nest(name, brackets string, inside func()) {
	w.start(name)
	w.out, w.comma = append(w.out, brackets[0]), false
	inside()
	w.out, w.comma = append(w.out, brackets[1]), true
}

func (w *jsonWriter) object(name string, members func()) { w.nest(name, "{}", members) }

// objects writes a list with an object for each item.
func objects[T any](w *jsonWriter, name string, items []T, members func(*T)) {
	w.nest(name, "[]", func() {
		for i := range items {
			w.object("", func() { members(&items[i]) })
		}
	})
}

func (w *jsonWriter) string(name, value string) {
	w.start(name)
	w.out = appendQuoted(w.out, value)
}

func (w *jsonWriter) strings(name string, values []string) {
	w.nest(name, "[]", func() {
		for _, value := range values {
			w.string("", value)
		}
	})
}

func (w *jsonWriter) literal(name, value string) {
	w.start(name)
	w.out = append(w.out, value...)
}

func (w *jsonWriter) int(name string, value int)   { w.literal(name, strconv.Itoa(value)) }
func (w *jsonWriter) bool(name string, value bool) { w.literal(name, strconv.FormatBool(value)) }

// appendQuoted also escapes what a terminal, a CI runner or an HTML parser would obey.
func appendQuoted(out []byte, s string) []byte {
	const hex = "0123456789abcdef"
	plain := 0 // most strings need no escape, and most of an answer is strings
	for plain < len(s) && ' ' <= s[plain] && s[plain] <= '~' && s[plain] != '"' && s[plain] != '\\' && s[plain] != '<' && s[plain] != '#' {
		plain++
	}
	out, s = append(append(out, '"'), s[:plain]...), s[plain:]
	for i, r := range s {
		switch {
		case r == '#' && i > 0 && s[i-1] == '#': // ##[ is a command to a CI runner, anywhere in a line
			out = append(out, `\u0023`...)
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\n':
			out = append(out, '\\', 'n')
		case r == '<' || r == '\u2028' || r == '\u2029' || unicode.IsControl(r) || r > unicode.MaxASCII && unicode.Is(unicode.Bidi_Control, r):
			out = append(out, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return append(out, '"')
}
