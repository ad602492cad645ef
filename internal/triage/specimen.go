package triage

import (
	"slices"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/trace"
)

// A Specimen is a failure made ready to be compared with others, without an index.
type Specimen struct {
	stacks []profile
	dump   bool
	rare   []string // the keys of its frames that few of a site's entries hold; nil if that is unknown or no frame is common
}

// NewSpecimens prepares failures.
func NewSpecimens(failures []*trace.Failure, settings search.Settings) []Specimen {
	p := newProfiler(settings)
	specimens := make([]Specimen, len(failures))
	for i, f := range failures {
		specimens[i] = p.specimen(f)
	}
	return specimens
}

func (p profiler) specimen(f *trace.Failure) Specimen {
	s := Specimen{dump: !slices.ContainsFunc(f.Stacks, func(s trace.Stack) bool { return s.Relation != trace.OtherThread })}
	stacks := decidingStacks(f)
	for _, stack := range stacks[:min(len(stacks), maxStacks)] {
		s.stacks = append(s.stacks, p.profile(stack))
	}
	return s
}

// Top is the key of the application frame nearest to the root cause, or "". Specimens that are the same nearly always share it.
func (s Specimen) Top() string {
	for _, stack := range slices.Backward(s.stacks) {
		if len(stack.telling) > 0 {
			return stack.telling[0]
		}
	}
	return ""
}

// Same reports whether the other's entry would make this failure known, with the symbols that they share.
func (s Specimen) Same(other Specimen) (frames []string, same bool) {
	l := s.compare(other)
	return l.frames, l.differs == ""
}
