package trace

import "strings"

func rubyFormat() format {
	return format{
		cues: []string{":in ", ":in\n", ":in\r"},
		rules: []rule{
			{phrase: "from ", read: readRubyFrame},
			{phrase: `\d: from `, read: readRubyFrame},
			{holds: colon | lower, read: readRubyFrame},
		},
	}
}

// readRubyFrame reads a frame. The innermost also bears the message; Ruby 2.5 to 2.7 print it last on a terminal.
//
//	mailer.rb:4:in `fetch': key not found: :subject (KeyError)
//		from mailer.rb:9:in 'block (2 levels) in Mailer#send_all!'
func readRubyFrame(r *reader) bool {
	outer, countdown := r.i > r.start, isDigit(r.s[r.start]) && r.i > r.start
	start := r.i
	const maxSpaces = 3 // in a path that "from" opens
	r.word()
	for n := 0; outer && n < maxSpaces && !strings.Contains(r.s[start:r.i], ":in") && !r.atLineEnd(); n++ {
		r.nextWord()
	}
	where, ok := strings.CutSuffix(r.s[start:r.i], ":in")
	if !ok || !r.anyOf(" `", " '") {
		return false
	}
	f := Frame{Name: Span{Start: r.i}}
	r.locate(&f, Span{start, start + len(where)})
	label, ok := r.seek("'", 300)
	if !ok || isBlank(label) {
		return false
	}
	f.Name.End, f.Symbol = f.Name.Start+len(label), squeeze(label)
	f.Key = rubyKey(f.File, f.Symbol)
	kind, message, raised := "", "", !outer && r.sees(": ")
	if raised {
		kind, message = r.rubyMessage()
	}
	switch reversed := r.open && r.stack.reversed && r.gap <= adjacent; {
	case reversed && (countdown || raised):
		r.Format = "ruby"
	case raised && r.within("ruby", adjacent) && r.Message != "":
		r.section(Cause)
	case raised:
		r.begin("ruby", kind)
		r.Message = message
	case outer && r.within("ruby", sourceLines): // a message may have several lines
		r.gap = 0
	}
	if r.frame("ruby", unnumbered, &f); raised {
		r.stack.Kind, r.stack.Message = kind, message
	}
	r.stack.reversed = r.stack.reversed || countdown
	return true
}

// rubyMessage reads ahead to the class that ends the first line of a message.
func (c cursor) rubyMessage() (kind, message string) {
	c.phrase(": ")
	start, line := c.i, c.restOfLine()
	for {
		text, ok := c.seek(" (", start+maxMessage-c.i)
		if !ok || strings.Contains(text, ":in ") {
			return "", messageText(line)
		}
		end := c.i - len("(")
		if class := c.run(alphanumeric | colon); class != "" && is(class[0], upper) && c.take(')') && (c.atLineEnd() || c.sees(" from ") || isExceptionName(class)) {
			return class, messageText(c.s[start:end])
		}
	}
}

// rubyKey leaves out the class that Ruby prints since 3.4, and the depth of a block.
func rubyKey(file, label string) string {
	method := label
	if at := strings.LastIndex(label, " in "); at >= 0 {
		method = label[at+len(" in "):]
	}
	if !strings.HasPrefix(method, "<") {
		method = afterLast(method, "#.")
	}
	if strings.HasPrefix(label, "block ") {
		method += "." + closurePart
	}
	return qualify(scriptModule(file), method)
}
