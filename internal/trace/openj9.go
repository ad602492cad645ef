package trace

import "strings"

func openJ9Format() format {
	return format{
		cues: []string{"vmState=", "Module=", "CPU=", "Stack Backtrace", "JRE 1"},
		rules: []rule{
			{phrase: "Unhandled exception Type=", read: readJ9Crash},
			{phrase: "Type=", read: readJ9Crash},
			{phrase: "** ASSERTION FAILED ** ", read: readJ9Assertion},
			{phrase: "Assertion failed at ", read: readJ9Assertion},
			{phrase: "VMState: ", read: func(r *reader) bool { return readJ9Field(r, &r.Runtime.VMState) }},
			{phrase: "Method_being_compiled=", read: func(r *reader) bool { return readJ9Field(r, &r.Runtime.CompileTask) }},
			{phrase: `Target=\w (`, read: readJ9Target},
			{phrase: "1TISIGINFO ", read: readJavacoreEvent},
			{phrase: "1CIJAVAVERSION ", read: readJavacoreVersion},
			{phrase: "1XHFLAGS VM flags:", read: func(r *reader) bool { return readJ9Field(r, &r.Runtime.VMState) }},
			{phrase: "1XMCURTHDINFO", read: readJavacoreCurrent},
			{phrase: "3XMTHREADINFO ", read: readJavacoreThread},
			{phrase: "3XMTHREADINFO3 ", read: readJavacoreStack},
			{phrase: "4XESTACKTRACE at ", read: readJavacoreFrame},
			{phrase: "5XESTACKTRACE", read: readJavacoreLock},
			{phrase: `(0x\x [`, read: readJ9NativeFrame},
			{holds: plus | digit, read: readJ9NativeFrame},
		},
	}
}

// readJ9Crash reads:
//
//	Unhandled exception
//	Type=Segmentation error vmState=0x0002000f
func readJ9Crash(r *reader) bool {
	kind, ok := r.seek(" vmState=", 60)
	if !ok {
		return false
	}
	state := r.run(alphanumeric)
	r.begin("openj9", squeeze(kind))
	r.Runtime.VMState = state
	return true
}

// readJ9Assertion reads an assertion of the VM or of its compiler:
//
//	12:00:01.5 0x2a100 j9mm.107 * ** ASSERTION FAILED ** at Scavenger.cpp:88: ((false && (0 == count)))
//	Assertion failed at /src/omr/compiler/il/Node.cpp:88: node->getReferenceCount() > 0
func readJ9Assertion(r *reader) bool {
	r.phrase("at ")
	where := r.word()
	file, _, ok := splitLocation(strings.TrimSuffix(where, ":"))
	if !ok {
		return false
	}
	r.begin("openj9", KindAssertion)
	r.readMessageFrom(r.i-len(where)+len(file)-len(afterLast(file, `/\`)), &r.Message, false)
	return true
}

func readJ9Field(r *reader, field *string) bool {
	if !r.within("openj9", distant) {
		return false
	}
	*field = r.word()
	r.extend()
	return true
}

// readJ9Target reads:
//
//	Target=2_90_20260311_902 (Linux 5.15.0-101-generic)
//	CPU=amd64 (8 logical CPUs) (0x3e2a4c000 RAM)
func readJ9Target(r *reader) bool {
	system := strings.ToLower(r.run(letter))
	if _, ok := r.seek(") CPU=", 100); !ok || !r.within("openj9", distant) {
		return false
	}
	r.Runtime.Platform = system + "-" + r.word()
	r.extend()
	return true
}

// readJavacoreEvent reads why a javacore was written:
//
//	1TISIGINFO     Dump Event "systhrow" (00040000) Detail "java/lang/OutOfMemoryError" "Java heap space" received
func readJavacoreEvent(r *reader) bool {
	event, ok := r.seek(" received", 400)
	quoted := strings.Split(event, `"`)
	if !ok || len(quoted) < 3 {
		return false
	}
	r.begin("openj9", quoted[1])
	r.reach = wholeLog
	if len(quoted) > 3 {
		r.Kind = strings.ReplaceAll(quoted[3], "/", ".")
	}
	if len(quoted) > 5 {
		r.Message = squeeze(quoted[5])
	}
	return true
}

// readJavacoreVersion reads:
//
//	1CIJAVAVERSION JRE 17 Linux amd64-64 (build 17.0.9+9)
func readJavacoreVersion(r *reader) bool {
	if !r.phrase(`JRE \w `) {
		return false
	}
	system, cpu := r.word(), r.nextWord()
	if r.within("openj9", wholeLog) {
		r.Runtime.Platform = strings.ToLower(system) + "-" + strings.TrimSuffix(cpu, "-64")
	}
	return readJavaBuild(r)
}

// readJavacoreCurrent reads the heading of the thread that caused the dump.
func readJavacoreCurrent(r *reader) bool {
	r.join("openj9", wholeLog)
	r.crashed = 1
	return true
}

// readJavacoreThread reads:
//
//	3XMTHREADINFO      "main" J9VMThread:0x0000000000A41B00, omrthread_t:0x00007F3A5C1E7A40, state:B, prio=5
func readJavacoreThread(r *reader) bool {
	name, _ := r.enclosed('"', '"', 300)
	r.join("openj9", r.reach)
	r.section(OtherThread)
	if r.crashed > 0 {
		r.stack.Relation, r.crashed = Primary, 0
	}
	r.stack.Thread = squeeze(r.text(name))
	return true
}

// readJavacoreStack reads the heading of one of a thread's two stacks:
//
//	3XMTHREADINFO3           Java callstack:
func readJavacoreStack(r *reader) bool {
	if !r.anyOf("Java callstack:", "Native callstack:") {
		return false
	}
	r.join("openj9", nearby)
	if thread := r.stack.Stack; r.stack.started {
		r.section(thread.Relation)
		r.stack.Thread = thread.Thread
	}
	return true
}

// readJavacoreFrame reads:
//
//	4XESTACKTRACE                at org/x/Pool.evict(Pool.java:88(Compiled Code))
func readJavacoreFrame(r *reader) bool {
	var f Frame
	if !r.javaCall(&f, true) {
		return false
	}
	r.frame("openj9", unnumbered, &f)
	return true
}

func readJavacoreLock(r *reader) bool {
	if r.within("openj9", adjacent) {
		if r.sees(" (entered lock:") {
			r.seek(")", 400)
		}
		r.extend()
	}
	return true
}

// readJ9NativeFrame reads a native frame of a crash or a javacore:
//
//	_ZN15MM_RegionCopier9drainWorkEv+0x3c1 (0x00007F51C09B0F11 [libj9gc29.so+0x1b0f11])
//	 (0x00007F51C0917A7F [libj9gc29.so+0x117a7f])
//	MM_RegionCopier::drainWork+0x3c1 (regioncopier.cpp:305, 0x00007FFF6C148A7A [j9gc29+0x28a7a])
func readJ9NativeFrame(r *reader) bool {
	var f Frame
	name := Span{r.start, r.start}
	if r.i == r.start {
		offset := strings.LastIndex(r.word(), "+0x")
		if offset <= 0 || !r.phrase(" (") {
			return false
		}
		if start := r.i; !r.sees("0x") { // Windows and AIX give the source too
			r.locate(&f, Span{start, start + len(strings.TrimSuffix(r.word(), ","))})
		}
		if !r.phrase(`\s0x\x [`) {
			return false
		}
		name.End += offset
	}
	library, ok := r.seek("])", 200)
	if !ok {
		return false
	}
	f.Module, _, _ = strings.Cut(library, "+0x")
	r.nameNative(&f, name)
	r.frame("openj9", unnumbered, &f)
	return true
}
