// Package logs feeds triage from what a CI run leaves behind: logs, gzipped or not, JUnit XML reports, and folders of them.
package logs

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/readahead"

	"github.com/bugbook/bugbook/internal/textio"
	"github.com/bugbook/bugbook/internal/triage"
)

// Stdin is the name that stands for standard input, and StdinLabel the one that a report gives it.
const (
	Stdin      = "-"
	StdinLabel = "standard input"
)

const sniffSize = 8 << 10

// Read adds the named files and folders to log. It gives those that leave a failed run unexplained:
// each log or folder without a failure, and, if nothing failed at all, the test reports too.
func Read(log *triage.Log, names []string, stdin io.Reader) (silent []string, err error) {
	var passed []string
	total := 0
	for _, name := range names {
		r := reader{log: log}
		if name == Stdin {
			name = StdinLabel
			err = r.read(name, stdin, false)
		} else {
			err = r.readPath(name)
		}
		switch total += r.failures; {
		case err != nil:
			return nil, err
		case r.failures > 0:
		case r.reports > 0:
			passed = append(passed, name)
		default:
			silent = append(silent, name)
		}
	}
	if total == 0 {
		silent = append(silent, passed...)
	}
	return silent, nil
}

// A reader reads what one name stands for.
type reader struct {
	log      *triage.Log
	failures int
	reports  int
}

func (r *reader) readPath(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: no such file or folder", path)
	} else if err != nil {
		return err
	}
	if !info.IsDir() {
		return r.readFile(path, false)
	}
	// The separator makes the walk enter a folder that is given by a link.
	root := path + string(filepath.Separator)
	return filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && path != root && d.Name() == ".git":
			return fs.SkipDir
		case d.Type().IsRegular() && !repeatsReport(path):
			return r.readFile(path, true)
		}
		return nil
	})
}

// repeatsReport reports whether a file is one that Surefire writes beside TEST-CLASS.xml: CLASS.txt has
// the same failures again, and CLASS-output.txt what the tests printed, those that passed too.
func repeatsReport(path string) bool {
	dir, name := filepath.Split(path)
	class, isText := strings.CutSuffix(name, ".txt")
	if !isText {
		return false
	}
	_, err := os.Stat(filepath.Join(dir, "TEST-"+strings.TrimSuffix(class, "-output")+".xml"))
	return err == nil
}

func (r *reader) readFile(path string, textOnly bool) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return r.read(filepath.ToSlash(path), file, textOnly)
}

// read takes a file for what its first bytes say. With textOnly it skips core dumps, archives and the like.
func (r *reader) read(name string, input io.Reader, textOnly bool) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", name, err)
		}
	}()
	text, err := open(input)
	if err != nil {
		return err
	}
	start, _ := text.Peek(sniffSize) // an error comes again when it is read up to
	var found int
	switch base := strings.ToLower(filepath.Base(name)); {
	case isJUnit(start):
		r.reports++
		found, err = readJUnit(r.log, name, text)
	case textOnly && bytes.IndexByte(start, 0) >= 0:
	case isArchive(start):
		err = errors.New("this is an archive; unpack it, and name its files or their folder")
	case strings.HasPrefix(base, "hs_err") || strings.HasPrefix(base, "javacore"):
		found, err = r.log.ReadCrashReport(name, text)
	case len(start) < sniffSize:
		found, err = r.log.Read(name, text)
	default:
		ahead := readahead.NewReader(text) // unpacks and decodes on another core
		defer ahead.Close()
		found, err = r.log.Read(name, ahead)
	}
	r.failures += found
	return err
}

// isArchive recognises zip, in which CI servers hand out logs, and tar, whose reports would be read as plain text.
func isArchive(start []byte) bool {
	const tarMagicAt = 257
	return bytes.HasPrefix(start, []byte("PK\x03\x04")) || bytes.HasPrefix(start[min(tarMagicAt, len(start)):], []byte("ustar"))
}

// open unpacks and decodes.
func open(input io.Reader) (*bufio.Reader, error) {
	raw := bufio.NewReaderSize(input, 64<<10)
	input = raw
	if magic, _ := raw.Peek(2); string(magic) == "\x1f\x8b" {
		unpacked, err := gzip.NewReader(raw)
		if err != nil {
			return nil, err
		}
		input = unpacked
	}
	return bufio.NewReaderSize(textio.NewReader(input), sniffSize), nil
}

// ReadText gives at most limit bytes of a log's text.
func ReadText(input io.Reader, limit int64) (string, error) {
	text, err := open(input)
	if err != nil {
		return "", err
	}
	var all strings.Builder
	_, err = io.Copy(&all, io.LimitReader(text, limit))
	return all.String(), err
}
