package render

import (
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/trace"
)

// A pasteFinder looks for logs and traces in the text between fences, a little ahead of the parser.
// It reads a stretch at a time, so that no trace runs over a fence or from one comment into the next.
type pasteFinder struct {
	source  string
	scanned int
	spans   []trace.Span // whole lines, in order, that the parser has not passed
	remarks []remark
}

// A remark is a failure that is named within a line of prose, which stays prose.
type remark struct {
	offset  int
	failure trace.Failure
}

// at returns the paste that holds an offset. Offsets must not go back.
func (f *pasteFinder) at(offset int) (trace.Span, bool) {
	f.scanPast(offset)
	for len(f.spans) > 0 && f.spans[0].End <= offset {
		f.spans = f.spans[1:]
	}
	if len(f.spans) == 0 || f.spans[0].Start > offset {
		return trace.Span{}, false
	}
	return f.spans[0], true
}

// skip leaves out the lines from the one that holds start, up to end.
func (f *pasteFinder) skip(start, end int) {
	if f.scanned < start {
		f.scanPast(lineStart(f.source, start) - 1)
	}
	f.scanned = max(f.scanned, end)
}

func (f *pasteFinder) scanPast(offset int) {
	for f.scanned <= offset {
		start := f.scanned
		f.scanned = lineEnd(f.source, start)
		if isBoundary(f.source[start:f.scanned]) {
			continue
		}
		for line := range strings.Lines(f.source[f.scanned:]) {
			if isBoundary(line) {
				break
			}
			f.scanned += len(line)
		}
		f.scan(start, f.source[start:f.scanned])
	}
}

func isBoundary(line string) bool {
	if strings.HasPrefix(line, "##") && strings.HasPrefix(strings.TrimLeft(line, "#"), " ") {
		return true
	}
	tag, _ := readTag(strings.TrimSpace(unquote(line)))
	return tag.isBlock() || isFenceLine(line)
}

// scan finds the pastes in a stretch that starts at base.
func (f *pasteFinder) scan(base int, stretch string) {
	done := 0
	for _, failure := range trace.Parse(stretch) {
		span := trace.Span{Start: lineStart(stretch, failure.Span.Start), End: lineEnd(stretch, max(failure.Span.End-1, 0))}
		if isRemark(stretch, span, &failure) {
			f.remarks = append(f.remarks, remark{base + span.Start, failure})
			continue
		}
		span = widen(stretch, span, done)
		f.scanStamped(base+done, stretch[done:span.Start])
		f.add(base+span.Start, base+span.End)
		done = span.End
	}
	f.scanStamped(base+done, stretch[done:])
}

// scanStamped finds logs without a failure: two or more lines in a row that have a log's prefix.
func (f *pasteFinder) scanStamped(offset int, lines string) {
	previous := -1
	for line := range strings.Lines(lines) {
		if !isStamped(line) {
			previous = -1
		} else {
			if previous >= 0 {
				f.add(previous, offset+len(line))
			}
			previous = offset
		}
		offset += len(line)
	}
}

// add notes a paste, as part of the last one if they touch.
func (f *pasteFinder) add(start, end int) {
	if n := len(f.spans); n > 0 && start <= f.spans[n-1].End {
		f.spans[n-1].End = max(f.spans[n-1].End, end)
		return
	}
	f.spans = append(f.spans, trace.Span{Start: start, End: end})
}

// isRemark reports whether a failure is a sentence's mention of an error or a frame.
func isRemark(text string, span trace.Span, failure *trace.Failure) bool {
	line := strings.TrimSpace(unquote(text[span.Start:span.End]))
	if strings.Contains(line, "\n") || strings.HasPrefix(line, "#  ") || isStamped(line) {
		return false
	}
	frames, framed := 0, 0
	for _, stack := range failure.Stacks {
		for _, frame := range stack.Frames {
			frames++
			framed += frame.Span.End - frame.Span.Start
		}
	}
	return frames < 3 && framed*4 < len(line)*3 || strings.HasPrefix(line, "`") || strings.HasPrefix(line, "|")
}

// widen takes in the lines around a failure that are plainly of the same log, but none before floor.
func widen(text string, span trace.Span, floor int) trace.Span {
	span.Start, span.End = max(span.Start, floor), max(span.End, floor)
	inBanner := strings.HasPrefix(unquote(text[span.Start:span.End]), "#")
	belongs := func(line string) bool {
		return isStamped(line) || isRule(line) || inBanner && strings.HasPrefix(unquote(line), "#")
	}
	for span.Start > floor {
		above := lineStart(text, span.Start-1)
		if !belongs(text[above:span.Start]) {
			break
		}
		span.Start = above
	}
	for line := range strings.Lines(text[span.End:]) {
		trails := !isBlank(line) && indentOf(line) >= 2 || strings.HasPrefix(unquote(line), "...")
		if !trails && !belongs(line) {
			break
		}
		span.End += len(line)
	}
	return span
}

// isRule reports a line of equals signs, such as sanitizers print around a report.
func isRule(line string) bool { return strings.HasPrefix(unquote(line), "==========") }

// isStamped reports whether a line starts as only a log's does: with a time of day, or a level in brackets.
func isStamped(line string) bool {
	line = unquote(line)
	prefix := line[:trace.PrefixLen(line)]
	if i := strings.IndexByte(prefix, ':'); i > 0 && isDigit(prefix[i-1]) && prefix[0] != '|' {
		return true
	}
	return strings.HasPrefix(prefix, "[") && slices.Contains(bracketedLevels, prefix[1:max(1, strings.IndexByte(prefix, ']'))])
}

var bracketedLevels = []string{"DEBUG", "INFO", "WARN", "WARNING", "ERROR"}

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

// lineEnd returns the offset after the line that holds offset, and after its newline.
func lineEnd(text string, offset int) int {
	if i := strings.IndexByte(text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(text)
}
