package trace

import "strings"

func perfFormat() format {
	return format{
		cues: []string{"[.] ", "[k] ", "[.]\n", "[k]\n", " (/", " ([", "(inlined)"},
		rules: []rule{
			{phrase: `\d.\d% `, read: readPerfRow},
			{phrase: `\d,\d% `, read: readPerfRow},
			{phrase: `Samples: \w of event`, read: readPerfTable},
			{phrase: `\d.\d: `, read: readPerfSample},
			{phrase: `\x `, read: readPerfFrame},
		},
	}
}

// readPerfRow reads a row of perf report or perf top. The table is one stack.
//
//	23.71%  kv       libkv.so              [.] std::less<unsigned long>::operator()
func readPerfRow(r *reader) bool {
	const maxColumns = 8
	var f Frame
	for column := 0; !r.anyOf("[.] ", "[k] ", "[g] ", "[u] ", "[H] "); column++ {
		word := r.word()
		if r.space(); column == maxColumns || word == "" || strings.HasSuffix(word, "%") && f.Module != "" {
			return false
		}
		if !strings.HasSuffix(word, "%") {
			f.Module = word
		}
	}
	r.nameNative(&f, r.profiledName())
	if r.within("perf", distant) { // call graphs may lie between the rows
		r.gap = 0
	} else if !r.atLineEnd() && !r.sees(` \d`, " -", " #", " |") {
		return false
	}
	r.frame("perf", unnumbered, &f)
	return true
}

// profiledName takes a name that nothing marks the end of. It has a return type only if it has arguments.
func (c *cursor) profiledName() Span {
	start, whole := c.i, *c
	c.qualifiedName()
	if !strings.HasSuffix(c.s[:c.i], ")") && !c.atLineEnd() && !c.atPerfLibrary() {
		if name, ok := whole.declaration(func(c cursor) bool { return c.s[c.i-1] == ')' }); ok && !strings.ContainsAny(c.text(name), "\n#%") {
			*c = whole
		}
	}
	c.phrase(" const ")
	c.i = start + len(trimEnd(c.s[start:c.i], space))
	return Span{start, c.i}
}

func (c *cursor) atPerfLibrary() bool { return c.sees(" (/", " ([", " (inlined)") }

// readPerfTable reads the heading of a table:
//
//	# Samples: 388  of event 'cpu-clock'
func readPerfTable(r *reader) bool {
	r.begin("perf", "")
	r.needsStack = true
	return true
}

// readPerfSample reads the line that opens a sample of perf script, from its time on:
//
//	kv 18783  3849.420273:    1001001 cpu-clock:
func readPerfSample(r *reader) bool {
	r.phrase(`\d `)
	event := r.word()
	if before := strings.Trim(r.previousWord(), "[]"); len(event) < 2 || !is(event[0], lower) || !strings.HasSuffix(event, ":") ||
		!all(afterLast(before, "/"), digit) && (r.lineStart == r.start || !r.first) {
		return false
	}
	r.join("perf", nearby)
	r.section(Primary)
	return true
}

// readPerfFrame reads a frame of perf script:
//
//	d5e1 kv::Hash::operator()+0x7b (/usr/bin/kv)
//	   0 [unknown] ([unknown])
func readPerfFrame(r *reader) bool {
	expected, address := r.within("perf", adjacent), r.i-r.start
	if !expected && (!r.first && r.unread == 0 || address < 4) || strings.HasPrefix(r.s[r.start:], "0x") {
		return false
	}
	name := r.profiledName()
	if !r.phrase(`+0x\x`) && !expected && address < 12 || !r.atPerfLibrary() {
		return false
	}
	r.space()
	library, ok := r.enclosed('(', ')', 400)
	if !ok {
		return false
	}
	r.take(')')
	var f Frame
	if module := afterLast(strings.TrimSuffix(r.text(library), " (deleted"), "/"); module != "inlined" {
		f.Module = module
	}
	r.nameNative(&f, name)
	r.frame("perf", unnumbered, &f)
	return true
}
