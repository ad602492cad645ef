package trace

import "strings"

func kernelFormat() format {
	return format{
		cues: []string{"BUG: ", "RIP: ", "TASK>", "end trace", "[inline]"},
		rules: []rule{
			{phrase: "WARNING: CPU: ", read: readKernelWarning},
			{phrase: "BUG: ", read: readKernelBug},
			{phrase: "kernel BUG at ", read: readKernelBug},
			{phrase: "Kernel panic - not syncing: ", read: readKernelBug},
			{phrase: "general protection fault", read: readKernelBug},
			{phrase: "Unable to handle kernel ", read: readKernelBug},
			{phrase: "INFO: task ", read: readKernelBug},
			{phrase: `RIP: \x:`, read: readKernelPC},
			{phrase: "Call Trace:", read: readCallTrace},
			{phrase: "Call trace:", read: readCallTrace},
			{phrase: `Allocated by task \d:`, read: func(r *reader) bool { return readKernelSection(r, AllocatedBy) }},
			{phrase: `Freed by task \d:`, read: func(r *reader) bool { return readKernelSection(r, FreedBy) }},
			{phrase: "potentially related work creation:", read: func(r *reader) bool { return readKernelSection(r, OtherThread) }},
			{phrase: "---[ end trace ", read: readKernelEnd},
			{holds: plus | digit, read: readKernelFrame},
			{holds: colon | dot | digit, read: readInlinedKernelFrame},
		},
	}
}

// readKernelWarning reads:
//
//	WARNING: CPU: 2 PID: 311 at drivers/net/ring.c:214 ring_refill+0x1b2/0x1e0 [nic]
func readKernelWarning(r *reader) bool {
	if _, ok := r.seek(" at ", 40); !ok {
		return false
	}
	where := r.word()
	r.space()
	r.kernelName(&Frame{})
	r.begin("kernel", "WARNING")
	r.Message = where
	return true
}

// readKernelBug reads the line that opens an oops:
//
//	BUG: kernel NULL pointer dereference, address: 0000000000000008
func readKernelBug(r *reader) bool {
	if !r.first && !hasAnySuffix(r.previousWord(), "]", "watchdog:", "Oops:") {
		return false
	}
	panicked := r.opensWith("Kernel")
	if r.within("kernel", nearby) && (r.frames == 0 || panicked) {
		return r.keep("kernel")
	}
	r.begin("kernel", "BUG")
	r.needsStack = !panicked && !r.opensWith("kernel") && !r.sees("kernel ", "KASAN", "unable to handle", "soft lockup")
	r.readMessageFrom(r.start, &r.Message, false)
	return true
}

// readKernelPC reads the innermost frame of the call trace that follows:
//
//	RIP: 0010:ring_refill+0x1b2/0x1e0 [nic]
func readKernelPC(r *reader) bool {
	var f Frame
	r.anyOf(`[<\x>] [<\x>] `, `[<\x>] `)
	if !r.kernelName(&f) {
		return false
	}
	if r.continues("kernel", unnumbered) && r.frames > 0 && r.previousWord() != "</TASK>" { // what an interrupt stopped, within the trace
		r.frame("kernel", unnumbered, &f)
		return true
	}
	r.join("kernel", nearby)
	r.placeFrame(&f)
	r.pending = &f
	return true
}

func readCallTrace(r *reader) bool {
	r.join("kernel", nearby)
	if r.section(Primary); len(r.Stacks) > 0 {
		r.stack.Relation = OtherThread
	}
	r.stack.format, r.stack.started, r.listed = "kernel", true, true
	if r.pending != nil {
		r.stack.Frames, r.pending = append(r.stack.Frames, *r.pending), nil
		r.frames++
	}
	return true
}

func readKernelSection(r *reader, relation Relation) bool {
	r.join("kernel", nearby)
	r.section(relation)
	return true
}

func readKernelEnd(r *reader) bool {
	if !r.keep("kernel") {
		return false
	}
	r.stack.closed = r.stack.started
	return true
}

// readKernelFrame reads a line of a call trace. One marked ? is a stale address on the stack.
//
//	[ 8412.332016]  open_queues.isra.0+0x74/0x110 [nic]
//	[ 8412.332001]  ? ring_refill+0x1b2/0x1e0 [nic]
func readKernelFrame(r *reader) bool {
	var f Frame
	if !r.kernelName(&f) {
		return false
	}
	switch before := r.previousWord(); before {
	case "?":
		f.Symbol = ""
	case "in", "at", ":", "at:", "IP:", "RIP":
		return false
	}
	if r.within("kernel", nearby) && r.listed { // registers may be dumped within a trace
		r.gap = 0
	}
	r.frame("kernel", unnumbered, &f)
	return true
}

// readInlinedKernelFrame reads a line that a symbolizer added, from its place on:
//
//	ring_slot drivers/net/ring.h:40 [inline]
func readInlinedKernelFrame(r *reader) bool {
	var f Frame
	if !r.within("kernel", nearby) || !r.listed || !r.location(&f) || !r.phrase(" [inline]") {
		return false
	}
	name := r.previousWord()
	if !all(name, alphanumeric) {
		return false
	}
	place, end := r.start, len(trimEnd(r.s[:r.start], space))
	r.start, r.gap = end-len(name), 0
	r.nameNative(&f, Span{r.start, end})
	r.frame("kernel", unnumbered, &f)
	r.start = place
	return true
}

func (c *cursor) kernelName(f *Frame) bool {
	next := *c
	name := Span{Start: c.i}
	next.run(alphanumeric | dot)
	if name.End = next.i; name.End == name.Start || !next.phrase(`+0x\x/0x\x`) {
		return false
	}
	*c = next
	c.nameNative(f, name)
	if c.location(f); c.sees(" [") && !c.atLineEnd() {
		next = *c
		next.space()
		if module, ok := next.enclosed('[', ']', 100); ok && module.End > module.Start && is(next.s[module.Start], letter) {
			f.Module, _, _ = strings.Cut(next.text(module), " ")
			*c = next
		}
	}
	return true
}
