package search

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a searchable piece of text, by its place there.
type token struct {
	start, end int
	kind       tokenKind
}

type tokenKind uint8

const (
	plainWord    tokenKind = iota
	compoundWord           // a camelCase or snake_case name; its parts follow it
	wordPart
	flagWord // -Xint or -XX:+UseZGC; its words follow it
	ideograph
	ideographPair // scripts without spaces are searched by overlapping pairs
)

// maxWord is the length in bytes past which a run of letters is data and not a word.
const maxWord = 80

// tokens gives the tokens of text, in order.
func tokens(text string) func(yield func(token) bool) {
	return func(yield func(token) bool) {
		lastIdeograph := token{end: -1}
		for i := 0; i < len(text); {
			r, size := runeAt(text, i)
			switch {
			case r == '-':
				if end := flagEnd(text, i); end > i && !yield(token{i, end, flagWord}) {
					return
				}
			case isIdeograph(r):
				if lastIdeograph.end == i && !yield(token{lastIdeograph.start, i + size, ideographPair}) {
					return
				}
				if lastIdeograph = (token{i, i + size, ideograph}); !yield(lastIdeograph) {
					return
				}
			case r != '_' && inWord(r):
				end, compound := wordEnd(text, i)
				if size = end - i; size <= maxWord && !yieldWord(text, i, end, compound, yield) {
					return
				}
			}
			i += size
		}
	}
}

func yieldWord(text string, start, end int, compound bool, yield func(token) bool) bool {
	if !compound {
		return yield(token{start, end, plainWord})
	}
	if !yield(token{start, end, compoundWord}) {
		return false
	}
	for i := start + 1; i <= end; i++ {
		if i < end && text[i] != '_' && !startsHump(text, i) {
			continue
		}
		if i-start > 1 && !yield(token{start, i, wordPart}) {
			return false
		}
		if start = i; i < end && text[i] == '_' {
			start++
		}
	}
	return true
}

// wordEnd finds the end of the word at start. A version such as 21.0.6 is one word.
func wordEnd(text string, start int) (end int, compound bool) {
	i := start
	for i < len(text) {
		switch b := text[i]; {
		case isLower(b) || isDigit(b):
			i++
		case isUpper(b):
			compound = compound || i > start && startsHump(text, i)
			i++
		case b == '_':
			compound = true
			i++
		case b == '.' && isDigit(text[start]) && isDigit(text[i-1]) && i+1 < len(text) && isDigit(text[i+1]):
			i++
		default:
			r, size := runeAt(text, i)
			if !inWord(r) || isIdeograph(r) {
				return trimUnderscores(text, start, i, compound)
			}
			i += size
		}
	}
	return trimUnderscores(text, start, i, compound)
}

func trimUnderscores(text string, start, end int, compound bool) (int, bool) {
	if text[end-1] != '_' {
		return end, compound
	}
	word := strings.TrimRight(text[start:end], "_")
	_, compound = wordEnd(word, 0)
	return start + len(word), compound
}

// startsHump reports whether a part starts at i, as at the L and the P of classLoader and XMLParser.
// A plural such as RPCs is one part.
func startsHump(text string, i int) bool {
	if !isUpper(text[i]) {
		return false
	}
	if before := text[i-1]; !isUpper(before) {
		return isLower(before) || isDigit(before) && i+1 < len(text) && isLower(text[i+1])
	}
	return i+2 < len(text) && isLower(text[i+1]) && isLower(text[i+2])
}

// flagEnd gives the end of the name of a command-line flag at i, or i if there is none.
func flagEnd(text string, i int) int {
	startsLine := i == 0 || text[i-1] == '\n'
	if !startsLine && strings.IndexByte(" \t\"'`([=", text[i-1]) < 0 {
		return i
	}
	name := i + 1
	if name < len(text) && text[name] == '-' {
		name++
	}
	if name == len(text) || !isLetter(text[name]) {
		return i
	}
	if i > 0 && startsLine && name == i+1 && isLower(text[name]) { // a line that a diff removes
		return i
	}
	end := name
	for j := name; j < len(text) && j-i <= maxWord; j++ {
		if b := text[j]; isLetter(b) || isDigit(b) {
			end = j + 1
		} else if strings.IndexByte("-_.:+", b) < 0 {
			break
		}
	}
	return end
}

func runeAt(text string, i int) (rune, int) {
	if b := text[i]; b < utf8.RuneSelf {
		return rune(b), 1
	}
	return utf8.DecodeRuneInString(text[i:])
}

func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return isLetter(byte(r)) || isDigit(byte(r))
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func isIdeograph(r rune) bool {
	return r >= 0xE00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

func isLower(b byte) bool  { return 'a' <= b && b <= 'z' }
func isUpper(b byte) bool  { return 'A' <= b && b <= 'Z' }
func isDigit(b byte) bool  { return '0' <= b && b <= '9' }
func isLetter(b byte) bool { return isLower(b) || isUpper(b) }

func countDigits(word string) (n int) {
	for i := range len(word) {
		if isDigit(word[i]) {
			n++
		}
	}
	return n
}
