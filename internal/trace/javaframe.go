package trace

import "strings"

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

// javaName takes a name up to its "(". The name may be broken by a wrap.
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
		}
		if c.peek() != '(' && c.freeJavaName() {
			name = squeeze(c.s[start:c.i])
		}
	}
	f.Name = Span{start, c.i}
	c.space()
	return name, c.peek() == '('
}

// freeJavaName takes the rest of a name that Java itself would not allow: a script's, or a test's in Kotlin or Spock.
//
//	at RUBY.evict!(pool.rb:88)
//	at org.x.PoolTest$evicts a page (when full)$1.invoke(PoolTest.kt:12)
func (c *cursor) freeJavaName() bool {
	next := *c
	if marks := next.until(space | bracket); marks != "" && next.peek() == '(' && strings.IndexByte(`!?=\`, marks[0]) >= 0 {
		*c = next
		return true
	}
	const reach = 200
	for _, ending := range [...]string{".kt:", ".groovy:"} {
		words, ok := c.before(ending, reach)
		open := strings.LastIndexByte(words, '(')
		if !ok || open < 1 || is(words[open-1], space) || !all(words[open+1:], alphanumeric) {
			continue
		}
		// A dot may only part a lambda's class from its method. Any other is a later frame's.
		words = words[:open]
		if class, _, dotted := strings.Cut(words, "."); !dotted || strings.Contains(class, "$") && all(words[len(class)+1:], alphanumeric) {
			c.i += open
			return true
		}
	}
	return false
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
		return c.scriptSource(f)
	}
	*c = next
	return true
}

// scriptSource takes the source of code that the JVM did not get from javac: a script's path, or what an optimiser left.
//
//	(C:\Program Files (x86)\build.gradle:12)  (/src/pool.py)  (<string>)  (:14)  (org.x:pool@@1.2:3)
func (c *cursor) scriptSource(f *Frame) bool {
	next := cursor{c.s[:min(len(c.s), c.i+300)], c.i}
	if name := c.text(f.Name); c.i != f.Name.End || !strings.Contains(name, ".") || !next.brackets() {
		return false
	}
	source := Span{c.i + 1, next.i - 1}
	text := c.text(source)
	file, line, hasLine := splitLocation(text)
	switch {
	case text == "<string>" || text == "<script>":
	case strings.HasPrefix(text, ":") && all(text[1:], digit):
		f.Line = atoi(text[1:])
	case hasAnySuffix(file, ".py", ".rb", ".gradle", ".kts", ".groovy") && !strings.ContainsAny(file, `"',`),
		hasLine && strings.Contains(file, "@@"):
		f.File, f.Line, f.Module, f.Source = squeeze(file), line, "", source
	default:
		return false
	}
	c.i = next.i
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
	name = withoutClassAddress(name)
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

// withoutClassAddress drops what tells one loading of a hidden class from another:
//
//	A$$Lambda$5/0x7f71.get  A$$Lambda+0x7f71.get  A$$Lambda$5/1831932724.get  A$$Lambda$5.00000000D40B6E20.get
func withoutClassAddress(name string) string {
	const minOpenJ9Address = 8
	method := max(0, strings.LastIndexByte(name, '.'))
	head := trimEnd(name[:method], hexDigit)
	address := name[len(head):method]
	class, isHex := strings.CutSuffix(head, "0x")
	if address == "" || !isHex && !isDigit(address[0]) {
		return name
	}
	if hasAnySuffix(class, "/", "+") || strings.HasSuffix(class, ".") && len(address) >= minOpenJ9Address {
		return class[:len(class)-1] + name[method:]
	}
	return name
}
