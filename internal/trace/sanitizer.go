package trace

import "strings"

func sanitizerFormat() format {
	section := func(relation Relation) func(*reader) bool {
		return func(r *reader) bool {
			if !r.within("sanitizer", nearby) {
				return false
			}
			r.section(relation)
			return true
		}
	}
	return format{
		cues: []string{"Sanitizer:", "created by"},
		rules: []rule{
			{holds: upper | colon, read: readSanitizerError},
			{phrase: "runtime error: ", read: readUndefinedBehavior},
			{phrase: `READ of size \d`, read: readBadAccess},
			{phrase: `WRITE of size \d`, read: readBadAccess},
			{phrase: "freed by thread ", read: section(FreedBy)},
			{phrase: "previously allocated by ", read: section(AllocatedBy)},
			{phrase: "allocated by thread ", read: section(AllocatedBy)},
			{phrase: `Thread T\d`, read: section(AllocatedBy)},
			{phrase: "Previous ", read: section(OtherThread)},
			{phrase: "As if synchronized via ", read: section(OtherThread)},
			{phrase: "Direct leak of ", read: section(Primary)},
			{phrase: "Indirect leak of ", read: section(AllocatedBy)},
		},
	}
}

// readSanitizerError reads the first and last lines of a report:
//
//	==17991==ERROR: AddressSanitizer: heap-use-after-free on address 0x606000000020 at pc 0x55e0829d84e3
//	WARNING: ThreadSanitizer: data race (pid=18100)
//	SUMMARY: AddressSanitizer: heap-use-after-free src/pool.cpp:20 in cache::Pool::evict(int)
func readSanitizerError(r *reader) bool {
	tool := r.word()
	if !strings.HasSuffix(tool, "Sanitizer:") {
		return false
	}
	switch before := r.previousWord(); {
	case before == "SUMMARY:" && r.within("sanitizer", nearby):
		r.extend()
		r.stack.closed, r.reach = true, 0
		return true
	case !hasAnySuffix(before, "ERROR:", "WARNING:", "FATAL:", "SUMMARY:"):
		return false
	}
	kind := r.nextWord()
	for range 4 {
		next := r.cursor
		word := next.nextWord()
		if strings.HasSuffix(kind, ":") || !all(strings.ReplaceAll(word, "-", ""), lower) || word == "on" || word == "in" ||
			r.atLineEnd() && !hasAnySuffix(kind, "data", "detected", "memory", "attempting") {
			break
		}
		r.cursor, kind = next, kind+" "+word
	}
	r.begin("sanitizer", strings.TrimSuffix(kind, ":"))
	r.Message = tool + " " + r.Kind
	return true
}

func readBadAccess(r *reader) bool {
	if !r.within("sanitizer", adjacent+1) || r.frames > 0 {
		return false
	}
	r.Message += ": " + squeeze(r.s[r.start:r.i])
	r.extend()
	return true
}

// readUndefinedBehavior reads:
//
//	src/log.cpp:22:48: runtime error: signed integer overflow: 7 + 2147483645 cannot be represented in type 'int'
func readUndefinedBehavior(r *reader) bool {
	where := r.previousWord()
	if _, _, ok := splitLocation(strings.TrimSuffix(where, ":")); !ok || strings.Contains(where, ".go:") {
		return false
	}
	r.begin("sanitizer", "undefined-behavior")
	r.readMessage(&r.Message, true)
	return true
}

// atSanitizerPlace reports whether an offset, a source file or a module comes next.
func (c cursor) atSanitizerPlace() bool {
	var f Frame
	return c.sees("+0x") || c.sanitizerPlace(&f)
}

// sanitizerPlace takes the file and the module of a frame, or whichever is printed.
func (c *cursor) sanitizerPlace(f *Frame) bool {
	start := c.i
	if next := *c; next.space() && next.peek() != '(' && !c.location(f) {
		if word := next.word(); word == "<null>" || strings.HasPrefix(word, "??") {
			*c = next
		} else if hasAnyPrefix(word, "/", "./", "../") || hasAnySuffix(word, ".c", ".cc", ".cpp", ".h", ".hpp", ".rs", ".o") || strings.Contains(word, `:\`) {
			if !c.spacedLocation(f) {
				*c = next
				c.locate(f, Span{c.i - len(word), c.i})
			}
		} else if folder, _, ok := strings.Cut(word, "/"); ok && all(folder, alphanumeric|dot) && folder != "operator" {
			c.spacedLocation(f)
		}
	}
	if next := *c; next.space() {
		module, ok := next.enclosed('(', ')', 400)
		text := next.text(module)
		if at := max(strings.LastIndex(text, "+0x"), strings.LastIndex(text, " + 0x")); ok && (at > 0 || text == "<unknown module>") {
			*c, f.Module = next, afterLast(text[:max(at, 0)], `/\`)
			c.phrase(` (BuildId: \x)`)
		}
	}
	return c.i > start
}

// sanitizerFrame adds a frame. Within a report, a stack under a heading that no rule knows tells where something was made.
func (r *reader) sanitizerFrame(number int, f *Frame) bool {
	if s := &r.stack; r.within("sanitizer", nearby) && r.Kind != "" && s.started && !s.closed && !r.continues("sanitizer", number) {
		r.closeStack()
		s.Relation = AllocatedBy
	}
	r.frame("sanitizer", number, f)
	return true
}
