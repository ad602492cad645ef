package trace

import "strings"

func goFormat() format {
	return format{
		cues: []string{".go:", "(0x"},
		rules: []rule{
			{phrase: "panic: ", read: readGoPanic},
			{phrase: "fatal error: ", read: readGoPanic},
			{phrase: "http: panic serving ", read: readGoServerPanic},
			{phrase: "SIG", read: readGoSignal},
			{phrase: `goroutine \d `, read: readGoroutine},
			{phrase: "runtime stack:", read: func(r *reader) bool { return r.goroutine("runtime") }},
			{phrase: "created by ", read: readGoCreator},
			{phrase: "WARNING: DATA RACE", read: readGoRace},
			{phrase: "Previous ", read: func(r *reader) bool { return readGoRaceSection(r, OtherThread) }},
			{phrase: `Goroutine \d (`, read: func(r *reader) bool { return readGoRaceSection(r, AllocatedBy) }},
			{phrase: `...\d frames elided...`, read: func(r *reader) bool { return r.keep("go") }},
			{phrase: "...additional frames elided...", read: func(r *reader) bool { return r.keep("go") }},
			{phrase: "panic(", read: readGoFrame},
			{holds: dot | bracket, read: readGoFrame},
		},
	}
}

// readGoPanic reads the header of a panic. One that follows at once was raised while the first unwound.
//
//	panic: runtime error: index out of range [3] with length 0 [recovered]
//	fatal error: all goroutines are asleep - deadlock!
func readGoPanic(r *reader) bool {
	kind := squeeze(strings.TrimSuffix(trimEnd(r.s[r.start:r.i], space), ":"))
	if r.within("go", adjacent) && r.frames == 0 && r.Kind == kind {
		r.extend()
		return true
	}
	_, traced := r.before("goroutine ", maxMessage)
	// Compilers say "fatal error" too.
	if !traced && (!r.first || kind != KindPanic && !r.sees("all goroutines", "concurrent map", "runtime: ", "sync: ", "stack overflow")) ||
		r.message.into != nil && r.start < r.message.End {
		return false
	}
	r.begin("go", kind)
	r.readMessage(&r.Message, true)
	for _, note := range [...]string{" [recovered", " [signal "} {
		if text, ok := r.before(note, maxMessage); ok && !strings.Contains(text, "goroutine ") {
			r.message.End, r.message.wraps = r.i+len(text), false
			break
		}
	}
	return true
}

// readGoServerPanic reads:
//
//	http: panic serving 192.0.2.7:51044: assignment to entry in nil map
func readGoServerPanic(r *reader) bool {
	r.word()
	r.begin("go", KindPanic)
	r.readMessage(&r.Message, true)
	return true
}

// readGoSignal reads:
//
//	SIGQUIT: quit
//	PC=0x46e2a1 m=0 sigcode=0
func readGoSignal(r *reader) bool {
	r.run(upper)
	signal := r.s[r.start:r.i]
	if !r.phrase(": ") {
		return false
	}
	message, ok := r.seek(" PC=0x", 60)
	if ok {
		r.begin("go", signal)
		r.Message = squeeze(message)
	}
	return ok
}

// readGoroutine reads:
//
//	goroutine 18 [chan receive, 2 minutes]:
//	goroutine 1 gp=0xc000002380 m=0 mp=0x5a1b20 [running]:
func readGoroutine(r *reader) bool {
	name := squeeze(r.s[r.start:r.i])
	if !r.sees("[", "gp=0x") {
		return false
	}
	_, ok := r.seek("]:", 300)
	return ok && r.goroutine(name)
}

func (r *reader) goroutine(name string) bool {
	running := strings.Contains(r.s[r.start:r.i], "[running")
	if r.open && r.frames > 0 && running && r.stack.Thread != "runtime" {
		r.join("go", 0) // only one goroutine prints its own stack
	} else {
		r.join("go", nearby)
	}
	first := r.frames == 0 && (r.Kind != "" || running) || r.stack.Thread == "runtime"
	if r.section(OtherThread); first {
		r.stack.Relation = Primary
	}
	r.stack.Thread = name
	return true
}

// readGoFrame reads a call and the place under it:
//
//	example.com/app/queue.(*Ring[...]).At(0xc000012345, {0x4a1b20?, 0x3})
//		/src/app/queue/ring.go:15 +0x1d
func readGoFrame(r *reader) bool {
	r.i = r.start
	f := Frame{Name: r.goName()}
	values, ok := r.enclosed('(', ')', 2000)
	if !ok || f.Name.End == f.Name.Start || strings.Trim(r.text(values), "0123456789abcdefx{}?_,. \t\n") != "" {
		return false
	}
	if !r.goLocation(&f) {
		printed := hasAnyPrefix(r.text(values), "0x", "{0x")
		if !r.atLineEnd() || !r.first || !r.continues("go", unnumbered) && (!printed || !isGoName(r.text(f.Name))) {
			return false
		}
	}
	r.goFrame(&f)
	return true
}

// readGoCreator reads the last frame of a goroutine:
//
//	created by example.com/app/queue.(*Worker).Start in goroutine 1
//		/src/app/queue/worker.go:36 +0x4f
func readGoCreator(r *reader) bool {
	f := Frame{Name: r.goName()}
	r.phrase(` in goroutine \d`)
	if !strings.Contains(r.text(f.Name), ".") || !r.goLocation(&f) && !r.continues("go", unnumbered) {
		return false
	}
	r.goFrame(&f)
	r.stack.closed = true
	return true
}

func (r *reader) goFrame(f *Frame) {
	f.Symbol = dropTypeArguments(r.text(f.Name))
	f.Key = goKey(f.Symbol)
	r.frame("go", unnumbered, f)
}

// goName takes a function's name, up to its arguments.
func (c *cursor) goName() Span {
	start := c.i
	for c.until(space | bracket); c.i > start && (c.peek() == '[' || c.peek() == '(' && c.s[c.i-1] == '.'); c.until(space | bracket) {
		if !c.brackets() {
			return Span{}
		}
	}
	return Span{start, c.i}
}

func (c *cursor) goLocation(f *Frame) bool {
	next, located := *c, *f
	if !next.spacedLocation(&located) || !hasAnySuffix(located.File, ".go", ".s", ".c", "<autogenerated>", "?") {
		return false
	}
	*c, *f = next, located
	c.phrase(` +0x\x`)
	c.phrase(` fp=\x sp=\x pc=\x`)
	return true
}

func readGoRace(r *reader) bool {
	r.begin("go", "data race")
	return true
}

// readGoRaceSection reads the heading of a later stack of a race report:
//
//	Previous write at 0x00c00009a3b0 by goroutine 8:
//	Goroutine 7 (running) created at:
func readGoRaceSection(r *reader, relation Relation) bool {
	if !r.within("go", nearby) {
		return false
	}
	r.section(relation)
	return true
}

// isGoName tells Go's function names from Java's.
func isGoName(name string) bool {
	if strings.Contains(name, ".(") || strings.Contains(name, ".func") && isDigit(name[len(name)-1]) {
		return true
	}
	host, _, imported := strings.Cut(name, "/")
	return imported && hasAnySuffix(host, ".com", ".org", ".io", ".dev", ".net", ".in")
}

// dropTypeArguments drops what stands in square brackets.
func dropTypeArguments(name string) string {
	if strings.IndexByte(name, '[') < 0 {
		return name
	}
	kept := make([]byte, 0, len(name))
	depth := 0
	for _, b := range []byte(name) {
		switch {
		case b == '[':
			depth++
		case b == ']':
			depth--
		case depth <= 0:
			kept = append(kept, b)
		}
	}
	return string(kept)
}

// goKey drops a receiver's punctuation, and the numbers of closures and wrappers.
func goKey(symbol string) string {
	path := strings.LastIndexByte(symbol, '/') + 1
	key := append(make([]byte, 0, 128), symbol[:path]...)
	for part := range strings.SplitSeq(symbol[path:], ".") {
		part = strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(part, "("), "*"), ")")
		if dash := strings.IndexByte(part, '-'); dash >= 0 && hasAnyPrefix(part[dash:], "-range", "-fm") {
			part = part[:dash]
		}
		switch stem := trimEnd(part, digit); stem {
		case "":
			continue
		case "func", "gowrap", "deferwrap":
			part = stem
		}
		if len(key) > path {
			key = append(key, '.')
		}
		key = append(key, part...)
	}
	if string(key) != symbol {
		symbol = string(key)
	}
	return strings.ReplaceAll(symbol, "%2e", ".")
}
