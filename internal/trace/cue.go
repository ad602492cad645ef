package trace

import "strings"

// A cueSet tells at one table look-up a byte whether a line holds any of a few hundred strings.
// Each cue is filed under the hash of its rarest three bytes.
type cueSet struct {
	slots   [1 << cueBits]uint16 // an index into buckets, or 0
	buckets [][]cue
}

const cueBits = 14

type cue struct {
	text  string
	later string // must come later in the line, if set
	end   int    // where the three bytes end in text
}

func cueSlot(window uint32) uint32 { return (window << 8) * 0x9e3779b1 >> (32 - cueBits) }

// add files a cue of two bytes or more. A line counts as starting with spaces.
func (set *cueSet) add(text, later string) {
	if len(text) == 2 {
		for before := byte(' '); before <= '~'; before++ {
			set.file(string([]byte{before})+text, cue{text, later, 2})
		}
		return
	}
	best, bestRarity := 0, -1
	for i := range len(text) - 2 {
		if r := rarity(text[i]) + rarity(text[i+1]) + rarity(text[i+2]); r > bestRarity {
			best, bestRarity = i, r
		}
	}
	set.file(text[best:best+3], cue{text, later, best + 3})
}

func rarity(b byte) int {
	const commonFirst = " e0t1a2o.inrs:-cldupmhgfb"
	if i := strings.IndexByte(commonFirst, b); i >= 0 {
		return i
	}
	return len(commonFirst)
}

func (set *cueSet) file(three string, c cue) {
	slot := &set.slots[cueSlot(uint32(three[0])<<16|uint32(three[1])<<8|uint32(three[2]))]
	if *slot == 0 {
		set.buckets = append(set.buckets, nil)
		*slot = uint16(len(set.buckets))
	}
	set.buckets[*slot-1] = append(set.buckets[*slot-1], c)
}

// scan reports whether line holds a cue and, if it does not, whether one may be hidden by escapes.
func (set *cueSet) scan(line string) (found, escaped bool) {
	window, seen := uint32(' '<<8|' '), class(0)
	for i := range len(line) {
		window = window<<8 | uint32(line[i])
		seen |= classes[line[i]]
		if slot := set.slots[cueSlot(window)]; slot != 0 && anyCueAt(set.buckets[slot-1], line, i+1) {
			return true, false
		}
	}
	return false, seen&escape != 0
}

func anyCueAt(cues []cue, line string, end int) bool {
	for i := range cues {
		c := &cues[i]
		text, start := c.text, end-c.end
		for start < 0 && text[0] == ' ' {
			text, start = text[1:], start+1
		}
		if start >= 0 && strings.HasPrefix(line[start:], text) &&
			strings.Contains(line[start+len(text):min(len(line), start+maxMessage)], c.later) {
			return true
		}
	}
	return false
}
