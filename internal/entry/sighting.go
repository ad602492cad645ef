package entry

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/form"
)

const sightingsKey = "sightings"

// AddSighting gives an entry's bytes with one sighting inserted, and every other byte as it was.
func AddSighting(file File, raw []byte, s Sighting) ([]byte, error) {
	e, problems := Parse(file, raw)
	if e == nil {
		return nil, problems.Errors()
	}
	if slices.Contains(e.Sightings, s) {
		return raw, nil
	}
	at, text := e.sightingInsertion(raw, s)
	if bytes.Contains(raw[:bytes.IndexByte(raw, '\n')+1], []byte("\r")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	edited := slices.Concat(raw[:at], []byte(text), raw[at:])

	// YAML has many layouts, so the proof that the insertion fits is in reading it back.
	if after, _ := Parse(file, edited); after != nil && len(after.Sightings) == len(e.Sightings)+1 && bytes.Equal(after.Body, e.Body) {
		after.Sightings = slices.DeleteFunc(after.Sightings, func(other Sighting) bool { return other == s })
		if after.Sightings = append([]Sighting(nil), after.Sightings...); reflect.DeepEqual(after.Meta, e.Meta) {
			return edited, nil
		}
	}
	return nil, fileProblem(file.Path, "a sighting can't be added without rewriting the file; save it as UTF-8 with %s as a list, or add this item yourself: %s", sightingsKey, s.yaml())
}

// sightingInsertion gives the text to insert, and its offset in raw.
func (e *Entry) sightingInsertion(raw []byte, s Sighting) (offset int, text string) {
	lines := strings.SplitAfter(string(raw), "\n")
	offsetOf := func(line int) int { return len(strings.Join(lines[:min(line-1, len(lines))], "")) }
	item := "- " + s.yaml() + "\n"
	if e.head.fence == "" {
		return len(raw) - len(bytes.TrimPrefix(raw, []byte("\uFEFF"))), yamlFence + "\n" + sightingsKey + ":\n  " + item + yamlFence + "\n"
	}

	root, _ := e.head.tree()
	key, list, next := form.Pair(root, sightingsKey)
	end := e.head.line + strings.Count(e.head.text, "\n") + 1 // the closing fence
	if next != nil && e.head.fence == yamlFence {
		end = next.Line
	}
	for end-2 < len(lines) && end > e.head.line+1 && isBlankOrComment(lines[end-2]) {
		end--
	}
	// afterBracket is for a list in brackets, whose end is harder to find than its start.
	afterBracket := func(item string) (int, string) {
		start := offsetOf(key.Line)
		if len(list.Content) > 0 {
			item += ", "
		}
		return start + bytes.IndexByte(raw[start:], '[') + 1, item
	}
	switch {
	case e.head.fence == tomlFence && key != nil && key.Line <= len(lines) && !strings.Contains(lines[key.Line-1], "[["):
		return afterBracket("{" + strings.Join(s.toml(), ", ") + "}")
	case e.head.fence == tomlFence:
		return offsetOf(end), "\n[[" + sightingsKey + "]]\n" + strings.Join(s.toml(), "\n") + "\n"
	case key == nil:
		return offsetOf(end), sightingsKey + ":\n  " + item
	case form.InBrackets(list):
		return afterBracket(s.yaml())
	case len(list.Content) == 0:
		return offsetOf(end), "  " + item
	}
	return offsetOf(end), strings.Repeat(" ", list.Column-1) + item
}

func isBlankOrComment(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}

func (s Sighting) yaml() string {
	row := form.Rows(sightingType()).Format([]Sighting{s})
	return strings.TrimSpace(strings.TrimPrefix(string(row), "-"))
}

func (s Sighting) toml() (pairs []string) {
	for _, pair := range [][2]string{{"date", s.Date}, {"platform", s.Platform}, {"version", s.Version}, {"url", s.URL}} {
		if pair[1] != "" {
			pairs = append(pairs, fmt.Sprintf("%s = %q", pair[0], pair[1]))
		}
	}
	return pairs
}
