package search

import (
	"math/bits"
	"strconv"
)

// wordStats is the payload of Text: where an entry has a word, and how long the entry is.
// Counts are coarse, so that a small edit changes few postings. A word that is only in the body fits four bits.
type wordStats struct {
	count       int // in the body
	length      int // of the body, in words
	inSummary   bool
	titleLength int   // zero if the title lacks the word
	titleForm   uint8 // the word's form there
	titlePart   bool  // the title has it only as part of a name
}

func (s wordStats) pack() uint32 {
	count := min(bits.Len(uint(s.count)), 3)        // 0, 1, 2-3, more
	length := min(bits.Len(uint(s.length>>5))/2, 3) // under 64, 256, 1,024, more
	return uint32(count|length<<2|min(s.titleLength, 31)<<8) | bit(s.inSummary)<<4 | uint32(s.titleForm)<<5 | bit(s.titlePart)<<7
}

func unpackWordStats(packed uint32) wordStats {
	return wordStats{
		count:       [4]int{0, 1, 2, 6}[packed&3],
		length:      32 << (2 * (packed >> 2 & 3)),
		inSummary:   packed>>4&1 != 0,
		titleForm:   uint8(packed >> 5 & 3),
		titlePart:   packed>>7&1 != 0,
		titleLength: int(packed >> 8 & 31),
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
