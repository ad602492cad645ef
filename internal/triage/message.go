package triage

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxMessageWords = 60
	tellingWords    = 3 // fewer say too little to tell one failure from another
	// compatibleWords is the share of their words that two messages have in common when they are one
	// sentence about different things. It lets one word in four differ.
	compatibleWords = 0.7
)

// messageWords gives the words of a message's first line that the program's text supplied.
// It leaves out what looks like data: anything with a digit, and paths, addresses and hosts.
func messageWords(message string) []string {
	message, _, _ = strings.Cut(strings.TrimSpace(message), "\n")
	if message == "null" { // how some tools print the lack of one
		return nil
	}
	var words []string
	for token := range strings.FieldsFuncSeq(message, separatesTokens) {
		token = strings.TrimFunc(token, func(r rune) bool { return r == '.' || r == ':' || r == '!' || r == '-' })
		if token == "" || strings.ContainsAny(token, `/\@`) || strings.ContainsFunc(token, unicode.IsDigit) {
			continue
		}
		if words = append(words, token); len(words) == maxMessageWords {
			break
		}
	}
	return words
}

func separatesTokens(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("\"'`()[]{}<>,;=", r)
}

// wordShare is the share of both messages' words that the other has too.
func wordShare(a, b []string) float64 {
	shared := 0
	count := func(words, others []string) {
		for _, word := range words {
			if slices.Contains(others, word) {
				shared++
			}
		}
	}
	count(a, b)
	count(b, a)
	return float64(shared) / float64(max(1, len(a)+len(b)))
}

// compatibleMessages reports whether one fault could have printed both messages.
func compatibleMessages(kind string, a, b []string) bool {
	shorter := min(len(a), len(b))
	if slices.Equal(a[:shorter], b[:shorter]) { // one was cut short, or left out
		return true
	}
	// An assertion's text is source code, in which every word counts. So is the JVM's account of what was null,
	// though a build without debug information leaves a variable's name out.
	isCode := kind == "assertion" || sameKind(kind, "NullPointerException") && a[0] == "Cannot" && len(a) == len(b)
	return !isCode && wordShare(a, b) >= compatibleWords && slices.Equal(identifiers(a), identifiers(b))
}

// identifiers lists the words that come from code, such as a wrapped exception's type or an enum's constant.
func identifiers(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		_, first := utf8.DecodeRuneInString(word)
		return len(word) < 4 || strings.Contains(word, "-") || !strings.ContainsFunc(word[first:], unicode.IsUpper)
	})
}

// sameKind allows for an exception's package being left out.
func sameKind(a, b string) bool {
	return a == b || b != "" && strings.HasSuffix(a, "."+b) || a != "" && strings.HasSuffix(b, "."+a)
}
