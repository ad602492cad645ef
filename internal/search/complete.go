package search

import (
	"cmp"
	"slices"
	"strings"
)

// completionTerms bounds the terms read for one completion, as they come with their postings.
const completionTerms = 1000

// Complete gives the frames whose key, class or method starts with what was typed, those that most entries share first.
func Complete(index Index, typed string, limit int) ([]Completion, error) {
	typed = dotted(strings.Trim(strings.TrimPrefix(strings.TrimSpace(typed), "at "), `"`))
	if typed == "" || len(typed) > maxTerm {
		return nil, nil
	}
	_, tail := keyTails(typed)
	found, err := index.Lookup([]Key{{Frame, typed, completionTerms}, {FrameName, tail, completionTerms}})
	if err != nil {
		return nil, err
	}
	var completions []Completion
	for _, term := range slices.Concat(found...) {
		key := term.Text[strings.Index(term.Text, nameEnd)+1:]
		if strings.Contains(fold(key), fold(typed)) {
			completions = append(completions, Completion{key, len(term.Postings)})
		}
	}
	noise := index.Stats().Settings.noise()
	worth := make(map[string]int, len(completions))
	for _, c := range completions {
		if !noise.Has(c.Key) {
			worth[c.Key] = c.Entries
		}
	}
	slices.SortFunc(completions, func(a, b Completion) int { return cmp.Or(worth[b.Key]-worth[a.Key], strings.Compare(a.Key, b.Key)) })
	completions = slices.Compact(completions)
	return completions[:min(len(completions), cmp.Or(max(limit, 0), DefaultLimit))], nil
}
