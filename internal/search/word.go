package search

import (
	"strings"
	"unicode"

	porter "github.com/blevesearch/go-porterstemmer"
)

// The letters without their accents, from U+00C0 and from U+1E00; a dot for those that have no such form.
// Unicode's own tables, in x/text, would add a tenth to the browser's engine.
const (
	latin = "aaaaaa.ceeeeiiiidnooooo.ouuuuy..aaaaaa.ceeeeiiiidnooooo.ouuuuy.yaaaaaaccccccccddddeeeeeeeeeegggggggg" +
		"hhhhiiiiiiiiii..jjkk.llllllllllnnnnnn...oooooo..rrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs........" +
		"........................oo.............uu............................aaiioouuuuuuuuuu.aaaa....ggkkoo" +
		"oo..j...gg..nnaa..ooaaaaeeeeiiiioooorrrruuuusstt"
	latinAdditional = "aabbbbbbccddddddddddeeeeeeeeeeffgghhhhhhhhhhiiiikkkkkkllllllllmmmmmmnnnnnnnnoooooooopppprrrrrrrrssss" +
		"ssssssttttttttuuuuuuuuuuvvvvwwwwwwwwwwxxxxyyzzzzzzhtwy.s....aaaaaaaaaaaaaaaaaaaaaaaaeeeeeeeeeeeeeeee" +
		"iiiioooooooooooooooooooooooouuuuuuuuuuuuuuyyyyyyyy"
)

// fold gives text in lower case and without accents.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		plain := byte('.')
		switch {
		case r < 0xC0:
		case int(r-0xC0) < len(latin):
			plain = latin[r-0xC0]
		case 0x300 <= r && r < 0x370: // an accent written apart from its letter
			return -1
		case 0x1E00 <= r && int(r-0x1E00) < len(latinAdditional):
			plain = latinAdditional[r-0x1E00]
		case 0xFF01 <= r && r <= 0xFF5E: // full-width ASCII
			r -= 0xFF01 - '!'
		}
		if plain != '.' {
			return rune(plain)
		}
		return unicode.ToLower(r)
	}, strings.ReplaceAll(text, "ß", "ss"))
}

// stem gives the term for a folded word, as Bleve's English analyzer does.
func stem(word string) string {
	// The stemmer reads before the start of these two.
	if len(word) < 3 || word[0] == '-' || word == "eed" || word == "eeds" {
		return word
	}
	return string(porter.StemWithoutLowerCasing([]rune(word)))
}

// isStopWord reports whether a folded word tells nothing about a bug. The list is short,
// since "not", "after" and "should" do tell one title from another.
func isStopWord(word string) bool {
	switch word {
	case "a", "an", "the", "this", "that", "these", "those", "there", "some", "such",
		"i", "me", "my", "we", "our", "you", "your", "he", "she", "it", "its", "they", "them", "their",
		"am", "is", "are", "was", "were", "be", "been", "has", "have", "had", "do", "does", "did", "will", "would",
		"and", "or", "but", "if", "so", "as", "then", "than", "also",
		"of", "in", "on", "at", "to", "by", "for", "from", "with", "into", "about",
		"what", "which", "who", "when", "where", "why", "how",
		"s", "t", "d", "m", "ll", "ve", // after an apostrophe
		"bug", "bugs": // every entry is one
		return true
	}
	return false
}

// A word is what the index makes of one token.
type word struct {
	term string
	form uint8 // tells "fails" from "failing" and "failed", in two bits
	stop bool
	junk bool // a long number, a hash or an address
}

func newWord(written string) word {
	folded := fold(written)
	term := stem(folded)
	return word{term: term, form: uint8(len(folded)-len(term)) % 4, stop: isStopWord(folded) || term == "", junk: isJunk(written)}
}

func isJunk(written string) bool {
	digits := countDigits(written)
	return digits > 5 || digits > 2 && len(written) > 5 && strings.Trim(written, "0123456789abcdefxABCDEF") == ""
}
