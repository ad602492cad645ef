// Package wildcard matches patterns in which * stands for any run of characters.
package wildcard

import "strings"

// Match reports whether pattern covers all of s.
func Match(pattern, s string) bool {
	if last := len(pattern) - 1; last >= 0 && s != "" && (differs(pattern[0], s[0]) || differs(pattern[last], s[len(s)-1])) {
		return false // as most do, and before the pattern is taken apart
	}
	first, rest, starred := strings.Cut(pattern, "*")
	if !starred {
		return pattern == s
	}
	star := strings.LastIndexByte(rest, '*')
	s, starts := strings.CutPrefix(s, first)
	s, ends := strings.CutSuffix(s, rest[star+1:])
	return starts && ends && End(rest[:star+1], s) >= 0
}

func differs(inPattern, b byte) bool { return inPattern != '*' && inPattern != b }

// End gives the offset at which the earliest match of pattern within s ends, or -1.
func End(pattern, s string) int {
	end := 0
	for pattern != "" {
		var part string
		part, pattern, _ = strings.Cut(pattern, "*")
		at := strings.Index(s[end:], part)
		if at < 0 {
			return -1
		}
		end += at + len(part)
	}
	return end
}
