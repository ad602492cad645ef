package trace

import "strings"

func valgrindFormat() format {
	f := format{rules: []rule{
		{phrase: `at 0x\x: `, read: readValgrindFrame},
		{phrase: `by 0x\x: `, read: readValgrindFrame},
		{phrase: `Address 0x\x is `, read: readValgrindBlock},
		{phrase: "Block was alloc'd ", read: readValgrindBlock},
		{phrase: "Uninitialised value was ", read: readValgrindBlock},
		{phrase: "This conflicts with ", read: readValgrindBlock},
		{phrase: "lost in loss record ", read: valgrindError("leak")},
		{phrase: "reachable in loss record ", read: valgrindError("leak")},
	}}
	for _, kind := range []string{
		"Invalid read", "Invalid write", "Invalid free", "Mismatched free", "Conditional jump or move", "Use of uninitialised value",
		"Syscall param", "Source and destination overlap", "Jump to the invalid address", "Possible data race", "Process terminating with",
	} {
		f.rules = append(f.rules, rule{phrase: kind, read: valgrindError(kind)})
	}
	return f
}

// valgrindError reads the line that opens a report:
//
//	==18163== Invalid read of size 4
func valgrindError(kind string) func(*reader) bool {
	return func(r *reader) bool {
		if _, ok := r.before(" at 0x", 400); !ok {
			return false
		}
		r.begin("valgrind", strings.TrimSuffix(kind, " with"))
		r.needsStack = true
		start := r.start
		if kind == "leak" {
			start = max(r.lineStart, r.start-100)
		}
		r.readMessageFrom(start, &r.Message, false)
		return true
	}
}

// readValgrindBlock reads the heading of a later stack:
//
//	==18163==  Address 0x4d6ec80 is 0 bytes inside a block of size 64 free'd
func readValgrindBlock(r *reader) bool {
	if !r.within("valgrind", adjacent+1) {
		return false
	}
	r.section(AllocatedBy)
	if heading, _ := r.before(" at 0x", 200); strings.Contains(heading, "free'd") {
		r.stack.Relation = FreedBy
	} else if r.opensWith("This") {
		r.stack.Relation = OtherThread
	}
	return true
}

// readValgrindFrame reads a frame. "at" opens a stack.
//
//	==18163==    at 0x484499B: operator delete(void*) (in /usr/libexec/valgrind/vgpreload_memcheck.so)
//	==18163==    by 0x115793: cache::Pool<cache::Page, 64>::release(cache::Page*) (pool.cpp:19)
func readValgrindFrame(r *reader) bool {
	var f Frame
	name, ended := r.declaration(func(c cursor) bool { return c.sees(" (in /", " (in .") || c.bracketedLocation(&Frame{}) })
	if !ended && r.text(name) != "???" && (!r.atLineEnd() || !r.first || !isDeclaration(r.text(name))) {
		return false
	}
	if r.nameNative(&f, name); r.phrase(" (in ") {
		library, _ := r.seek(")", 400)
		f.Module = afterLast(library, "/")
	} else {
		r.bracketedLocation(&f)
	}
	if r.opensWith("at") && r.open && r.stack.started {
		r.stack.closed = true
	}
	r.frame("valgrind", unnumbered, &f)
	return true
}
