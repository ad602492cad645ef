package trace

import (
	"strconv"
	"strings"
)

// rustPath reads the parts of a mangled name that early compilers wrote and that is not valid C++,
// or was cut short: _ZN6middle2ty4fold17h0123456789abcdef4v0.9E.
func rustPath(mangled string) string {
	c := cursor{s: mangled}
	if !c.phrase("_ZN") {
		return ""
	}
	var parts []string
	for {
		n, ok := c.number()
		if !ok || n == 0 || n > len(c.rest()) {
			return strings.Join(parts, "::")
		}
		parts = append(parts, c.rest()[:n])
		c.i += n
	}
}

// unescapeRust decodes the punctuation of a name that was demangled as if it were C++: Vec$LT$T$GT$::push.
func unescapeRust(name string) string {
	if !strings.Contains(name, "$") || !strings.Contains(name, "::") {
		return name
	}
	var text strings.Builder
	for rest := name; ; {
		before, after, found := strings.Cut(rest, "$")
		if text.WriteString(before); !found {
			break
		}
		n, meaning := rustEscape(after)
		text.WriteString(meaning)
		rest = after[n:]
	}
	name = strings.NewReplacer("::_<", "::<", "::_{", "::{", "..", "::").Replace(text.String())
	if strings.HasPrefix(name, "_<") {
		return name[1:]
	}
	return name
}

// rustEscape reads what follows a dollar sign.
func rustEscape(s string) (n int, meaning string) {
	code, _, closed := strings.Cut(s[:min(len(s), 6)], "$")
	for i, known := range [...]string{"LT", "GT", "RF", "BP", "LP", "RP", "C", "SP", "UP"} {
		if closed && code == known {
			return len(code) + 1, "<>&*(),@~"[i : i+1]
		}
	}
	if closed && strings.HasPrefix(code, "u") {
		if r, err := strconv.ParseUint(code[1:], 16, 16); err == nil && r >= ' ' {
			return len(code) + 1, string(rune(r))
		}
	}
	if len(s) >= 3 && s[0] == 'x' {
		if r, err := strconv.ParseUint(s[1:3], 16, 7); err == nil && r >= ' ' {
			return 3, string(rune(r))
		}
	}
	return 0, "$"
}

// dropRustHash ends a name before its hash, which a version may follow:
//
//	fold::h0123456789abcdef    fold::h0123456789abcdefTqU::v0.11.0.pre    fold::_5f3ac45ea1b71c45::_07pre
//
// The compilers that wrote the last form also numbered a generic function's copies, as fold_1234.
func dropRustHash(name string) string {
	for c := (cursor{s: name}); ; {
		n := strings.Index(c.rest(), "::")
		if n < 0 {
			return name
		}
		end := c.i + n
		c.i = end + 2
		if !c.take('_') && !c.take('h') {
			continue
		}
		if hash := c.run(hexDigit); len(hash) >= 12 {
			return name[:end]
		}
		if c.run(alphanumeric); c.sees("::v0.") {
			return name[:end]
		}
	}
}

// appendRustType appends <A as B> or <impl B for A> without generic arguments and crate hashes.
func appendRustType(name []byte, part string) []byte {
	for c := (cursor{s: part}); !c.done(); {
		b := c.peek()
		afterName := c.i > 0 && is(part[c.i-1], alphanumeric)
		turbofish := b == '<' && c.i > 0 && part[c.i-1] == ':' && !c.sees("<impl ")
		switch {
		case (b == '<' || b == '[') && afterName || turbofish:
			if !c.brackets() {
				return name
			}
			if turbofish {
				name = name[:max(0, len(name)-2)]
			}
		case c.space():
			name = append(name, ' ')
		default:
			name = append(name, b)
			c.i++
		}
	}
	return name
}

// flattenRustTypes writes <a::A as b::B>::f and m::<impl b::B for a::A>::f as a::A::B::f, and <a::A>::f as a::A::f,
// which is how other mangling schemes and tools name the same functions.
func flattenRustTypes(symbol string) string {
	const maxDepth = 4
	for range maxDepth {
		open := strings.LastIndexByte(symbol, '<')
		if open < 0 || open > 0 && symbol[open-1] != ':' && symbol[open-1] != '<' && symbol[open-1] != ' ' {
			break
		}
		inner, after, closed := strings.Cut(symbol[open+1:], ">::")
		if !closed || inner == "lambda" {
			break
		}
		before := symbol[:open]
		owner, trait, _ := strings.Cut(inner, " as ")
		if impl, ok := strings.CutPrefix(inner, "impl "); ok {
			if trait, owner, ok = strings.Cut(impl, " for "); !ok {
				trait, owner = "", impl
			}
			before = before[:strings.LastIndexAny(before, "< ")+1]
		}
		symbol = before + owner + "::" + afterLast(trait, ":") + "::" + after
	}
	return symbol
}
