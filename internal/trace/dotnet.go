package trace

import "strings"

func dotNetFormat() format {
	return format{
		cues: []string{":line ", "`1 ", "`2 ", "End of inner", "End of stack"},
		rules: []rule{
			{phrase: "at ", read: readDotNetFrame},
			{phrase: "--- End of inner exception stack trace ---", read: readInnerEnd},
			{phrase: "--- End of stack trace from previous location", read: func(r *reader) bool { return r.keep("dotnet") }},
			{phrase: "Stack overflow. ", read: readDotNetOverflow},
			{phrase: "----", read: readRepeatRule},
			{phrase: `---> (Inner Exception #\d) `, read: readAggregated},
		},
	}
}

// readDotNetFrame reads a frame of .NET or Mono:
//
//	at Shop.Repository`1.Project[R](Int32 id, Func`2 f) in C:\src\Orders.cs:line 3
//	at Shop.Orders.<>c.<Load>b__0 (System.Int32 i) [0x00012] in /src/Orders.cs:5
func readDotNetFrame(r *reader) bool {
	f := Frame{Name: Span{Start: r.i}}
	for r.until(space | bracket); r.peek() == '[' || r.s[r.i-1] == ',' && r.space(); r.until(space | bracket) {
		if r.peek() == '[' && !r.brackets() || r.i-r.start > maxMessage {
			return false
		}
	}
	f.Name.End = r.i
	mono := r.space()
	parameters, ok := r.enclosed('(', ')', 4000)
	name := r.text(f.Name)
	if !ok || name == "" || !areDotNetParameters(r.text(parameters)) || mono && !r.phrase(` [0x\x]`) && !r.phrase(` <0x\x + 0x\x>`) {
		return false
	}
	if r.peek() == '+' {
		r.word()
	}
	r.dotNetPlace(&f)
	method := afterLast(name, ".")
	plausible := strings.Contains(name, ".") && method != "" && (!is(method[0], lower) || strings.Contains(method, "_") || strings.HasSuffix(method, "ctor"))
	plausible = plausible || strings.HasPrefix(name, "lambda_method") // a compiled expression has no class
	expected := r.within("dotnet", adjacent) && (plausible || r.first || r.unread == 0) || plausible && r.lead.kind != ""
	if f.Line == 0 && !expected && (!plausible || !r.sees(" at ") && (!r.first || !r.atLineEnd())) {
		return false
	}
	f.Symbol = dotNetSymbol(name)
	f.Key = dotNetKey(f.Symbol)
	opens := r.lead.kind != ""
	if r.thrownFrame("dotnet", unnumbered, &f); opens && r.frames == 1 {
		r.splitInnerExceptions()
	}
	return true
}

// areDotNetParameters reports whether s is a list of types and names or, as after a stack overflow, of types alone.
func areDotNetParameters(s string) bool {
	c := cursor{s: s}
	c.space()
	if c.done() {
		return true
	}
	last := afterLast(s, ".")
	isType := last != "" && is(last[0], upper)
	return is(c.peek(), letter) && !strings.ContainsAny(s, `:"'=/(;`) && (strings.ContainsAny(s, " \n") || all(s, letter) || isType)
}

func (c *cursor) dotNetPlace(f *Frame) {
	next := *c
	if !next.phrase(" in ") {
		return
	}
	start := next.i
	if file, ok := next.seek(":line ", 400); ok && !strings.Contains(file, " at ") && isDigit(next.peek()) {
		f.File = squeeze(file)
		f.Line, _ = next.number()
		f.Source, *c = Span{start, next.i}, next
	} else if next.i = start; next.location(f) {
		*c = next
	}
}

// dotNetSymbol drops arities and type arguments. Angle brackets that open a generated name stay.
func dotNetSymbol(name string) string {
	if !strings.ContainsAny(name, "`[<") {
		return name
	}
	symbol := make([]byte, 0, len(name))
	for c := (cursor{s: name}); !c.done(); {
		switch b := c.peek(); {
		case c.phrase("`" + `\d`):
		case b == '[' || b == '<' && c.i > 0 && is(name[c.i-1], alphanumeric):
			c.brackets()
		default:
			symbol = append(symbol, b)
			c.i++
		}
	}
	return string(symbol)
}

// dotNetKey names generated code after the method that it was written in.
func dotNetKey(symbol string) string {
	symbol = strings.ReplaceAll(symbol, "+", ".")
	open := strings.IndexByte(symbol, '<')
	if open < 0 {
		return symbol
	}
	key := symbol[:open]
	generated := symbol[open:]
	if strings.HasPrefix(generated, "<>") { // the class that holds closures
		_, generated, _ = strings.Cut(generated, ".")
	}
	method, suffix, _ := strings.Cut(strings.TrimLeft(generated, "<"), ">")
	if _, local, ok := strings.Cut(suffix, "g__"); ok {
		local, _, _ = strings.Cut(local, "|")
		return key + method + "." + local
	}
	if strings.Contains(suffix, "b__") {
		return key + method + "." + closurePart
	}
	return key + method
}

// splitInnerExceptions shares out a header that names every exception, outermost first, before the innermost's frames:
//
//	System.InvalidOperationException: no orders ---> System.IO.IOException: disk is full
func (r *reader) splitInnerExceptions() {
	headers := strings.Split(" "+r.Message, " ---> ")
	if len(headers) == 1 {
		return
	}
	r.Message = strings.TrimSpace(headers[0])
	r.outer = []Stack{{Relation: Primary}}
	for _, header := range headers[1:] {
		kind, message, _ := strings.Cut(header, ": ")
		kind, _, _ = strings.Cut(kind, " ")
		r.outer = append(r.outer, Stack{Relation: Cause, Kind: kind, Message: message})
	}
	r.nextOuter()
}

func (r *reader) nextOuter() {
	if last := len(r.outer) - 1; last >= 0 {
		s := &r.stack
		s.Relation, s.Kind, s.Message = r.outer[last].Relation, r.outer[last].Kind, r.outer[last].Message
		r.outer = r.outer[:last]
	}
}

func readInnerEnd(r *reader) bool {
	if r.lead.kind != "" { // the inner exception was never thrown, and has no frames
		r.endMessage(r.start)
		r.beginWithLead("dotnet")
		r.splitInnerExceptions()
	} else if !r.within("dotnet", nearby) {
		return false
	}
	if r.stack.Relation == Primary {
		r.stack.Relation = Cause
	}
	r.section(Primary)
	r.nextOuter()
	return true
}

// readAggregated reads the header of a further member of an AggregateException.
func readAggregated(r *reader) bool {
	kind := r.typeName()
	if kind != "" {
		r.cause("dotnet", Suppressed, kind)
	}
	return kind != ""
}

// readDotNetOverflow reads the header of a stack overflow, whose repeated frames stand between rows of dashes:
//
//	Stack overflow.
//	Repeated 174488 times:
func readDotNetOverflow(r *reader) bool {
	if !r.anyOf(`Repeated \d times:`, `Repeat \d times:`) {
		return false
	}
	r.begin("dotnet", "stack overflow")
	return true
}

func readRepeatRule(r *reader) bool {
	r.word()
	return r.Kind == "stack overflow" && r.keep("dotnet")
}
