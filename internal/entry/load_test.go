package entry

import (
	"bytes"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/bugbook/bugbook/internal/sitetest"
)

func readOne(content []byte) (Attachment, error) {
	return ReadAttachment(fstest.MapFS{"a/log": {Data: content}}, File{Path: "a/index.md"}, "log")
}

func TestAttachmentText(t *testing.T) {
	log := strings.Repeat("an ordinary line\n", 10)
	for _, c := range []struct{ name, content, want string }{
		{"CRLF", "a\r\nb\r\n", "a\nb\n"},
		{"UTF-16", "\xff\xfea\x00\r\x00\n\x00", "a\n"},
		{"gzipped", string(sitetest.Gzipped([]byte(log))), log},
		{"stray bytes", "\x00\xff" + log, "\x00\uFFFD" + log},
		{"starts as a bitmap does", "BM25 scores\n", "BM25 scores\n"},
		{"image", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", ""},
	} {
		got, err := readOne([]byte(c.content))
		if err != nil || got.Text != c.want || got.IsText != (c.want != "") || string(got.Raw) != c.content {
			t.Errorf("%s: got %+v, %v", c.name, got, err)
		}
	}
}

func TestAttachmentRefusals(t *testing.T) {
	megabyte := sitetest.Gzipped(make([]byte, 1<<20))
	for want, content := range map[string][]byte{
		"a/log:1:1: the attachment is larger than the limit of 25 MiB":       make([]byte, MaxAttachmentSize+1),
		"a/log:1:1: the attachment unpacks to more than the limit of 64 MiB": bytes.Repeat(megabyte, 4000),
		"a/log:1:1: the attachment can't be unpacked":                        megabyte[:100],
	} {
		if _, err := readOne(content); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAttachmentsHaveALimitTogether(t *testing.T) {
	site := fstest.MapFS{"a/dump": {Data: make([]byte, MaxAttachmentSize)}}
	file := File{Path: "a/index.md", Attachments: strings.Fields(strings.Repeat("dump ", 1000))}
	if _, problems := ReadAttachments(site, file); !strings.Contains(problems.Error(), "together unpack to more than") {
		t.Errorf("got %v", problems)
	}
}

func TestLoadRefusals(t *testing.T) {
	site := fstest.MapFS{"large.md": {Data: make([]byte, MaxEntrySize+1)}}
	for path, want := range map[string]string{"large.md": "limit of 8 MiB", "gone.md": "gone.md:1:1: the file can't be read"} {
		if e, problems := Load(site, File{Path: path}); e != nil || !strings.Contains(problems.Error(), want) {
			t.Errorf("%s: got %v, want %s", path, problems, want)
		}
	}
}
