package search

import (
	"slices"
	"strings"
)

// The index has no word positions, so that phrases are checked against records, in rank order.
const (
	firstPhraseBatch = 20
	maxPhraseChecks  = 1000
)

// A phrase is words that must, or must not, come one after the other.
type phrase struct {
	words   string // as spaced gives them
	negated bool
}

// spaced gives the folded words of a text, with a space before and after each.
func spaced(text string) string {
	var out strings.Builder
	out.WriteByte(' ')
	for t := range tokens(text) {
		if t.kind == plainWord || t.kind == compoundWord || t.kind == ideograph {
			out.WriteString(text[t.start:t.end])
			out.WriteByte(' ')
		}
	}
	return fold(out.String())
}

// texts gives all the text of a record.
func (r *Record) texts(yield func(string) bool) {
	all := slices.Concat([]string{r.Title, r.Summary}, r.Names, r.Tests, slices.Concat(r.Signatures...))
	for _, p := range r.Passages {
		all = append(all, p.Text)
	}
	for i := range r.Failures {
		f := &r.Failures[i]
		all = append(all, f.Kind+" "+f.Message)
		for _, stack := range f.Stacks {
			all = append(all, stack.Kind+" "+stack.Message)
			for i := range stack.Frames {
				all = append(all, stack.Frames[i].Symbol)
			}
		}
	}
	slices.Values(all)(yield)
}

func (r *Record) holds(phrases []phrase) bool {
	var texts []string
	for text := range r.texts {
		texts = append(texts, spaced(text))
	}
	all := strings.Join(texts, "\n")
	return !slices.ContainsFunc(phrases, func(p phrase) bool { return strings.Contains(all, p.words) == p.negated })
}

// checkPhrases reads ranked candidates until it has the wanted number that hold the phrases. It gives those, and how many
// it left unread. If none holds them, it gives as partial matches the abridged ones, which may do so in a part not kept.
func checkPhrases(index Index, ranked list, phrases []phrase, wanted int) (holders list, unread int, err error) {
	var unsure list
	limit := len(ranked) - max(maxPhraseChecks, 2*wanted)
	for size := firstPhraseBatch; len(ranked) > max(limit, 0) && len(holders) < wanted; size *= 2 {
		next := ranked[:min(size, len(ranked))]
		records, err := index.Records(next.docs())
		if err != nil {
			return nil, 0, err
		}
		for i, c := range next {
			if records[i].holds(phrases) {
				holders = append(holders, c)
			} else if records[i].Abridged && !slices.ContainsFunc(phrases, func(p phrase) bool { return p.negated }) {
				c.partial = true
				unsure = append(unsure, c)
			}
		}
		ranked = ranked[len(next):]
	}
	if holders == nil {
		return unsure[:min(len(unsure), fewResults)], len(ranked), nil
	}
	return holders, len(ranked), nil
}
