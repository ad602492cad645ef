package trace

import "strings"

func rustFormat() format {
	return format{
		cues: []string{"::", ".rs:", "panicked", "failed at", "overflowed its"},
		rules: []rule{
			{phrase: `\d: `, read: readRustFrame},
			{phrase: "stack backtrace:", read: readRustBacktrace},
			{phrase: "thread '", read: readRustPanic},
			{phrase: "task ", read: readRustPanic},
			{phrase: "internal compiler error: ", read: readCompilerError},
			{phrase: "fatal runtime error: ", read: readRustRuntimeError},
		},
	}
}

// readRustFrame reads a frame of a short, full or early backtrace, with any that were inlined in it:
//
//	4: <app::Header as app::Decode>::decode
//	          at ./src/codec.rs:3:112
//	5:     0x556e2cafcd6a - core[c1f1a4ba060b9bfa]::fmt::write
//	6:     0x7fe164d4b640 - middle::subst::Folder<'a>.TypeFolder::fold_ty::ha6ec74b373bc1d03qsR::v0.11.0.pre
func readRustFrame(r *reader) bool {
	number := atoi(r.s[r.start:])
	addressed := r.phrase(`0x\x - `)
	name := Span{Start: r.i}
	if !is(r.peek(), letter) && r.peek() != '<' && !addressed {
		return false
	}
	r.rustName()
	name.End = r.i
	var f Frame
	if located := r.rustLocation(&f); !addressed && !located && !r.expectsRustFrame(number, r.text(name)) {
		return false
	}
	r.nameNative(&f, name)
	r.frame("rust", number, &f)
	for readInlinedRustFrame(r, number) {
	}
	return true
}

// rustName takes a path, in which early compilers wrote the spaces of a type such as &'a mut T.
func (c *cursor) rustName() {
	start := c.i
	for range 3 {
		c.qualifiedName()
		if name := c.s[start:c.i]; !strings.Contains(afterLast(name, ":"), "&'") && !hasAnySuffix(name, " mut", "*const", "*mut") ||
			strings.Contains(name, "::h") || c.atLineEnd() {
			return
		}
		c.space()
	}
}

// expectsRustFrame tells a frame with neither address nor place from an item of a numbered list.
func (r *reader) expectsRustFrame(number int, name string) bool {
	next := r.cursor
	following, numbered := 0, false
	if next.space() {
		following, numbered = next.number()
	}
	followed := numbered && following == number+1 && next.phrase(": ")
	path := strings.Contains(name, "::")
	switch {
	case r.continues("rust", number), r.within("rust", adjacent) && !r.stack.started && r.listed:
		return path || followed || r.atLineEnd() || r.sees(" note: ")
	case followed:
		return path || strings.Contains(next.word(), "::") && strings.Contains(name, "_")
	}
	return path && r.first && r.lineStart == 0 && next.done() // the whole text is one frame
}

func (c *cursor) rustLocation(f *Frame) bool {
	next := *c
	if !next.phrase(" at") || !next.spacedLocation(f) || !strings.ContainsAny(f.File, `./\<`) {
		*f = Frame{}
		return false
	}
	*c = next
	return true
}

// readInlinedRustFrame reads a frame with no number of its own:
//
//	app::codec::check
//	       at ./src/codec.rs:9:5
func readInlinedRustFrame(r *reader, number int) bool {
	c := r.cursor
	c.space()
	if c.phrase("- "); !is(c.peek(), letter) && c.peek() != '<' {
		return false
	}
	name := Span{Start: c.i}
	c.qualifiedName()
	name.End = c.i
	var f Frame
	if !strings.Contains(c.text(name), "::") || !c.rustLocation(&f) {
		return false
	}
	first := r.start
	r.cursor, r.start = c, name.Start
	r.nameNative(&f, name)
	r.addFrame("rust", number, &f)
	r.start = first
	return true
}

func readRustBacktrace(r *reader) bool {
	if !r.awaitsFrames() || !takesAnyFrames(r.Format) {
		r.begin("rust", "")
		r.needsStack = true
	}
	r.Format, r.listed = "rust", true
	r.extend()
	return true
}

// readRustPanic reads the header of a panic, as every compiler has worded it:
//
//	thread 'main' (17607) panicked at src/codec.rs:3:112:
//	length prefix: ParseIntError { kind: InvalidDigit }
//	thread 'main' panicked at 'index out of bounds', src/codec.rs:3:9
//	task <unnamed> failed at 'explicit failure', /src/libsyntax/diagnostic.rs:75
//	thread 'main' has overflowed its stack
func readRustPanic(r *reader) bool {
	var thread string
	if r.s[r.i-1] == '\'' || r.take('\'') {
		thread, _ = r.seek("' ", 200)
	} else {
		r.anyOf("<unnamed> ", "<main> ")
	}
	r.phrase(`(\d) `)
	switch {
	case r.phrase("has overflowed its stack"):
		if !r.first && !r.atLineEnd() {
			return false
		}
		r.begin("rust", "stack overflow")
	case r.anyOf("panicked at '", "failed at '"):
		r.rustPanic(r.quotedPanic())
	case r.phrase(`panicked at \w`):
		r.rustPanic(r.unquotedPanic())
	default:
		return false
	}
	r.stack.Thread = squeeze(thread)
	if strings.Contains(thread, "tests::") || strings.Contains(thread, "::test_") {
		r.Test = r.stack.Thread
	}
	return true
}

// quotedPanic takes a message, which may hold quotes and line breaks, and the place after it.
func (r *reader) quotedPanic() string {
	start := r.i
	for c := r.cursor; ; {
		if _, ok := c.seek("',", start+2*maxMessage-c.i); !ok || r.paragraphEnds(start, c.i) && strings.Count(r.s[start:c.i], "\n") > 8 {
			r.i = r.lineEnd()
			return messageText(strings.TrimRight(r.s[start:r.i], "', "))
		}
		if end := c.i - len("',"); c.spacedLocation(&Frame{}) {
			r.cursor = c
			return messageText(r.s[start:end])
		}
	}
}

// unquotedPanic takes the lines of a message that follows its place.
func (r *reader) unquotedPanic() string {
	c := r.cursor
	if c.space(); c.sees("stack backtrace:", "note: ") {
		return ""
	}
	start, end := c.i, c.lineEnd()
	for _, next := range [...]string{" stack backtrace:", " note: run with"} {
		if text, ok := c.before(next, maxMessage); ok && !r.paragraphEnds(start, start+len(text)) {
			end = start + len(text)
			break
		}
	}
	r.i = end
	return messageText(r.s[start:end])
}

// rustPanic starts a failure, unless this panic only passes on the one before it: a compiler panics
// after it reports an internal error, and early runtimes failed each parent task in turn.
func (r *reader) rustPanic(message string) {
	empty := saysNothing(message)
	switch {
	case r.within("rust", 10) && r.frames == 0 && r.Kind == KindPanic && (empty || saysNothing(r.Message) || r.Message == message):
		if r.extend(); !empty {
			r.Message = message
		}
	case r.within("rust", nearby) && r.Kind == KindPanic && empty:
		r.section(Suppressed)
	default:
		r.begin("rust", KindPanic)
		r.Message = message
	}
}

func saysNothing(message string) bool {
	message = strings.TrimPrefix(message, compilerError)
	return hasAnyPrefix(message, "Box<Any>", "Box<dyn Any>", "~Any", "explicit failure", "unexpected failure", "unexpected panic", "killed")
}

const compilerError = "internal compiler error: "

// readCompilerError reads:
//
//	main.rs:9:9: 9:12 error: internal compiler error: cannot translate def
func readCompilerError(r *reader) bool {
	if before := r.previousWord(); !r.first && !strings.HasSuffix(before, "error:") {
		return false
	}
	start := r.i
	if _, ok := r.seek(" note: ", r.lineEnd()-r.i); !ok {
		r.i = r.lineEnd()
	}
	message := messageText(compilerError + strings.TrimSuffix(trimEnd(r.s[start:r.i], space), "note:"))
	if r.open && r.gap <= nearby && r.Kind == KindPanic && (saysNothing(message) || r.frames == 0 && r.Message == message) {
		r.extend()
		return true
	}
	r.rustPanic(message)
	return true
}

// readRustRuntimeError reads:
//
//	fatal runtime error: stack overflow
func readRustRuntimeError(r *reader) bool {
	if !r.first {
		return false
	}
	if r.within("rust", adjacent) && r.frames == 0 {
		r.extend()
		return true
	}
	r.begin("rust", "fatal runtime error")
	r.readMessage(&r.Message, false)
	return true
}
