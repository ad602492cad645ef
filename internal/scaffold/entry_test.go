package scaffold

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/entry"
)

func exception(method string) string {
	return fmt.Sprintf("java.lang.IllegalStateException: no\n\tat org.example.Pool.%s(Pool.java:8)\n\tat org.example.Main.main(Main.java:3)\n", method)
}

// draftFrom writes an entry from a log, and reads it back.
func draftFrom(t *testing.T, text string, line int) (*entry.Entry, []entry.Attachment) {
	t.Helper()
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, entry.ContentDir), 0o777); err != nil {
		t.Fatal(err)
	}
	log, err := ReadLog("logs/Night Run.txt", strings.NewReader(text), line)
	if err != nil {
		t.Fatal(err)
	}
	draft, err := NewDraft("", "A title", entry.Sighting{}, log)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := draft.Write(dir, entry.ContentDir); err != nil {
		t.Fatal(err)
	}
	files, _, _ := entry.Walk(dir)
	e, problems := entry.Load(os.DirFS(dir), files[0])
	attachments, more := entry.ReadAttachments(os.DirFS(dir), files[0])
	if problems != nil || more != nil {
		t.Fatal(problems, more)
	}
	return e, attachments
}

func TestLongLogIsAttachedWhole(t *testing.T) {
	filler := strings.Repeat("all is well\n", 100_000)
	text := filler + exception("first") + filler + "just before\n" + exception("second")
	e, attachments := draftFrom(t, text, 200_006)
	if body := string(e.Body); !strings.Contains(body, "just before\n"+exception("second")) || strings.Contains(body, "Pool.first") || len(body) > 1000 {
		t.Errorf("the body should show the second failure alone: %.1000s", body)
	}
	if len(attachments) != 1 || attachments[0].Text != text || !slices.Equal(e.NoMatch, []string{"night-run.log.gz"}) {
		t.Errorf("got attachments %v and nomatch %v", e.Attachments, e.NoMatch)
	}
}

func TestLongLogWithoutAFailureShowsItsEnd(t *testing.T) {
	for _, filler := range []string{"waiting\n", "é"} {
		e, _ := draftFrom(t, strings.Repeat(filler, 50_000)+"timed out", 0)
		if body := string(e.Body); !strings.Contains(body, filler+"timed out\n```") || len(body) > maxShownBytes {
			t.Errorf("got a body of %d bytes: %.200s", len(body), body)
		}
	}
}

func TestLogRefusals(t *testing.T) {
	for want, text := range map[string]string{"no failure on line 9": exception("a") + strings.Repeat("fine\n", 9), "is not text": "\x7fELF\x00\x00\x00"} {
		if _, err := ReadLog("log", strings.NewReader(text), 9); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
