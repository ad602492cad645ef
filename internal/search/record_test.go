package search_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/wire"
)

func fullRecord() *search.Record {
	return with(bug("CACHE-412", "Title", javaTrace(pinned, evicting...)+javaTrace("Caused by: java.io.IOException: full", "Disk.write")), func(r *search.Record) {
		r.Summary, r.Date, r.DuplicateOf, r.Workaround, r.LastGood, r.SignatureOnly = "s", "2026-03-04", "d", "w", "1.0", true
		r.Names, r.Components, r.Tags, r.Platforms = []string{"n"}, []string{"c"}, []string{"t"}, []string{"p"}
		r.Tests, r.Affects, r.Unless, r.Signatures = []string{"e"}, []string{"2.0"}, []string{"u"}, [][]string{{"a", "b"}}
		r.Fixes = []search.Fix{{Version: "2.1", URL: "https://git.example/1", RevertedIn: "2.2"}}
		r.Passages = []search.Passage{{Section: "Review", Author: "Ada", Anchor: "c1", Code: true, Text: "x"}}
	})
}

func TestStoredRecordSurvivesCoding(t *testing.T) {
	record := fullRecord()
	stored := search.NewIndexer(search.Settings{}).Document(record).Record
	if !reflect.DeepEqual(record, fullRecord()) {
		t.Error("indexing changed the record")
	}
	w := wire.NewWriter(nil)
	search.CodeRecord(w, stored)
	var read search.Record
	r := wire.NewReader(string(w.Bytes()))
	if search.CodeRecord(r, &read); r.Err() != nil || !reflect.DeepEqual(&read, stored) {
		t.Errorf("%v\n got %+v\nwant %+v", r.Err(), read, *stored)
	}
	for size := range w.Bytes() {
		r := wire.NewReader(string(w.Bytes()[:size]))
		if search.CodeRecord(r, new(search.Record)); r.Err() == nil {
			t.Fatalf("the first %d bytes were taken for a record", size)
		}
	}
}

func TestDocumentDependsOnItsEntryAlone(t *testing.T) {
	used := search.NewIndexer(search.Settings{})
	for _, r := range filler(5) {
		used.Document(r)
	}
	if !reflect.DeepEqual(used.Document(fullRecord()), search.NewIndexer(search.Settings{}).Document(fullRecord())) {
		t.Error("earlier entries changed the document")
	}
}

func TestHugeLogIsIndexedWholeAndStoredSmall(t *testing.T) {
	var log strings.Builder
	for i := range 20000 {
		fmt.Fprintf(&log, "%d INFO wrote block %c%c%c at 0x7f%010x\n", i, 'a'+i%26, 'a'+i/26%26, 'a'+i/676%26, i)
	}
	log.WriteString("ERROR checksum mismatch\nINFO closing the journal\n")
	deep := make([]string, 500)
	for i := range deep {
		deep[i] = fmt.Sprintf("Level%d.call", i)
	}
	record := bug("BIG", "Corruption", javaTrace("java.lang.Error", deep...))
	record.Passages = []search.Passage{{Code: true, Text: log.String()}}

	w := wire.NewWriter(nil)
	if search.CodeRecord(w, search.NewIndexer(search.Settings{}).Document(record).Record); len(w.Bytes()) > 10_000 {
		t.Errorf("the record takes %d bytes", len(w.Bytes()))
	}
	check(t, site(record), []row{
		{"journal", "BIG"},
		{`"checksum mismatch"`, "BIG"},
		{`"closing the journal"`, "~BIG"},
		{"frame:Level499.call", "BIG"},
	})
}

func TestURL(t *testing.T) {
	if got := search.URL("café #1?.x"); got != "bugs/caf%C3%A9%20%231%3F.x.html" {
		t.Errorf("got %s", got)
	}
}
