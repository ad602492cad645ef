package triage

import (
	"io"
	"strings"
	"sync"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/trace"
)

// MaxFailures is how many distinct failures of one run are judged. The rest are counted, and need a person.
const MaxFailures = 10_000

// A Log gathers the failures of one run from any number of texts, and groups their repeats.
type Log struct {
	// Skipped holds the faults of the site's signatures that can't be used.
	Skipped []error

	patterns []pattern
	matcher  *Matcher
	limit    int
	groups   []*group
	byKey    map[string]*group
	unpaired []crash
	ignored  int
	unjudged int
}

// NewLog starts a log that is matched against a site's signatures.
func NewLog(index search.Index) (*Log, error) {
	patterns, skipped, err := loadPatterns(index)
	if err != nil {
		return nil, err
	}
	log := newLog(patterns, MaxFailures)
	log.Skipped = skipped
	return log, nil
}

func newLog(patterns []pattern, limit int) *Log {
	signatures := make([][]string, len(patterns))
	for i, p := range patterns {
		signatures[i] = p.parts
	}
	return &Log{patterns: patterns, matcher: NewMatcher(signatures), limit: limit, byKey: map[string]*group{}}
}

func (l *Log) newSource(name string, whole bool) *source {
	return &source{log: l, name: name, whole: whole, pass: l.matcher.newPass()}
}

// Read streams a log, and gives the number of failures in it that are not ignored.
func (l *Log) Read(name string, r io.Reader) (int, error) { return l.scan(l.newSource(name, false), r) }

// ReadCrashReport is Read for a file that is all about one crash: a signature anywhere in it is the crash's.
func (l *Log) ReadCrashReport(name string, r io.Reader) (int, error) {
	return l.scan(l.newSource(name, true), r)
}

func (l *Log) scan(s *source, r io.Reader) (int, error) {
	ignoredBefore := l.ignored
	scanner := trace.NewScanner(r)
	// Signatures are matched in one block while the scanner reads the next.
	var matching sync.WaitGroup
	var lines []byte
	scanner.OnLines = func(firstLine int, block []byte) {
		matching.Wait()
		lines = append(lines[:0], block...)
		matching.Go(func() { s.readLines(firstLine, lines) })
	}
	for scanner.Scan() {
		matching.Wait()
		s.addFailure(scanner.Failure())
	}
	matching.Wait()
	return s.finish() - (l.ignored - ignoredBefore), scanner.Err()
}

// isCrashReport reports whether a text is an hs_err file, and so is to be read as ReadCrashReport would.
func isCrashReport(text string, failures []trace.Failure) bool {
	return len(failures) == 1 && failures[0].Format == "hserr" && failures[0].Line <= 2 && strings.Contains(text, "T H R E A D")
}

// addText adds a text whose failures have been read already.
func (l *Log) addText(text string, failures []trace.Failure) {
	s := l.newSource("", isCrashReport(text, failures))
	if len(l.patterns) > 0 {
		s.read(1, []byte(text))
	}
	for _, f := range failures {
		s.addFailure(f)
	}
	s.finish()
	lineEnd := "\n"
	if !strings.Contains(text, lineEnd) {
		lineEnd = "\r"
	}
	for _, g := range l.groups {
		if g.endLine = g.Line; g.line == "" {
			g.endLine += strings.Count(strings.TrimSuffix(text[g.Span.Start:min(g.Span.End, len(text))], lineEnd), lineEnd)
		}
	}
}
