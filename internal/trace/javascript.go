package trace

import "strings"

func javaScriptFormat() format {
	return format{
		cues: []string{".js:", "@http", "@file:", "@[native", "@webpack", "@resource:", "@debugger", "@moz-"},
		rules: []rule{
			{phrase: "at ", read: readV8Frame},
			{phrase: "[cause]: ", read: readJavaScriptCause},
			{phrase: "[errors]: ", read: readJavaScriptErrors},
			{phrase: `... \d lines matching cause stack trace ...`, read: func(r *reader) bool { return r.keep("js") }},
			{phrase: "Emitted 'error' event ", read: readEmitter},
			{phrase: `Trace:\s`, read: readConsoleTrace},
			{phrase: "Node.js v", read: readNodeVersion},
			{holds: atSign, read: readBrowserFrame},
			{phrase: "http", read: readBrowserFrame},
		},
	}
}

// readV8Frame reads a frame of Node or Chrome:
//
//	at async Checkout.submit (/src/cart.js:7:35)
//	at get price [as price] (file:///src/cart.mjs:2:120)
//	at Array.map (<anonymous>)
//	at /src/cart.js:3:84
func readV8Frame(r *reader) bool {
	expected := r.continues("js", unnumbered) || r.lead.kind != "" || r.within("js", adjacent) && !r.stack.started
	r.phrase("async ")
	var f Frame
	if c := r.cursor; c.anonymousPlace(&f) {
		r.cursor = c
		return expected && r.scriptFrame(&f)
	}
	r.phrase("new ")
	name := Span{Start: r.i}
	maxWords := 4
	if expected && r.unread == 0 && (r.first || r.message.into == nil) { // a property's name may be any text: a route, or a test's title
		maxWords = 16
	}
	for words := 1; ; words++ {
		r.word()
		name.End = r.i
		if r.phrase(" [as ") {
			r.seek("]", 200)
		}
		if r.space(); r.peek() == '(' && (!expected || !r.sees(`(\w (`) || r.atV8Place()) {
			break
		}
		if words == maxWords || r.done() || r.sees("at ") {
			return false
		}
	}
	f = Frame{Name: name, Symbol: squeeze(r.text(name))}
	if !r.v8Place(&f) || f.Line == 0 && !expected && !r.first {
		return false
	}
	return r.scriptFrame(&f)
}

// anonymousPlace takes the place that is all of a nameless frame. Only an absolute path may hold spaces.
func (c *cursor) anonymousPlace(f *Frame) bool {
	if c.phrase(`wasm://\w`) {
		return true
	}
	absolute := c.peek() == '/' || len(c.rest()) > 2 && c.rest()[1:3] == `:\`
	return (c.location(f) || absolute && c.spacedLocation(f)) && hasColumn(c.text(f.Source)) && !isDigit(f.File[0])
}

func (c cursor) atV8Place() bool { return c.v8Place(&Frame{}) }

func (c *cursor) v8Place(f *Frame) bool {
	if c.anyOf("(<anonymous>)", "(native)", `(index \d)`, "(unknown location)") {
		return true
	}
	start := c.i + 1
	for depth := 0; ; c.i++ {
		if c.done() || c.i-start > maxMessage {
			return false
		}
		if b := c.peek(); b == '(' {
			depth++
		} else if b == ')' {
			if depth--; depth == 0 {
				break
			}
		}
	}
	place := Span{start, c.i}
	c.i++
	text := c.text(place)
	if hasAnyPrefix(text, "eval", "wasm:") && strings.Contains(text, ":") {
		return true
	}
	if !c.locate(f, place) || isDigit(text[0]) {
		return false
	}
	f.File = squeeze(f.File)
	return hasColumn(text) && strings.Count(f.File, " ") < 4 || hasAnySuffix(f.File, ".js", ".mjs", ".cjs", ".ts")
}

func hasColumn(location string) bool {
	return strings.Count(location[len(trimEnd(location, digit|colon)):], ":") == 2
}

// readBrowserFrame reads a frame of Firefox or Safari:
//
//	promise callback*loadBasket@https://shop.example/js/main.js:18:24
//	forEach@[native code]
//	https://shop.example/js/main.js:2:20114
func readBrowserFrame(r *reader) bool {
	r.i = r.start
	word := r.word()
	name, _, _ := strings.Cut(word, "@")
	if strings.Contains(name, "://") {
		name = ""
	}
	var f Frame
	place := Span{r.start + len(name), r.i}
	if place.Start < r.i && r.s[place.Start] == '@' {
		place.Start++
	} else if !r.continues("js", unnumbered) {
		return false
	}
	switch text := r.text(place); {
	case text == "[native" && r.phrase(" code]"):
	case text == "debugger" && r.phrase(` eval code:\d:\d`):
	case strings.Contains(text, "/") && r.phrase(` line \d > \w`):
	case !r.locate(&f, place) || !hasColumn(text) && !strings.HasSuffix(f.File, ".js"):
		return false
	case !strings.Contains(f.File, "/") && !strings.HasSuffix(f.File, ".js"):
		return false
	}
	f.Symbol = afterLast(name, "*")
	f.Name = Span{r.start + len(name) - len(f.Symbol), r.start + len(name)}
	switch before := afterLast(r.previousWord(), "*"); {
	case name == "code" && (before == "global" || before == "module" || before == "eval"):
		f.Symbol = ""
	case (before == "get" || before == "set") && f.Symbol == name:
		f.Symbol = before + " " + name
	}
	return r.scriptFrame(&f)
}

func (r *reader) scriptFrame(f *Frame) bool {
	if hasAnySuffix(f.Symbol, "<anonymous>", "<") {
		f.Symbol = ""
	}
	f.Key = javaScriptKey(f)
	r.thrownFrame("js", unnumbered, f)
	return true
}

// javaScriptKey keeps a receiver that names a class, and qualifies any other name by its file, less a bundler's hash.
func javaScriptKey(f *Frame) string {
	name := strings.TrimPrefix(strings.Replace(f.Symbol, ".prototype.", ".", 1), "Object.")
	if name == "" || strings.Contains(name, ".") {
		return name
	}
	module := scriptModule(f.File)
	if dash := strings.LastIndexByte(module, '-'); dash > 0 && len(module)-dash > 4 && strings.ContainsAny(module[dash:], "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ") {
		module = module[:dash]
	}
	return qualify(module, name)
}

// readJavaScriptCause reads:
//
//	[cause]: SyntaxError: Unexpected end of JSON input
func readJavaScriptCause(r *reader) bool {
	kind := r.typeName()
	if kind != "" {
		r.cause("js", Cause, kind)
	}
	return kind != ""
}

// readJavaScriptErrors reads the start of an AggregateError's list, whose members then are causes.
func readJavaScriptErrors(r *reader) bool {
	if r.endMessage(r.start); r.lead.kind != "" {
		r.lead.message = r.lead.firstLine
		r.beginWithLead("js")
	} else if !r.within("js", nearby) {
		return false
	}
	r.extend()
	r.nested = r.column() + 1
	return true
}

// readEmitter reads the heading of the stack that passed an error on:
//
//	Emitted 'error' event on Socket instance at:
func readEmitter(r *reader) bool {
	if !r.within("js", adjacent) || r.lead.kind != "" {
		return false
	}
	r.section(Suppressed)
	return true
}

// readConsoleTrace ends a stack at the heading that console.trace prints.
func readConsoleTrace(r *reader) bool {
	if !r.continues("js", unnumbered) {
		return false
	}
	r.stack.closed = true
	return true
}

// readNodeVersion reads the last line of a crash:
//
//	Node.js v20.20.2
func readNodeVersion(r *reader) bool {
	if !r.within("js", nearby) || !isDigit(r.peek()) {
		return false
	}
	r.Runtime.Version = r.word()
	return true
}
