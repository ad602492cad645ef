package trace

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite testdata/*.want")

// fixtures gives the texts in testdata by name.
func fixtures(t testing.TB) map[string]string {
	paths, _ := filepath.Glob("testdata/*.txt")
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[strings.TrimSuffix(filepath.Base(path), ".txt")] = string(text)
	}
	if len(texts) == 0 {
		t.Fatal("no fixtures")
	}
	return texts
}

func describe(text string, failures []Failure) string {
	var out strings.Builder
	line := func(indent string, fields ...any) {
		var set []string
		for _, field := range fields {
			if !reflect.ValueOf(field).IsZero() {
				set = append(set, fmt.Sprintf("%+v", field))
			}
		}
		out.WriteString(indent + strings.Join(set, " | ") + "\n")
	}
	for _, f := range failures {
		lines := fmt.Sprintf("lines %d-%d", f.Line, 1+strings.Count(text[:f.Span.End], "\n"))
		line("", lines, f.Format, f.Kind, f.Message, f.Test, f.Runtime)
		for _, s := range f.Stacks {
			line("  ", s.Relation.String(), s.Thread, s.Kind, s.Message)
			for _, frame := range s.Frames {
				key := frame.Key
				if key == strings.ReplaceAll(frame.Symbol, "::", ".") {
					key = ""
				}
				line("    ", frame.Symbol, key, frame.File, frame.Line, frame.Module, frame.Type)
			}
		}
	}
	return out.String()
}

func TestFixtures(t *testing.T) {
	for name, text := range fixtures(t) {
		t.Run(name, func(t *testing.T) {
			checkInvariants(t, text)
			got, path := describe(text, Parse(text)), filepath.Join("testdata", name+".want")
			if *update {
				if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if want, _ := os.ReadFile(path); got != string(want) {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
		})
	}
}
