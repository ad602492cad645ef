package trace

import "strings"

func lldbFormat() format {
	return format{
		rules: []rule{
			{phrase: `frame #\d: `, read: readLLDBFrame},
			{phrase: `thread #\d`, read: readLLDBThread},
		},
	}
}

// readLLDBFrame reads:
//
//	frame #1: 0x0000555555563d11 kv`bool kv::Less::operator(this=0x00007fffffffdf5f) at less.h:45:23
//	frame #9: 0x0000555555560381 kv`_start + 33
func readLLDBFrame(r *reader) bool {
	number := atoi(afterLast(r.s[r.start:r.i], "#"))
	addressed := r.phrase(`0x\x`)
	var f Frame
	c := r.cursor
	c.space()
	module, named := c.seek("`", 100)
	if !named || strings.ContainsAny(module, "#\n") {
		return addressed && r.debuggerFrame("lldb", number, &f)
	}
	r.cursor = c
	f.Module = module
	name, text := r.lldbName()
	if r.offsetInFunction(); r.phrase(" [inlined] ") { // the function that is running follows the one that it was inlined in
		name, text = r.lldbName()
	}
	if !strings.HasPrefix(text, "___lldb_unnamed") {
		f.Name, f.Symbol = name, nativeSymbol(text)
		f.Key = nativeKey(f.Symbol)
	}
	r.offsetInFunction()
	r.gdbPlace(&f)
	return r.debuggerFrame("lldb", number, &f)
}

// lldbName takes a name and gives it without the values, which lldb puts in the first brackets it finds:
//
//	shelf::count(__closure=0x00007fffffffe488)::'lambda'(int)::operator()(int) const
func (c *cursor) lldbName() (Span, string) {
	ends := func(c cursor) bool { return c.atNamedValues() || c.sees(` + \d`, " at ") }
	name, _ := c.declaration(ends)
	text := c.text(name)
	if !c.atNamedValues() {
		return name, text
	}
	c.arguments()
	if strings.HasSuffix(text, "decltype") { // the values broke into the return type
		name, _ = c.declaration(ends)
		name.Start += unopenedLen(c.text(name))
		return name, c.text(name)
	}
	text += "()"
	if !is(c.peek(), space) || c.sees(" const", " &") {
		tail, _ := c.declaration(ends)
		if more := c.text(tail); strings.HasPrefix(more, "::") && strings.Count(more, "(") == strings.Count(more, ")") {
			text += more
		}
	}
	return name, text
}

// unopenedLen gives the length of s up to the last ")" that has no partner, and the space after it.
func unopenedLen(s string) (n int) {
	for depth, i := 0, 0; i < len(s); i++ {
		if s[i] == '(' {
			depth++
		} else if s[i] == ')' && depth > 0 {
			depth--
		} else if s[i] == ')' || i == n && is(s[i], space) {
			n = i + 1
		}
	}
	return n
}

// readLLDBThread reads a thread's heading, which says why it stopped if it did:
//
//	thread #1, name = 'kv', stop reason = signal SIGSEGV: invalid address (fault address: 0x0)
func readLLDBThread(r *reader) bool {
	if !r.sees(", name = ", ", queue = ", ", stop reason = ", ": tid = ", " frame #") {
		return false
	}
	c := r.cursor
	heading, found := c.seek(" frame #", 400)
	if !found {
		heading = r.restOfLine()
	}
	heading = squeeze(heading)
	_, name, _ := strings.Cut(heading, "name = '")
	name, _, _ = strings.Cut(name, "'")
	_, reason, stopped := strings.Cut(heading, "stop reason = ")
	if stopped && (!r.within("lldb", nearby) || r.frames > 1 && r.previousWord() == "*" && r.Kind != "") {
		kind, message, _ := strings.Cut(strings.TrimPrefix(reason, "signal "), " ")
		if r.signal("lldb", strings.TrimSuffix(kind, ":")); r.Message == "" {
			r.Message = message
		}
	}
	r.debuggerThread("lldb", name, func() bool { return stopped })
	return true
}
