package search

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bugbook/bugbook/internal/trace"
)

// What a stored record keeps. Every result costs a browser its record and those beside it,
// so one huge log or dump must not be kept whole. All of it is indexed.
const (
	keptProse       = 16 << 10
	keptCode        = 4 << 10
	keptLine        = 400
	keptMessage     = 1000
	keptOwnFailures = 24
	keptFailures    = 8 // that are not the bug's own
	keptStacks      = 12
	keptThreads     = 4
	keptOwnFrames   = 64
	keptFrames      = 16
)

// abridge gives a copy of r that is small enough to store.
func abridge(r *Record) *Record {
	short := *r
	short.Failures = keptOf(r.Failures)
	short.Passages = nil
	prose, code := keptProse, keptCode
	seen := map[string]bool{}
	for _, p := range r.Passages {
		whole := len(p.Text)
		switch {
		case p.Code: // past its room, each log keeps a line, until those fill as much again
			p.Text = abridgeLog(p.Text, max(code, min(keptLine, code+keptCode)), seen)
			code -= len(p.Text)
		case p.Section == "Diagnosis" && prose > -keptProse: // wherever it stands, since excerpts prefer it
			p.Text = cutAt(p.Text, keptProse)
			prose -= len(p.Text)
		default:
			p.Text = cutAt(p.Text, max(prose, 0))
			prose -= len(p.Text)
		}
		if short.Abridged = short.Abridged || len(p.Text) < whole; p.Text != "" {
			short.Passages = append(short.Passages, p)
		}
	}
	return &short
}

// abridgeLog keeps a short text whole. Of a longer one it keeps the lines that tell of trouble, then the first of the others.
func abridgeLog(text string, room int, seen map[string]bool) string {
	switch {
	case room <= 0:
		return ""
	case len(text) <= min(room, keptCode/2):
		return text
	}
	lines := strings.Split(text, "\n")
	keep := make([]bool, len(lines))
	for _, wanted := range []func(string) bool{tellsOfTrouble, func(string) bool { return true }} {
		for i := 0; i < len(lines) && room > 0; i++ {
			if line := cutAt(lines[i], keptLine); !keep[i] && wanted(line) {
				if shape := withoutDigits(line); !seen[shape] {
					seen[shape], keep[i] = true, true
					room -= len(line) + 1
				}
			}
		}
	}
	var out strings.Builder
	for i, line := range lines {
		if keep[i] {
			out.WriteString(cutAt(line, keptLine))
			out.WriteByte('\n')
		}
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func tellsOfTrouble(line string) bool {
	for _, sign := range [...]string{"rror", "ERROR", "ail", "FAIL", "atal", "FATAL", "ssert", "xception", "WARN", "panic", "imeout", "timed out"} {
		if strings.Contains(line, sign) {
			return true
		}
	}
	return false
}

func withoutDigits(line string) string {
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return -1
		}
		return r
	}, line)
}

// cutAt gives at most size bytes of text, ending with a whole character.
func cutAt(text string, size int) string {
	if len(text) <= size {
		return text
	}
	for size > 0 && !utf8.RuneStart(text[size]) {
		size--
	}
	return text[:size]
}

// keptOf gives the first distinct failures, without their spans.
func keptOf(failures []Failure) (kept []Failure) {
	room := map[bool]int{true: keptOwnFailures, false: keptFailures}
	for _, f := range failures {
		if room[f.Own] == 0 {
			continue
		}
		f.Span, f.Line, f.Runtime.Flags, f.Message = trace.Span{}, 0, nil, cutAt(f.Message, keptMessage)
		f.Stacks = keptStacksOf(f.Stacks, f.Own)
		if !slices.ContainsFunc(kept, func(k Failure) bool { return (k.Own || !f.Own) && sameFailure(&k.Failure, &f.Failure) }) {
			kept = append(kept, f)
			room[f.Own]--
		}
	}
	return kept
}

func keptStacksOf(stacks []trace.Stack, own bool) (kept []trace.Stack) {
	threads := 0
	for _, s := range stacks {
		if len(kept) == keptStacks {
			break
		}
		room := keptFrames
		if own && s.Relation != trace.OtherThread {
			room = keptOwnFrames
		}
		s.Header, s.Message, s.Frames = trace.Span{}, cutAt(s.Message, keptMessage), s.Frames[:min(len(s.Frames), room)]
		if s.Relation == trace.OtherThread {
			if threads == keptThreads || slices.ContainsFunc(kept, func(k trace.Stack) bool { return sameStack(k, s) }) {
				continue
			}
			threads++
		}
		s.Frames = slices.Clone(s.Frames)
		for i := range s.Frames {
			f := &s.Frames[i]
			f.Span, f.Name, f.Source, f.File, f.Line = trace.Span{}, trace.Span{}, trace.Span{}, baseName(f.File), max(f.Line, 0)
		}
		kept = append(kept, s)
	}
	return kept
}

func sameFailure(a, b *trace.Failure) bool {
	return a.Kind == b.Kind && a.Message == b.Message && slices.EqualFunc(a.Stacks, b.Stacks, sameStack)
}

func sameStack(a, b trace.Stack) bool {
	return a.Kind == b.Kind && slices.EqualFunc(a.Frames, b.Frames, func(x, y trace.Frame) bool { return x.Key == y.Key })
}
