package scaffold

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/secret"
	"github.com/bugbook/bugbook/internal/trace"
	"github.com/bugbook/bugbook/internal/triage"
)

// How much of a log goes into an entry's text. A longer one is attached, and the text gets its failure.
const (
	maxShownLines = 150
	maxShownBytes = 32 << 10
	linesBefore   = 5  // the failure
	linesOfTail   = 40 // of a log without a recognised failure
)

// A Log is what a new entry or sighting takes from a failed run.
type Log struct {
	Failure  trace.Failure // the zero value if there is none
	Failures int
	Runtime  trace.Runtime // the failure's, completed from the others
	Shown    string        // the text for the Symptom section
	Masked   bool          // it held secrets

	name, text string
}

// ReadLog reads a log, which may be gzipped, and masks its secrets. It takes the failure at a line or, for 0, the most telling one.
func ReadLog(name string, r io.Reader, line int) (*Log, error) {
	raw, err := io.ReadAll(io.LimitReader(r, entry.MaxUnpackedSize+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > entry.MaxUnpackedSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB; cut it down to the failure", name, entry.MaxUnpackedSize>>20)
	}
	file, err := entry.DecodeAttachment(name, raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if !file.IsText {
		return nil, fmt.Errorf("%s is not text; give a log", name)
	}
	if strings.TrimSpace(file.Text) == "" {
		return nil, fmt.Errorf("%s is empty; if the program prints its failure on standard error, add 2>&1", name)
	}
	text := strings.ReplaceAll(file.Text, "\x00", "") // git shows no diff of a file that has one
	log := &Log{name: name, text: secret.Mask(text)}
	log.Masked = log.text != text
	if err := log.choose(trace.Parse(log.text), line); err != nil {
		return nil, err
	}
	log.Shown = log.text
	if log.isLong() {
		log.Shown = log.excerpt()
	}
	return log, nil
}

func (l *Log) choose(failures []trace.Failure, line int) error {
	l.Failures = len(failures)
	if line > 0 {
		at := slices.IndexFunc(failures, func(f trace.Failure) bool { return f.Line > line })
		if at < 0 {
			at = len(failures)
		}
		if at == 0 || line > failures[at-1].Line+strings.Count(l.text[failures[at-1].Span.Start:failures[at-1].Span.End], "\n") {
			return fmt.Errorf("%s has no failure on line %d; bugbook frames lists its failures", l.name, line)
		}
		l.Failure = failures[at-1]
	} else if len(failures) > 0 {
		l.Failure = slices.MaxFunc(failures, func(a, b trace.Failure) int { return weight(a) - weight(b) })
	}
	l.Runtime = l.Failure.Runtime
	for _, f := range failures {
		l.Runtime.Version = cmp.Or(l.Runtime.Version, f.Runtime.Version)
		l.Runtime.Platform = cmp.Or(l.Runtime.Platform, f.Runtime.Platform)
	}
	return nil
}

// weight prefers a crash or a failed test to an exception that was only logged, and a stack to none.
func weight(f trace.Failure) (weight int) {
	if f.Runtime.Version != "" || f.Test != "" {
		weight += 2
	}
	if len(f.Stacks) > 0 {
		weight++
	}
	return weight
}

func (l *Log) isLong() bool {
	return len(l.text) > maxShownBytes || strings.Count(l.text, "\n") > maxShownLines
}

func (l *Log) excerpt() string {
	start, end, lead := l.Failure.Span.Start, l.Failure.Span.End, linesBefore
	if l.Failures == 0 {
		start, end, lead = len(l.text), len(l.text), linesOfTail
	}
	floor := max(0, start-maxShownBytes/4)
	for ; lead > 0 && start > floor; lead-- {
		start = floor + strings.LastIndexByte(l.text[floor:start-1], '\n') + 1
	}
	text := l.text[start:end]
	if len(text) > maxShownBytes {
		text = text[:cmp.Or(strings.LastIndexByte(text[:maxShownBytes], '\n')+1, maxShownBytes)]
	}
	return strings.ToValidUTF8(text, "")
}

// Title names the failure, for an entry that was given no title.
func (l *Log) Title() string {
	const maxTitle = 100
	f := l.Failure
	message, _, _ := strings.Cut(f.Message, "\n")
	title := f.Kind[strings.LastIndexByte(f.Kind, '.')+1:]
	if top := triage.NewSpecimens([]*trace.Failure{&f}, search.Settings{})[0].Top(); top != "" {
		parts := strings.Split(top, ".")
		return cmp.Or(title, "Stack") + " in " + strings.Join(parts[max(0, len(parts)-2):], ".")
	}
	return fmt.Sprintf("%.*s", maxTitle, cmp.Or(strings.TrimSpace(message), title))
}

// attachmentName keeps the log's own name as far as that is safe.
func (l *Log) attachmentName() string {
	stem, _, _ := strings.Cut(filepath.Base(l.name), ".")
	return entry.Slug(stem) + ".log"
}
