// Package secret finds and masks what must not be published: tokens, private keys, passwords and e-mail addresses.
package secret

import (
	"strings"
	"sync"
)

// A Finding is a secret at text[Start:End].
type Finding struct {
	Kind       string // such as "GitHub token" or "private key"
	Start, End int
}

// A token is a credential that its issuer marks with a prefix.
type token struct {
	kind, prefix string
	least        int    // characters after the prefix
	marks        string // those allowed beside letters and digits
}

var tokens = [...]token{
	{"GitHub token", "ghp_", 36, ""},
	{"GitHub token", "gho_", 36, ""},
	{"GitHub token", "ghu_", 36, ""},
	{"GitHub token", "ghs_", 36, ""},
	{"GitHub token", "ghr_", 36, ""},
	{"GitHub token", "github_pat_", 40, "_"},
	{"GitLab token", "glpat-", 20, "_-"},
	{"GitLab token", "glrt-", 20, "_-"},
	{awsKey, "AKIA", 16, ""},
	{awsKey, "ASIA", 16, ""},
	{"Google API key", "AIza", 35, "_-"},
	{"Google OAuth token", "ya29.", 40, "_-."},
	{"Slack token", "xoxa-", 20, "-"},
	{"Slack token", "xoxb-", 20, "-"},
	{"Slack token", "xoxp-", 20, "-"},
	{"Slack token", "xoxs-", 20, "-"},
	{"Slack webhook", "hooks.slack.com/services/", 40, "/"},
	{"Stripe key", "sk_live_", 24, ""},
	{"Stripe key", "rk_live_", 24, ""},
	{"Anthropic key", "sk-ant-", 40, "_-"},
	{"OpenAI key", "sk-proj-", 40, "_-"},
	{"Hugging Face token", "hf_", 34, ""},
	{"npm token", "npm_", 36, ""},
	{"PyPI token", "pypi-AgE", 50, "_-"},
	{"Docker Hub token", "dckr_pat_", 27, "_-"},
	{"Atlassian token", "ATATT3", 100, "_-="},
}

const (
	awsKey   = "AWS access key"
	redacted = "REDACTED"
	keyStart = "-----BEGIN "
)

// openers has, for each first byte of a prefix, a bit for each second byte modulo 64.
// It lets Find pass over nearly every position with one look-up.
var openers = sync.OnceValue(func() *[256]uint64 {
	var table [256]uint64
	add := func(prefix string) { table[prefix[0]] |= 1 << (prefix[1] % 64) }
	add(keyStart)
	for _, t := range tokens {
		add(t.prefix)
	}
	return &table
})

// Find lists the tokens and private keys in text, in order. It reports only what can hardly be
// anything else, and passes over placeholders such as ghp_xxxx.
func Find(text string) []Finding {
	var found []Finding
	table := openers()
	for i := 0; i+1 < len(text); i++ {
		if table[text[i]]&(1<<(text[i+1]%64)) == 0 {
			continue
		}
		if kind, length := secretAt(text, i); length > 0 {
			found = append(found, Finding{kind, i, i + length})
			i += length - 1
		}
	}
	return found
}

func secretAt(text string, i int) (kind string, length int) {
	rest := text[i:]
	if rest[0] == '-' {
		return "private key", privateKeyLen(rest)
	}
	if !startsWord(text, i) {
		return "", 0
	}
	for _, t := range &tokens {
		if t.prefix[0] != rest[0] || !strings.HasPrefix(rest, t.prefix) {
			continue
		}
		if body := leading(rest[len(t.prefix):], t.marks); t.accepts(body) {
			return t.kind, len(t.prefix) + len(body)
		}
	}
	return "", 0
}

// startsWord also accepts a word that follows an escape: \n in JSON, %3D in a URL, or a terminal's colour.
func startsWord(text string, i int) bool {
	if i == 0 || !isAlphanumeric(text[i-1]) {
		return true
	}
	return i >= 2 && text[i-2] == '\\' || i >= 3 && text[i-3] == '%' ||
		text[i-1] == 'm' && strings.Contains(text[max(0, i-12):i], "\x1b[")
}

func (t token) accepts(body string) bool {
	if t.kind == awsKey && (len(body) != t.least || body != strings.ToUpper(body)) {
		return false
	}
	return len(body) >= t.least && !isPlaceholder(body)
}

func isPlaceholder(value string) bool {
	for _, sign := range [...]string{"EXAMPLE", "xxxxxxxx", "XXXXXXXX", redacted} {
		if strings.Contains(value, sign) {
			return true
		}
	}
	return false
}

// privateKeyLen measures a PEM or PGP private key, which may be quoted, behind log prefixes, inside
// a JSON string or cut short. A first line that no key material follows is only talk about a key.
func privateKeyLen(text string) int {
	const (
		longestLabel = 40
		longestGap   = 200 // PEM headers and a line's prefix
		shortestLine = 32
	)
	if !strings.HasPrefix(text, keyStart) {
		return 0
	}
	label, _, closed := strings.Cut(text[len(keyStart):min(len(text), len(keyStart)+longestLabel)], "-----")
	if !closed || !strings.Contains(label, "PRIVATE KEY") {
		return 0
	}
	last, end := "-----END "+label+"-----", 0
	header := len(keyStart) + len(label) + len("-----")
	for i := header; i < len(text) && i < max(header, end)+longestGap; i++ {
		if strings.HasPrefix(text[i:], last) {
			if end > 0 {
				end = i + len(last)
			}
			break
		}
		if run := leading(text[i:], "+/="); run != "" {
			if len(run) >= shortestLine && !isPlaceholder(run) {
				end = i + len(run)
			}
			i += len(run) - 1
		}
	}
	return end
}

// leading returns the letters, digits and marks with which text starts.
func leading(text, marks string) string {
	i := 0
	for i < len(text) && (isAlphanumeric(text[i]) || strings.IndexByte(marks, text[i]) >= 0) {
		i++
	}
	return text[:i]
}

// trailing returns the letters, digits and marks with which text ends.
func trailing(text, marks string) string {
	i := len(text)
	for i > 0 && (isAlphanumeric(text[i-1]) || strings.IndexByte(marks, text[i-1]) >= 0) {
		i--
	}
	return text[i:]
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isAlphanumeric(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }
