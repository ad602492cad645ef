package trace

import "strings"

// assertionFormat reads what C and C++ programs print as they abort. A debugger's backtrace may follow.
func assertionFormat() format {
	return format{
		cues: []string{"Assertion", "free(): ", "malloc(): "},
		rules: []rule{
			{phrase: "Assertion `", read: readQuotedAssertion},
			{phrase: "Assertion '", read: readQuotedAssertion},
			{phrase: "Assertion failed: ", read: readPlainAssertion},
			{phrase: "Check failed: ", read: readPlainAssertion},
			{phrase: "terminate called after throwing an instance of '", read: readTerminate},
			{phrase: "terminating due to uncaught exception of type ", read: readTerminate},
			{phrase: "terminating with uncaught exception of type ", read: readTerminate},
			{phrase: "LLVM ERROR: ", read: readAbortLine},
			{phrase: "UNREACHABLE executed", read: readAbortLine},
			{phrase: "*** stack smashing detected", read: readAbortLine},
			{phrase: "*** buffer overflow detected", read: readAbortLine},
			{phrase: "double free or corruption", read: readAbortLine},
			{phrase: "free(): ", read: readAbortLine},
			{phrase: "malloc(): ", read: readAbortLine},
		},
	}
}

// readQuotedAssertion reads glibc's and libstdc++'s assertions:
//
//	kv: src/log.cpp:34: void kv::Log::sync(int): Assertion `fd >= 0 && "log is open"' failed.
func readQuotedAssertion(r *reader) bool {
	if _, ok := r.seek("' failed", maxMessage); !ok || r.paragraphEnds(r.start, r.i) || !r.first && !strings.HasSuffix(r.previousWord(), ":") {
		return false
	}
	r.begin(formatText, KindAssertion)
	r.Message = messageText(r.s[r.start:r.i])
	return true
}

// readPlainAssertion reads the assertions of macOS, Windows, musl and glog:
//
//	Assertion failed: (fd >= 0), function sync, file log.cpp, line 34.
//	F0304 09:12:41.207 4410 log.cpp:34] Check failed: fd >= 0
func readPlainAssertion(r *reader) bool {
	if r.message.into != nil && r.start < r.message.End || !r.first && !hasAnySuffix(r.previousWord(), "]", ":") {
		return false
	}
	end := r.lineEnd()
	for _, place := range [...]string{", function ", ", file "} {
		if text, ok := r.before(place, end-r.i); ok {
			end = r.i + len(text)
		}
	}
	r.begin(formatText, KindAssertion)
	r.readMessageFrom(r.start, &r.Message, false)
	r.message.End = end
	return true
}

// readTerminate reads an uncaught C++ exception:
//
//	terminate called after throwing an instance of 'std::out_of_range'
//	  what():  vector::_M_range_check
//	libc++abi: terminating due to uncaught exception of type std::out_of_range: vector
func readTerminate(r *reader) bool {
	start := r.i
	r.qualifiedName()
	kind := squeeze(strings.TrimRight(r.s[start:r.i], "':"))
	explained := r.s[r.i-1] == ':' || r.phrase(" what():")
	if r.begin(formatText, kind); explained {
		r.readMessage(&r.Message, false)
	}
	return true
}

// readAbortLine reads a library's last words:
//
//	free(): double free detected in tcache 2
func readAbortLine(r *reader) bool {
	if !r.first {
		return false
	}
	r.begin(formatText, "SIGABRT")
	r.readMessageFrom(r.start, &r.Message, false)
	return true
}
