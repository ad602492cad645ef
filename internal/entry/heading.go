package entry

import (
	"cmp"
	"strconv"
	"strings"
)

// Sections are the headings that have a meaning, in their usual order.
var Sections = []string{"Symptom", "Diagnosis", "Workaround", "Fix", "Review", "Discussion"}

// SectionName gives the one of Sections that a heading names, or "". Letter case, a plural and a
// final colon make no difference.
func SectionName(heading string) string {
	heading = strings.TrimSuffix(strings.TrimSpace(heading), ":")
	for _, name := range Sections {
		if len(heading) < len(name) || !strings.EqualFold(heading[:len(name)], name) {
			continue
		}
		if ending := strings.ToLower(heading[len(name):]); ending == "" || ending == "s" || ending == "es" {
			return name
		}
	}
	return ""
}

// A Comment is the heading of one message under Review or Discussion.
type Comment struct {
	Author string
	Path   string // of the reviewed file, or empty
	Line   int    // 0 for a comment on the whole file
	Date   string // YYYY-MM-DD, or empty if undated
}

const undated = "undated"

// CommentHeading reads "NAME[ on PATH[:LINE]], DATE", where DATE may be "undated".
func CommentHeading(text string) (Comment, bool) {
	end := len(text)
	for range 3 { // a date holds at most two commas
		if end = strings.LastIndexByte(text[:end], ','); end < 0 {
			break
		}
		when := strings.TrimSpace(text[end+1:])
		if date, err := ParseDate(when); err == nil || strings.EqualFold(when, undated) {
			c := readAuthor(strings.TrimSpace(text[:end]))
			c.Date = date
			return c, c.Author != ""
		}
	}
	return Comment{}, false
}

func readAuthor(text string) Comment {
	at := strings.LastIndex(text, " on ")
	if at < 0 {
		return Comment{Author: text}
	}
	author, place := text[:at], text[at+len(" on "):]
	if colon := strings.LastIndexByte(place, ':'); colon > 0 {
		if line, err := strconv.ParseUint(place[colon+1:], 10, 31); err == nil {
			return Comment{Author: author, Path: place[:colon], Line: int(line)}
		}
	}
	if looksLikePath(place) {
		return Comment{Author: author, Path: place}
	}
	return Comment{Author: text}
}

func looksLikePath(text string) bool {
	return strings.ContainsAny(text, "./") && !strings.Contains(text, " ")
}

// String gives the heading's text.
func (c Comment) String() string {
	heading := c.Author
	if c.Path != "" {
		heading += " on " + c.Path
		if c.Line > 0 || !looksLikePath(c.Path) {
			heading += ":" + strconv.Itoa(c.Line)
		}
	}
	return heading + ", " + cmp.Or(c.Date, undated)
}
