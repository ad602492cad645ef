package entry

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
)

var errNotDate = errors.New("is not a date; write it as YYYY-MM-DD")

// ParseDate reads a date in any common spelling and gives it as YYYY-MM-DD. A time of day and a
// zone are dropped, not applied: the day is the one that was written. An error continues a
// sentence that starts with the text.
func ParseDate(text string) (string, error) {
	if _, err := time.Parse(time.DateOnly, text); err == nil {
		return text, nil
	}
	words := strings.Join(dateWords(text), " ")
	var days []string
	for _, layout := range []string{"2006 1 2", "20060102", "2 Jan 2006", "Jan 2 2006", "2006 Jan 2", "2 1 2006", "1 2 2006"} {
		if day, err := time.Parse(layout, words); err == nil {
			days = append(days, day.Format(time.DateOnly))
		}
	}
	switch days = slices.Compact(days); len(days) {
	case 0:
		return "", errNotDate
	case 1:
		return days[0], nil
	}
	return "", fmt.Errorf("is ambiguous; write %s or %s", days[0], days[1])
}

// dateWords keeps the day, month and year of "Wed, March 4th 2026 at 09:51 +0100": Mar, 4, 2026.
func dateWords(text string) (words []string) {
	afterClock := false
	for _, field := range strings.Fields(strings.ReplaceAll(text, ",", " ")) {
		if colon := strings.IndexByte(field, ':'); colon >= 0 {
			afterClock = true
			field = field[:max(0, strings.IndexAny(field[:colon], "Tt"))] // 2026-03-04T09:51
		} else if afterClock && !unicode.IsDigit(rune(field[0])) && monthName(field) == "" {
			continue // PM, UTC, +0100
		}
		for _, word := range strings.FieldsFunc(field, func(r rune) bool { return strings.ContainsRune("-/.年月日", r) }) {
			switch lower := strings.ToLower(word); {
			case monthName(word) != "":
				words = append(words, monthName(word))
			case isWeekday(word), lower == "of", lower == "at":
			case len(lower) > 2 && slices.Contains([]string{"st", "nd", "rd", "th"}, lower[len(lower)-2:]):
				words = append(words, lower[:len(lower)-2])
			default:
				words = append(words, word)
			}
		}
	}
	return words
}

// monthName gives the three-letter name of the month that word names or abbreviates, or "".
func monthName(word string) string {
	for month := time.January; month <= time.December; month++ {
		if abbreviates(word, month.String()) {
			return month.String()[:3]
		}
	}
	return ""
}

func isWeekday(word string) bool {
	for day := time.Sunday; day <= time.Saturday; day++ {
		if abbreviates(word, day.String()) {
			return true
		}
	}
	return false
}

func abbreviates(word, name string) bool {
	return len(word) >= 3 && len(word) <= len(name) && strings.EqualFold(word, name[:len(word)])
}
