// Package spell finds the word that a typo was meant to be.
package spell

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest gives the first of the candidates nearest to word, ignoring case, or "" if none is near.
func Closest(word string, candidates []string) string {
	word = strings.ToLower(word)
	best, limit := "", min(2, len(word)/2)
	for _, candidate := range candidates {
		if gap := len(candidate) - len(word); gap > limit || -gap > limit {
			continue
		}
		if distance := levenshtein.ComputeDistance(word, strings.ToLower(candidate)); distance <= limit {
			best, limit = candidate, distance-1
		}
	}
	return best
}
