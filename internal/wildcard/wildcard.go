// Package wildcard matches patterns in which * stands for any run of characters.
package wildcard

import "strings"

// Match reports whether pattern covers all of s.
func Match(pattern, s string) bool {
	first, rest, starred := strings.Cut(pattern, "*")
	if !starred {
		return pattern == s
	}
	star := strings.LastIndexByte(rest, '*')
	s, starts := strings.CutPrefix(s, first)
	s, ends := strings.CutSuffix(s, rest[star+1:])
	return starts && ends && End(rest[:star+1], s) >= 0
}

// End gives the offset at which the earliest match of pattern within s ends, or -1.
func End(pattern, s string) int {
	end := 0
	for part := range strings.SplitSeq(pattern, "*") {
		at := strings.Index(s[end:], part)
		if at < 0 {
			return -1
		}
		end += at + len(part)
	}
	return end
}
