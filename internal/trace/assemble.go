package trace

import (
	"slices"
	"strings"
)

// How many unread lines may lie between two parts of one failure.
const (
	adjacent = 2    // frames with no numbers: a wrapped lock line, a stray line of another thread
	nearby   = 40   // a header and its frames, or one stack and the next
	distant  = 400  // numbered frames, with gdb's locals between them
	wholeLog = 5000 // the sections of a crash report
)

// An assembler puts the headers and frames that rules report together as failures.
type assembler struct {
	ready   []Failure
	emitted int // where the last failure ends
	spare   []Frame

	open bool
	failure
	lead    lead    // an exception's name, waiting for frames
	message message // being read
	tests   testLog
	version string // from a banner earlier in the text

	gap      int  // unread lines since the last header or frame
	blankGap bool // whether a blank line is among them
	lineRead bool // whether a rule read some of this line
	unread   int  // where the words that no rule read start on this line, after any that one did, plus 1
}

// A failure is a Failure being built, with what its format needs to remember.
type failure struct {
	Failure
	stack      stack
	frames     int
	end        int     // of the last header or frame, within its line
	reach      int     // how many unread lines end it
	needsStack bool    // its header alone is no failure
	chained    bool    // the next traceback is of the exception that this one caused
	crashed    int     // the number of the thread that failed, plus 1
	listed     bool    // a heading has announced a list of frames, or of a group's exceptions
	pending    *Frame  // printed before the heading of its stack
	outer      []Stack // .NET's exceptions whose frames are still to come
	nested     int     // the column of the open Suppressed block or list of errors, plus 1
}

type stack struct {
	Stack
	format       string // of its frames, which may not be the failure's
	started      bool   // it has a frame, if only one without a symbol
	closed       bool   // no frame may follow
	number       int    // of the last frame
	column       int    // of the last frame
	reversed     bool   // printed outermost first
	doubleSpaced bool   // a blank line parts its frames, and so does not end it
	tentative    bool   // to be replaced by a fuller stack, if one follows
}

// A place is where something starts in the original text.
type place struct{ offset, lineStart, line int }

func (r *reader) placeOf(at int) place {
	a := r.passage.anchorOf(at)
	return place{min(a.original+at-a.at, a.line.End), a.line.Start, a.number}
}

// within reports whether a failure of the format is open, with at most so many unread lines since.
func (r *reader) within(format string, lines int) bool {
	return r.open && r.Format == format && r.gap <= lines
}

// awaitsFrames reports whether the open failure is so far only a header, not long ago.
func (r *reader) awaitsFrames() bool { return r.open && r.frames == 0 && r.gap <= nearby }

// begin starts a failure whose header is what the rule has read.
func (r *reader) begin(format, kind string) {
	r.endMessage(r.start)
	r.dropLead()
	r.beginAt(r.placeOf(r.start), format, kind)
	r.stack.Header = r.header()
}

func (r *reader) beginAt(at place, format, kind string) {
	start := at.lineStart
	if r.open && r.Span.End > start { // two failures share a line
		r.Span.End, start = min(r.end, at.offset), at.offset
	}
	r.closeFailure()
	if at.line > r.tests.until {
		r.reportFailedTest()
	}
	r.open = true
	r.failure = failure{Failure: Failure{Format: format, Kind: kind, Line: at.line, Span: Span{start, start}}, reach: distant}
	r.Test = r.tests.take(at.line)
}

// join makes what the rule has read part of the open failure of that format, or else starts one that needs a stack.
func (r *reader) join(format string, lines int) {
	if !r.within(format, lines) {
		r.begin(format, "")
		r.needsStack = true
	}
	r.extend()
}

// keep makes what the rule has read part of the open failure, if that is of the format and has just been read.
func (r *reader) keep(format string) bool {
	if !r.within(format, adjacent) {
		return false
	}
	r.extend()
	return true
}

// section starts a stack of the open failure, under the header that the rule has read.
func (r *reader) section(relation Relation) {
	r.endMessage(r.start)
	r.closeStack()
	r.stack.Relation, r.stack.Header = relation, r.header()
}

// header extends the failure over what the rule has read, and gives its place up to the end of the line.
func (r *reader) header() Span {
	r.extend()
	return r.passage.original(Span{r.start, max(r.i, r.start+len(trimEnd(r.s[r.start:r.lineEnd()], space)))})
}

// extend makes what the rule has read part of the open failure.
func (r *reader) extend() {
	r.endMessage(r.start)
	r.extendTo(r.start + len(trimEnd(r.s[r.start:r.i], space)))
	r.gap, r.blankGap, r.lineRead, r.unread = 0, false, true, 0
}

func (r *reader) extendTo(end int) {
	r.end = max(r.end, r.passage.original(Span{end - 1, end}).End)
	r.Span.End = max(r.Span.End, r.passage.anchorOf(end-1).line.End)
}

// continues reports whether a frame of the format would belong to the open stack.
// A frame's number, or unnumbered, tells more than the lines between.
func (r *reader) continues(format string, number int) bool {
	switch s := &r.stack; {
	case !r.open || s.closed || !s.started || s.format != format:
		return false
	case number == unnumbered:
		return r.gap == 0 || r.gap <= adjacent && (!r.blankGap || s.doubleSpaced)
	default:
		return number == s.number+1 && r.gap <= distant || number > s.number && r.gap <= nearby
	}
}

const unnumbered = -1

// frame adds the frame that the rule has read to the stack that it continues, or starts one.
// The frame's spans are still offsets in the passage. A frame with no symbol only keeps its stack going.
func (r *reader) frame(format string, number int, f *Frame) {
	r.endMessage(r.start)
	r.dropLead()
	if !r.continues(format, number) || r.frames >= maxFrames {
		r.startStack(format)
	}
	r.addFrame(format, number, f)
}

// startStack finds the failure for the first frame of a stack.
func (r *reader) startStack(format string) {
	switch {
	case r.open && !r.stack.started && !r.stack.closed && r.gap <= nearby && r.Format == format && r.frames < maxFrames:
	case r.awaitsFrames() && takesAnyFrames(r.Format) && isNativeFormat(format):
		r.Format = format
	default:
		r.beginAt(r.placeOf(r.start), format, "")
		r.needsStack = true
	}
}

// takesAnyFrames reports whether a header of the format is often followed by a debugger's or a library's backtrace.
func takesAnyFrames(format string) bool { return format == formatText || isNativeFormat(format) }

func isNativeFormat(format string) bool {
	return slices.Contains([]string{"gdb", "lldb", "rust", "sanitizer", "backtrace-symbols", "macos", "tombstone"}, format)
}

func (r *reader) addFrame(format string, number int, f *Frame) {
	s := &r.stack
	s.doubleSpaced = s.started && r.blankGap
	s.format, s.started, s.number, s.column = format, true, number, r.column()
	r.extend()
	if f.Symbol == "" || f.Key == "" || len(f.Key) > maxKey || strings.IndexByte(f.Symbol, '\n') >= 0 {
		return
	}
	r.placeFrame(f)
	if s.Frames == nil {
		s.Frames = r.spareFrames()
	}
	s.Frames = append(s.Frames, *f)
	r.frames++
}

// placeFrame turns a frame's offsets in the passage into offsets in the original text.
func (r *reader) placeFrame(f *Frame) {
	end := r.start + len(trimEnd(r.s[r.start:r.i], space))
	f.Span, f.Name.End = r.passage.original(Span{r.start, end}), min(f.Name.End, end)
	f.Name, f.Source = r.passage.original(f.Name), r.passage.original(f.Source)
}

func (r *reader) closeStack() {
	s := &r.stack
	if s.Relation == Primary && r.Kind == "" && s.Kind != "" {
		r.Kind, r.Message = s.Kind, s.Message
	}
	if len(s.Frames) > 0 {
		r.spare, s.Frames = s.Frames[:0], slices.Clone(s.Frames)
		if s.reversed {
			slices.Reverse(s.Frames)
		}
		r.Stacks = append(r.Stacks, s.Stack)
	}
	*s = stack{}
}

// spareFrames gives room to gather a stack in, which saves growing a slice for each.
func (r *reader) spareFrames() []Frame {
	spare := r.spare
	r.spare = nil
	return spare
}

// dropFrames forgets the frames of the open stack, which are about to be printed again.
func (r *reader) dropFrames() {
	r.frames -= len(r.stack.Frames)
	r.stack = stack{Stack: Stack{Relation: r.stack.Relation, Thread: r.stack.Thread, Header: r.stack.Header}}
}

func (r *reader) closeFailure() {
	if !r.open {
		return
	}
	r.closeStack()
	r.open = false
	if r.needsStack && len(r.Stacks) == 0 || r.Span.End <= r.Span.Start {
		return
	}
	if primary := slices.IndexFunc(r.Stacks, func(s Stack) bool { return s.Relation == Primary }); primary >= 0 {
		if s := &r.Stacks[primary]; s.Kind == "" && s.Message == "" {
			s.Kind, s.Message = r.Kind, r.Message
		}
	}
	if r.Runtime.Version == "" && slices.Contains([]string{"java", "hserr", "openj9"}, r.Format) {
		r.Runtime.Version = r.version
	}
	if r.Test == "" && r.Format == "java" {
		r.Test = testInFrames(r.Stacks)
	}
	if r.tests.explain(r.Test); r.Kind == "" {
		r.tests.dumped = strings.Clone(r.Test)
	}
	r.emit(&r.Failure)
}

// emit hands a failure over. Failures never overlap.
func (r *reader) emit(f *Failure) {
	f.Kind, f.Message, f.Test = squeeze(f.Kind), squeeze(f.Message), squeeze(f.Test)
	f.Span.Start = max(f.Span.Start, r.emitted)
	f.Span.End = max(f.Span.End, f.Span.Start)
	r.ready, r.emitted = append(r.ready, *f), f.Span.End
}

func (r *reader) finish() {
	r.dropLead()
	r.closeFailure()
	r.reportFailedTest()
}

// passWord notes a word that no rule read.
func (r *reader) passWord() {
	if r.unread == 0 {
		r.unread = r.start + 1
	}
}

func (r *reader) endLine() {
	switch {
	case r.lineRead:
	case r.unread == 0:
		r.blankGap = true
	default:
		r.lastLine = Span{r.unread - 1, r.i}
		r.skipLines(1)
	}
	r.lineRead, r.unread = false, 0
}

// skipLines counts unread lines, and ends what they put out of reach.
func (r *reader) skipLines(n int) {
	r.gap += n
	if r.lead.gap += n; r.lead.gap > nearby {
		r.dropLead()
	}
	if r.open && r.gap > r.reach {
		r.endFailure()
	}
}

// endFailure closes the open failure before the current word, leaving the rest of its line to what follows.
func (r *reader) endFailure() {
	r.endMessage(r.start)
	if len(r.passage.anchors) > 0 && r.placeOf(r.i).lineStart < r.Span.End {
		r.Span.End = r.end
	}
	r.closeFailure()
}

// leavePassage resolves all that refers to offsets in the passage.
func (r *reader) leavePassage() {
	r.endMessage(len(r.s))
	r.unread = 0
}
