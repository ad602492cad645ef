package trace

import "strings"

func javaFormat() format {
	return format{
		cues: []string{
			" at *(", "\tat ", "  at ", " at\n", " at\r", " at \n", "\tat\n", "\tat\r", ".java:*)\n", ".java:*)\r", "Method)", "Source)",
			" prio=", " Id=", " version \"", "Runtime Environment",
		},
		rules: []rule{
			{phrase: "at ", read: readJavaFrame},
			{phrase: "Caused by: ", read: func(r *reader) bool { return readJavaCause(r, Cause) }},
			{phrase: "Suppressed: ", read: func(r *reader) bool { return readJavaCause(r, Suppressed) }},
			{phrase: `...\s\d `, read: readOmittedFrames},
			{phrase: "- ", read: readLockLine},
			{phrase: "java.lang.Thread.State: ", read: readThreadState},
			{phrase: `#\d "`, read: readPlainJavaThread},
			{phrase: `"`, read: readJavaThread},
			{phrase: `Thread \d (`, read: readNumberedJavaThread},
			{phrase: "Full thread dump ", read: readThreadDump},
			{phrase: `openjdk version "`, read: readJavaVersion},
			{phrase: `java version "`, read: readJavaVersion},
			{phrase: "Java version: ", read: readJavaVersion},
			{phrase: "Runtime Environment ", read: readJavaBuild},
			{holds: dot | bracket, read: readBareJavaFrame},
		},
	}
}

// readJavaFrame reads a frame of a JVM language, as HotSpot, OpenJ9, Android and the loggers print it:
//
//	at app//org.x.Pool$Slot.<init>(Pool.java:88) ~[pool-1.2.jar:1.2]
//	at java.lang.Thread.sleep(java.base@21/Native Method)
//	at org/x/Pool.evict(Pool.java:88(Compiled Code))
//	at org.x.Pool.evict (Pool.java:88)
func readJavaFrame(r *reader) bool {
	var f Frame
	if !r.javaCall(&f, r.first) || r.quotedInMessage() {
		return false
	}
	if !r.first && f.File != "" && f.Line == 0 && r.lead.kind == "" && !r.within("java", adjacent) && !r.atLineEnd() && !r.sees(" at ") {
		return false // a sentence: look at org.x.Pool.evict(Pool.java) first
	}
	r.beginUntyped()
	r.thrownFrame("java", unnumbered, &f)
	return true
}

// quotedInMessage reports whether the frame just read stands in the middle of a message, above the real frames.
func (r *reader) quotedInMessage() bool {
	if r.first || r.message.into == nil || r.start >= r.message.End || r.atLineEnd() {
		return false
	}
	rest := r.restOfLine()
	return !strings.Contains(rest, " at") && !strings.Contains(rest, "\tat") && !strings.Contains(rest, "Caused by") && (cursor{r.s, r.lineEnd()}).sees(" at ")
}

// beginUntyped starts a failure at the line above its first frame, for an exception that prints no type:
//
//	Wanted but not invoked: pool.evict()
//		at org.x.PoolTest.evicts(PoolTest.java:12)
func (r *reader) beginUntyped() {
	above := r.lastLine
	if !r.first || above.End == 0 || above.End+1 != r.lineStart || r.lead.kind != "" || r.message.into != nil || r.open && r.gap <= nearby {
		return
	}
	column := above.Start - strings.LastIndexByte(r.s[:above.Start], '\n') - 1
	text := messageText(r.text(above))
	if column >= r.column() || text == "" || !is(text[0], letter) || strings.HasSuffix(text, ":") {
		return
	}
	r.beginAt(r.placeOf(above.Start), "java", "")
	r.Message, r.stack.Header, r.gap = text, r.passage.original(above), 0
}

// readBareJavaFrame reads a frame with no "at", as Thread.getStackTrace and jcmd's thread dumps give it:
//
//	org.x.Pool.evict(Pool.java:88)
func readBareJavaFrame(r *reader) bool {
	var f Frame
	expected := r.continues("java", unnumbered) || r.within("java", 0) && !r.stack.started
	afterProse := !expected || r.unread > 0 && r.stack.started
	if !r.first && afterProse || !r.javaCall(&f, false) || r.quotedInMessage() {
		return false
	}
	if !expected && (!r.atLineEnd() || f.File != "" && f.Line == 0) {
		return false
	}
	r.thrownFrame("java", unnumbered, &f)
	return true
}

// readJavaCause reads the header of a wrapped exception. The causes of a suppressed one are suppressed too.
//
//	Caused by: java.io.IOException: disk is full
//		Suppressed: java.io.IOException: 2 entries still buffered
func readJavaCause(r *reader, relation Relation) bool {
	kind := r.typeName()
	if !isQualifiedType(kind) && !isExceptionName(kind) && (kind == "" || !r.within("java", 0)) {
		return false
	}
	if relation == Cause && r.open && r.first && r.nested > 0 && r.column()+1 >= r.nested {
		r.cause("java", Suppressed, kind)
		return true
	}
	r.cause("java", relation, kind)
	if r.nested = 0; relation == Suppressed && r.column() > 0 {
		r.nested = r.column() + 1
	}
	return true
}

// readOmittedFrames reads the line that ends a cause:
//
//	... 12 more
//	... 12 common frames omitted
func readOmittedFrames(r *reader) bool {
	if !r.anyOf("more", "common frames omitted") || !r.within("java", nearby) {
		return false
	}
	r.extend()
	r.stack.closed = true
	return true
}

// readJavaVersion reads the banners of java -version and mvn -version, for the failures that follow:
//
//	openjdk version "21.0.2" 2024-01-16
//	Java version: 21.0.2, vendor: Eclipse Adoptium
func readJavaVersion(r *reader) bool {
	version := strings.TrimRight(r.word(), `",`)
	if version == "" || !isDigit(version[0]) {
		return false
	}
	r.version = strings.Clone(version)
	return true
}

// readJavaBuild reads the banner's second line, which is more exact:
//
//	OpenJDK Runtime Environment Temurin-21.0.2+13 (build 21.0.2+13-LTS)
func readJavaBuild(r *reader) bool {
	if _, ok := r.seek("build ", r.lineEnd()-r.i); !ok || !isDigit(r.peek()) {
		return false
	}
	r.version = strings.Clone(strings.TrimRight(r.word(), ")"))
	return true
}
