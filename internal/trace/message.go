package trace

import "strings"

// A message is text that runs to the end of its line, or to the next header or frame if that comes first.
type message struct {
	into *string
	Span
	wraps bool // it runs on to a header or frame that follows within a few lines
}

// readMessage makes the text that follows the failure's message.
func (r *reader) readMessage(into *string, wraps bool) { r.readMessageFrom(r.i, into, wraps) }

func (r *reader) readMessageFrom(start int, into *string, wraps bool) {
	r.endMessage(r.start)
	r.message = message{into, Span{start, r.lineEnd()}, wraps}
}

// endMessage stores the message being read, given where the next header or frame starts.
func (r *reader) endMessage(next int) {
	m := r.message
	if m.into == nil {
		return
	}
	r.message.into = nil
	next = max(next, m.Start)
	if next < m.End {
		m.End = next
	} else if m.wraps && next < len(r.s) && next-m.Start < 2*maxMessage && !r.paragraphEnds(m.End, next) {
		m.End = max(m.End, min(next, r.lineStart)) // what stands before a frame on its line is a prefix
	}
	*m.into = messageText(r.text(m.Span))
}

func messageText(raw string) string {
	text := squeeze(raw)
	return strings.ToValidUTF8(text[:min(len(text), maxMessage)], "")
}

// paragraphEnds reports whether text follows a blank line between two offsets.
func (r *reader) paragraphEnds(from, to int) bool {
	for c := (cursor{r.s[:to], from}); !c.done(); c.word() {
		if strings.Count(c.run(space), "\n") > 1 && !c.done() {
			return true
		}
	}
	return false
}
