package secret

import (
	"strings"
	"unicode"

	"golang.org/x/net/publicsuffix"
)

// HiddenAddress stands for an e-mail address. It means nothing in Markdown or YAML.
const HiddenAddress = "…@…"

// MaskAddresses hides e-mail addresses, also those written name%40host or, as list archives do, "name at host".
// It leaves what only looks like one: java.base@17/, Object@1b6d3586, foo@plt, git@host:path, a Kerberos principal.
func MaskAddresses(text string) string {
	for _, sign := range [...]string{"@", "%40", " at "} {
		text = replace(text, func(text string) []Finding { return findAddresses(text, sign) }, HiddenAddress)
	}
	return text
}

func findAddresses(text, sign string) []Finding {
	var found []Finding
	for from := 0; ; {
		i := strings.Index(text[from:], sign)
		if i < 0 {
			return found
		}
		name := localPart(text[from : from+i])
		start := from + i - len(name)
		from += i + len(sign)
		host := strings.TrimRight(leading(text[from:], ".-"), ".-")
		end := from + len(host)
		a := candidate{text[:start], name, host, text[end:]}
		if name != "" && isMailHost(host) && !a.isLogin() && (sign != " at " || !a.isProse()) {
			found = append(found, Finding{"e-mail address", start, end})
		}
	}
}

// localPart returns the name with which text ends, such as sean.o'brien or josé.
// Other scripts are left out, since some put no space between a sentence and an address.
func localPart(text string) string {
	before := strings.TrimRightFunc(text, func(r rune) bool {
		return unicode.Is(unicode.Latin, r) || strings.ContainsRune(digits+"._%+-'", r)
	})
	return strings.TrimLeft(text[len(before):], "._+-'")
}

// A candidate is a name and a host, with the text around them.
type candidate struct{ before, name, host, after string }

func isMailHost(host string) bool {
	labels := strings.Split(strings.ToLower(host), ".")
	if len(labels) < 2 || labels[0] == "" || labels[1] == "" {
		return false
	}
	if isDigit(labels[0][0]) && isDigit(labels[1][0]) {
		return false // a version, such as 1.0.0.Final
	}
	switch last := labels[len(labels)-1]; last {
	case "so", "java":
		return false // domains, but far more often files
	case "local", "localdomain", "internal", "lan", "corp", "example", "test", "invalid":
		return true
	default:
		_, known := publicsuffix.PublicSuffix("example." + last)
		return known
	}
}

// isLogin recognises an account on a machine, which logs need and nobody writes to.
func (c candidate) isLogin() bool {
	hasPort := len(c.after) > 1 && c.after[0] == ':' && (isDigit(c.after[1]) || c.after[1] == '/' || c.after[1] == '~')
	inURL := strings.HasSuffix(c.before, "://") || c.name == redacted
	isPrincipal := strings.HasSuffix(c.before, "/") && (c.host == strings.ToUpper(c.host) ||
		hasWord(kerberosServices, trailing(c.before[:len(c.before)-1], "._-")))
	return hasPort || inURL || isPrincipal || c.name == "git"
}

// isProse tells "hosted at example.org" and "Error at org.example.Main.run(Main.java:3)" from "kim at example.org".
func (c candidate) isProse() bool {
	if strings.HasSuffix(c.before, "<") || strings.HasSuffix(c.before, "mailto:") {
		return false
	}
	if strings.HasPrefix(c.after, "(") || strings.HasPrefix(c.after, "$") || strings.HasPrefix(c.after, "_") {
		return true
	}
	first, _, _ := strings.Cut(c.host, ".")
	if hasWord("www org com net java javax jdk sun io scala", first) {
		return true
	}
	if strings.HasPrefix(c.after, "/") && !strings.HasSuffix(c.before, "/") {
		return true
	}
	word := strings.ToLower(c.name)
	if strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") != "" || strings.ContainsAny(word, "._-+") {
		return false
	}
	return hasWord(wordsBeforeAt, word)
}

// wordsBeforeAt are words that people put before "at" and a site's name. After any other, privacy wins.
const wordsBeforeAt = "account and are archive archived archives available be but code crash crashed crashes docs documentation " +
	"download error exception failed fails failure file filed files folks found here host hosted is it issue line link list " +
	"listening live lives located look looked looking looks me mirror not now one online only or out page people point pointed " +
	"pointing points posted project published registered repo report reported repository running runs server service site " +
	"stored team that them there this up us was website were work working works"

const kerberosServices = "HTTP host ldap nfs cifs krbtgt hdfs yarn"

func hasWord(list, word string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }
