package trace

import "strings"

// A class is a set of kinds of byte.
type class uint16

const (
	space class = 1 << iota
	digit
	lower // with _ and every non-ASCII byte
	upper
	hexLetter
	dot
	colon
	bracket // ( or [
	plus
	atSign
	javaMark // may be in a Java frame's name, besides letters, digits and dots
	jsonMark // " or {
	escape   // may start something to decode

	letter       = lower | upper
	alphanumeric = letter | digit
	hexDigit     = digit | hexLetter
	javaNameByte = alphanumeric | dot | javaMark
)

var classes = func() (table [256]class) {
	for kind, members := range map[class]string{
		space: " \t\n\r", digit: "0123456789", hexLetter: "abcdefABCDEF",
		lower: "abcdefghijklmnopqrstuvwxyz_", upper: "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
		dot: ".", colon: ":", bracket: "([", plus: "+", atSign: "@", javaMark: "$/<>-@+", jsonMark: `"{`, escape: "\x1b\\&#\xc2\xe2\xef",
	} {
		for i := range len(members) {
			table[members[i]] |= kind
		}
	}
	for b := 0x80; b < len(table); b++ {
		table[b] |= lower
	}
	return table
}()

func is(b byte, kinds class) bool { return classes[b]&kinds != 0 }
func isDigit(b byte) bool         { return b-'0' < 10 }

// all reports whether s is not empty and has only bytes of the given kinds.
func all(s string, kinds class) bool {
	c := cursor{s: s}
	return c.run(kinds) != "" && c.done()
}

// trimEnd drops the bytes of the given kinds from the end of s.
func trimEnd(s string, kinds class) string {
	for s != "" && is(s[len(s)-1], kinds) {
		s = s[:len(s)-1]
	}
	return s
}

func isBlank(s string) bool { return trimEnd(s, space) == "" }

// afterLast gives what follows the last of the separators in s, or all of s.
func afterLast(s, separators string) string {
	for i := len(s) - 1; i >= 0; i-- {
		for j := range len(separators) {
			if s[i] == separators[j] {
				return s[i+1:]
			}
		}
	}
	return s
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

func hasAnySuffix(s string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(s, suffix) {
			return true
		}
	}
	return false
}

// squeeze makes each run of white space one space, and trims the ends.
func squeeze(s string) string {
	s = strings.TrimSpace(s)
	for i := range len(s) {
		if s[i] <= ' ' && (s[i] != ' ' || s[i+1] == ' ') {
			return strings.Join(strings.Fields(s), " ")
		}
	}
	return s
}
