package render

import (
	"bytes"
	"fmt"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/trace"
)

// A writer walks Markdown's tree and writes one Fragment.
type writer struct {
	*page
	buffer
	excerpt bool // it repeats part of the body, so it makes no IDs and gathers nothing

	place      search.Passage // where it is; Text is unused
	comment    *entry.Comment
	levels     headingLevels
	hasSymptom bool
	remarks    []remark // in the order of the source
	muted      bool     // its text is left out of the passages

	paragraph   paragraphState
	linesKept   bool // the paragraph's line ends show
	inLink      bool
	inQuote     bool
	tags        []openTag
	closedEarly []string // tags whose end tag, if it comes, is dropped
	jumps       []jump
}

// A paragraphState lets a <p> wait for its text, since <details> and its like can't stand in one.
type paragraphState uint8

const (
	outsideParagraph paragraphState = iota
	paragraphDue
	paragraphOpen
)

func (p *page) newWriter(size int) *writer {
	return &writer{page: p, buffer: buffer{html: make([]byte, 0, size)}, levels: headingLevels{floor: 1}}
}

func (w *writer) finish() Fragment {
	w.checkJumps()
	return w.fragment()
}

// beginText comes before anything that shows within a line.
func (w *writer) beginText() {
	if w.paragraph == paragraphDue && !w.inTag("summary") && !w.inTag("pre") {
		if w.linesKept {
			w.raw(`<p class="lines">`)
		} else {
			w.raw("<p>")
		}
		w.paragraph = paragraphOpen
	}
}

func (w *writer) endParagraph() {
	if w.paragraph == paragraphOpen {
		w.raw("</p>\n")
		w.paragraph = paragraphDue
	}
}

func (w *writer) isEmptySince(start int) bool { return len(bytes.TrimSpace(w.html[start:])) == 0 }

// note adds prose to the passages.
func (w *writer) note(text string) {
	if !w.excerpt && !w.muted {
		w.passages.add(&w.place, false, text)
	}
}

// noteCode adds code or a log to the passages.
func (w *writer) noteCode(text string) {
	if !w.excerpt {
		w.passages.add(&w.place, true, text)
	}
}

// noteFailure records a failure that starts on a line of the entry's file.
func (w *writer) noteFailure(failure trace.Failure, line int, noMatch bool) {
	if w.excerpt {
		return
	}
	own := w.place.Section == symptom || !w.hasSymptom && !isThread(w.place.Section)
	failure.Line = line
	w.result.Failures = append(w.result.Failures, search.Failure{Failure: failure, Own: own && !noMatch})
}

// report notes a mistake for Analyze.
func (w *writer) report(offset int, warning bool, format string, args ...any) {
	if w.linting && !w.excerpt {
		problem := w.problem(offset, fmt.Sprintf(format, args...))
		problem.Warning = warning
		w.problems = append(w.problems, problem)
	}
}
