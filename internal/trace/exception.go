package trace

import "strings"

// formatText is the format of a failure that no runtime can be told from.
const formatText = "text"

// exceptionFormat reads the line that names an exception, which Java, .NET, JavaScript and Python share.
func exceptionFormat() format {
	return format{
		cues: []string{"Exception", "Error:", "Error\n", "Error\r", "Error [", "Throwable", "Failure:"},
		rules: []rule{
			{phrase: `Exception in thread "`, read: readUncaught},
			{phrase: "Unhandled exception. ", read: readCertainException},
			{phrase: "Unhandled Exception: ", read: readCertainException},
			{phrase: "Uncaught ", read: readCertainException},
			{phrase: "[", read: readBracketedError},
			{phrase: "{", read: readMarkup},
			{phrase: "<", read: readMarkup},
			{holds: upper | lower, read: readException},
		},
	}
}

// A lead is an exception's name. It heads the frames that follow it; without any, it is a failure only if it is certain.
type lead struct {
	place
	kind, thread string
	message      string // up to the first frame
	firstLine    string // of the message, which is all that can be told without frames
	header       Span
	column       int
	lineEnd      int
	certain      bool
	gap          int
}

// readMarkup passes over a tag of JIRA, XML or HTML that touches a header or frame:
//
//	{quote}at org.x.Pool.evict(Pool.java:88){quote}
func readMarkup(r *reader) bool {
	return r.anyOf("quote}", "code}", "code:java}", "noformat}", "![CDATA[", "pre>", "code>")
}

// readUncaught reads the header of an exception that ended a Java thread:
//
//	Exception in thread "main" java.lang.IllegalStateException: pool is closed
func readUncaught(r *reader) bool {
	thread, ok := r.seek(`" `, 300)
	if !ok || !readCertainException(r) {
		return false
	}
	r.lead.thread = squeeze(thread)
	return true
}

func readCertainException(r *reader) bool {
	kind := r.typeName()
	if kind == "" || !isExceptionName(kind) && !isQualifiedType(kind) {
		return false
	}
	r.setLead(kind, true)
	return true
}

// readBracketedError reads how Node prints an error that has no stack:
//
//	[AggregateError: All promises were rejected] {
func readBracketedError(r *reader) bool {
	kind := r.typeName()
	if !r.first || !strings.HasSuffix(kind, "Error") || !r.sees(": ") {
		return false
	}
	r.setLead(kind, true)
	r.lead.firstLine = strings.TrimSuffix(strings.TrimSuffix(r.lead.firstLine, " {"), "]")
	return true
}

// readException reads an exception's name wherever it stands:
//
//	java.io.IOException: disk is full
//	TypeError [ERR_INVALID_ARG_TYPE]: The "path" argument must be of type string
//	09:12:41 WARN Sync: giving up after java.net.SocketTimeoutException
func readException(r *reader) bool {
	r.skipGluedTag()
	kind := r.typeName()
	if kind == "" {
		// Loggers glue it to a label: cause:java.io.IOException
		if r.run(letter); !r.take(':') && !r.take('=') && !r.take('[') {
			return false
		}
		if kind = r.typeName(); !isQualifiedType(kind) || !isExceptionName(kind) {
			return false
		}
	}
	named, qualified := isExceptionName(kind), isQualifiedType(kind)
	if !named && !r.first {
		return false
	}
	colon := r.peek() == ':'
	if colon && !r.sees(": ") || !colon && !r.atLineEnd() && !r.sees(" at ") {
		return false
	}
	alone := r.first && (colon || r.atLineEnd())
	if !named && (!qualified || !alone) || !qualified && !colon && !r.sees(" at ") || r.inMessage(named, qualified) {
		return false
	}
	r.setLead(kind, named && alone && kind != "Error" && kind != "Exception")
	return true
}

// skipGluedTag moves past a thread's name or a tag that touches an exception's name:
//
//	[Event Processor]java.lang.NullPointerException
func (c *cursor) skipGluedTag() {
	next := *c
	word := next.word()
	n := strings.LastIndexAny(word, "]>") + 1
	if name := strings.TrimSuffix(word[n:], ":"); n > 0 && isExceptionName(name) && isQualifiedType(name) {
		c.i += n
	}
}

// inMessage reports whether the exception named here is only part of the message of the one before.
func (r *reader) inMessage(named, qualified bool) bool {
	if r.message.into == nil {
		return r.lead.certain && !named
	}
	sameLine := r.start < r.message.End
	if r.message.into == &r.lead.message && !r.lead.certain {
		return sameLine && (!named || isExceptionName(r.lead.kind) && (!qualified || isQualifiedType(r.lead.kind)))
	}
	gap := r.gap
	if r.lead.kind != "" {
		gap = r.lead.gap
	}
	return sameLine || gap <= adjacent && (!named || r.message.wraps && hasAnySuffix(r.previousWord(), ":", "--->"))
}

// typeName takes a possibly qualified name whose last part is capitalised, with the code that some runtimes add to it.
func (c *cursor) typeName() string {
	start := c.i
	for c.run(alphanumeric|dot) != "" && (c.take('$') || c.take('/') || c.take('\\')) {
	}
	name := c.s[start:c.i]
	if last := afterLast(name, `./\`); last == "" || !is(last[0], upper) || !is(name[0], letter) {
		c.i = start
		return ""
	}
	if next := *c; next.peek() == '(' || next.sees(" [ERR_", " (0x") { // Hadoop's RemoteException(cause), Node, .NET
		next.space()
		if code := next.word(); hasAnySuffix(code, "):", "]:") {
			c.i = next.i - 1
		}
	}
	return strings.ReplaceAll(name, "/", ".")
}

func isExceptionName(name string) bool {
	return hasAnySuffix(name, "Exception", "Error", "Throwable", "ComparisonFailure", "ExceptionGroup")
}

func isQualifiedType(name string) bool { return strings.ContainsAny(name, `.\`) }

func (r *reader) setLead(kind string, certain bool) {
	r.endMessage(r.start)
	r.dropLead()
	r.take(':')
	header := r.passage.original(Span{r.start, r.lineEnd()})
	r.lead = lead{place: r.placeOf(r.start), kind: kind, header: header, certain: certain, column: r.column()}
	r.lead.lineEnd = r.passage.anchorOf(r.i - 1).line.End
	r.lead.firstLine = messageText(r.restOfLine())
	r.readMessage(&r.lead.message, true)
}

// dropLead gives up waiting for the frames of the last exception named.
func (r *reader) dropLead() {
	if r.lead.kind == "" {
		return
	}
	if r.message.into == &r.lead.message {
		r.message.into = nil
	}
	// A crash report names exceptions that were caught long before.
	if r.lead.certain && (!r.open || r.reach != wholeLog || r.gap <= nearby) {
		r.lead.message = r.lead.firstLine
		r.beginWithLead(formatOfException(r.lead.kind))
	}
	r.lead = lead{}
}

func formatOfException(kind string) string {
	switch {
	case hasAnyPrefix(kind, "System.", "Microsoft."):
		return "dotnet"
	case strings.Count(kind, ".") >= 2:
		return "java"
	}
	return formatText
}

func (r *reader) beginWithLead(format string) {
	l := r.lead
	r.beginAt(l.place, format, l.kind)
	r.Message, r.stack.Thread, r.stack.Header = l.message, l.thread, l.header
	r.Span.End, r.end, r.gap = l.lineEnd, l.header.End, l.gap
	r.lead = lead{}
}

// thrownFrame is frame for the formats in which an exception's name comes before its frames.
func (r *reader) thrownFrame(format string, number int, f *Frame) {
	r.endMessage(r.start)
	// A logger's name looks like an exception's, but stands further in than the frames.
	if r.lead.kind != "" && !r.lead.certain && !isExceptionName(r.lead.kind) && r.lead.column > r.column() {
		r.lead = lead{}
	}
	if l := r.lead; l.kind != "" && r.within(format, nearby) && format == "js" && r.nested > 0 && l.column >= r.nested {
		r.closeStack()
		r.stack.Stack = Stack{Relation: Cause, Kind: l.kind, Message: l.message, Header: l.header}
		r.lead, r.gap = lead{}, 0
	} else if l.kind != "" && (l.certain || l.gap <= adjacent+1) {
		r.beginWithLead(format)
		r.gap = 0
	} else if r.gap > 0 && r.stack.started && r.lastLine.End > 0 && r.s[r.lastLine.End-1] == ':' {
		r.stack.closed = true
	}
	r.frame(format, number, f)
}

// becomeCause makes the exception so far the cause of the one that is printed next.
func (r *reader) becomeCause() {
	r.endMessage(r.start)
	r.stack.Relation, r.stack.Kind, r.stack.Message = Cause, r.Kind, r.Message
	r.Kind, r.Message = "", ""
}

// cause starts the stack of an exception that the open failure wraps, and reads its name and message.
func (r *reader) cause(format string, relation Relation, kind string) {
	r.endMessage(r.start)
	if r.lead.kind != "" && (r.lead.certain || !r.within(format, nearby)) && r.lead.gap <= adjacent+1 {
		r.beginWithLead(format)
	}
	r.lead = lead{}
	if r.take(':'); !r.within(format, nearby) {
		r.begin(format, kind)
		r.readMessage(&r.Message, true)
		return
	}
	r.section(relation)
	r.stack.Kind = kind
	r.readMessage(&r.stack.Message, true)
}
