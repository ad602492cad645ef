package importer

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/sitetest"
)

func mailbox(mails, perThread int) []byte {
	var box bytes.Buffer
	for i := range mails {
		fmt.Fprintf(&box, "From kim at example.org  Mon Mar  2 10:00:00 2026\nFrom: kim at example.org (Kim)\nSubject: Crash %d\nMessage-ID: <%d@example.org>\n", i/perThread, i)
		if i%perThread > 0 {
			fmt.Fprintf(&box, "In-Reply-To: <%d@example.org>\n", i-1)
		}
		quoted := strings.Repeat("> The pool evicts a page that a reader has pinned, and then the reader fails.\n", 30)
		fmt.Fprintf(&box, "\n%s\nRun %d:\njava.lang.IllegalStateException: pinned\n\tat org.pool.Pool.evict(Pool.java:88)\n\n", quoted, i)
	}
	return box.Bytes()
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	entryFrom := func(data []byte) string {
		var batch Batch
		im := dryImporter(emptySite(t))
		if problems := batch.Read("source", bytes.NewReader(data)); problems != nil || im.Add(batch.Threads()...) != nil {
			t.Fatal(problems)
		}
		return string(im.catalogue.byName[strings.ToLower(im.order[0].ID)].unsaved)
	}
	for _, clean := range [][]byte{mailbox(2, 2), []byte("Crash\n\n[Kim]\n\nIt fails.\n"), []byte("{\n\"title\": \"Crash\", \"body\": \"It fails.\"}")} {
		utf16 := []byte{0xff, 0xfe}
		for _, c := range clean {
			utf16 = append(utf16, c, 0)
		}
		for name, data := range map[string][]byte{
			"gzipped": sitetest.Gzipped(clean), "UTF-16": utf16, "BOM": slices.Concat([]byte(bom), clean),
			"CRLF": bytes.ReplaceAll(clean, []byte("\n"), []byte("\r\n")),
			"CR":   bytes.ReplaceAll(clean, []byte("\n"), []byte("\r")), "blank start": slices.Concat([]byte("\n\n"), clean),
		} {
			if got, want := entryFrom(data), entryFrom(clean); got != want {
				t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
			}
		}
	}
}

func TestSourceLimit(t *testing.T) {
	var batch Batch
	bomb := bytes.Repeat(sitetest.Gzipped(make([]byte, 1<<20)), 5000)
	if problems := batch.Read("bomb.gz", bytes.NewReader(bomb)); !strings.Contains(problems.Error(), "more than the limit of 512 MiB") {
		t.Errorf("got %v", problems)
	}
}

func BenchmarkTenThousandMails(b *testing.B) {
	for _, perThread := range []int{4, 2000} {
		box := mailbox(10000, perThread)
		b.Run(fmt.Sprint(perThread, " a thread"), func(b *testing.B) {
			for b.Loop() {
				var batch Batch
				if problems := batch.Read("box", bytes.NewReader(box)); problems != nil {
					b.Fatal(problems)
				}
				if im := dryImporter(emptySite(b)); im.Add(batch.Threads()...) != nil || len(im.order) != 10000/perThread {
					b.Fatal(len(im.order), im.faults)
				}
			}
		})
	}
}
