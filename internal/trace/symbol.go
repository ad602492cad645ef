package trace

import (
	"strings"

	"github.com/ianlancetaylor/demangle"
)

// maxMangled bounds the demangler's work, which grows faster than the name.
const maxMangled = 4096

func isMangled(name string) bool {
	if strings.HasPrefix(name, "__Z") || strings.HasPrefix(name, "__R") { // Mach-O adds an underscore
		name = name[1:]
	}
	return len(name) > 3 && (strings.HasPrefix(name, "_Z") || strings.HasPrefix(name, "_R") && is(name[2], upper|digit) ||
		strings.HasPrefix(name, "ZN") && isDigit(name[2])) // and Windows takes one away
}

func isObjectiveC(name string) bool {
	return hasAnyPrefix(strings.TrimLeft(name, "_0123456789"), "-[", "+[")
}

// nativeSymbol gives the qualified name in a C, C++, Objective-C or Rust declaration, or "" if it names nothing.
func nativeSymbol(printed string) string {
	if isMangled(printed) {
		printed = demangled(printed)
	}
	switch {
	case printed == "" || printed[0] == '?' && strings.Trim(printed, "?") == "" || strings.HasPrefix(printed, "0x") ||
		isDigit(printed[0]) && all(printed, hexDigit):
		return ""
	case all(printed, alphanumeric):
		return printed
	case isObjectiveC(printed):
		return squeeze(printed)
	case hasAnyPrefix(printed, "<unknown>", "<null>", "[unknown]", "<signal ", "<function called", "<redacted>", "(below main)"):
		return ""
	}
	printed = unescapeRust(printed)
	return dropCompilerSuffixes(dropRustHash(bareName(printed)))
}

func demangled(name string) string {
	mangled, _, _ := strings.Cut("_"+strings.TrimLeft(name, "_"), "@")
	if len(mangled) > maxMangled {
		return name
	}
	const outputBits = 14
	text, err := demangle.ToString(mangled, demangle.NoParams, demangle.NoTemplateParams, demangle.NoClones, demangle.MaxLength(outputBits))
	if err == nil {
		return text
	}
	if parts := rustPath(mangled); parts != "" {
		return parts
	}
	return name
}

// bareName drops a declaration's return type, arguments, template arguments and qualifiers.
func bareName(declaration string) string {
	c := cursor{s: declaration}
	name := make([]byte, 0, 128)
	for !c.done() {
		start := c.i
		switch b := c.peek(); {
		case b == 'o' && c.atOperator():
			name = append(name, c.operator()...)
		case is(b, alphanumeric):
			name = append(name, c.run(alphanumeric)...)
		case b == ')': // it ends the declarator of a function that returns a function's address
			c.i = len(c.s)
		case is(b, space):
			if c.space(); c.phrase("(*") || !c.qualifier() && !c.done() {
				name = name[:0] // so far it was the return type
			}
		case b == '(' && c.phrase("(anonymous namespace)"), b == '`' && c.phrase("`anonymous namespace'"):
			name = append(name, "(anonymous namespace)"...)
		case b == '`': // a name that MSVC made up, such as `scalar deleting destructor'
			c.seek("'", maxKey)
			c.i = max(c.i, start+1)
			name = append(name, squeeze(c.s[start:c.i])...)
		case b == '(' || b == '<' || b == '[' || b == '{':
			if !c.brackets() {
				c.i = len(c.s)
			}
			name = appendBracketed(name, c.s[start:c.i], c.peek())
		default:
			if c.i++; len(name) > 0 || b != '*' && b != '&' {
				name = append(name, b)
			}
		}
	}
	return strings.Trim(string(name), ": ")
}

// qualifier takes a word that follows a name without being the next one.
func (c *cursor) qualifier() bool {
	next := *c
	if next.anyOf("const", "volatile", "noexcept", "&&", "&") && !is(next.peek(), alphanumeric) {
		*c = next
		return true
	}
	return c.peek() == '[' || c.peek() == '(' && !c.sees("(anonymous")
}

// appendBracketed appends to a name as much of a bracketed part as belongs to it. after is the byte that follows.
func appendBracketed(name []byte, part string, after byte) []byte {
	opensPart := len(name) == 0 || name[len(name)-1] == ':'
	switch {
	case part[0] == '{':
		if head, _, found := strings.Cut(part, "("); found { // {lambda(int)#1}
			head, _, _ = strings.Cut(head, "<")
			return append(append(name, head...), afterLast(part, ")")...)
		}
		return append(name, squeeze(part)...)
	case part[0] == '(' && len(name) > 0 && name[len(name)-1] == '.': // Go's receiver
		return append(name, dropTypeArguments(part)...)
	case (part == "<init>" || part == "<clinit>") && !opensPart && name[len(name)-1] == '.': // Java's, in a native stack
		return append(name, part...)
	case part[0] != '<' || !opensPart:
		return name
	case strings.HasPrefix(part, "<lambda"):
		return append(name, "<lambda>"...)
	case len(name) == 0 || after == ':' && (cursor{s: part}).sees("<impl "):
		return appendRustType(name, part)
	}
	return name[:max(0, len(name)-2)] // Rust's ::<T>
}

// dropCompilerSuffixes drops the labels of a function's optimised copies, and a symbol version.
func dropCompilerSuffixes(name string) string {
	if at := strings.IndexByte(name, '@'); at > 0 && hasAnyPrefix(name[at:], "@@", "@GLIBC") {
		name = name[:at]
	}
	for at := 0; ; {
		n := strings.IndexByte(name[at:], '.')
		if n < 0 {
			return name
		}
		at += n + 1
		label, _, _ := strings.Cut(name[at:], ".")
		switch label {
		case "isra", "constprop", "part", "localalias", "cold", "lto_priv", "llvm", "clone", "__uniq", "_omp_fn":
			if after := name[at+len(label):]; after == "" && (label == "cold" || label == "localalias") || len(after) > 1 && (isDigit(after[1]) || label == "localalias") {
				return name[:at-1]
			}
		}
	}
}

// nativeKey gives the identity of a symbol that a debugger, profiler or unwinder printed.
// Such tools also show Go's and Java's frames, which get the keys that their own traces give them.
func nativeKey(symbol string) string {
	if strings.IndexByte(symbol, ':') < 0 || isObjectiveC(symbol) {
		switch {
		case isObjectiveC(symbol):
			return strings.TrimLeft(strings.TrimRight(symbol, "_.0123456789"), "_0123456789")
		case isGoName(symbol):
			return goKey(symbol)
		case strings.Count(symbol, ".") > 1:
			return javaKey(symbol)
		}
		return dropAliasPrefix(partKey(symbol, false))
	}
	symbol = flattenRustTypes(symbol)
	key := make([]byte, 0, 128)
	closure := false
	for part := range strings.SplitSeq(symbol, "::") {
		// A closure is often printed with a part for its type and one for its call.
		part = partKey(part, true)
		if part == "" || closure && (part == closurePart || part == "operator()") {
			continue
		}
		if closure = part == closurePart; len(key) > 0 {
			key = append(key, '.')
		}
		key = append(key, part...)
	}
	return string(key)
}

const closurePart = "{closure}"

// partKey gives the lasting form of one part of a qualified name, or "" if it has none.
func partKey(part string, qualified bool) string {
	switch part {
	case "(anonymous namespace)", "__cxx11", "__1", "__ndk1", "__extensions__", "_":
		return ""
	}
	stem := trimEnd(part, digit)
	switch {
	case hasAnyPrefix(part, "{lambda", "<lambda", "'lambda", "{closure", "{{closure", "$_"),
		qualified && (stem == "closure." || stem == "unboxed_closure." || stem == "anon" || stem == "expr_fn_" || stem == "expr_fn" || stem == "fn" && stem != part):
		return closurePart
	case hasAnyPrefix(part, "{impl#", "{{impl"), stem == "meth_" && qualified:
		return ""
	case strings.HasPrefix(part, "{") && strings.Contains(part, "#"):
		return part[:strings.IndexByte(part, '#')] + "}"
	case len(stem) < len(part) && strings.HasSuffix(stem, "."), // a local copy's number
		len(part)-len(stem) >= 2 && (stem == "thunk" || stem == "fn"),
		len(part)-len(stem) >= 4 && (qualified && all(stem, lower) || hasAnyPrefix(stem, "glue_", "_L_lock_")):
		return strings.TrimRight(stem, "._")
	}
	return part
}

// dropAliasPrefix gives one name to a C library function and its internal aliases and interceptors.
func dropAliasPrefix(name string) string {
	for _, prefix := range [...]string{"__GI_", "___interceptor_", "__interceptor_"} {
		name = strings.TrimPrefix(name, prefix)
	}
	return name
}
