package trace

import "strings"

// A Span is a range of bytes in the text as it was given, wrappings included.
type Span struct{ Start, End int }

// A Failure is one exception, crash, assertion or dump, with every stack printed for it.
type Failure struct {
	Format  string // java, hserr, go, ...
	Kind    string // the exception type, the signal, or "assertion"; empty for a fragment
	Message string
	Stacks  []Stack // in printed order; none for a bare assertion or crash header
	Test    string
	Runtime Runtime
	Line    int  // where it starts, counted from 1
	Span    Span // whole lines, from the header to the last frame; failures that share a line split it
}

// The kinds of failure that have neither an exception type nor a signal.
const (
	KindAssertion = "assertion"
	KindPanic     = "panic"
	KindTest      = "test failure" // a runner's verdict with nothing else to go on
)

// Root gives the deepest cause, or else the primary or first stack. It is nil without stacks.
func (f *Failure) Root() *Stack {
	if len(f.Stacks) == 0 {
		return nil
	}
	root := &f.Stacks[0]
	if root.Relation == Cause { // Python, PHP and .NET print the deepest cause first
		return root
	}
	for i := range f.Stacks {
		if s := &f.Stacks[i]; s.Relation == Cause || s.Relation == Primary && root.Relation > Cause {
			root = s
		}
	}
	return root
}

// detach gives every string of f its own memory.
func (f *Failure) detach() {
	clone := func(texts ...*string) {
		for _, text := range texts {
			*text = strings.Clone(*text)
		}
	}
	rt := &f.Runtime
	clone(&f.Kind, &f.Message, &f.Test, &rt.Version, &rt.Platform, &rt.Collector, &rt.CompileTask, &rt.VMState, &rt.Report)
	for i := range rt.Flags {
		clone(&rt.Flags[i])
	}
	for i := range f.Stacks {
		s := &f.Stacks[i]
		clone(&s.Kind, &s.Message, &s.Thread)
		for j := range s.Frames {
			frame := &s.Frames[j]
			clone(&frame.Symbol, &frame.Key, &frame.File, &frame.Module)
		}
	}
}

// Runtime is what the text says about the process that failed.
type Runtime struct {
	Version     string
	Platform    string // such as linux-aarch64
	Build       string // release, fastdebug, ...
	Collector   string
	Flags       []string
	CompileTask string
	VMState     string // OpenJ9's vmState
	PID         int    // the same in a console crash and in its hs_err file
	Report      string // where the runtime says that it saved its crash report
}

// A Stack is one run of frames, innermost first.
type Stack struct {
	Relation Relation
	Kind     string // a cause has its own
	Message  string
	Thread   string
	Frames   []Frame
	Header   Span // the line that opens the stack; empty without one
}

// Relation says what a stack is to its failure.
type Relation uint8

// The relations. A thread dump has only OtherThread stacks.
const (
	Primary     Relation = iota // where it failed
	Cause                       // led to the primary stack
	Suppressed                  // raised while handling or beside it
	OtherThread                 // a bystander
	FreedBy                     // where the memory was freed
	AllocatedBy                 // where the memory, thread or lock was made
)

func (r Relation) String() string {
	return [...]string{"primary", "cause", "suppressed", "other thread", "freed by", "allocated by"}[r]
}

// A Frame is one call.
type Frame struct {
	Symbol string // as printed, demangled, without arguments
	Key    string // its identity across formats and builds
	File   string
	Line   int
	Module string
	Type   FrameType
	Span   Span // the whole frame, without the log's prefix
	Name   Span // the printed name within Span
	Source Span // the printed file and line; empty without them
}

// FrameType says how a frame was running, where the runtime prints that.
type FrameType uint8

// The frame types.
const (
	Untyped FrameType = iota
	Interpreted
	Compiled
	VM
	Native
)

func (t FrameType) String() string {
	return [...]string{"", "interpreted", "compiled", "vm", "native"}[t]
}
