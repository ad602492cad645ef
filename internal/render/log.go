package render

import (
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/trace"
)

// A log is text laid out as numbered lines, with the traces in it marked.
type log struct {
	text     string
	failures []trace.Failure
	lines    []logLine
	frames   []*trace.Frame // in the order of the text
	folds    []fold         // in order, and not overlapping
	isFile   bool
}

type logLine struct {
	start int
	kind  lineKind
}

type lineKind uint8

const (
	plainLine lineKind = iota
	warningLine
	errorLine
	headerLine // opens a failure
	threadLine // opens any other stack but a cause
	causeLine
	frameLine
	noiseLine
	failingLine
)

var lineClasses = [...]string{
	warningLine: "warn", errorLine: "err", headerLine: "head", threadLine: "thread", causeLine: "cause",
	noiseLine: "dim", failingLine: "fail",
}

func (p *page) newLog(text string, failures []trace.Failure, isFile bool) *log {
	l := &log{text: text, failures: failures, isFile: isFile, lines: make([]logLine, 0, strings.Count(text, "\n")+1)}
	offset := 0
	for line := range strings.Lines(text) {
		l.lines = append(l.lines, logLine{start: offset})
		offset += len(line)
	}
	for i := range failures {
		l.markFailure(&failures[i], p.noise)
	}
	for i, line := range l.lines {
		if line.kind == plainLine {
			l.lines[i].kind = severity(l.line(i))
		}
	}
	slices.SortStableFunc(l.frames, func(a, b *trace.Frame) int { return a.Span.Start - b.Span.Start })
	l.foldLines()
	return l
}

// end returns the offset after a line and its newline.
func (l *log) end(i int) int {
	if i+1 < len(l.lines) {
		return l.lines[i+1].start
	}
	return len(l.text)
}

func (l *log) line(i int) string { return l.text[l.lines[i].start:l.end(i)] }

func (l *log) lineAt(offset int) int {
	i, exact := slices.BinarySearchFunc(l.lines, offset, func(line logLine, offset int) int { return line.start - offset })
	if !exact {
		i--
	}
	return i
}

// linesOf returns the range of lines that a span touches.
func (l *log) linesOf(span trace.Span) (from, to int) {
	from = l.lineAt(span.Start)
	for to = from + 1; to < len(l.lines) && l.lines[to].start < span.End; {
		to++
	}
	return from, to
}

// mark gives lines a kind. A line that is two things, as in a trace collapsed onto one line, stays the first.
func (l *log) mark(span trace.Span, kind lineKind) {
	if span.End <= span.Start {
		return
	}
	from, to := l.linesOf(span)
	for i := from; i < to; i++ {
		if l.lines[i].kind == plainLine {
			l.lines[i].kind = kind
		}
	}
}

func (l *log) markFailure(f *trace.Failure, noise *trace.Noise) {
	named := l.markKind(f)
	for i := range f.Stacks {
		stack := &f.Stacks[i]
		switch {
		case stack.Relation == trace.Primary && !named:
			l.mark(stack.Header, headerLine)
		case stack.Relation == trace.Primary, stack.Relation == trace.OtherThread:
			l.mark(stack.Header, threadLine)
		default:
			l.mark(stack.Header, causeLine)
		}
		isNoise := make([]bool, len(stack.Frames))
		failed := stack.Relation != trace.Primary && stack.Relation != trace.Cause
		for j := range stack.Frames {
			frame := &stack.Frames[j]
			l.frames = append(l.frames, frame)
			isNoise[j] = frame.Key == "" || noise.Has(frame.Key)
			switch {
			case isNoise[j]:
				l.mark(frame.Span, noiseLine)
			case failed:
				l.mark(frame.Span, frameLine)
			default:
				l.mark(frame.Span, failingLine)
				failed = true
			}
		}
		l.foldStack(stack.Frames, isNoise)
	}
}

// markKind marks the line that says what went wrong, which in a crash report is well above the stack.
func (l *log) markKind(f *trace.Failure) (found bool) {
	if len(f.Stacks) > 0 && f.Stacks[0].Relation == trace.Cause { // the first lines are the cause's
		return false
	}
	const reach, maxHeaderLength = 8, 1000 // lines, bytes
	from, to := l.linesOf(f.Span)
	for i := from; i < min(to, from+reach) && f.Kind != ""; i++ {
		if line := l.line(i); to == from+1 || strings.Contains(line[:min(len(line), maxHeaderLength)], f.Kind) {
			l.mark(trace.Span{Start: l.lines[i].start, End: l.end(i)}, headerLine)
			return true
		}
	}
	return false
}

// severity reads the level that a logger or a compiler has given a line.
func severity(line string) lineKind {
	const reach = 120 // a level comes early; later it is more likely a word of the message
	line = line[:min(len(line), reach)]
	for i := 0; i < len(line); i++ {
		if !isLetter(line[i]) {
			continue
		}
		start := i
		for i < len(line) && (isLetter(line[i]) || line[i] == '_' || line[i] == '.' && i+1 < len(line) && isLetter(line[i+1])) {
			i++
		}
		// In lower case only as a compiler's "error:" or "error[E0308]:", or HotSpot's "[error]".
		labels := i < len(line) && (line[i] == ':' && !strings.HasPrefix(line[i:], "::") || strings.HasPrefix(line[i:], "[E") ||
			line[i] == ']' && start > 0 && line[start-1] == '[')
		switch line[start:i] {
		case "ERROR", "FATAL", "SEVERE", "FAILED", "FAILURE", "FAIL", "CRITICAL", "PANIC":
			return errorLine
		case "error", "Error", "fatal", "panic":
			if labels {
				return errorLine
			}
		case "WARN", "WARNING":
			return warningLine
		case "warning", "Warning":
			if labels {
				return warningLine
			}
		case "INFO", "DEBUG", "TRACE":
			return plainLine
		}
	}
	return plainLine
}

// noteLog adds up to limit bytes of a log to the passages, without its frames.
func (w *writer) noteLog(l *log, limit int) {
	frames := l.frames
	for i, line := range l.lines {
		for len(frames) > 0 && frames[0].Span.Start < line.start {
			frames = frames[1:]
		}
		text := l.line(i)
		if line.kind >= frameLine {
			continue
		}
		if len(frames) > 0 && frames[0].Span.Start < l.end(i) { // a header with frames behind it
			text = l.text[line.start:frames[0].Span.Start] + "\n"
		}
		if limit -= len(text); limit < 0 {
			return
		}
		w.noteCode(trace.WithoutANSI(text))
	}
}
