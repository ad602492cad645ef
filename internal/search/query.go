package search

import (
	"errors"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/trace"
)

// MaxQuery is the size in bytes of the largest query.
const MaxQuery = 64 << 20

// ErrQueryTooLarge is Run's error for a query past MaxQuery.
var ErrQueryTooLarge = errors.New("the query is larger than 64 MiB; search for the part around the failure, or use bugbook triage")

// Only so much of a query is looked up, so that its cost has a bound.
const (
	maxLine    = 4096 // a longer line is taken as a log, without operators
	maxWords   = 16
	maxClauses = 32
)

// A Query is a text, read. It may be run many times, and against any index.
type Query struct {
	Failures []trace.Failure // those that the text holds

	chosen   []*trace.Failure // those that are looked up
	tooLarge bool
	line     string        // of a query that was typed and not pasted
	clauses  []clause      // of such a query
	frame    *framePattern // if the words are one frame
	file     *framePattern // if they may be a file

	// The failures' ranking is kept, as a browser runs the query again once it has the records.
	ranked   *ranking
	rankedOn *Stats // tells one index from another
}

// A clause is a word, a phrase or a filter.
type clause struct {
	operator string
	text     string
	at       int // text's offset in the line
	negated  bool
	quoted   bool
	open     bool // it ends the line, so that it may not be typed in full
}

// Parse reads a query: a log or trace, one frame, or a line of words and operators.
func Parse(text string) *Query {
	if len(text) > MaxQuery {
		return &Query{tooLarge: true}
	}
	line := strings.TrimSpace(text)
	typed := len(line) <= maxLine && !strings.ContainsAny(line, "\r\n")
	q := &Query{}
	if typed {
		q.line, q.clauses = line, readClauses(line, !strings.HasSuffix(text, " "))
		if slices.ContainsFunc(q.clauses, func(c clause) bool { return c.operator != "" }) && startsTyped(q.clauses[0]) {
			return q.withFrame()
		}
	}
	failures := trace.Parse(text)
	switch {
	case typed && isFrameLine(line, failures):
		return &Query{frame: readFramePattern(trace.Clean(line))}
	case len(failures) > 0 && (!typed || strings.ContainsAny(line, " \t") || len(failures[0].Stacks) > 0):
		return &Query{Failures: failures, chosen: chooseFailures(failures)}
	case typed:
		return q.withFrame()
	}
	return &Query{clauses: []clause{{text: tellingLines(text)}}}
}

// ForFailure gives the query for one failure.
func ForFailure(f trace.Failure) *Query {
	return &Query{Failures: []trace.Failure{f}, chosen: []*trace.Failure{&f}}
}

// Filtered reports whether the query has an operator, or leaves something out.
func (q *Query) Filtered() bool {
	return slices.ContainsFunc(q.clauses, func(c clause) bool { return c.operator != "" || c.negated && !isFlag(c.text) })
}

// isOneName reports whether the query's words are a single name.
func (q *Query) isOneName() bool { return q.frame != nil || q.file != nil }

// startsTyped reports whether a line that starts so cannot be a pasted failure.
func startsTyped(c clause) bool { return c.operator != "" || c.quoted }

// isFrameLine reports whether a line is one frame with more around it than its name.
func isFrameLine(line string, failures []trace.Failure) bool {
	if len(failures) > 0 {
		f := failures[0]
		return len(failures) == 1 && f.Kind == "" && f.Message == "" && len(f.Stacks) == 1 && len(f.Stacks[0].Frames) == 1
	}
	if !strings.ContainsAny(line, " \t(") || line[0] == '"' {
		return false
	}
	frame, ok := trace.ReadFrame(line)
	return ok && (frame.File != "" || frame.Module != "" || strings.HasPrefix(line, "at ") && strings.Contains(frame.Key, ".") ||
		strings.Contains(line, "(") && !strings.Contains(line[:strings.IndexByte(line, '(')], " "))
}

// withFrame notes whether the query's words are a single name, which may be a frame or a file.
func (q *Query) withFrame() *Query {
	var names []string
	for _, c := range q.clauses {
		if c.operator == "" && !c.negated {
			if names = append(names, c.text); c.quoted {
				return q
			}
		}
	}
	if len(names) != 1 {
		return q
	}
	if file := readFilePattern(names[0]); strings.Contains(file.file, ".") && !strings.Contains(names[0], "::") {
		q.file = file
	}
	if q.file == nil || q.file.line == 0 {
		q.frame = readFramePattern(names[0])
	}
	return q
}

func readClauses(line string, open bool) (clauses []clause) {
	for rest := line; rest != "" && len(clauses) < maxClauses; rest = strings.TrimSpace(rest) {
		var c clause
		if len(rest) > 1 && rest[0] == '-' && rest[1] != ' ' {
			c.negated, rest = true, rest[1:]
		}
		if name, value, ok := strings.Cut(rest, ":"); ok && !strings.HasPrefix(value, ":") && !strings.HasPrefix(value, " ") {
			if name = strings.ToLower(name); operatorField(name) != Text {
				c.operator, rest = name, value
			}
		}
		end := func(r rune) bool { return r == ' ' || r == '\t' || r == '\u00a0' || r == '\u3000' }
		for _, quote := range []string{`"`, "“"} {
			if after, ok := strings.CutPrefix(rest, quote); ok && !c.quoted {
				c.quoted, rest, end = true, after, func(r rune) bool { return r == '"' || r == '”' }
			}
		}
		c.at, c.text, rest = len(line)-len(rest), rest, ""
		if i := strings.IndexFunc(c.text, end); i >= 0 {
			_, size := runeAt(c.text, i)
			c.text, rest = c.text[:i], c.text[i+size:]
		} else {
			c.open, c.quoted = open, c.quoted && c.operator != "" // a phrase counts once it is closed
		}
		if c.text != "" {
			clauses = append(clauses, c)
		}
	}
	return clauses
}

// tellingLines gives the part of a text without failures that is worth looking up:
// all of a short one, and of a log the lines that tell of trouble or else its end.
func tellingLines(text string) string {
	const enough = 600
	var telling, all []string
	size := 0
	for line := range strings.Lines(text) {
		if line = cutAt(strings.TrimSpace(line), keptLine); line == "" {
			continue
		}
		if all = append(all, line); len(all) > 4 {
			all = all[1:]
		}
		if tellsOfTrouble(line) && !slices.Contains(telling, line) {
			if telling, size = append(telling, line), size+len(line); size > enough {
				break
			}
		}
	}
	switch {
	case len(text) <= enough:
		telling = strings.Split(text, "\n")
	case telling == nil:
		telling = all
	}
	for i, line := range telling {
		telling[i] = trace.Clean(line)
	}
	return strings.Join(telling, "\n")
}
