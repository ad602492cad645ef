package search

import (
	"math/bits"
	"strconv"
)

// wordStats is the payload of Text: where an entry has a word, and how long the entry is.
// Counts are coarse, so that a small edit changes few postings. A word that is only in the body fits seven bits.
type wordStats struct {
	count       int // in the body
	length      int // of the body, in words
	inSummary   bool
	titleLength int   // zero if the title lacks the word
	titleForm   uint8 // the word's form there
	titlePart   bool  // the title has it only as part of a name
}

func (s wordStats) pack() uint32 {
	count := min(s.count, 1+bits.Len(uint(max(s.count-1, 0))), 7) // 0, 1, 2, 3-4, 5-8, ...
	length := min(bits.Len(uint(s.length>>3)), 15)
	return uint32(count|length<<3|min(s.titleLength, 31)<<8) | uint32(s.titleForm)<<13 | bit(s.inSummary)<<7 | bit(s.titlePart)<<15
}

func unpackWordStats(packed uint32) wordStats {
	return wordStats{
		count:       [8]int{0, 1, 2, 3, 6, 12, 24, 48}[packed&7],
		length:      6 << (packed >> 3 & 15),
		inSummary:   packed>>7&1 != 0,
		titleLength: int(packed >> 8 & 31),
		titleForm:   uint8(packed >> 13 & 3),
		titlePart:   packed>>15&1 != 0,
	}
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}

// A depth says how near to a failure an entry has a frame: twice its place in the stack, and one
// more if the stack is not the bug's own. Up to failsIn, the entry fails in that frame.
type depth = uint32

const failsIn depth = 3

func newDepth(place int, own bool) depth { return 2*depth(min(place, maxPlace)) + bit(!own) }

// packDate is the payload of a filter: a number that grows with the date, and is 1 without one.
func packDate(date string) uint32 {
	if len(date) != len("2006-01-02") {
		return 1
	}
	year, _ := strconv.Atoi(date[:4])
	month, _ := strconv.Atoi(date[5:7])
	day, _ := strconv.Atoi(date[8:])
	return uint32(max(1, (year-1990)*12*31+month*31+day))
}
