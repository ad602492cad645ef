package triage

import (
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/trace"
)

const (
	libraryStrength = 0.15 // of a library's frame, against 1 for the application's
	maxProfileDepth = 12   // in application frames; those further out say how the program got there, not what went wrong
	maxFrames       = 64   // as many frames as an index stores of a stack
	maxStacks       = 200
	recursionCount  = 8 // a frame that occurs this often is part of a runaway recursion
)

// A profile is what a verdict takes from a stack: its distinct frames without the noise, innermost first.
type profile struct {
	kind      string
	words     []string
	steps     []step
	telling   []string // the keys of the steps that are the application's
	all       []trace.Frame
	recursive bool
}

type step struct {
	*trace.Frame
	library bool
	weight  float64 // its strength over its depth, where depth counts strengths too
}

// A profiler knows which frames a site takes to be telling.
type profiler struct {
	noise    *trace.Noise
	ordinary *trace.Noise    // all but the frames that the site takes off the noise list, which tell even in a library
	library  map[string]bool // by key, since a stored frame has lost the folder that shows it
}

func newProfiler(settings search.Settings) profiler {
	return profiler{trace.NewNoise(settings.Noise, settings.NotNoise), trace.NewNoise([]string{"*"}, settings.NotNoise), map[string]bool{}}
}

// decidingStacks gives where a failure happened and its causes, outermost first; for a dump, every thread.
func decidingStacks(f *trace.Failure) []trace.Stack {
	var stacks []trace.Stack
	for _, stack := range f.Stacks {
		if stack.Relation == trace.Primary || stack.Relation == trace.Cause {
			stacks = append(stacks, stack)
		}
	}
	if len(stacks) == 0 {
		return f.Stacks
	}
	return stacks
}

func (p profiler) profile(stack trace.Stack) profile {
	result := profile{kind: stack.Kind, words: messageWords(stack.Message), all: stack.Frames[:min(len(stack.Frames), maxFrames)]}
	frames := result.all
	if start := recursionStart(frames); start >= 0 && isOverflow(stack) {
		frames, result.recursive = frames[start:], true
	}
	depth := 1.0
	for i := range frames {
		frame := &frames[i]
		if p.noise.Has(frame.Key) || slices.ContainsFunc(result.steps, func(s step) bool { return s.Key == frame.Key }) {
			continue
		}
		strength, library := 1.0, p.isLibrary(frame)
		if library {
			strength = libraryStrength
		} else {
			result.telling = append(result.telling, frame.Key)
		}
		result.steps = append(result.steps, step{frame, library, strength / depth})
		if depth += strength; depth > maxProfileDepth {
			break
		}
	}
	return result
}

func isOverflow(stack trace.Stack) bool {
	text := strings.ToLower(stack.Kind + stack.Message)
	return strings.Contains(text, "overflow") || strings.Contains(text, "recursion") || strings.Contains(text, "stack")
}

// recursionStart finds the first frame of a runaway recursion. What lies above it ran out of stack by chance.
func recursionStart(frames []trace.Frame) int {
	if len(frames) < recursionCount {
		return -1
	}
	counts := make(map[string]int, len(frames))
	for i := range frames {
		counts[frames[i].Key]++
	}
	return slices.IndexFunc(frames, func(frame trace.Frame) bool { return counts[frame.Key] >= recursionCount })
}

func (p *profile) has(key string) bool {
	return slices.ContainsFunc(p.all, func(frame trace.Frame) bool { return frame.Key == key })
}

// Standard libraries and the commonest frameworks. Many unrelated failures pass through them, which a small site's own figures can't show.
var (
	libraryKeys = [...]string{
		"java.", "javax.", "jakarta.", "jdk.", "sun.", "com.sun.", "kotlin.", "kotlinx.", "scala.", "groovy.", "android.",
		"com.google.common.", "com.google.protobuf.", "com.google.inject.", "com.fasterxml.", "io.netty.", "io.grpc.", "reactor.",
		"org.springframework.", "org.hibernate.", "org.eclipse.jetty.", "org.mortbay.", "org.apache.catalina.", "org.apache.tomcat.",
		"org.apache.commons.", "org.apache.http.", "org.apache.log4j.", "org.slf4j.", "org.mockito.", "org.assertj.", "org.hamcrest.",
		"System.", "Microsoft.", "std.", "core.", "alloc.", "tokio.", "boost.", "__", "pthread_", "runtime.", "sync.", "net/http.",
	}
	libraryFiles = [...]string{"node:", "node_modules", "site-packages", "dist-packages", "/lib/python", "/gems/", "/vendor/", "/go/src/", "/pkg/mod/"}
)

func (p profiler) isLibrary(frame *trace.Frame) bool {
	library, seen := p.library[frame.Key]
	if seen {
		return library
	}
	library = slices.ContainsFunc(libraryKeys[:], func(prefix string) bool { return strings.HasPrefix(frame.Key, prefix) }) ||
		slices.ContainsFunc(libraryFiles[:], func(part string) bool { return strings.Contains(frame.File, part) }) ||
		strings.HasPrefix(frame.Module, "libc.") || strings.HasPrefix(frame.Module, "libc-")
	p.library[frame.Key] = library && p.ordinary.Has(frame.Key)
	return p.library[frame.Key]
}
