package trace

import "strings"

func pythonFormat() format {
	return format{
		cues: []string{`", line`, `.py"`, `File "`, ", in ", ".py:", "(most recent", "---------------- "},
		rules: []rule{
			{phrase: `File "`, read: readPythonFrame},
			{phrase: "Traceback (most recent call last):", read: readTraceback},
			{phrase: "The above exception was the direct cause", read: readPythonChain},
			{phrase: "During handling of the above exception", read: readPythonChain},
			{phrase: "+-", read: readGroupMember},
			{phrase: "Fatal Python error: ", read: readPythonFatal},
			{phrase: `Thread 0x\x `, read: readPythonThread},
			{phrase: `Current thread 0x\x `, read: readPythonThread},
			{phrase: "Stack (most recent call ", read: readPythonStack},
			{phrase: "E assert ", read: readPytestAssertion},
			{holds: colon | dot | digit, read: readPytestFrame},
			{holds: upper | lower, read: readPythonException},
		},
	}
}

// sourceLines is how many lines of source and carets may stand under a frame.
const sourceLines = 16

// readPythonFrame reads a frame of a traceback or, with no comma before "in", of faulthandler:
//
//	File "/src/etl.py", line 14, in transform
//	File "/src/etl.py", line 36 in heartbeat
func readPythonFrame(r *reader) bool {
	f := Frame{Source: Span{Start: r.i}}
	file, ok := r.seek(`", line `, 600)
	if !ok || !isDigit(r.peek()) {
		return false
	}
	f.File = squeeze(file)
	f.Line, _ = r.number()
	f.Source.End = r.i
	outermostFirst := !r.sees(" in ")
	if r.anyOf(", in ", " in ") {
		f.Name.Start = r.i
		if _, bracketed := r.enclosed('<', '>', 100); !bracketed && !r.phrase("top-level template code") { // Jinja's
			r.run(alphanumeric | dot)
		}
		f.Name.End = r.i
	}
	r.pythonFrame(&f, outermostFirst)
	return true
}

// readPytestFrame reads a frame of pytest's short traceback:
//
//	tests/test_etl.py:14: in test_transform
func readPytestFrame(r *reader) bool {
	where := r.word()
	var f Frame
	if !strings.Contains(where, ".py:") || !r.locate(&f, Span{r.start, r.i - 1}) || !r.phrase(" in ") {
		return false
	}
	f.Name.Start = r.i
	r.word()
	if f.Name.End = r.i; !r.atLineEnd() {
		return false
	}
	r.pythonFrame(&f, true)
	return true
}

// readPytestAssertion reads the end of a traceback for which pytest prints no type:
//
//	E   assert 1 == 4
func readPytestAssertion(r *reader) bool {
	if !r.first || !r.inTraceback() {
		return false
	}
	r.extend()
	r.stack.Kind, r.stack.closed = "AssertionError", true
	r.readMessage(&r.stack.Message, false)
	return true
}

func (r *reader) pythonFrame(f *Frame, outermostFirst bool) {
	if f.Symbol = squeeze(r.text(f.Name)); f.Symbol != "" {
		f.Key = qualify(scriptModule(f.File), f.Symbol)
	}
	if r.inTraceback() {
		r.gap = 0
	}
	r.frame("python", unnumbered, f)
	r.stack.reversed = outermostFirst
}

func (r *reader) inTraceback() bool {
	return r.within("python", sourceLines) && r.stack.reversed && !r.stack.closed
}

// scriptModule gives what qualifies a bare name: its file's base name, or the folder of a package's main file.
func scriptModule(file string) string {
	file, _, _ = strings.Cut(file, "?")
	base := afterLast(file, `/\`)
	module, _, _ := strings.Cut(afterLast(base, ":"), ".")
	if strings.HasPrefix(base, "<internal:") {
		module = strings.TrimSuffix(module, ">")
	}
	if frozen, ok := strings.CutPrefix(base, "<frozen "); ok {
		module = afterLast(strings.TrimSuffix(frozen, ">"), ".")
	} else if module == "__init__" && len(base) < len(file) {
		module = afterLast(file[:len(file)-len(base)-1], `/\`)
	}
	if module == "" || module[0] == '<' || module[0] == '[' {
		return ""
	}
	return module
}

func qualify(module, name string) string {
	if module == "" {
		return name
	}
	return module + "." + name
}

func readTraceback(r *reader) bool {
	if !r.within("python", nearby) || !r.chained {
		r.begin("python", "")
		r.needsStack = true
	}
	relation := Primary
	if r.listed {
		relation = Cause
	}
	r.section(relation)
	r.chained, r.stack.reversed, r.stack.column = false, true, r.column()+1
	return true
}

// readPythonException reads the line that ends a traceback:
//
//	json.decoder.JSONDecodeError: Expecting value: line 1 column 2 (char 1)
//	KeyboardInterrupt
func readPythonException(r *reader) bool {
	if !r.inTraceback() || r.stack.Kind != "" && !r.stack.tentative {
		return false
	}
	kind := r.typeName()
	if kind == "" || !r.sees(": ") && !r.atLineEnd() {
		return false
	}
	outdented := r.first && r.column() < r.stack.column
	named := isExceptionName(kind) || hasAnySuffix(kind, "KeyboardInterrupt", "SystemExit", "StopIteration")
	if before := r.previousWord(); before == "raise" || before == "except" || !outdented && (!named || !r.first && !r.sees(": ")) {
		return false
	}
	r.take(':')
	r.extend()
	// A wrapped line of source can look like an exception of the program's own.
	r.needsStack, r.stack.Kind, r.stack.closed, r.stack.tentative = false, kind, named || r.s[r.i-1] == ':', true
	r.readMessage(&r.stack.Message, false)
	return true
}

// readPythonChain reads the sentence between an exception and the one that it led to.
func readPythonChain(r *reader) bool {
	if !r.within("python", nearby) {
		return false
	}
	r.extend()
	r.stack.Relation, r.chained = Cause, true
	return true
}

// readGroupMember reads the rule above a member of an exception group:
//
//	+-+---------------- 1 ----------------
func readGroupMember(r *reader) bool {
	if r.word(); !r.within("python", sourceLines) {
		return false
	}
	r.extend()
	r.chained = r.chained || r.phrase(` \d -\w`)
	r.listed = true
	if next := r.cursor; strings.HasSuffix(next.nextWord(), "ExceptionGroup:") {
		r.cursor = next // a group that was never raised has no traceback, and is not a failure of its own
	}
	return true
}

// readPythonFatal reads:
//
//	Fatal Python error: Segmentation fault
func readPythonFatal(r *reader) bool {
	r.begin("python", "fatal error")
	r.readMessage(&r.Message, false)
	return true
}

// readPythonThread reads faulthandler's heading:
//
//	Current thread 0x00007f4c5ba83b80 (most recent call first):
func readPythonThread(r *reader) bool {
	if _, ok := r.seek("(most recent call first):", 80); !ok {
		return false
	}
	r.join("python", nearby)
	if r.section(OtherThread); r.opensWith("Current") {
		r.stack.Relation = Primary
	}
	return true
}

// readPythonStack reads the heading of a stack that logging or faulthandler printed with no exception:
//
//	Stack (most recent call last):
func readPythonStack(r *reader) bool {
	if !r.awaitsFrames() || r.Format != "python" {
		r.begin("python", "")
		r.needsStack = true
	}
	r.section(Primary)
	return true
}
