package render

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxNameLength = 200

// textWithRefs writes prose that starts at offset in the source, with a slot for each [[ID]] and each word that may be an ID.
func (w *writer) textWithRefs(text string, offset int, wikiLinks bool) {
	done := 0
	for i := 0; i < len(text); i++ {
		kind, start, end, target := Mention, 0, 0, ""
		switch {
		case isDigit(text[i]):
			start, end = wordAround(text, i, done)
			switch {
			case end-start > maxNameLength:
			case strings.ContainsFunc(text[start:end], unicode.IsLetter):
				target = text[start:end]
			case start > done && text[start-1] == '#':
				start--
				kind, target = Number, text[start:end]
			}
			i = end - 1
		case text[i] == '[' || text[i] == '|':
			if to := bracketedURL(text[i+1:]); to != "" {
				w.text(text[done : i+1])
				w.anchor(hyperlink{to: address([]byte(to)), offset: offset + i + 1}, func() { w.text(to) })
				i += len(to)
				done = i + 1
			} else if name := wikiName(text[i:]); name != "" && wikiLinks {
				kind, start, end, target = WikiLink, i, i+len(name)+len("[[]]"), name
				i = end - 1
			}
		}
		if target == "" {
			continue
		}
		w.text(text[done:start])
		slot := len(w.html)
		w.text(text[start:end])
		w.slot(slot, w.ref(kind, target, offset+start))
		done = end
	}
	w.text(text[done:])
}

// bracketedURL returns the address that starts text and ends at a "]", as in JIRA's [words|address], or "".
// GitHub's autolinks pass over those.
func bracketedURL(text string) string {
	if strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://") {
		if end := strings.IndexAny(text, "[]| \t"); end > len("https://") && text[end] == ']' {
			return text[:end]
		}
	}
	return ""
}

// wikiName returns the name in the [[NAME]] that starts text, or "". A shell's [[ test ]] is not one.
func wikiName(text string) string {
	rest, ok := strings.CutPrefix(text, "[[")
	if !ok {
		return ""
	}
	rest = rest[:min(len(rest), maxNameLength)]
	end := strings.IndexAny(rest, "[],")
	if end < 0 || !strings.HasPrefix(rest[end:], "]]") {
		return ""
	}
	first, _ := utf8.DecodeRuneInString(rest)
	if !unicode.IsLetter(first) && !unicode.IsDigit(first) || rest[end-1] == ' ' {
		return ""
	}
	return rest[:end]
}

// wordAround returns the name that holds text[i], such as JDK-8280087, CVE-2021-44228 or openjdk/jdk#20888.
// It starts no earlier than floor.
func wordAround(text string, i, floor int) (start, end int) {
	end = len(text)
	if n := strings.IndexFunc(text[i:], endsName); n >= 0 {
		end = i + n
	}
	start = wordStart(text, i, floor)
	if start > floor && text[start-1] == '/' && strings.Contains(text[start:end], "#") {
		start = wordStart(text, start-1, floor)
	}
	const joiners = "-_.#/"
	for strings.IndexByte(joiners, text[start]) >= 0 {
		start++
	}
	return start, start + len(strings.TrimRight(text[start:end], joiners))
}

func wordStart(text string, i, floor int) int {
	for i > floor {
		r, size := utf8.DecodeLastRuneInString(text[:i])
		if endsName(r) {
			break
		}
		i -= size
	}
	return i
}

func endsName(r rune) bool {
	const firstCJK = 0x2e80 // those scripts put no space before a name
	return r >= firstCJK || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_' && r != '.' && r != '#'
}
