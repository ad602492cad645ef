package importer

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/importer/github"
	"github.com/bugbook/bugbook/internal/importer/jira"
	"github.com/bugbook/bugbook/internal/importer/mail"
	"github.com/bugbook/bugbook/internal/importer/thread"
)

// MaxSourceSize is the most that one file may hold, unpacked, in bytes.
const MaxSourceSize = 512 << 20

// A Batch collects files, since one thread may be spread over several.
type Batch struct {
	Repository string // OWNER/NAME, for saved GitHub issues that don't say
	Restricted bool   // takes what JIRA shows only to some of its users

	threads []thread.Thread
	mails   []mail.Mail
	github  github.Saved
}

// A format is one kind of file. The first that recognises a file reads it.
type format struct {
	recognises func(data []byte) bool
	read       func(b *Batch, name string, data []byte) error
}

var formats = []format{
	{jira.IsIssues, func(b *Batch, _ string, data []byte) error {
		threads, err := jira.Read(data, b.Restricted)
		b.threads = append(b.threads, threads...)
		return err
	}},
	{mail.IsPlainThread, func(b *Batch, _ string, data []byte) error {
		b.threads = append(b.threads, mail.ReadPlainThread(data))
		return nil
	}},
	{thread.IsJSON, func(b *Batch, name string, data []byte) error { return b.github.Read(name, data) }},
	{mail.IsMailbox, func(b *Batch, _ string, data []byte) error { return b.addMails(mail.ReadMailbox(data)...) }},
	{mail.IsMessage, func(b *Batch, _ string, data []byte) error { return b.addMails(mail.ReadMessage(data)) }},
	{mail.IsArchivePage, func(b *Batch, _ string, data []byte) error { return b.addMails(mail.ReadArchivePage(data)) }},
}

func (b *Batch) addMails(mails ...mail.Mail) error {
	b.mails = append(b.mails, mails...)
	var warnings []error
	for _, m := range mails {
		warnings = append(warnings, m.Warning())
	}
	return errors.Join(warnings...)
}

// Threads returns the threads of all the files that were read.
func (b *Batch) Threads() []thread.Thread {
	return slices.Concat(b.threads, b.github.Threads(b.Repository), mail.Threads(b.mails))
}

// ReadPath reads a file, every file under a folder, or standard input for "-".
// A file that holds no thread is a warning.
func (b *Batch) ReadPath(name string) (problems entry.Problems) {
	if name == "-" {
		return b.Read("standard input", os.Stdin)
	}
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		return b.readFile(name)
	}
	_ = filepath.WalkDir(name+string(filepath.Separator), func(path string, found fs.DirEntry, err error) error {
		switch isIgnored := len(path) > len(name)+1 && entry.Ignored(found.Name()); {
		case err != nil:
			problems = append(problems, problemOf(path, nil, err)...)
		case isIgnored && found.IsDir():
			return filepath.SkipDir
		case !isIgnored && found.Type().IsRegular():
			problems = append(problems, b.readFile(path)...)
		}
		return nil
	})
	return problems
}

func (b *Batch) readFile(name string) entry.Problems {
	file, err := os.Open(name)
	if err != nil {
		return problemOf(name, nil, err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > MaxSourceSize {
		return problemOf(name, nil, tooLarge())
	}
	return b.Read(name, file)
}

// Read reads one file, which may be gzipped. Its content says what it is, and not its name.
func (b *Batch) Read(name string, r io.Reader) entry.Problems {
	data, err := readSource(r)
	if err != nil {
		return problemOf(name, nil, err)
	}
	for _, f := range formats {
		if f.recognises(data) {
			return problemOf(name, data, f.read(b, name, data))
		}
	}
	return problemOf(name, nil, thread.ErrNone)
}

func readSource(r io.Reader) ([]byte, error) {
	data, err := readLimited(r)
	if err == nil && bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		if data, err = unpack(data); err != nil {
			err = fmt.Errorf("can't unpack it: %w", err)
		}
	}
	if err != nil {
		return nil, err
	}
	// Without a byte-order mark the bytes stay as they are: each part of a mail names its own charset.
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	lineEnd := "\r\n"
	if !bytes.Contains(data, []byte("\n")) {
		lineEnd = "\r"
	}
	return bytes.ReplaceAll(data, []byte(lineEnd), []byte("\n")), err
}

func readLimited(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSourceSize+1))
	if len(data) > MaxSourceSize {
		return nil, tooLarge()
	}
	return data, err
}

// unpack measures first, so that refusing a small file that unpacks to gigabytes takes no memory.
func unpack(packed []byte) ([]byte, error) {
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	size, err := io.Copy(io.Discard, io.LimitReader(unpacker, MaxSourceSize+1))
	if size > MaxSourceSize {
		return nil, tooLarge()
	}
	if err := cmp.Or(err, unpacker.Reset(bytes.NewReader(packed))); err != nil {
		return nil, err
	}
	data := make([]byte, size)
	_, err = io.ReadFull(unpacker, data)
	return data, err
}

func tooLarge() error {
	return fmt.Errorf("it holds more than the limit of %d MiB; split it", MaxSourceSize>>20)
}

func problemOf(name string, data []byte, err error) (problems entry.Problems) {
	if err == nil {
		return nil
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, err := range joined.Unwrap() {
			problems = append(problems, problemOf(name, data, err)...)
		}
		return problems
	}
	_, isWarning := errors.AsType[thread.Warning](err)
	p := entry.Problem{Path: name, Message: err.Error(), Warning: isWarning}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		p.Message = cause.Err.Error()
	}
	lineAt := func(offset int) int { return 1 + bytes.Count(data[:min(max(offset, 0), len(data))], []byte("\n")) }
	if cause, ok := errors.AsType[*json.SyntaxError](err); ok {
		p.Line, p.Message = lineAt(int(cause.Offset)), "the JSON is not valid: "+p.Message
	}
	if cause, ok := errors.AsType[*thread.ValueError](err); ok {
		p.Line = lineAt(bytes.Index(data, []byte(cause.Written)))
	}
	if errors.Is(err, io.ErrUnexpectedEOF) && data != nil {
		p.Line, p.Message = lineAt(len(bytes.TrimRight(data, " \t\n"))), "the JSON stops short; save it again"
	}
	return entry.Problems{p}
}
