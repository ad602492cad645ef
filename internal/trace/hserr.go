package trace

import "strings"

func hserrFormat() format {
	return format{
		cues: []string{"+0x", " 0x", "j  *(", " j\n", " j\r", "J *(", "v  ~", "v ~", "# If you", "# The crash", "# Core dump", "# No core", "# Possible ", "#   "},
		rules: []rule{
			{phrase: "A fatal error has been detected by ", read: readCrashBanner},
			{phrase: "An unexpected error has been detected by ", read: readCrashBanner},
			{phrase: "There is insufficient memory for the Java ", read: readOutOfMemoryBanner},
			{phrase: "SIG", read: readCrashSignal},
			{phrase: "EXCEPTION_", read: readCrashSignal},
			{phrase: "Internal Error (", read: readInternalError},
			{phrase: "Out of Memory Error (", read: readInternalError},
			{phrase: "assert(", read: readHotSpotAssertion},
			{phrase: "guarantee(", read: readHotSpotAssertion},
			{phrase: "#", read: readCrashComment},
			{phrase: "JRE version: ", read: readJREVersion},
			{phrase: "Java VM: ", read: readVMDescription},
			{phrase: "An error report file with more information is saved as: ", read: readReportPath},
			{phrase: "Command Line:", read: readVMFlags},
			{phrase: "jvm_args:", read: readVMFlags},
			{phrase: "Current CompileTask: ", read: readCompileTask},
			{phrase: `Current thread (\x): `, read: readCrashedThread},
			{phrase: "Problematic frame:", read: readProblematicFrame},
			{phrase: "Native frames:", read: readFramesHeading},
			{phrase: "Java frames:", read: readFramesHeading},
			{phrase: "V ", read: func(r *reader) bool { return readLibraryFrame(r, VM) }},
			{phrase: "C ", read: func(r *reader) bool { return readLibraryFrame(r, Native) }},
			{phrase: "j ", read: func(r *reader) bool { return readMethodFrame(r, Interpreted) }},
			{phrase: "J ", read: func(r *reader) bool { return readMethodFrame(r, Compiled) }},
			{phrase: "v ", read: readStubFrame},
		},
	}
}

// beginCrash starts a HotSpot crash at the # lines that lead up to the current word.
func (r *reader) beginCrash() {
	word := r.start
	for range 3 {
		before := trimEnd(r.s[max(0, r.start-maxPrefix):r.start], space)
		if afterLast(before, " \t\n") != "#" {
			break
		}
		r.start = max(0, r.start-maxPrefix) + len(before) - 1
	}
	r.begin("hserr", "")
	r.start = word
	r.reach, r.stack.Header = wholeLog, r.header()
}

// crashHeader makes what the rule has read part of a crash whose header does not yet say what failed.
func (r *reader) crashHeader() {
	if !r.within("hserr", nearby) || r.frames > 0 || r.Runtime.PID != 0 {
		r.beginCrash()
	}
	r.stack.Header = r.header()
}

// readCrashBanner reads the line that opens an hs_err file and the console's copy of its header:
//
//	# A fatal error has been detected by the Java Runtime Environment:
func readCrashBanner(r *reader) bool {
	if _, ok := r.seek(":", 80); !ok {
		return false
	}
	r.beginCrash()
	r.Kind = "fatal error"
	return true
}

// readOutOfMemoryBanner reads:
//
//	# There is insufficient memory for the Java Runtime Environment to continue.
//	# Native memory allocation (mmap) failed to map 65536 bytes for committing reserved memory.
func readOutOfMemoryBanner(r *reader) bool {
	r.seek("continue.", 80)
	r.beginCrash()
	r.Kind, r.Message = "Out of Memory Error", r.crashMessage()
	return true
}

// readCrashSignal reads:
//
//	#  SIGSEGV (0xb) at pc=0x00007f7e800011cd, pid=18022, tid=18023
func readCrashSignal(r *reader) bool {
	r.word()
	signal := r.s[r.start:r.i]
	if !r.phrase(` (\x) at pc=\x`) {
		return false
	}
	r.crashHeader()
	r.Kind = signal
	r.crashedProcess()
	return true
}

func (r *reader) crashedProcess() {
	if r.phrase(", pid=") {
		r.Runtime.PID, _ = r.number()
		r.phrase(`, tid=\x`)
	}
}

// readInternalError reads the place of a failed check, and its text on the next line:
//
//	#  Internal Error (/src/hotspot/share/opto/node.cpp:88), pid=40211, tid=40219
//	#  assert(is_Loop()) failed: invalid node class
func readInternalError(r *reader) bool {
	where, ok := r.seek(")", 400)
	if _, _, located := splitLocation(where); !ok || !located && !r.sees(", pid=") {
		return false
	}
	r.crashHeader()
	r.crashedProcess()
	if r.Kind == "Out of Memory Error" {
		return true
	}
	r.Kind, r.Message = "Internal Error", r.crashMessage()
	if text, fatal := strings.CutPrefix(r.Message, "fatal error: "); fatal {
		r.Kind, r.Message = "fatal error", text
	} else if hasAnyPrefix(text, "assert(", "guarantee(", "Error: assert(", "Error: guarantee(") {
		r.Kind, r.Message = KindAssertion, strings.TrimPrefix(text, "Error: ")
	} else if text == "" {
		r.Message = afterLast(where, `/\`)
	}
	return true
}

// crashMessage takes the next line of a crash header, unless it is empty or a field.
func (r *reader) crashMessage() string {
	c := r.cursor
	if !c.phrase(" # ") || c.sees("#", "JRE version", "Java VM", "Problematic") {
		return ""
	}
	start, end := c.i, c.lineEnd()
	if text, ok := c.seek(" # ", maxMessage); ok && !r.paragraphEnds(start, start+len(text)) {
		end = start + len(text)
	}
	r.i = end
	r.extend()
	return messageText(r.s[start:end])
}

// readHotSpotAssertion reads an assertion that is quoted without the rest of its header:
//
//	assert(is_Loop()) failed: invalid node class
func readHotSpotAssertion(r *reader) bool {
	for depth := 1; depth > 0; r.i++ {
		if r.done() || r.i-r.start > maxMessage {
			return false
		}
		switch r.peek() {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	if !r.phrase(" failed") || !r.sees(":") && !r.atLineEnd() {
		return false
	}
	r.crashHeader()
	r.Kind = KindAssertion
	r.readMessageFrom(r.start, &r.Message, false)
	return true
}

// readCrashComment keeps every # line of a crash header within the failure.
func readCrashComment(r *reader) bool {
	if !is(r.peek(), space) || !r.within("hserr", adjacent) || r.gap > 0 && r.blankGap || len(r.Stacks) > 0 ||
		r.stack.started && !r.stack.tentative {
		return false
	}
	r.extend()
	return true
}

// readJREVersion reads:
//
//	# JRE version: OpenJDK Runtime Environment (24.0) (fastdebug build 24-internal-adhoc.dev.jdk)
//	# JRE version: 6.0_26-b03
func readJREVersion(r *reader) bool {
	line := r.crashField()
	c := cursor{s: line}
	version := c.word()
	if _, ok := c.seek("build ", len(line)); ok && isDigit(c.peek()) {
		version = c.word()
	} else if _, ok := c.seek("(", len(line)); ok {
		version = c.word()
	}
	if version = strings.TrimSuffix(version, ")"); version != "" && isDigit(version[0]) {
		r.version = strings.Clone(version)
		if r.within("hserr", nearby) {
			r.Runtime.Version = version
		}
	}
	return true
}

// crashField takes the value of a field of the header, which may be wrapped.
func (r *reader) crashField() string {
	c := r.cursor
	value, ok := c.seek(" # ", 400)
	if !ok || r.paragraphEnds(r.i, r.i+len(value)) {
		value = r.restOfLine()
	}
	r.i += len(value)
	if r.within("hserr", nearby) {
		r.extend()
	}
	return squeeze(value)
}

// readVMDescription reads:
//
//	# Java VM: OpenJDK 64-Bit Server VM (fastdebug 24-internal, mixed mode, tiered, g1 gc, linux-amd64)
//	# Java VM: Java HotSpot(TM) 64-Bit Server VM (25.351-b10 mixed mode windows-amd64 compressed oops)
func readVMDescription(r *reader) bool {
	if !r.within("hserr", nearby) {
		return false
	}
	description := r.crashField()
	r.Runtime.Build = "release"
	for _, build := range []string{"fastdebug", "slowdebug"} {
		if strings.Contains(description, build) {
			r.Runtime.Build = build
		}
	}
	for field := range strings.SplitSeq(description, ", ") {
		if collector, ok := strings.CutSuffix(field, " gc"); ok {
			r.Runtime.Collector = collector
		}
	}
	for word := range strings.FieldsSeq(description) {
		if hasAnyPrefix(word, "linux-", "windows-", "bsd-", "solaris-", "aix-") {
			r.Runtime.Platform = strings.TrimRight(word, ",)")
		}
	}
	return true
}

// readReportPath reads:
//
//	# An error report file with more information is saved as:
//	# /work/hs_err_pid18022.log
func readReportPath(r *reader) bool {
	if !r.within("hserr", nearby) {
		return false
	}
	r.phrase("# ")
	r.Runtime.Report = r.crashField()
	return true
}

// readVMFlags reads the options before the main class:
//
//	Command Line: -Xmx64m -XX:+UseZGC org.x.Main
func readVMFlags(r *reader) bool {
	if !r.within("hserr", wholeLog) || r.Runtime.Flags != nil {
		return false
	}
	for next := r.cursor; ; r.cursor = next {
		flag := next.nextWord()
		if flag == "-cp" || flag == "-classpath" || flag == "--class-path" {
			next.nextWord()
			continue
		}
		if len(flag) < 2 || flag[0] != '-' || flag == "-jar" || strings.HasPrefix(flag, "---") {
			break
		}
		r.Runtime.Flags = append(r.Runtime.Flags, flag)
		if collector, ok := strings.CutPrefix(flag, "-XX:+Use"); ok && r.Runtime.Collector == "" && strings.HasSuffix(flag, "GC") {
			r.Runtime.Collector = strings.ToLower(strings.TrimSuffix(collector, "GC"))
		}
	}
	if r.frames == 0 || r.stack.tentative {
		r.extend()
	}
	return true
}

// readCompileTask reads:
//
//	Current CompileTask:
//	C2:   1042  317 %     4       org.x.Pool::evict @ 12 (88 bytes)
func readCompileTask(r *reader) bool {
	if !r.within("hserr", wholeLog) {
		return false
	}
	compiler, _, _ := strings.Cut(r.word(), ":")
	for range 8 {
		if method := r.nextWord(); strings.Contains(method, "::") || strings.Contains(method, "(") {
			r.Runtime.CompileTask = compiler + " " + method
			r.extend()
			return true
		}
	}
	return false
}

// readCrashedThread reads:
//
//	Current thread (0x00007f60a40091c0):  WorkerThread "GC Thread#3" [id=40219]
func readCrashedThread(r *reader) bool {
	if !r.within("hserr", distant) || len(r.Stacks) > 0 {
		return false
	}
	if r.phrase(`\w "`) {
		name, _ := r.seek(`"`, 200)
		r.stack.Thread = squeeze(name)
	}
	r.extend()
	return true
}
