package secret

import "strings"

// Mask replaces with REDACTED what Find reports, and also what is only likely to be secret:
// a password in a URL, a JSON Web Token, the value of a header or a setting that is named as a secret.
func Mask(text string) string {
	return replace(replace(text, Find, redacted), findCredentials, redacted)
}

func replace(text string, find func(string) []Finding, with string) string {
	found := find(text)
	if len(found) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, f := range found {
		if f.Start >= done {
			out.WriteString(text[done:f.Start])
			out.WriteString(with)
		}
		done = max(done, f.End)
	}
	out.WriteString(text[done:])
	return out.String()
}

func findCredentials(text string) []Finding {
	var found []Finding
	for i := 0; i < len(text); i++ {
		var start, length int
		switch {
		case text[i] == ':' && strings.HasPrefix(text[i:], "://"):
			start, length = urlPassword(text[i:])
		case text[i] == ':' || text[i] == '=' || text[i] == '>' || text[i] == ' ':
			start, length = settingValue(text[:i], text[i:])
		case text[i] == 'e' && strings.HasPrefix(text[i:], "eyJ") && startsWord(text, i):
			word := strings.TrimRight(leading(text[i:], "_-."), ".")
			if strings.Count(word, ".") != 2 || !strings.Contains(word, ".eyJ") {
				i += len(word) - 1
				continue
			}
			length = len(word)
		}
		if length > 0 {
			found = append(found, Finding{"credential", i + start, i + start + length})
			i += start + length - 1
		}
	}
	return found
}

// urlPassword finds the password in ://name:password@host, or the token in ://token@host.
func urlPassword(text string) (start, length int) {
	const shortestAlone = 32 // longer than people's names
	start = len("://")
	authority := upTo(text[start:], "/<>"+quotes)
	login := authority[:max(0, strings.LastIndexByte(authority, '@'))]
	name := leading(login, "._%+-@")
	if name == login && len(name) >= shortestAlone && name == leading(name, "_") {
		return start, len(name)
	}
	password, found := strings.CutPrefix(login[len(name):], ":")
	afterPort := strings.TrimLeft(password, digits)
	if !found || strings.HasPrefix(password, "$") || afterPort != password && strings.IndexAny(afterPort, "?#;,") == 0 {
		return 0, 0
	}
	return start + len(name) + 1, len(password)
}

// upTo returns the text before the first space, control character or stop.
func upTo(text, stops string) string {
	for i := range len(text) {
		if text[i] <= ' ' || strings.IndexByte(stops, text[i]) >= 0 {
			return text[:i]
		}
	}
	return text
}
