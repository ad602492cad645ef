package trace

import "strings"

// readProblematicFrame reads the heading of the one frame in a crash header. The full stack replaces that frame.
func readProblematicFrame(r *reader) bool {
	if !r.within("hserr", nearby) || r.frames > 0 {
		r.beginCrash()
		r.needsStack = true
	}
	r.extend()
	r.stack.tentative = true
	return true
}

// readFramesHeading reads:
//
//	Native frames: (J=compiled Java code, j=interpreted, Vv=VM code, C=native code)
//	Java frames: (J=compiled Java code, j=interpreted, Vv=VM code)
func readFramesHeading(r *reader) bool {
	native := r.opensWith("Native")
	if r.sees(" (J=") {
		r.seek(")", 200)
	}
	if native && r.open && !r.stack.tentative && r.frames > 0 || !r.within("hserr", distant) {
		r.beginCrash()
		r.needsStack = true
	}
	thread := r.stack.Thread
	if native && r.stack.tentative {
		r.dropFrames()
	}
	r.section(Primary)
	r.stack.Thread = thread
	return true
}

// readLibraryFrame reads a frame of the VM or of native code:
//
//	V  [libjvm.so+0xd41e7c]  void Closure::do_oop_work<narrowOop>(narrowOop*)+0x2bc  (closure.hpp:88)
//	C  [libc.so.6+0x94ac3]
//	C  0x0000000002f18c67
func readLibraryFrame(r *reader, kind FrameType) bool {
	f := Frame{Type: kind}
	library, ok := r.enclosed('[', ']', 300)
	if !ok {
		return r.phrase(`0x\x`) && r.within("hserr", adjacent) && r.crashFrame(&f)
	}
	if f.Module, _, ok = strings.Cut(r.text(library), "+0x"); !ok {
		return false
	}
	c, sameLine := r.cursor, !r.atLineEnd()
	if c.space(); c.atFrameStart() || c.sees("#", "Java frames:") {
		return r.crashFrame(&f)
	}
	name, ended := c.declaration(func(c cursor) bool { return c.sees("+0x") })
	if text := c.text(name); ended && (sameLine || !r.paragraphEnds(r.i, name.Start)) ||
		sameLine && (strings.Contains(text, "::") || all(text, alphanumeric)) {
		r.cursor = c
		r.nameNative(&f, name)
		r.offsetInFunction()
		r.bracketedLocation(&f)
	}
	return r.crashFrame(&f)
}

// readMethodFrame reads the frame of an interpreted or compiled Java method:
//
//	j  java.lang.Thread.run()V+19 java.base@25.0.3
//	J 2301% c2 org.x.Pool.evict([BI)I (41 bytes) @ 0x00007f7e6cec8134 [0x00007f7e6cec8120+0x0000000000000014]
func readMethodFrame(r *reader, kind FrameType) bool {
	if kind == Compiled {
		r.anyOf(`\d% `, `\d `)
		r.anyOf("c1 ", "c2 ", "C1 ", "C2 ", "jvmci ", "JVMCI ")
	}
	f := Frame{Type: kind, Name: Span{Start: r.i}}
	name := r.run(javaNameByte)
	f.Name.End = r.i
	if descriptor := r.word(); !strings.Contains(name, ".") || !isDescriptor(descriptor) {
		return false
	}
	f.Symbol, _ = javaSymbol(name)
	f.Key = javaKey(f.Symbol)
	if c := r.cursor; c.space() {
		if module := c.run(alphanumeric | dot); module != "" && (c.phrase(`@\w`) || c.sees(` (\d bytes)`) || hasAnyPrefix(module, "java.", "jdk.") && c.atLineEnd()) {
			f.Module, r.cursor = module, c
		}
	}
	r.phrase(` (\d bytes)`)
	r.phrase(` @ \x [\x+\x]`)
	return r.crashFrame(&f)
}

// isDescriptor reports whether s starts with a method's JVM type, such as (I[J)V.
func isDescriptor(s string) bool {
	_, result, closed := strings.Cut(s, ")")
	return closed && s[0] == '(' && result != "" && strings.IndexByte("BCDFIJSZVL[", result[0]) >= 0
}

// readStubFrame reads a frame of generated code:
//
//	v  ~StubRoutines::call_stub 0x00007f317f938fa6
//	v  blob 0x00007f317f938fa6
func readStubFrame(r *reader) bool {
	f := Frame{Type: VM}
	if r.take('~') && is(r.peek(), upper) {
		f.Name.Start = r.i
		f.Symbol = r.word()
		f.Name.End, f.Key = r.i, nativeKey(f.Symbol)
	} else if !r.sees("blob 0x") || !r.phrase("blob") {
		return false
	}
	r.phrase(` 0x\x`)
	return r.crashFrame(&f)
}

func (r *reader) crashFrame(f *Frame) bool {
	if r.within("hserr", nearby) && r.stack.started && (r.stack.tentative || !r.continues("hserr", unnumbered)) {
		r.closeStack()
	}
	r.frame("hserr", unnumbered, f)
	return true
}
