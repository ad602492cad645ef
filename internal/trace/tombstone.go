package trace

import "strings"

func tombstoneFormat() format {
	return format{
		cues: []string{" pc 0", " pc\n", " pc\r", "(SIG", ", tid: "},
		rules: []rule{
			{phrase: `#\d pc \x`, read: readTombstoneFrame},
			{phrase: `signal \d (`, read: readTombstoneSignal},
			{phrase: "Abort message: '", read: readAbortMessage},
			{phrase: `pid: \d, tid: \d, name: `, read: readTombstoneThread},
		},
	}
}

// readTombstoneFrame reads a native frame of Android:
//
//	#01 pc 0000000000031a7c  /data/app/base.apk!libqr.so (offset 0x2c4000) (qr::Plane::row(int) const+92) (BuildId: 77aa01c4e9)
func readTombstoneFrame(r *reader) bool {
	number := atoi(r.s[r.start+1:])
	r.space()
	start := r.i
	if _, ok := r.enclosed('[', ']', 600); !ok && !r.atFrameStart() {
		r.word()
	}
	f := Frame{Module: afterLast(strings.TrimSuffix(r.s[start:r.i], "]"), "/! \n")}
	for r.anyOf(` (offset \x)`, " (deleted)") {
	}
	if c := r.cursor; c.space() && c.peek() == '(' && !c.sees("(BuildId:") {
		name := Span{Start: c.i + 1}
		if name.End = c.lineEnd(); c.brackets() {
			name.End = c.i - 1
		}
		if text := c.text(name); strings.HasSuffix(trimEnd(text, digit), "+") && isDigit(text[len(text)-1]) {
			name.End = name.Start + len(trimEnd(text, digit)) - 1
		}
		r.cursor = c
		r.nameNative(&f, name)
	}
	r.phrase(` (BuildId: \x)`)
	if r.within("tombstone", nearby) && r.stack.started && !r.continues("tombstone", number) {
		r.closeStack()
		r.stack.Relation = OtherThread
	}
	r.frame("tombstone", number, &f)
	return true
}

// readTombstoneSignal reads:
//
//	signal 6 (SIGABRT), code -1 (SI_QUEUE), fault addr --------
func readTombstoneSignal(r *reader) bool {
	signal := r.run(upper)
	if !r.phrase("), code ") {
		return false
	}
	if !r.within("tombstone", nearby) || r.frames > 0 {
		r.begin("tombstone", "")
	}
	r.Kind, r.needsStack = signal, false
	r.extend()
	return true
}

func readAbortMessage(r *reader) bool {
	if !r.within("tombstone", nearby) {
		return false
	}
	message, ok := r.seek("' ", maxMessage)
	for ok && !r.sees("x0 ", "r0 ", "rax ", "eax ", "backtrace:") && !strings.Contains(r.s[len(trimEnd(r.s[:r.i], space)):r.i], "\n") {
		more, _ := r.seek("' ", r.lineEnd()-r.i)
		if ok = more != ""; ok {
			message += "' " + more
		}
	}
	r.Message = messageText(message)
	r.extend()
	return true
}

// readTombstoneThread reads a thread's heading. That of any but the first follows a row of dashes.
//
//	pid: 9120, tid: 9177, name: QrDecoder  >>> org.x.wallet <<<
func readTombstoneThread(r *reader) bool {
	name, ok := r.seek(" >>>", 100)
	if !ok {
		return false
	}
	switch {
	case r.within("tombstone", wholeLog) && r.previousWord() == "---":
		r.section(OtherThread)
	case !r.within("tombstone", nearby) || r.frames > 0:
		r.begin("tombstone", "")
		r.needsStack, r.reach = true, wholeLog
	}
	r.stack.Thread = squeeze(name)
	return true
}
