package trace

import "strings"

func phpFormat() format {
	return format{
		cues: []string{".php"},
		rules: []rule{
			{phrase: `#\d `, read: readPHPFrame},
			{phrase: "Next ", read: readPHPNext},
			{phrase: "Stack trace: #0 ", read: readPHPHeading},
		},
	}
}

// readPHPFrame reads:
//
//	#1 /src/index.php(4): Shop\Price::of(-4, 'EUR (net)')
//	#2 [internal function]: Shop\Cart->Shop\{closure}(-4)
//	#7 {main}
func readPHPFrame(r *reader) bool {
	number := atoi(r.s[r.start+1:])
	var f Frame
	if !r.sees("{main}") && !r.phrase("[internal function]: ") && !r.phpPlace(&f) {
		return false
	}
	f.Name.Start = r.i
	for r.peek() != '(' && !is(r.peek(), space) {
		if _, closure := r.enclosed('{', '}', 400); !closure {
			r.i++
		}
	}
	f.Name.End, f.Symbol = r.i, r.s[f.Name.Start:r.i]
	f.Key = phpKey(f.Symbol)
	if r.peek() == '(' {
		line := trimEnd(r.restOfLine(), space)
		if values, ok := r.before(`) #\d `, len(line)); ok && !strings.Contains(values, " #0 ") {
			r.i += len(values) + 1
		} else if strings.HasSuffix(line, ")") {
			r.i += len(line)
		}
	}
	if r.continues("php", number) {
		r.frame("php", number, &f)
	} else {
		r.thrownFrame("php", number, &f)
	}
	return true
}

func (c *cursor) phpPlace(f *Frame) bool {
	start := c.i
	if c.sees("0x") {
		return false
	}
	file, ok := c.seek(`(\d): `, 400)
	if !ok || strings.Count(file, " ") > 4 && (!strings.Contains(file, ".php") || strings.Contains(file, "\n\n")) || !strings.ContainsAny(file, `./\`) || strings.Contains(file, "#") {
		return false
	}
	f.File, f.Line = squeeze(file), atoi(c.s[start+len(file)+1:])
	f.Source = Span{start, start + len(trimEnd(c.s[start:c.i], space)) - len(":")}
	return true
}

// readPHPHeading keeps the heading of a trace, and the place before it, out of the message:
//
//	Uncaught DomainException: negative price in /src/index.php:3
//	Stack trace:
func readPHPHeading(r *reader) bool {
	r.i = r.start + strings.LastIndexByte(r.s[r.start:r.i], '#')
	message := r.message.into
	r.endMessage(r.start)
	if message != nil {
		if at := strings.LastIndex(*message, " in "); at >= 0 && strings.Contains((*message)[at:], ".php") {
			*message = (*message)[:at]
		}
	}
	return true
}

// readPHPNext reads the header of an exception that wraps the one before:
//
//	Next RuntimeException: request failed in /src/index.php:5
func readPHPNext(r *reader) bool {
	kind := r.typeName()
	if kind == "" || !r.within("php", adjacent) || !r.take(':') && !r.sees(" in ") {
		return false
	}
	r.becomeCause()
	r.section(Primary)
	r.Kind = kind
	r.readMessage(&r.Message, true)
	return true
}

// phpKey drops the namespace and place that PHP prints inside a closure's name.
func phpKey(symbol string) string {
	if owner, _, isClosure := strings.Cut(symbol, "{closure"); isClosure {
		if call := max(strings.Index(owner, "->"), strings.Index(owner, "::")); call >= 0 {
			owner = owner[:call+2]
		}
		symbol = owner + closurePart
	}
	for _, separator := range [...]string{`\`, "->", "::"} {
		symbol = strings.ReplaceAll(symbol, separator, ".")
	}
	return symbol
}
