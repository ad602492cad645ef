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
	if !r.javaCall(&f, r.first) {
		return false
	}
	r.thrownFrame("java", unnumbered, &f)
	return true
}

// readBareJavaFrame reads a frame with no "at", as Thread.getStackTrace and jcmd's thread dumps give it:
//
//	org.x.Pool.evict(Pool.java:88)
func readBareJavaFrame(r *reader) bool {
	var f Frame
	expected := r.continues("java", unnumbered) || r.within("java", 0) && !r.stack.started
	if !r.first && (!expected || r.unread > 0 && r.stack.started) || !r.javaCall(&f, false) || !expected && (!r.atLineEnd() || f.File != "" && f.Line == 0) {
		return false
	}
	r.thrownFrame("java", unnumbered, &f)
	return true
}

// javaCall takes a method's name and source. If lenient, it accepts any source that ends the line, even one cut short.
func (c *cursor) javaCall(f *Frame, lenient bool) bool {
	name, ok := c.javaName(f)
	if !ok || !c.javaSource(f) && (!lenient || !c.oddJavaSource(name)) {
		return false
	}
	symbol, module := javaSymbol(name)
	if dot := strings.LastIndexByte(symbol, '.'); dot <= 0 {
		return false
	} else if dot == len(symbol)-1 { // a web page took <init> for a tag
		symbol += "<init>"
	}
	f.Symbol, f.Key = symbol, javaKey(symbol)
	if module != "" {
		f.Module = module
	}
	if next := *c; next.space() && (next.take('~') || next.peek() == '[') {
		if jar, ok := next.enclosed('[', ']', 200); ok && strings.Contains(next.text(jar), ":") && !strings.Contains(next.text(jar), " ") {
			if file, _, _ := strings.Cut(next.text(jar), ":"); strings.HasSuffix(file, ".jar") {
				f.Module = file
			}
			*c = next
		}
	}
	return true
}

// javaName takes a name up to its "(". The name may be broken by a wrap, and Kotlin's may hold spaces.
func (c *cursor) javaName(f *Frame) (string, bool) {
	start := c.i
	name := c.run(javaNameByte)
	if name == "" || isDigit(name[0]) {
		return "", false
	}
	if c.peek() != '(' && strings.ContainsAny(name, "./") {
		if next := *c; next.atLineEnd() && next.space() && !next.sees("at ") {
			if tail := next.run(javaNameByte); tail != "" && next.peek() == '(' && strings.Count(tail, ".") < strings.Count(name, ".") {
				*c, name = next, name+tail
			}
		} else if words, _, ok := strings.Cut(c.restOfLine(), "("); ok && !strings.Contains(words, ".") {
			if source := c.restOfLine()[len(words):]; strings.Contains(source[:strings.IndexByte(source, ')')+1], ".kt:") {
				c.i += len(trimEnd(words, space))
				name = c.s[start:c.i]
			}
		}
	}
	f.Name = Span{start, c.i}
	c.space()
	return name, c.peek() == '('
}

// javaSource takes what stands in brackets after a method's name. JRockit puts the method's type first.
func (c *cursor) javaSource(f *Frame) bool {
	next := *c
	source, closed := next.enclosed('(', ')', 300)
	if closed && is(next.peek(), upper|bracket) && isDescriptor(c.rest()) && !strings.Contains(next.text(source), ":") {
		next.i += max(0, strings.IndexByte(next.restOfLine(), '('))
		source, closed = next.enclosed('(', ')', 300)
	}
	if !closed || !next.plainJavaSource(f, source) {
		return false
	}
	*c = next
	return true
}

// oddJavaSource takes a source that was cut short or obfuscated, after a name that is plainly a Java method's.
func (c *cursor) oddJavaSource(name string) bool {
	source := trimEnd(c.restOfLine(), space)
	method, _, _ := strings.Cut(afterLast(name, "."), "$")
	if strings.Count(name, ".") < 3 || !is(name[0], lower) || method != "" && is(method[0], upper) || c.s[c.i-1] != name[len(name)-1] ||
		len(source) > 1 && !is(source[1], upper) || strings.Count(source, " ") > 1 || strings.Contains(strings.TrimSuffix(source, ")"), ")") {
		return false
	}
	c.i += len(source)
	return true
}

func (c *cursor) plainJavaSource(f *Frame, source Span) bool {
	text := c.text(source)
	if inner := strings.IndexByte(text, '('); inner >= 0 {
		if !strings.HasPrefix(text[inner:], "(Compiled") || !c.phrase(`\s)`) {
			return false
		}
		f.Type, text, source.End = Compiled, text[:inner], source.Start+inner
	}
	if slash := strings.LastIndexByte(text, '/'); slash >= 0 {
		f.Module, _, _ = strings.Cut(text[:slash], "@")
		text, source.Start = text[slash+1:], source.Start+slash+1
	}
	if !all(text, javaNameByte|colon) {
		if text = squeeze(text); strings.Count(text, " ") > 3 {
			return false
		}
		text = strings.ReplaceAll(text, " ", "")
	}
	file, line, hasLine := splitLocation(strings.TrimSuffix(strings.TrimSuffix(text, ":-1"), ":Unknownline"))
	switch {
	case file == "NativeMethod" || file == "Nativemethod":
		f.Type = Native
	case file == "UnknownSource" || file == "BytecodePC" || file == "<generated>" || file == "null" || text == "CompiledCode":
	case !all(file, javaNameByte) || strings.ContainsAny(f.Module, " :\n") || hasAnySuffix(file, ".js", ".mjs", ".cjs", ".ts"):
		return false
	case hasLine && strings.Count(text, ":") == 1 && !isDigit(file[0]) && c.s[max(0, f.Name.End)] == '(',
		hasAnySuffix(file, ".java", ".kt", ".scala", ".groovy", ".clj"), file == "SourceFile",
		strings.Contains(file, "$") && strings.Contains(c.text(f.Name), file):
		f.File, f.Line, f.Source = file, line, source
	default:
		return false
	}
	return true
}

// javaSymbol drops from a printed name its loader and module, and a hidden class's address.
func javaSymbol(name string) (symbol, module string) {
	if strings.IndexByte(name, '/') < 0 && strings.IndexByte(name, '+') < 0 {
		return name, ""
	}
	if method := strings.LastIndexByte(name, '.'); method > 0 {
		class := trimEnd(name[:method], hexDigit)
		if mark := strings.TrimSuffix(class, "0x"); hasAnySuffix(mark, "/", "+") && len(class) < method &&
			(mark != class || isDigit(name[len(class)])) {
			name = mark[:len(mark)-1] + name[method:]
		}
	}
	slash := strings.LastIndexByte(name, '/')
	if slash < 0 {
		return name, ""
	}
	// OpenJ9 separates packages with slashes, so that no dot comes before the last of them.
	if prefix := name[:slash]; !strings.ContainsAny(prefix, ".@") && !strings.HasSuffix(prefix, "/") && strings.Count(name[slash:], ".") == 1 {
		return strings.ReplaceAll(name, "/", "."), ""
	}
	module, _, _ = strings.Cut(afterLast(name[:slash], "/"), "@")
	return name[slash+1:], module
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

// readLockLine reads what a thread dump prints between frames:
//
//	at org.x.Pool.evict(Pool.java:88)
//	- locked <0x000000069ec3f600> (a org.x.Pool)
func readLockLine(r *reader) bool {
	return r.anyOf("locked", "waiting", "parking", "blocked", "eliminated") && r.keep("java")
}

// readThreadState reads the line under a thread's header, which looks like an exception's name:
//
//	java.lang.Thread.State: RUNNABLE
func readThreadState(r *reader) bool {
	if !r.within("java", adjacent+2) || r.stack.started || r.stack.Relation != OtherThread {
		r.javaThread("")
	}
	r.extend()
	return true
}

// readJavaThread reads a thread's header in a dump by jstack, ThreadMXBean or a signal:
//
//	"main" #1 prio=5 os_prio=0 tid=0x00007f4130017f70 nid=0x45df runnable
//	"worker-1" Id=12 BLOCKED on org.x.Pool@4a574795 owned by "worker-2" Id=13
//	"worker-1":
func readJavaThread(r *reader) bool {
	name, ok := r.seek(`"`, 300)
	if !ok || r.previousWord() == "by" {
		return false
	}
	if !r.sees(` #\d prio=`, ` #\d daemon `, ` #\d [`, " daemon ", " prio=", " os_prio=", " Id=", " id=", " tid=", " virtual") &&
		(!r.sees(": at ", ": waiting to lock ") || !r.within("java", nearby)) {
		return false
	}
	r.javaThread(name)
	return true
}

// readPlainJavaThread reads a thread's header in the file that jcmd Thread.dump_to_file writes:
//
//	#21 "worker" virtual
func readPlainJavaThread(r *reader) bool {
	name, ok := r.seek(`"`, 300)
	r.phrase(" virtual")
	if next := r.cursor; !ok || !next.space() || !next.javaCall(&Frame{}, false) {
		return false
	}
	r.javaThread(name)
	return true
}

// readNumberedJavaThread reads a thread's header as Hadoop and HBase dump it:
//
//	Thread 41 (IPC Server handler 3):
//	  State: WAITING
func readNumberedJavaThread(r *reader) bool {
	name, ok := r.seek("): State: ", 300)
	if ok {
		r.javaThread(name)
	}
	return ok
}

func (r *reader) javaThread(name string) {
	r.endMessage(r.start)
	r.dropLead()
	if !r.within("java", nearby) || r.Kind != "" || r.stack.Relation != OtherThread {
		r.begin("java", "")
		r.needsStack = true
	}
	r.section(OtherThread)
	r.stack.Thread = squeeze(name)
}

// readThreadDump reads the line that opens a dump:
//
//	Full thread dump OpenJDK 64-Bit Server VM (17.0.15+6 mixed mode, sharing):
func readThreadDump(r *reader) bool {
	r.begin("java", "")
	r.needsStack, r.stack.Relation = true, OtherThread
	if _, version, ok := strings.Cut(r.restOfLine(), "VM ("); ok {
		// Up to JDK 8 this is HotSpot's own version, such as 25.351-b10.
		if version, _, _ = strings.Cut(version, " "); !strings.Contains(version, "-b") {
			r.Runtime.Version = version
		}
	}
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
