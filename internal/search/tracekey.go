package search

import (
	"hash/fnv"
	"strconv"
	"strings"

	"github.com/bugbook/bugbook/internal/trace"
)

// TraceKey asks for the entries whose own failures have the very same kinds, messages and frames as f,
// whatever their numbers. However many others rank above them, a verdict must find these.
func TraceKey(f *trace.Failure) Key {
	hash := fnv.New64a()
	for _, s := range f.Stacks {
		if s.Relation == trace.Primary || s.Relation == trace.Cause {
			message, _, _ := strings.Cut(s.Message, "\n")
			hash.Write([]byte(s.Kind + "\n" + withoutDigits(message) + "\n"))
			for i := range s.Frames {
				hash.Write([]byte(s.Frames[i].Key + "\n"))
			}
		}
	}
	return Key{Field: Trace, Text: strconv.FormatUint(hash.Sum64()>>28, 36)}
}

func (b *documentBuilder) addTraceKeys(r *Record) {
	for i := range r.Failures {
		if f := &r.Failures[i]; f.Own && len(f.Stacks) > 0 {
			b.payload(Trace, TraceKey(&f.Failure).Text).Weight = 1
		}
	}
}
