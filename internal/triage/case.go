package triage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/trace"
)

// A Case is a failed test, as a test report gives it.
type Case struct {
	File          string
	Line          int
	Test          string
	Kind, Message string
	Text          string // the trace or other details
	Version       string // of the runtime
}

// AddCase adds a failed test, which is a failure whatever its text. It reports false if the failure is ignored.
func (l *Log) AddCase(c Case) bool {
	_, moreMessage, _ := strings.Cut(strings.TrimSpace(c.Message), "\n")
	heading := c.Test + " FAILED\n" + fullHeadline(c.Kind, c.Message) + "\n" + moreMessage + "\n"
	ignoredBefore := l.ignored
	s := l.newSource(c.File, true)
	s.read(1, []byte(heading+c.Text))
	for _, f := range c.failures() {
		f.Test, f.Line, f.Span = c.Test, c.Line, trace.Span{Start: f.Span.Start + len(heading), End: f.Span.End + len(heading)}
		f.Runtime.Version = cmp.Or(f.Runtime.Version, c.Version)
		s.addFailure(f)
	}
	return s.finish() > l.ignored-ignoredBefore
}

// failures gives the traces in the case's text or, without any, what the report says of it.
func (c Case) failures() []trace.Failure {
	all := trace.Parse(c.Text)
	hasStack := func(f trace.Failure) bool { return len(f.Stacks) > 0 }
	first := slices.IndexFunc(all, hasStack)
	switch {
	case first < 0:
		if !isParticular(strings.TrimSpace(c.Message)) || c.Message == "" { // go-junit-report's is always "Failed"
			c.Message = cmp.Or(strings.TrimSpace(c.Text), c.Message)
		}
		return []trace.Failure{{Kind: c.Kind, Message: string(appendPlain(nil, []byte(c.Message)))}}
	case all[first].Kind == "" && all[first].Message == "": // the text has only the frames
		f := &all[first]
		f.Kind, f.Message, f.Stacks[0].Kind, f.Stacks[0].Message = c.Kind, c.Message, c.Kind, c.Message
	case c.Kind != "" && sameKind(all[0].Kind, c.Kind) && !sameKind(all[first].Kind, c.Kind):
		return all // its message lists other exceptions, as assertAll's does, and one of them does not explain it
	}
	return slices.DeleteFunc(all, func(f trace.Failure) bool { return !hasStack(f) })
}
