package trace

import "strings"

// Names in C, C++, Objective-C and Rust hold spaces and brackets, so their end has to be looked for.

// qualifiedName takes one name: up to white space that is outside brackets and not part of an operator.
func (c *cursor) qualifiedName() (complete bool) {
	start := c.i
	for !c.done() {
		switch b := c.s[c.i]; {
		case is(b, space):
			if !c.phrase(" const::") { // what is local to a const method
				return true
			}
		case b == '+' && c.i > start && (strings.HasPrefix(c.rest(), "+0x") || c.sees(`+\d)`)):
			return true
		case b == 'o' && c.atOperator():
			c.operator()
		case b == '(' && c.i > start && c.atNamedValues():
			return true
		case b == '(' || b == '<' || b == '[' || b == '{':
			if !c.brackets() {
				return false
			}
		default:
			c.i++
		}
	}
	return true
}

// brackets takes a bracket and all up to its partner. If there is none, it takes the rest of the line.
func (c *cursor) brackets() bool {
	const maxDepth = 64
	start, depth := c.i, 0
	round := 0 // within ( and ), the signs < and > may be an expression's: decltype (a>>1)
	for s := c.s; c.i < len(s); c.i++ {
		switch b := s[c.i]; b {
		case '(', '<', '[', '{':
			if b == '(' {
				round++
			} else if b == '<' && round > 0 {
				continue
			}
			depth++
		case ')', '>', ']', '}':
			if b == ')' {
				round--
			} else if b == '>' && (round > 0 || hasAnySuffix(s[:c.i], "-", " .")) { // an arrow, which Rust's older mangling writes as .>
				continue
			}
			if depth--; depth == 0 {
				c.i++
				return true
			}
		case '\'':
			c.i += quotedBracketLen(c.rest())
		case 'o':
			if c.atOperator() {
				c.operator()
				c.i--
			}
		case '\n', ' ':
			// Text in which every word opens a bracket would otherwise be read to its end from each word.
			next := cursor{s, c.i + 1}
			if !is(next.peek(), space) && (depth > maxDepth && next.peek() != '>' || next.atFrameStart()) {
				c.i = min(c.i, (&cursor{s, start}).lineEnd())
				return false
			}
		}
	}
	c.i = (&cursor{c.s, start}).lineEnd()
	return false
}

// quotedBracketLen gives how many bytes follow the opening quote of a character such as '>', or 0 if s starts with none.
func quotedBracketLen(s string) int {
	if len(s) > 2 && s[2] == '\'' && strings.IndexByte("()<>[]{}", s[1]) >= 0 {
		return 2
	}
	return 0
}

// atFrameStart reports whether what comes next plainly opens a native frame, and so cannot be part of a name.
func (c cursor) atFrameStart() bool {
	switch b := c.peek(); {
	case isDigit(b):
		return c.sees(`\d: `, `\d.\d% `)
	case b == '#':
		return c.phrase(`#\d `) && !c.sees("in ") || c.sees("in (") // but not Swift's "closure #1 in f"
	case b == 'V' || b == 'C':
		return c.sees("V [", "C [", "C 0x")
	case b == 'j' || b == 'J' || b == 'v':
		return c.sees("v ~", `J \d`) || c.phrase("j ") && strings.Contains(c.word(), "(")
	case b == 'a' || b == 'b' || b == 'f':
		return c.sees("at 0x", "by 0x", "frame #")
	}
	return false
}

func (c *cursor) atOperator() bool {
	const keyword = "operator"
	end := c.i + len(keyword)
	return strings.HasPrefix(c.rest(), keyword) && (c.i == 0 || !is(c.s[c.i-1], alphanumeric)) &&
		end < len(c.s) && !is(c.s[end], alphanumeric|colon|dot)
}

// operator takes the whole name of a C++ operator, and gives it without template arguments.
func (c *cursor) operator() string {
	start := c.i
	c.i += len("operator")
	if c.sees("+0x") {
		return "operator"
	}
	if c.phrase(`""\s`) {
		return `operator"" ` + c.run(alphanumeric)
	}
	for _, sign := range [...]string{
		"()", "[]", "<=>", "<<=", ">>=", "->*", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "->",
		"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<", ">", "+", "-", "*", "/", "%", "&", "|", "^", "~", "!", "=", ",",
	} {
		after, ok := strings.CutPrefix(c.rest(), sign)
		// In operator++0x1c the second plus is the offset's; in operator<<T> the second bracket opens arguments.
		if !ok || sign == "++" && strings.HasPrefix(after, "0x") || sign == "<<" && after != "" && is(after[0], letter) {
			continue
		}
		c.i += len(sign)
		name := c.s[start:c.i]
		if next := *c; sign[0] == '<' && next.phrase(" <") && !next.sees("null>") {
			c.i = next.i - 1
		}
		return name
	}
	if c.peek() == '(' { // lldb gives the call operator's brackets to its arguments
		return "operator()"
	}
	name := "operator"
	for next := *c; next.space() && is(next.peek(), letter); {
		word := next.run(alphanumeric | colon)
		for next.take('*') || next.take('&') || next.phrase("[]") {
			word += next.s[len(trimEnd(next.s[:next.i-1], space)):next.i]
		}
		if strings.HasSuffix(word, "]") {
			word = strings.TrimSuffix(word, "]") + "[]"
		}
		*c, name = next, name+" "+word
		if !hasAnySuffix(word, "unsigned", "signed", "const") && !next.sees(" const*", " const&", " long", " int", " double") {
			break
		}
	}
	return name
}

// declaration takes a function's name with its return type and qualifiers: all before one of the phrases
// that may follow it. Without one it takes what is on the line, and reports false.
func (c *cursor) declaration(ends func(c cursor) bool) (Span, bool) {
	const maxWords = 12
	start, onLine := c.i, -1
	for range maxWords {
		complete := c.qualifiedName()
		if ends(*c) && c.i > start {
			return Span{start, c.i}, true
		}
		next := *c
		if onLine < 0 && next.atLineEnd() {
			onLine = c.i
		}
		if !complete || !next.space() || next.done() || next.atFrameStart() || onLine >= 0 && next.sees("0x", "-> ", "(gdb)", "(lldb)") {
			break
		}
		*c = next
	}
	if onLine >= 0 {
		c.i = onLine
	}
	return Span{start, c.i}, false
}

// nameNative gives f the symbol and key of the name printed in span.
func (c *cursor) nameNative(f *Frame, span Span) {
	f.Name, f.Symbol = span, nativeSymbol(c.text(span))
	f.Key = nativeKey(f.Symbol)
}

// offsetInFunction takes what follows a name to place an instruction in it, such as +0x1c or + 28.
func (c *cursor) offsetInFunction() { c.anyOf(`+\x`, ` + \x`) }
