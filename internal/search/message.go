package search

import (
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/trace"
)

// readMessage is how many bytes of a message are looked at. What follows is mostly data.
const readMessage = 300

// messages gives what a failure says, its root cause first.
func messages(f *trace.Failure) (said []string) {
	if root := f.Root(); root != nil {
		said = appendNew(said, cutAt(root.Message, readMessage))
	}
	said = appendNew(said, cutAt(f.Message, readMessage))
	for i := range f.Stacks[:min(len(f.Stacks), keptStacks)] {
		said = appendNew(said, cutAt(f.Stacks[i].Message, readMessage))
	}
	return said
}

// steadyWords gives the words of a message that are likely to be the same next time:
// not numbers or identifiers with digits, and of a path or a qualified name only the end.
func steadyWords(message string) (words []string) {
	for t := range tokens(message) {
		written, after := message[t.start:t.end], message[t.end:]
		qualifies := len(after) > 1 && (after[0] == '/' || after[0] == '.' && isLetter(after[1]) && written == strings.ToLower(written))
		if (t.kind == plainWord || t.kind == compoundWord || t.kind == ideographPair) && countDigits(written) <= int(bit(len(written) > 2)) && !qualifies {
			words = append(words, written)
		}
	}
	return words
}

// gistWords is how many words tell one message from another.
const gistWords = 6

// gist gives the start of a message without what varies, and without the exceptions that wrap it.
func gist(message string) string {
	words := steadyWords(message)
	for len(words) > 0 && (strings.HasSuffix(words[0], "Exception") || strings.HasSuffix(words[0], "Error")) {
		words = words[1:]
	}
	return fold(strings.Join(words[:min(len(words), gistWords)], " "))
}

// clueWords gives the terms of some texts, the longest first: without asking the index, that is the best guess at the rarest.
func clueWords(texts []string) (terms []string) {
	for _, text := range texts {
		for _, written := range steadyWords(text) {
			if w := newWord(written); !w.stop && len(w.term) > 1 && !isCommonInLogs(w.term) {
				terms = appendNew(terms, w.term)
			}
		}
	}
	slices.SortStableFunc(terms, func(a, b string) int { return min(len(b), 12) - min(len(a), 12) })
	return terms
}

// isCommonInLogs reports whether a term is in the logs of most bugs, so that its long postings would say nothing.
func isCommonInLogs(term string) bool {
	switch term {
	case "error", "except", "fail", "failur", "caus", "warn", "info", "debug", "fatal", "java", "thread", "main", "not", "no",
		"stack", "trace", "backtrac", "stacktrac", "log", "test", "run", "init", "call", "code", "get", "can", "see", "follow",
		"ioexcept", "runtimeexcept", "closur", "lambda":
		return true
	}
	return false
}
