package trace

import (
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

type wrapping struct {
	name string
	wrap func(text string) string
}

func eachLine(change func(number int, line string) string) func(string) string {
	return func(text string) string {
		var out strings.Builder
		for i, line := range strings.Split(strings.TrimSuffix(text, "\n"), "\n") {
			out.WriteString(change(i, line) + "\n")
		}
		return out.String()
	}
}

// prefixed puts a prefix on every line, with the line's number in place of N.
func prefixed(prefix string) wrapping {
	return wrapping{prefix, eachLine(func(i int, line string) string {
		return strings.ReplaceAll(prefix, "NNN", fmt.Sprintf("%03d", i)) + line
	})}
}

func replaced(name string, pairs ...string) wrapping {
	return wrapping{name, strings.NewReplacer(pairs...).Replace}
}

func hardWrapped(width int) wrapping {
	return wrapping{fmt.Sprint("wrapped at ", width), eachLine(func(_ int, line string) string {
		wrapped := ""
		for len(line) > width {
			indent := len(line) - len(strings.TrimLeft(line, " \t"))
			at := strings.LastIndexByte(line[:width], ' ')
			if at <= indent {
				at = width + strings.IndexByte(line[width:], ' ')
			}
			if at <= indent || line[at] != ' ' {
				break
			}
			wrapped, line = wrapped+line[:at]+"\n", line[at+1:]
		}
		return wrapped + line
	})}
}

func asJSON(text string) string {
	record, _ := json.Marshal(map[string]string{"level": "ERROR", "log": text, "time": "2026-03-04T09:12:41Z"})
	return string(record)
}

// layers holds the wrappings in the order in which a trace meets them. It meets at most one of each layer.
var layers = [][]wrapping{
	{
		hardWrapped(72), hardWrapped(100), replaced("blank lines", "\n", "\n\n"), replaced("one line", "\n", " "),
		replaced("spaces for tabs", "\t", "    "), replaced("no-break spaces", "  ", "\u00a0\u00a0"),
		{"colours", eachLine(func(_ int, line string) string {
			return "\x1b[31m" + strings.ReplaceAll(line, "at ", "\x1b[1mat\x1b[m ") + "\x1b[0m"
		})},
	},
	{
		prefixed("[ERROR] "), prefixed("shelf_1  | "), prefixed("Mar 04 09:12:41 desk-1 shelf[2214]: "),
		prefixed("03-04 09:12:41.NNN  4410  4436 W System.err: "), prefixed("desk-3 (pid 77) seq=NNN: "),
	},
	{prefixed("2026-03-04T09:12:41.NNN3317Z "), prefixed("09:12:41   [ERR] "), prefixed("> "), prefixed(">> ")},
	{
		replaced("CRLF", "\n", "\r\n"), replaced("CR", "\n", "\r"), replaced("syslog", "\n", "#012", "\t", "#011"), {"HTML", html.EscapeString}, {"JSON", asJSON},
		{"prose", func(text string) string { return "It stopped at 02:10 (again):\n\n" + text + "\nAny ideas?\n" }},
	},
}

func keysOf(text string) (stacks [][]string) {
	for _, f := range Parse(text) {
		for _, s := range f.Stacks {
			var keys []string
			for _, frame := range s.Frames {
				keys = append(keys, frame.Key)
			}
			stacks = append(stacks, keys)
		}
	}
	return stacks
}

func TestWrappingsKeepKeys(t *testing.T) {
	texts := fixtures(t)
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		want := keysOf(texts[name])
		for range 40 {
			text, applied := texts[name], []string{}
			for _, layer := range layers {
				if pick := random.IntN(len(layer) + 2); pick < len(layer) {
					text, applied = layer[pick].wrap(text), append(applied, layer[pick].name)
				}
			}
			if got := keysOf(text); !reflect.DeepEqual(got, want) {
				t.Errorf("%s with %q:\ngot  %q\nwant %q", name, applied, got, want)
				break
			}
		}
	}
}

func TestSpansPointIntoTheOriginal(t *testing.T) {
	text := "before\r\n> \x1b[31mjava.io.IOException: a &amp; b\x1b[m\r\n> [ERROR] \tat\r\n> [ERROR] org.shelf.Desk.&lt;init&gt;(\x1b[1mDesk.java:4\x1b[m)\r\nafter"
	f := Parse(text)[0]
	frame := f.Stacks[0].Frames[0]
	for want, span := range map[string]Span{
		text[len("before\r\n") : len(text)-len("\r\nafter")]:                    f.Span,
		"java.io.IOException: a &amp; b":                                        f.Stacks[0].Header,
		"at\r\n> [ERROR] org.shelf.Desk.&lt;init&gt;(\x1b[1mDesk.java:4\x1b[m)": frame.Span,
		"org.shelf.Desk.&lt;init&gt;":                                           frame.Name,
		"Desk.java:4":                                                           frame.Source,
	} {
		if got := text[span.Start:span.End]; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if f.Line != 2 || f.Message != "a & b" {
		t.Errorf("line %d, message %q", f.Line, f.Message)
	}
}

func TestClean(t *testing.T) {
	for line, want := range map[string]string{
		"> > 2026-03-04T09:12:41.104Z [ERROR] \x1b[1mdisk is full\x1b[m\r": "disk is full",
		"[2026-03-04T09:12:41.104Z] 09:12:41 [ERR] \tat a.B.c(B.java:1)":   "\tat a.B.c(B.java:1)",
		"W/System.err( 4410): closed":                                      "closed",
		"2026-03-04 09:12:41,007 WARN [main] closed":                       "closed",
		"==812== Invalid read":                                             "Invalid read",
		"[libjvm.so+0x1] is a library":                                     "[libjvm.so+0x1] is a library",
		"  plain text":                                                     "  plain text",
	} {
		if got := Clean(line); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}
