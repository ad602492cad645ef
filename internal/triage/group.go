package triage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/bugbook/bugbook/internal/trace"
)

const (
	maxTests    = 20 // named for one group
	maxHeadline = 300
)

// A group is a failure and its repeats.
type group struct {
	occurrence // the first
	endLine    int
	count      int
	tests      []string
}

// A crash is one account of a VM's end, of which there are often two: the header on the console, and the report in a file.
type crash struct {
	*occurrence
	group *group
}

func (l *Log) add(o *occurrence) {
	if slices.ContainsFunc(o.patterns, func(p int) bool { return l.patterns[p].role == ignores }) {
		l.ignored++
		return
	}
	if o.Format != "hserr" && o.Format != "openj9" {
		l.count(o)
		return
	}
	i := slices.IndexFunc(l.unpaired, func(c crash) bool { return c.announces(o) || o.announces(c.occurrence) })
	if i < 0 {
		if g := l.count(o); g != nil && len(l.unpaired) < l.limit {
			l.unpaired = append(l.unpaired, crash{o, g})
		}
		return
	}
	earlier := l.unpaired[i]
	l.unpaired = slices.Delete(l.unpaired, i, i+1)
	earlier.group.count--
	header, report := earlier.occurrence, o
	if !header.announces(report) {
		header, report = report, header
	}
	report.Test, report.patterns = cmp.Or(header.Test, report.Test), slices.Concat(header.patterns, report.patterns)
	l.count(report)
}

// announces reports whether o is the console's header for a report.
func (o *occurrence) announces(report *occurrence) bool {
	if o.Format != report.Format || o.Kind != report.Kind || o.Runtime.PID != report.Runtime.PID {
		return false
	}
	// Containers give many processes one number, so the rest must agree too.
	if o.Runtime.Report != "" && report.Runtime.Report != "" || !slices.Equal(messageWords(o.Message), messageWords(report.Message)) {
		return false
	}
	if len(o.Stacks) == 0 {
		return true
	}
	frames := o.Stacks[0].Frames
	return len(o.Stacks) == 1 && len(frames) == 1 && slices.ContainsFunc(report.Stacks, func(s trace.Stack) bool {
		return slices.ContainsFunc(s.Frames, func(frame trace.Frame) bool { return frame.Key == frames[0].Key })
	})
}

// count adds an occurrence to its group, and gives that; or nil if there is no room for another.
func (l *Log) count(o *occurrence) *group {
	slices.Sort(o.patterns)
	o.patterns = slices.Compact(o.patterns)
	key := o.groupKey()
	g := l.byKey[key]
	if g == nil {
		if len(l.groups) == l.limit {
			l.unjudged++
			return nil
		}
		g = &group{}
		l.groups, l.byKey[key] = append(l.groups, g), g
	}
	if g.count++; g.count == 1 {
		g.occurrence = *o
		g.line = strings.Clone(headline("", trace.Clean(o.line)))
	}
	if o.Test != "" && len(g.tests) < maxTests && !slices.Contains(g.tests, o.Test) {
		g.tests = append(g.tests, o.Test)
	}
	return g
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

// headline gives the line by which a failure is listed.
func (g *group) headline(s Specimen) string {
	switch {
	case g.line != "":
		return g.line
	case g.Kind == "" && g.Message == "" && len(g.Stacks) > 1:
		return "a dump of " + strconv.Itoa(len(g.Stacks)) + " stacks"
	case g.Message == "" && len(g.Stacks) > 0 && len(g.Stacks[0].Frames) > 0:
		symbol := g.Stacks[0].Frames[0].Symbol
		if g.Kind == "" && len(s.stacks[0].steps) > 0 { // a bare backtrace starts with the code that printed it
			symbol = s.stacks[0].steps[0].Symbol
		}
		return headline("", g.Kind+" at "+symbol)
	}
	return cmp.Or(headline(g.Kind, g.Message), g.Test)
}

func headline(kind, message string) string {
	text := fullHeadline(kind, message)
	if len(text) > maxHeadline {
		return strings.ToValidUTF8(text[:maxHeadline], "") + "…"
	}
	return text
}

func fullHeadline(kind, message string) string {
	text, _, _ := strings.Cut(strings.TrimSpace(message), "\n")
	if text = strings.TrimSpace(text); text == "" {
		text = kind
	} else if kind != "" && kind != "assertion" && !strings.HasPrefix(text, kind) && !strings.Contains(text, ": "+kind+": ") {
		text = kind + ": " + text
	}
	return text
}
