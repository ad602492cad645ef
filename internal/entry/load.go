package entry

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/bugbook/bugbook/internal/textio"
)

// Limits, in bytes.
const (
	MaxEntrySize      = 8 << 20
	MaxAttachmentSize = 25 << 20  // the most that Cloudflare Pages takes in one file
	MaxUnpackedSize   = 64 << 20  // of one gzipped attachment
	MaxAttachedSize   = 256 << 20 // of all the attachments of one entry, unpacked
)

var errTooLarge = errors.New("too large")

// Load reads an entry from the site's folder. The Entry is nil if any problem is an error.
func Load(site fs.FS, file File) (*Entry, Problems) {
	raw, err := ReadFile(site, file)
	if problem, ok := errors.AsType[Problem](err); ok {
		return nil, Problems{problem}
	}
	return Parse(file, raw)
}

// ReadFile gives an entry's bytes as they are on disk. An error is a Problem.
func ReadFile(site fs.FS, file File) ([]byte, error) {
	raw, err := readLimited(site, file.Path, MaxEntrySize)
	switch {
	case errors.Is(err, errTooLarge):
		return nil, entryTooLarge(file)
	case err != nil:
		return nil, unreadable(file.Path, err)
	}
	return raw, nil
}

func entryTooLarge(file File) Problem {
	return fileProblem(file.Path, "the entry is larger than the limit of %d MiB; move its logs into attachments", MaxEntrySize>>20)
}

func fileProblem(name, format string, args ...any) Problem {
	return Problem{Path: name, Line: 1, Column: 1, Message: fmt.Sprintf(format, args...)}
}

func unreadable(name string, err error) Problem {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fileProblem(name, "the file can't be read: %v", err)
}

// An Attachment is a file beside an entry's index.md.
type Attachment struct {
	Name   string // as in File.Attachments
	Raw    []byte // as on disk
	Text   string // unpacked, as UTF-8 with \n line ends, if IsText
	IsText bool
}

// HasFolder reports whether the entry is the index.md of a folder, and so can have attachments.
func (f File) HasFolder() bool { return isIndex(path.Dir(f.Path), path.Base(f.Path)) }

// AttachmentPath gives an attachment's path from the site's folder.
func (f File) AttachmentPath(name string) string { return path.Join(path.Dir(f.Path), name) }

// ReadAttachments reads all of an entry's attachments, but for those that have a problem.
func ReadAttachments(site fs.FS, file File) (attachments []Attachment, problems Problems) {
	size := 0
	for _, name := range file.Attachments {
		attachment, err := ReadAttachment(site, file, name)
		if problem, ok := errors.AsType[Problem](err); ok {
			problems = append(problems, problem)
			size += MaxUnpackedSize // what it may have cost to find that out
		} else {
			attachments = append(attachments, attachment)
			size += max(len(attachment.Raw), len(attachment.Text))
		}
		if size > MaxAttachedSize {
			if len(problems) == 0 {
				problems = append(problems, fileProblem(file.Path, "the attachments together unpack to more than the limit of %d MiB; keep only the logs that matter", MaxAttachedSize>>20))
			}
			return nil, problems
		}
	}
	return attachments, problems
}

// ReadAttachment reads one of an entry's attachments. An error is a Problem.
func ReadAttachment(site fs.FS, file File, name string) (Attachment, error) {
	where := file.AttachmentPath(name)
	raw, err := readLimited(site, where, MaxAttachmentSize)
	switch {
	case errors.Is(err, errTooLarge):
		return Attachment{}, fileProblem(where, "the attachment is larger than the limit of %d MiB; gzip it or cut it down", MaxAttachmentSize>>20)
	case err != nil:
		return Attachment{}, unreadable(where, err)
	}
	attachment, err := DecodeAttachment(name, raw)
	if err != nil {
		return Attachment{}, fileProblem(where, "%v", err)
	}
	return attachment, nil
}

// DecodeAttachment unpacks a file's bytes, and decodes them if they are text.
func DecodeAttachment(name string, raw []byte) (_ Attachment, err error) {
	content := raw
	if http.DetectContentType(raw) == "application/x-gzip" {
		content, err = gunzip(raw)
	}
	switch {
	case errors.Is(err, errTooLarge):
		return Attachment{}, fmt.Errorf("the attachment unpacks to more than the limit of %d MiB; cut it down", MaxUnpackedSize>>20)
	case err != nil:
		return Attachment{}, fmt.Errorf("the attachment can't be unpacked (%w); gzip it again", err)
	}
	attachment := Attachment{Name: name, Raw: raw, IsText: isText(content)}
	if attachment.IsText {
		attachment.Text = string(textio.DecodeLines(content))
	}
	return attachment, nil
}

// isText goes by the start of a file. A log with a few stray bytes is still text.
func isText(content []byte) bool {
	kind := http.DetectContentType(content)
	if strings.HasPrefix(kind, "text/") {
		return true
	}
	start := textio.Decode(content[:min(len(content), 4096)])
	stray := bytes.Count(start, []byte{0}) + bytes.Count(start, []byte("\uFFFD"))
	return kind != "application/pdf" && stray*50 <= len(start)
}

func gunzip(packed []byte) ([]byte, error) {
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return readAtMost(unpacker, int64(len(packed)), MaxUnpackedSize)
}

func readLimited(site fs.FS, name string, limit int64) ([]byte, error) {
	f, err := site.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > limit {
		return nil, errTooLarge
	}
	return readAtMost(f, info.Size(), limit)
}

func readAtMost(r io.Reader, expected, limit int64) ([]byte, error) {
	buffer := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	size, err := buffer.ReadFrom(io.LimitReader(r, limit+1))
	if size > limit {
		return nil, errTooLarge
	}
	return buffer.Bytes(), err
}
