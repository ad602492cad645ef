package search

import (
	"slices"
	"strings"
)

// addMentions lets a frame find the entries that name it in words, as Pool.evict, Pool#evict or pool::evict.
// Its term is the frame's without a key, so that it shares a file with the frame's holders.
func (b *documentBuilder) addMentions(text string, prominence uint32) {
	for i := 1; i < len(text)-2; i++ {
		if text[i] != '.' && text[i] != '#' && text[i] != ':' || text[i+1] == ' ' {
			continue
		}
		start, method := i, i+1+int(bit(text[i] == ':'))
		for start > 0 && i-start < maxWord && inName(text[start-1]) {
			start--
		}
		end := method
		for end < len(text) && end-method < maxWord && inName(text[end]) {
			end++
		}
		if start < i && end > method && (text[i] == ':' && text[i+1] == ':' || text[i] != ':' && isUpper(text[start])) {
			p := b.payload(FrameName, fold(text[start:i]+"."+text[method:end])+nameEnd)
			p.Weight = max(p.Weight, prominence)
		}
	}
}

func inName(b byte) bool { return isLetter(b) || isDigit(b) || b == '_' }

// mentions scores the entries that name the frame in words, up to 1.
func (found *frameTerms) mentions() list {
	terms := slices.DeleteFunc(slices.Clone(found.names), func(t Term) bool { return !strings.HasSuffix(t.Text, nameEnd) })
	return anyOf(terms, func(p *Payload) float64 { return float64(p.Weight) / inTitle })
}

// How prominent a mention is.
const (
	inComment = 1 + iota
	inReport
	inTitle
)
