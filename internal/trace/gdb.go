package trace

import "strings"

func gdbFormat() format {
	return format{
		cues: []string{"#0 ", "#1 ", "#2 ", "#3 ", "#4 ", "#5 ", "#6 ", "#7 ", "#8 ", "#9 ", "0  *(", ") at ", "received signal"},
		rules: []rule{
			{phrase: `#\d `, read: readNumberedFrame},
			{phrase: "Program received signal ", read: readGDBSignal},
			{phrase: "Program terminated with signal ", read: readGDBSignal},
			{phrase: `Thread \d `, read: readGDBThread},
		},
	}
}

// readNumberedFrame reads a frame of gdb or of a sanitizer, which differ only after the name:
//
//	#6  0x0000555555561562 in kv::Log::sync (this=0x7fffffffe0c0, why="full (forced)") at src/log.cpp:34
//	#11 0x00007ffff7cd44a3 in ?? () from /lib/libstdc++.so.6
//	#2 0x55d0c1 in cache::Pool::evict(int) src/pool.cpp:88:7
//	#3 worker src/main.cpp:21 (app+0x12a4)
func readNumberedFrame(r *reader) bool {
	number := atoi(r.s[r.start+1:])
	addressed := r.phrase(`0x\x`)
	named := !addressed || r.phrase(" in ")
	var f Frame
	if r.anyOf("<signal handler called>", "<function called from gdb>") {
		return r.debuggerFrame("gdb", number, &f)
	}
	if !named && (r.sanitizerPlace(&f) || r.atLineEnd() && r.continues("sanitizer", number)) {
		return r.sanitizerFrame(number, &f)
	}
	r.space()
	name, ended := r.declaration(func(c cursor) bool { return c.atGDBArguments() || c.atSanitizerPlace() })
	if addressed && ended && !r.atGDBArguments() {
		name = r.withoutFolderWords(name)
	}
	switch {
	case ended && r.atGDBArguments():
		r.space()
		bare := r.sees("()")
		r.arguments()
		if !r.gdbPlace(&f) && !addressed && bare && !r.continues("gdb", number) {
			return false
		}
		r.nameNative(&f, name)
		return r.debuggerFrame("gdb", number, &f)
	case !isDeclaration(r.text(name)):
		return false
	case ended:
		r.offsetInFunction()
		if r.sanitizerPlace(&f); !addressed && f.Module == "" && (f.Line == 0 || !r.continues("sanitizer", number)) {
			return false
		}
	case !addressed || !named && !strings.Contains(r.text(name), "::"):
		return false
	case r.continues("gdb", number) || r.within("gdb", nearby): // the line was cut short
		r.nameNative(&f, name)
		return r.debuggerFrame("gdb", number, &f)
	}
	r.nameNative(&f, name)
	return r.sanitizerFrame(number, &f)
}

// withoutFolderWords ends a name before the start of a relative path with spaces, as in "evict(int) my src/pool.cpp:88".
func (c *cursor) withoutFolderWords(name Span) Span {
	for {
		text := c.text(name)
		word := afterLast(text, " ")
		head := trimEnd(text[:len(text)-len(word)], space)
		if !all(word, alphanumeric) || word == "const" || word == "volatile" ||
			head == "" || head == "operator" || strings.Contains(head, " ") && !hasAnySuffix(head, ")", " const", "&") {
			return name
		}
		name.End = name.Start + len(head)
	}
}

// isDeclaration tells a function's name from the words of a sentence.
func isDeclaration(s string) bool {
	return s != "" && (!strings.ContainsAny(s, " \n") || strings.ContainsAny(s, "(<[") || strings.Contains(s, "::") || strings.HasPrefix(s, "operator"))
}

// atGDBArguments reports whether a space and a list of named values come next.
func (c cursor) atGDBArguments() bool {
	return c.space() && (c.sees("()", "(...)") || c.atNamedValues())
}

func (c cursor) atNamedValues() bool {
	if !c.phrase(`(\s`) {
		return false
	}
	if c.anyOf("(null)=", "=") {
		return true
	}
	name := c.run(alphanumeric | atSign | dot)
	return name != "" && name != "operator" && (c.phrase(`#\d=`) || c.take('=') && c.peek() != '=')
}

// arguments takes a debugger's list of values, whose strings may hold anything. If the list was cut short, it takes the line.
func (c *cursor) arguments() {
	start, depth, quoted := *c, 0, false
	for ; !c.done(); c.i++ {
		switch b := c.s[c.i]; {
		case b == '\\' && quoted:
			c.i++
		case b == '"':
			quoted = !quoted
		case b == '\n' || b == ' ' && !quoted:
			if next := *c; next.space() && next.sees(`#\d `, `frame #\d`) {
				c.i = min(c.i, start.lineEnd())
				return
			} else if !next.done() {
				c.i = next.i - 1
			}
		case quoted:
		case b == '\'' && len(c.rest()) > 2 && c.s[c.i+2] == '\'':
			c.i += 2
		case b == '(':
			depth++
		case b == ')':
			if depth--; depth == 0 {
				c.i++
				return
			}
		}
	}
	c.i = start.lineEnd()
}

func (c *cursor) gdbPlace(f *Frame) bool {
	if c.phrase(" from ") {
		f.Module = afterLast(c.word(), `/\`)
		return true
	}
	next := *c
	if next.phrase(" at") && next.spacedLocation(f) {
		*c = next
		return true
	}
	return false
}

// spacedLocation is location for a path that may hold a space or two.
func (c *cursor) spacedLocation(f *Frame) bool {
	if c.location(f) {
		return true
	}
	next := *c
	next.space()
	start := next.i
	if !strings.ContainsAny(next.word(), `/\`) {
		return false
	}
	for range 3 {
		if next.location(f) {
			*c = next
			c.locate(f, Span{start, c.i})
			f.File = squeeze(f.File)
			return true
		}
		if next.nextWord(); next.atLineEnd() {
			break
		}
	}
	return false
}

// debuggerFrame adds a frame of gdb or lldb. Both print the innermost frame when they stop, and again in the backtrace.
func (r *reader) debuggerFrame(format string, number int, f *Frame) bool {
	if s := &r.stack; number == 0 && r.within(format, nearby) && s.started && s.number == 0 {
		r.dropFrames()
	}
	r.frame(format, number, f)
	return true
}

// readGDBSignal reads:
//
//	Program received signal SIGSEGV, Segmentation fault.
//	Program terminated with signal 6, Aborted.
func readGDBSignal(r *reader) bool {
	signal := r.run(alphanumeric)
	if !r.phrase(", ") || signal == "" {
		return false
	}
	r.signal("gdb", signalName(signal))
	if r.Kind == signalName(signal) {
		description, _ := r.seek(".", 60)
		r.Message = squeeze(description)
	}
	return true
}

// signalName names the signals whose numbers are the same on every system.
func signalName(signal string) string {
	for _, known := range [...][2]string{{"4", "SIGILL"}, {"5", "SIGTRAP"}, {"6", "SIGABRT"}, {"8", "SIGFPE"}, {"11", "SIGSEGV"}} {
		if signal == known[0] {
			return known[1]
		}
	}
	if all(signal, digit) {
		return "signal " + signal
	}
	return signal
}

// signal starts a failure, unless the signal is only how the assertion or panic just before it ended the process.
func (r *reader) signal(format, name string) {
	r.endMessage(r.start)
	if r.awaitsFrames() && takesAnyFrames(r.Format) && (r.Kind == name || r.gap <= 10 && !strings.HasPrefix(r.Kind, "SIG") && r.Kind != "") {
		r.Format = format
		r.extend()
		return
	}
	r.begin(format, name)
}

// readGDBThread reads a thread's signal or the heading of its backtrace:
//
//	Thread 1 "kv" received signal SIGSEGV, Segmentation fault.
//	Thread 2 (Thread 0x7ffff7a1d6c0 (LWP 18596) "kv"):
func readGDBThread(r *reader) bool {
	number := atoi(strings.TrimSpace(r.s[r.start+len("Thread") : r.i]))
	if _, quoted := r.enclosed('"', '"', 100); r.phrase(`\sreceived signal `) {
		ok := readGDBSignal(r)
		if ok {
			r.crashed = number + 1
		}
		return ok
	} else if quoted || !r.sees("(Thread ", "(LWP ", "(process ") {
		return false
	}
	description, ok := r.seek("):", 200)
	if ok {
		_, name, _ := strings.Cut(description, `"`)
		r.debuggerThread("gdb", strings.TrimSuffix(name, `"`), func() bool { return r.Kind != "" && number+1 == max(r.crashed, 2) })
	}
	return ok
}

// debuggerThread starts the stack of one of a process's threads.
func (r *reader) debuggerThread(format, name string, failed func() bool) {
	if r.awaitsFrames() && takesAnyFrames(r.Format) {
		r.Format = format
	}
	r.join(format, distant)
	if s := &r.stack; s.started && s.number == 0 && len(r.Stacks) == 0 && s.Relation == Primary && format != "macos" {
		r.dropFrames() // where the debugger stopped
	}
	r.section(OtherThread)
	if r.stack.Thread = squeeze(name); failed() {
		r.stack.Relation = Primary
	}
}
