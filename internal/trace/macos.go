package trace

import "strings"

func macOSFormat() format {
	return format{
		cues: []string{"\t0x"},
		rules: []rule{
			{phrase: `\d `, read: readMacFrame},
			{phrase: "Exception Type: ", read: readMacException},
			{phrase: `Thread \d`, read: readMacThread},
			{phrase: "Last Exception Backtrace:", read: readMacBacktrace},
			{phrase: `Application Specific Backtrace \d:`, read: readMacBacktrace},
		},
	}
}

// readMacFrame reads a frame of a crash report. Apple's backtrace_symbols and LLVM's crash handler print the same.
//
//	3   Receipts          0x1024d81f4 ocr::Grid<float>::at(unsigned long) const + 116 (Grid.hpp:52)
//	5   Receipts          0x1024c1a08 0x1024bc000 + 23048
func readMacFrame(r *reader) bool {
	number, start := atoi(r.s[r.start:]), r.i
	const maxImageWords, minAddress = 4, len("0x12345678")
	var f Frame
	for words := 0; words == 0 || !r.sees("0x", "0000000000"); words++ {
		if words == maxImageWords || r.atFrameStart() || r.word() == "" {
			return false
		}
		f.Module = r.s[start:r.i]
		r.space()
	}
	expected := r.continues("macos", number) || r.within("macos", adjacent) && r.stack.number == number && (number > 0 || !r.stack.started)
	if address := r.word(); len(address) < minAddress || !all(address[2:], hexDigit) ||
		!expected && (isDigit(f.Module[0]) || strings.Contains(f.Module, ":") || r.previousWord() == "+") {
		return false
	}
	f.Module = squeeze(f.Module)
	c := r.cursor
	c.space()
	nextFrame := c.sees(`\d `) && !c.sees(`\d + `)
	if name, ended := c.declaration(func(c cursor) bool { return c.sees(` + \d`, ` \d `) }); ended && !nextFrame && c.sees(" + ") {
		if r.cursor = c; squeeze(r.text(name)) != f.Module && r.text(name) != "0" {
			r.nameNative(&f, name)
		}
		r.offsetInFunction()
		r.bracketedLocation(&f)
	} else if !expected && (number > 0 || !r.first || !r.atLineEnd() && !r.sees(" ???")) {
		return false
	}
	if r.within("macos", 0) && r.stack.started && r.stack.number == number && (number > 0 || r.previousWord() == "[inlined]") {
		r.stack.number = number - 1 // an inlined frame has its caller's number
	}
	r.frame("macos", number, &f)
	return true
}

// readMacException reads:
//
//	Exception Type:        EXC_CRASH (SIGABRT)
func readMacException(r *reader) bool {
	kind := r.word()
	if !hasAnyPrefix(kind, "EXC_", "SIG") {
		return false
	}
	exception := kind
	if r.phrase(" (") {
		kind = r.run(upper)
	}
	r.begin("macos", kind)
	r.Message = exception
	return true
}

// readMacThread reads:
//
//	Thread 0 Crashed::  Dispatch queue: com.apple.main-thread
//	Thread 2:: thumbnail loader
func readMacThread(r *reader) bool {
	crashed := r.phrase(" Crashed")
	if !r.take(':') {
		return false
	}
	c := r.cursor
	name, ok := c.seek(` 0 \w `, 200)
	if _, addressed := c.before("0x", 80); !ok || !addressed {
		return false
	}
	r.debuggerThread("macos", strings.TrimPrefix(name, ":"), func() bool { return crashed })
	return true
}

func readMacBacktrace(r *reader) bool {
	r.join("macos", nearby)
	r.section(Cause)
	return true
}
