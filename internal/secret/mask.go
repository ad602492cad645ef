package secret

import (
	"slices"
	"strings"
)

// Mask replaces with REDACTED what Find reports, and also what is only likely to be secret:
// a password in a URL, an Authorization header, a JSON Web Token, the value of a setting named as a secret.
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
		case text[i] == ':' || text[i] == '=':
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

// urlPassword finds the password in ://name:password@host.
func urlPassword(text string) (start, length int) {
	start = len("://")
	start += len(leading(text[start:], "._%+-"))
	if !strings.HasPrefix(text[start:], ":") {
		return 0, 0
	}
	start++
	password := leading(text[start:], "._%+-~!$&*=^")
	if !strings.HasPrefix(text[start+len(password):], "@") || strings.HasPrefix(password, "$") {
		return 0, 0
	}
	return start, len(password)
}

// settingValue finds the secret in rest, which starts at the sign of a line such as these:
//
//	-Djavax.net.ssl.keyStorePassword=s3cr3t-value
//	"client_secret": "Zm9vYmFy1234"
//	Authorization: Bearer 0123456789abcdef
func settingValue(before, rest string) (start, length int) {
	const shortest = 6
	name := strings.ToLower(trailing(strings.TrimRight(before, `"' `), "_-."))
	isHeader := strings.HasSuffix(name, "authorization")
	if !isHeader && !namesSecret(name) {
		return 0, 0
	}
	value := strings.TrimLeft(rest[1:], `"' `)
	if scheme := leading(value, ""); isHeader && slices.Contains([]string{"basic", "bearer", "token", "negotiate"}, strings.ToLower(scheme)) {
		value = strings.TrimLeft(value[len(scheme):], " ")
	} else if isHeader {
		return 0, 0
	}
	start = len(rest) - len(value)
	value = strings.TrimRight(leading(value, "_-+/=.~%!@#$^*"), ".")
	if len(value) < shortest || isPlaceholder(value) || !isAlphanumeric(value[0]) && !isHeader {
		return 0, 0
	}
	// Code says `password = readPassword()`, and prose says "password: incorrect".
	isCall := strings.HasPrefix(rest[start+len(value):], "(")
	isLiteral := strings.ContainsAny(value, "0123456789") && strings.Trim(value, "0123456789") != "" || rest[:start] == "=" && !strings.Contains(value, ".")
	if isCall || !isLiteral && (!isHeader || len(value) < 2*shortest) {
		return 0, 0
	}
	return start, len(value)
}

func namesSecret(name string) bool {
	// A bare "token" is more often a parser's.
	for _, ending := range [...]string{
		"password", "passwd", "secret", "secretkey", "secret_key", "secret.key", "secret_access_key", "secretaccesskey", "accountkey",
		"apikey", "api_key", "api-key", "access_token", "accesstoken", "auth_token", "authtoken", "api_token", "refresh_token", "session_token", "private-token",
	} {
		if strings.HasSuffix(name, ending) {
			return true
		}
	}
	return false
}
