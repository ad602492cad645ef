package triage

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	minSignatureText = 4 // bytes besides stars and spaces
	maxSignatureText = 2000
)

// CheckSignature says what is wrong with a signature, if anything. Triage skips one that it refuses.
func CheckSignature(parts []string) error {
	if len(parts) == 0 {
		return errors.New("the signature is empty; give text from the log")
	}
	for _, part := range parts {
		if strings.Contains(strings.TrimSpace(part), "\n") {
			return errors.New("a signature matches within one line; write several lines as a list")
		}
		if strings.TrimSpace(anchorOf(part)) == "" {
			return errors.New("the signature has a part that is empty, and would match any line; give text from the log")
		}
	}
	text := strings.Join(parts, " ")
	if len(text) > maxSignatureText {
		return errors.New("the signature is longer than " + strconv.Itoa(maxSignatureText) + " bytes; keep its telling part")
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	tooShort := len(text)-strings.Count(text, "*")-strings.Count(text, " ") < minSignatureText
	if tooShort || !slices.ContainsFunc(words, isParticular) {
		return errors.New("the signature " + strconv.Quote(text) + " matches too much; add text that only this bug prints")
	}
	return nil
}

// isParticular is false for the words that any failed run prints.
func isParticular(word string) bool {
	switch strings.ToLower(word) {
	case "a", "an", "assert", "assertion", "at", "build", "but", "by", "caused", "debug", "error", "errors", "exception",
		"expected", "fail", "failed", "failure", "fatal", "in", "info", "java", "lang", "main", "panic", "test", "tests",
		"the", "thread", "traceback", "warn", "warning", "was":
		return false
	}
	return true
}

// anchorOf gives text that every line which matches the part must hold: its longest run without a star.
func anchorOf(part string) string {
	anchor := ""
	for run := range strings.SplitSeq(strings.TrimSpace(part), "*") {
		if len(run) > len(anchor) {
			anchor = run
		}
	}
	return anchor
}
