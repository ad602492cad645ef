package trace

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
	Span    Span // whole lines, from the header to the last frame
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
