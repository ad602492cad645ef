package trace

import "strings"

func backtraceFormat() format {
	return format{
		cues:  []string{"[0x"},
		rules: []rule{{holds: bracket | digit, read: readBacktraceSymbol}, {holds: bracket | colon, read: readBacktraceSymbol}},
	}
}

// readBacktraceSymbol reads a line of glibc's backtrace_symbols, also after c++filt:
//
//	./kv(_ZN2kv8on_fatalEi+0x25)[0x562fbd86551f]
//	./kv(kv::on_fatal(int)+0x25) [0x562fbd86551f]
//	/lib/libc.so.6(+0x3c050)[0x7fdb1403a050]
//	./kv[0x400b2c]
func readBacktraceSymbol(r *reader) bool {
	module := r.until(space | bracket)
	if module == "" {
		return false
	}
	var name Span
	if r.take('(') {
		if name = (Span{r.i, r.i}); !r.sees("+0x", ")") {
			if !strings.ContainsAny(module, "/.") && !isMangled(r.rest()) && !r.continues("backtrace-symbols", unnumbered) && !r.first {
				return false
			}
			name = r.calledName()
		}
		if !r.phrase(`+0x\x)`) && (name.End > name.Start || !r.take(')')) {
			return false
		}
	} else if !r.continues("backtrace-symbols", unnumbered) && module[0] != '/' && module[0] != '.' {
		return false
	}
	if !r.phrase(`\s[0x\x]`) && (name.End == name.Start || !strings.Contains(module, "/") || r.s[name.Start] == '.') {
		return false
	}
	f := Frame{Module: afterLast(module, "/")}
	r.nameNative(&f, name)
	r.frame("backtrace-symbols", unnumbered, &f)
	return true
}

// calledName takes a name that an offset follows.
func (c *cursor) calledName() Span {
	name, _ := c.declaration(func(c cursor) bool { return c.sees("+0x") || c.s[c.i-1] == ')' && !c.sees(" const") })
	return name
}
