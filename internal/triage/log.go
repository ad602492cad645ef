package triage

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/trace"
)

const (
	// MaxFailures is how many distinct failures of one run are judged. The rest are counted, and need a person.
	MaxFailures = 10_000
	maxTests    = 20 // named for one group
	maxHeadline = 300
)

// A Log gathers the failures of one run from any number of texts, and groups their repeats.
type Log struct {
	// Skipped holds the faults of the site's signatures that can't be used.
	Skipped []error

	patterns []pattern
	matcher  *Matcher
	limit    int
	groups   []*group
	byKey    map[string]*group
	ignored  int
	unjudged int
}

// A group is a failure and its repeats.
type group struct {
	occurrence // the first
	file       string
	endLine    int
	count      int
	tests      []string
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
	scanner.OnLines = s.readLines
	for scanner.Scan() {
		s.addFailure(scanner.Failure())
	}
	return s.finish() - (l.ignored - ignoredBefore), scanner.Err()
}

// A Case is a failed test, as a test report gives it.
type Case struct {
	File          string
	Line          int
	Test          string
	Kind, Message string
	Text          string // the trace or other details
}

// AddCase adds a failed test, which is a failure whatever its text. It reports false if the failure is ignored.
func (l *Log) AddCase(c Case) bool {
	header := headline(c.Kind, c.Message)
	text := c.Test + " FAILED\n" + header + "\n" + c.Text
	failures := slices.DeleteFunc(trace.Parse(c.Text), func(f trace.Failure) bool { return len(f.Stacks) == 0 })
	if len(failures) == 0 {
		if c.Message == "" {
			c.Message = c.Text
		}
		failures = []trace.Failure{{Kind: c.Kind, Message: c.Message}}
	}
	ignoredBefore := l.ignored
	s := l.newSource(c.File, true)
	s.read(1, []byte(text))
	for i, f := range failures {
		if i == 0 && f.Kind == "" && f.Message == "" { // the text has only the frames
			f.Kind, f.Message = c.Kind, c.Message
			if len(f.Stacks) > 0 {
				f.Stacks[0].Kind, f.Stacks[0].Message = c.Kind, c.Message
			}
		}
		shift := len(text) - len(c.Text)
		f.Test, f.Line, f.Span = c.Test, c.Line, trace.Span{Start: f.Span.Start + shift, End: f.Span.End + shift}
		s.addFailure(f)
	}
	return s.finish() > l.ignored-ignoredBefore
}

// addText adds a text whose failures have been read already.
func (l *Log) addText(text string, failures []trace.Failure) {
	s := l.newSource("", false)
	if len(l.patterns) > 0 {
		s.read(1, []byte(text))
	}
	for _, f := range failures {
		s.addFailure(f)
	}
	s.finish()
	for _, g := range l.groups {
		if g.endLine = g.Line; g.line == "" {
			g.endLine += strings.Count(strings.TrimSuffix(text[g.Span.Start:g.Span.End], "\n"), "\n")
		}
	}
}

func (l *Log) add(file string, o *occurrence) {
	if slices.ContainsFunc(o.patterns, func(p int) bool { return l.patterns[p].role == ignores }) {
		l.ignored++
		return
	}
	slices.Sort(o.patterns)
	o.patterns = slices.Compact(o.patterns)
	key := o.groupKey()
	g := l.byKey[key]
	if g == nil {
		if len(l.groups) == l.limit {
			l.unjudged++
			return
		}
		g = &group{occurrence: *o, file: file}
		g.line, g.patterns = headline("", trace.Clean(o.line)), slices.Clone(o.patterns)
		l.groups, l.byKey[key] = append(l.groups, g), g
	}
	g.count++
	if o.Test != "" && len(g.tests) < maxTests && !slices.Contains(g.tests, o.Test) {
		g.tests = append(g.tests, o.Test)
	}
}

// groupKey is equal for repeats: failures that differ only in their numbers, paths and bystanders.
func (o *occurrence) groupKey() string {
	key := make([]byte, 0, 2048)
	add := func(text string) { key = append(append(key, text...), '\n') }
	for _, p := range o.patterns {
		add(strconv.Itoa(p))
	}
	add(o.Runtime.Version)
	stacks := decidingStacks(&o.Failure)
	if len(stacks) == 0 {
		add(o.Test)
		stacks = []trace.Stack{{Kind: o.Kind, Message: o.Message}}
	}
	for _, stack := range stacks {
		add(stack.Kind)
		add(strings.Join(messageWords(stack.Message), " "))
		for i := range stack.Frames {
			add(stack.Frames[i].Key)
		}
	}
	return string(key)
}

// distinct gives the groups, with the header that a crashing VM prints on the console merged into its report.
func (l *Log) distinct() []*group {
	var groups, reports []*group
	for _, g := range l.groups {
		if g = new(*g); g.isCrash() && frameCount(&g.Failure) > 1 {
			reports = append(reports, g)
		}
		groups = append(groups, g)
	}
	announced := map[*group]int{}
	return slices.DeleteFunc(groups, func(header *group) bool {
		if !header.isCrash() || frameCount(&header.Failure) > 1 {
			return false
		}
		matching := slices.DeleteFunc(slices.Clone(reports), func(report *group) bool { return !header.announces(report) })
		if len(matching) == 0 {
			return false
		}
		report, reported := matching[0], 0
		for _, other := range matching {
			reported += other.count
		}
		announced[report] += header.count
		report.count += max(0, announced[report]-reported) // crashes whose reports are missing
		if len(matching) == 1 {
			report.patterns = append(slices.Clip(report.patterns), header.patterns...)
		}
		return true
	})
}

func (g *group) isCrash() bool { return g.Format == "hserr" || g.Format == "openj9" }

func (g *group) announces(report *group) bool {
	sameTop := frameCount(&g.Failure) == 0 || len(g.Root().Frames) > 0 && slices.ContainsFunc(report.Root().Frames,
		func(frame trace.Frame) bool { return frame.Key == g.Root().Frames[0].Key })
	return g.Format == report.Format && g.Kind == report.Kind && sameTop && slices.Equal(messageWords(g.Message), messageWords(report.Message))
}

func frameCount(f *trace.Failure) int {
	count := 0
	for _, stack := range f.Stacks {
		count += len(stack.Frames)
	}
	return count
}

// headline gives the line by which a failure is listed.
func (g *group) headline() string {
	text := headline(g.Kind, g.Message)
	switch root := g.Root(); {
	case g.line != "":
		return g.line
	case text == "" && root != nil && len(root.Frames) > 0:
		return "at " + root.Frames[0].Symbol
	case text == "":
		return g.Test
	}
	return text
}

func headline(kind, message string) string {
	text, _, _ := strings.Cut(strings.TrimSpace(message), "\n")
	if text = strings.TrimSpace(text); text == "" {
		text = kind
	} else if kind != "" && kind != "assertion" && !strings.HasPrefix(text, kind) {
		text = kind + ": " + text
	}
	if len(text) > maxHeadline {
		return strings.ToValidUTF8(text[:maxHeadline], "") + "…"
	}
	return text
}
