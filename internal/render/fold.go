package render

import (
	"fmt"
	"slices"

	"github.com/bugbook/bugbook/internal/textio"
	"github.com/bugbook/bugbook/internal/trace"
)

// A fold is a range of a log's lines that is closed at first.
type fold struct {
	from, to int
	label    string
	omitted  bool // the lines are not in the page at all
}

const (
	shownFrames   = 12 // of a long stack
	shortestFold  = 4  // a fold takes a line itself, and a click
	longestPeriod = 8  // of a recursion
	longRun       = 30 // plain lines in a row
	runMargin     = 8  // lines shown at each end of a long run

	// A viewer of more lines than this shows only the file's two ends, and its failures with their margins.
	maxViewerLines = 20_000
	viewerEndLines = 5_000
)

// foldStack folds a stack's recursion, its runs of noise, and the outer part of a long one.
func (l *log) foldStack(frames []trace.Frame, isNoise []bool) {
	shown := 0
	for i := 0; i < len(frames); {
		period, repeats := recursion(frames[i:])
		quiet := i
		for quiet < len(frames) && isNoise[quiet] {
			quiet++
		}
		switch rest := len(frames) - i; {
		case repeats >= 2 && period*repeats >= shortestFold:
			end := i + period*(repeats+1)
			l.foldFrames(frames, i+period, end, fmt.Sprintf("%s repeated %d more times", textio.Count(period, "frame"), repeats))
			i, shown = end, shown+period
		case shown >= shownFrames && rest >= shortestFold && !l.isFile:
			l.foldFrames(frames, i, len(frames), textio.Count(rest, "more frame"))
			return
		case quiet-i >= shortestFold && quiet-i < len(frames):
			l.foldFrames(frames, i, quiet, textio.Count(quiet-i, "routine frame"))
			i = quiet
		case quiet-i == len(frames): // all noise, so there is nothing better to show
			i, shown = min(quiet, shownFrames), shownFrames
		default:
			i, shown = i+1, shown+1
		}
	}
}

// recursion finds the shortest run at the start of frames that comes again at least twice, and how often it does.
func recursion(frames []trace.Frame) (period, repeats int) {
	for period = 1; period <= longestPeriod; period++ {
		n := period
		for n < len(frames) && frames[n].Key != "" && frames[n].Key == frames[n-period].Key && frames[n].Line == frames[n-period].Line {
			n++
		}
		if repeats = n/period - 1; repeats >= 2 {
			return period, repeats
		}
	}
	return 0, 0
}

// foldFrames folds frames[from:to], unless they share a line with a frame that stays.
func (l *log) foldFrames(frames []trace.Frame, from, to int, label string) {
	inner, outer := frames[from].Span, frames[to-1].Span // Python prints the innermost last
	first, end := l.linesOf(trace.Span{Start: min(inner.Start, outer.Start), End: max(inner.End, outer.End)})
	for _, neighbour := range []int{from - 1, to} {
		if neighbour >= 0 && neighbour < len(frames) {
			if a, b := l.linesOf(frames[neighbour].Span); a < end && first < b {
				return
			}
		}
	}
	if end-first >= shortestFold {
		l.folds = append(l.folds, fold{from: first, to: end, label: label})
	}
}

// foldLines adds the folds of plain lines to those of the stacks, and puts them in order.
func (l *log) foldLines() {
	switch {
	case !l.isFile:
		l.foldPlainRuns()
	case len(l.lines) > maxViewerLines:
		l.omitMiddle()
	}
	slices.SortStableFunc(l.folds, func(a, b fold) int { return a.from - b.from })
	kept := l.folds[:0]
	for _, f := range l.folds {
		switch n := len(kept); {
		case n == 0 || kept[n-1].to <= f.from:
			kept = append(kept, f)
		case f.omitted:
			kept[n-1] = f
		}
	}
	l.folds = kept
}

func (l *log) foldPlainRuns() {
	start := 0
	for i := 0; i <= len(l.lines); i++ {
		if i < len(l.lines) && l.lines[i].kind <= warningLine {
			continue
		}
		if i-start > longRun {
			from, to := start+runMargin, i-runMargin
			l.folds = append(l.folds, fold{from: from, to: to, label: textio.Count(to-from, "more line")})
		}
		start = i + 1
	}
}

func (l *log) omitMiddle() {
	from, end := viewerEndLines, len(l.lines)-viewerEndLines
	omit := func(to int) {
		if to-from > longRun {
			l.folds = append(l.folds, fold{from, to, textio.Count(to-from, "line") + " left out; download the file to read them", true})
		}
	}
	room := maxViewerLines - 2*viewerEndLines
	for _, f := range l.failures {
		first, last := l.linesOf(f.Span)
		if last <= from || first >= end {
			continue
		}
		last = min(last+runMargin, first+room)
		omit(first - runMargin)
		from = max(from, last)
		if room -= last - first + runMargin; room <= 0 {
			break
		}
	}
	omit(end)
}

// shows reports whether a line, counted from 1, is in the page.
func (l *log) shows(line int) bool {
	return 1 <= line && line <= len(l.lines) &&
		!slices.ContainsFunc(l.folds, func(f fold) bool { return f.omitted && f.from < line && line <= f.to })
}
