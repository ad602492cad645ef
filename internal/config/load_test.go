package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// The fixture is a promise to existing sites: add to it, and never change what it means.
func TestVersion1StillReads(t *testing.T) {
	raw, err := os.ReadFile("testdata/version1.yaml")
	if err != nil {
		t.Fatal(err)
	}
	want := &Config{
		Title: "Queue: known bugs", Description: "What has gone wrong, and why.",
		BaseURL: "https://docs.example/bugs/", Repository: "https://git.example/queue/bugs", Branch: "trunk",
		Noise: []string{"org.example.Retry.*"}, NotNoise: []string{"java.lang.reflect.*"},
		Ignore:      [][]string{{"ExpectedException"}, {"FaultInjectionTest", "simulated"}},
		ReleaseLine: 1,
		Trackers:    []Tracker{{"QUEUE-", "https://tracker.example/{id}"}},
		SourceLinks: []SourceLink{{"org.example", "https://git.example/queue/src/{path}#L{line}"}},
	}
	fromWindows := "\uFEFF" + strings.ReplaceAll(strings.Replace(string(raw), `title: "Queue: known bugs"`, "Title: Queue: known bugs", 1), "\n", "\r\n")
	for _, text := range []string{string(raw), fromWindows, strings.ReplaceAll(fromWindows, "\r\n", "\r")} {
		if got, err := Parse([]byte(text)); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v\nwant %+v", got, err, want)
		}
	}
	for key := range Schema()["properties"].(map[string]any) {
		if !strings.Contains("\n"+string(raw), "\n"+key+":") {
			t.Errorf("the fixture lacks the key %s", key)
		}
	}
}

func TestProblems(t *testing.T) {
	for text, want := range map[string]string{
		"title: x\nbase_ur: https://a.example": `bugbook.yaml:2:1: key "base_ur" is not known; did you mean "base_url"?`,
		"repository: javascript:alert(1)":      `bugbook.yaml:1:13: repository "javascript:alert(1)" is not a web address`,
		"trackers:\n  - prefix: A-":            "bugbook.yaml:2:5: this item of trackers has no url",
		"release_line: two":                    `bugbook.yaml:1:15: release_line "two" is not a count`,
		"noise: [a\nbranch: b":                 "bugbook.yaml:1:8: this is not valid YAML",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestLoadWithoutTheFile(t *testing.T) {
	dir := t.TempDir()
	if got, err := Load(dir); !reflect.DeepEqual(got, &Config{Title: "Known bugs", Branch: "main"}) {
		t.Errorf("got %+v, %v; want the defaults", got, err)
	}
	if err := os.WriteFile(filepath.Join(dir, "bugbook.yml"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(dir); err == nil || !strings.Contains(err.Error(), "rename it") {
		t.Errorf("got %v; want advice to rename bugbook.yml", err)
	}
}
