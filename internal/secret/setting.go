package secret

import (
	"slices"
	"strings"
)

const (
	digits = "0123456789"
	quotes = "\"'`\\" // with the backslash that they get inside JSON

	shortestPassword = 6
	shortestToken    = 20
	longestValue     = 4 << 10 // keeps a line of many settings from taking quadratic time
)

// Endings of the names of settings, in lower case.
var (
	passwordNames = []string{
		"password", "passwd", "passphrase", "_pass", "secret", "secretkey", "secret_key", "secret.key", "secret_access_key", "secretaccesskey", "accountkey",
		"apikey", "api_key", "api-key", "access_token", "accesstoken", "auth_token", "authtoken", "api_token", "refresh_token", "session_token", "private-token",
	}
	// A "token" is as often a parser's, so these count only with a long, random value.
	tokenNames = []string{"token", "-signature", "jsessionid"}
)

// settingValue finds the secret in rest, which starts at the sign after a name in lines such as these:
//
//	-Djavax.net.ssl.keyStorePassword=s3cr3t-value
//	"client_secret": "Zm9vYmFy1234"
//	<password>s3cr3t</password>
//	<name>fs.s3a.secret.key</name> <value>s3cr3t</value>
//	login --password s3cr3t
//	Authorization: Bearer 0123456789abcdef
func settingValue(before, rest string) (start, length int) {
	if rest[0] == ':' || rest[0] == '=' {
		before = strings.TrimRight(before, quotes+" ")
	}
	name := trailing(before, "_-.")
	before, rest = before[:len(before)-len(name)], rest[:min(len(rest), longestValue)]
	if name == "" || rest[0] == ' ' && name[0] != '-' || rest[0] == '>' && !strings.HasSuffix(before, "<") {
		return 0, 0
	}
	if rest[0] == '>' && name == "value" {
		name = propertyName(strings.TrimSuffix(before, "<"))
	}
	name = strings.ToLower(name)
	endsName := func(ending string) bool { return strings.HasSuffix(name, ending) }
	var find func(sign, value string) (skip, length int)
	switch {
	case endsName("authorization"):
		find = authorization
	case endsName("cookie") && rest[0] == ':':
		find = cookies
	case slices.ContainsFunc(passwordNames, endsName), name == "pwd" && strings.HasSuffix(before, ";"):
		find = password
	case slices.ContainsFunc(tokenNames, endsName), name == "sig":
		find = randomToken
	default:
		return 0, 0
	}
	value := strings.TrimLeft(strings.TrimLeft(strings.TrimPrefix(rest[1:], ">"), " \t["), quotes)
	start = len(rest) - len(value)
	skip, length := find(rest[:start], value)
	if isPlaceholder(value[skip : skip+length]) {
		return 0, 0
	}
	return start + skip, length
}

// propertyName gives the content of the <name> element with which text ends, or "".
func propertyName(text string) string {
	if text, found := strings.CutSuffix(strings.TrimRight(text, " \t\r\n"), "</name>"); found {
		return trailing(text, "_-.")
	}
	return ""
}

func authorization(_, value string) (skip, length int) {
	scheme := leading(value, "")
	if !slices.Contains([]string{"basic", "bearer", "token", "negotiate"}, strings.ToLower(scheme)) {
		return 0, 0
	}
	rest := strings.TrimLeft(value[len(scheme):], " ")
	if word := encoded(rest); len(word) >= 2*shortestPassword || len(word) >= shortestPassword && isMixed(word) {
		return len(value) - len(rest), len(word)
	}
	return 0, 0
}

func cookies(_, value string) (skip, length int) {
	if name := leading(value, "_-."); name == "" || !strings.HasPrefix(value[len(name):], "=") {
		return 0, 0
	}
	line, _, _ := strings.Cut(value, "\n")
	if end := strings.IndexAny(line, quotes); end > 0 && line[end-1] != '=' { // as in curl -H 'Cookie: id=1' URL
		return 0, end
	}
	return 0, len(line)
}

func randomToken(_, value string) (skip, length int) {
	word := encoded(value)
	// An object prints as android.os.BinderProxy@41a2.
	if len(word) < shortestToken || !isMixed(word) || strings.IndexAny(value[len(word):], "@({") == 0 {
		return 0, 0
	}
	return 0, len(word)
}

func password(sign, value string) (skip, length int) {
	// Variables, stars and the punctuation of code, as in "password=" + secret.
	if value == "" || strings.IndexByte(" $%*<{(),;=:&.-", value[0]) >= 0 {
		return 0, 0
	}
	closer := strings.TrimLeft(sign[1:], "> \t[")
	if sign == ">" {
		closer = "</"
	}
	line, _, _ := strings.Cut(value, "\n")
	if quoted, _, closed := strings.Cut(line, closer); closer != "" && closed && len(quoted) >= shortestPassword && value[0] != '+' {
		return 0, len(quoted)
	}
	word := upTo(value, ",;<>()[]{}|"+quotes)
	if own, next, _ := strings.Cut(word, "&"); strings.Contains(next, "=") { // the next parameter of a URL
		word = own
	}
	word = strings.TrimRight(word, ".:")
	// Code says `password = readPassword()`, and prose says "password: incorrect".
	isLiteral := isMixed(word) || sign == "=" && !strings.ContainsAny(word, "./")
	if len(word) < shortestPassword || !isLiteral || sign == ">" || strings.HasPrefix(value[len(word):], "(") {
		return 0, 0
	}
	return 0, len(word)
}

// encoded returns the base64, hexadecimal or URL-encoded text with which value starts.
func encoded(value string) string { return strings.TrimRight(leading(value, "_-+/=.~%"), ".") }

// isMixed reports whether a word has both digits and letters, as no word of prose does.
func isMixed(word string) bool {
	return strings.ContainsAny(word, digits) && strings.ToLower(word) != strings.ToUpper(word)
}
