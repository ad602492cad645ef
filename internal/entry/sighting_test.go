package entry

import (
	"strings"
	"testing"
)

func TestAddSighting(t *testing.T) {
	sighting := Sighting{Date: "2026-03-09", Version: "1.10"}
	const item = `{date: 2026-03-09, version: "1.10"}`
	// Each text is a file after the edit, with what was inserted between « and ».
	for _, marked := range []string{
		"«---\nsightings:\n  - ITEM\n---\n»# T\n",
		"\uFEFF«---\r\nsightings:\r\n  - ITEM\r\n---\r\n»# T\r\n\xff",
		"\n---\nTitle:   a: b # why\n«sightings:\n  - ITEM\n»\n# import state\n---\nbody",
		"---\nsightings:\n«  - ITEM\n»title: T\n---",
		"---\r\nSightings:\r\n- url: u\r\n  version: 2\r\n«- ITEM\r\n»\r\n# next\r\ntitle: T\r\n---\r\n",
		"---\ntitle: T\nsightings:\n    - {url: u}\n«    - ITEM\n»---\n",
		"---\ntitle: T\nsightings: [«ITEM»]\n---\n",
		"---\ntitle: T\nsightings: [«ITEM, »{url: u}] # seen\n---\n",
		"+++\ntitle = 'T'\n[extra]\na = 1\n«\n[[sightings]]\ndate = \"2026-03-09\"\nversion = \"1.10\"\n»+++\n",
		"+++\ntitle = 'T'\n[[sightings]]\nurl = 'u'\n«\n[[sightings]]\ndate = \"2026-03-09\"\nversion = \"1.10\"\n»+++\n",
		"+++\ntitle = 'T'\nsightings = [«{date = \"2026-03-09\", version = \"1.10\"}, »{url = 'u'}]\n+++\n",
	} {
		before, rest, _ := strings.Cut(marked, "«")
		inserted, after, _ := strings.Cut(rest, "»")
		got, err := AddSighting(testFile, []byte(before+after), sighting)
		if want := before + strings.ReplaceAll(inserted, "ITEM", item) + after; string(got) != want {
			t.Errorf("got %q, %v\nwant %q", got, err, want)
		}
		if again, _ := AddSighting(testFile, got, sighting); string(again) != string(got) {
			t.Errorf("%q: the same sighting was added twice", marked)
		}
	}
	for _, text := range []string{"---\ntitle: T\nsightings: {url: u}\n---\n", "\xff\xfe#\x00 \x00T\x00", "---\rtitle: T\r---\r"} {
		if _, err := AddSighting(testFile, []byte(text), sighting); err == nil || !strings.Contains(err.Error(), "add this item yourself: "+item) {
			t.Errorf("%q: got %v, want a refusal", text, err)
		}
	}
}
