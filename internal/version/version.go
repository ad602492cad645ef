// Package version reads and orders releases, and says whether a build has a fix.
package version

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A Version is a release. Build numbers and vendors' suffixes are no part of it.
type Version struct {
	Numbers []int  // as many as were written; 8u232 is 8, 0, 232
	Pre     string // the pre-release label in lower case, such as rc.1 or ea.20
	suffix  string // any other label, such as amzn.1 or sp.2
	jdk     bool   // written in a way that only JDK versions are
}

const (
	maxLength  = 200
	firstJDK   = 5 // 1.5.0_22 is JDK 5
	lastOldJDK = 8 // the last that was written 1.N.0_UPDATE
)

// Parse reads a version. It reports false for anything else, such as a commit.
//
//	8u232  1.8.0_232-b09  1.8.0.232.b09  jdk-11.0.2+9  21-ea  v2.1.0-rc.1  3.13.0b2
func Parse(text string) (Version, bool) {
	if len(text) > maxLength {
		return Version{}, false
	}
	text = trimProduct(strings.ToLower(strings.TrimSpace(text)))
	numbers, rest := cutNumbers(text)
	if len(numbers) == 0 {
		return Version{}, false
	}
	if v, ok := parseOldJDK(numbers, rest); ok {
		return v, true
	}
	isCommit := len(numbers) == 1 && (numbers[0] > 99999 || rest != "" && rest[0] != '-' && rest[0] != '+')
	if isCommit {
		return Version{}, false
	}
	label, build, _ := strings.Cut(rest, "+")
	if strings.ContainsFunc(label, func(r rune) bool { return !isDigit(r) && !isLetter(r) && !strings.ContainsRune("-._~", r) }) {
		return Version{}, false
	}
	v := Version{Numbers: numbers}
	switch label = dottedLabel(label); {
	case label == "x": // 2.1.x is a line
		return Version{}, false
	case isMilestone(label) || isDevelopment(label):
		v.Pre = label
	default: // semantic versioning would put 21.0.6-tem before 21.0.6, and so excuse a build that has the fix
		v.suffix = label
	}
	buildNumbers, _ := cutNumbers(build)
	if v.Pre == "ea" && len(buildNumbers) > 0 {
		v.Pre += "." + strconv.Itoa(buildNumbers[0])
	}
	v.jdk = v.number(0) > lastOldJDK && v.number(1) == 0 && (len(buildNumbers) > 0 || isJDKLabel(v.Pre))
	return v, true
}

func trimProduct(text string) string {
	for _, name := range [...]string{"openjdk", "jdk", "java", "go", "v"} {
		if rest, ok := strings.CutPrefix(text, name); ok {
			return strings.TrimLeft(rest, "- ")
		}
	}
	return text
}

// cutNumbers reads the numbers, separated by dots, with which text starts.
func cutNumbers(text string) (numbers []int, rest string) {
	rest = text
	for {
		after := strings.TrimLeftFunc(text, isDigit)
		n, err := strconv.ParseInt(text[:len(text)-len(after)], 10, 32)
		if err != nil {
			return numbers, rest
		}
		numbers, rest = append(numbers, int(n)), after
		var more bool
		if text, more = strings.CutPrefix(after, "."); !more {
			return numbers, rest
		}
	}
}

// parseOldJDK reads the spellings of JDK 8 and before: 8u232, 8.0_232, 1.8.0_232, 1.8.0.232 and 1.8.0-b132.
// A bare 1.8.0 is left to be a semantic version.
func parseOldJDK(numbers []int, rest string) (Version, bool) {
	if numbers[0] == 1 && len(numbers) >= 3 {
		numbers = numbers[1:]
	} else if !strings.HasPrefix(rest, "u") && !strings.HasPrefix(rest, "_") {
		return Version{}, false
	}
	if numbers[0] < firstJDK || numbers[0] > lastOldJDK || len(numbers) > 1 && numbers[1] != 0 {
		return Version{}, false
	}
	update := numbers[min(2, len(numbers)):]
	if len(update) == 0 && rest != "" && (rest[0] == 'u' || rest[0] == '_') {
		update, rest = cutNumbers(rest[1:])
	}
	label, _, _ := strings.Cut(strings.TrimLeft(rest, "-."), "-")
	if len(update) == 0 && !isJDKLabel(label) && !isBuild(label) {
		return Version{}, false
	}
	v := Version{Numbers: []int{numbers[0], 0, 0}, jdk: true}
	copy(v.Numbers[2:], update)
	if isJDKLabel(label) {
		v.Pre = label
	}
	return v, true
}

// dottedLabel gives the label's words and numbers joined by dots, or "" for a label that marks a finished release.
func dottedLabel(label string) string {
	if label != "" && !isLetter(rune(label[0])) && isBuild(label[1:]) {
		return ""
	}
	var parts []string
	for label != "" {
		rest := strings.TrimLeftFunc(label, isDigit)
		if rest == label {
			rest = strings.TrimLeftFunc(label, isLetter)
		}
		if rest == label {
			rest = label[1:]
		} else {
			parts = append(parts, label[:len(label)-len(rest)])
		}
		label = rest
	}
	if len(parts) == 0 || slices.Contains([]string{"ga", "final", "release", "lts"}, parts[0]) {
		return ""
	}
	return strings.Join(parts, ".")
}

func isDigit(r rune) bool  { return '0' <= r && r <= '9' }
func isLetter(r rune) bool { return 'a' <= r && r <= 'z' }

// isBuild recognises b09.
func isBuild(label string) bool {
	return len(label) > 2 && label[0] == 'b' && strings.TrimLeftFunc(label[1:], isDigit) == ""
}

func firstWord(label string) string {
	word, _, _ := strings.Cut(label, ".")
	return word
}

func isJDKLabel(label string) bool { return firstWord(label) == "ea" || firstWord(label) == "internal" }

func isMilestone(label string) bool {
	return slices.Contains([]string{"a", "alpha", "b", "beta", "cr", "m", "milestone", "pre", "preview", "rc"}, firstWord(label))
}

// isDevelopment recognises the label of a build from any day of a release's making.
func isDevelopment(label string) bool {
	return isJDKLabel(label) || slices.Contains([]string{"snapshot", "dev", "nightly", "canary"}, firstWord(label))
}

func (v Version) number(i int) int {
	if i < len(v.Numbers) {
		return v.Numbers[i]
	}
	return 0
}

// Compare orders two versions as semantic versioning does. Missing numbers are zero, so 21 is 21.0.0.
func Compare(a, b Version) int {
	if c := compareNumbers(a, b, max(len(a.Numbers), len(b.Numbers))); c != 0 || a.Pre == b.Pre {
		return c
	}
	if a.Pre == "" || b.Pre == "" {
		return cmp.Compare(len(b.Pre), len(a.Pre))
	}
	return slices.CompareFunc(strings.Split(a.Pre, "."), strings.Split(b.Pre, "."), compareLabels)
}

func compareNumbers(a, b Version, count int) int {
	for i := range min(count, max(len(a.Numbers), len(b.Numbers))) {
		if c := cmp.Compare(a.number(i), b.number(i)); c != 0 {
			return c
		}
	}
	return 0
}

func compareLabels(a, b string) int {
	if isDigit(rune(a[0])) && isDigit(rune(b[0])) {
		a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
		return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	}
	return cmp.Compare(a, b)
}

// CompareText orders versions as written. Text that is no version comes first, and equal releases go by spelling.
func CompareText(a, b string) int {
	va, _ := Parse(a)
	vb, _ := Parse(b)
	return cmp.Or(Compare(va, vb), cmp.Compare(a, b))
}

// Within reports whether written is the version asked for, or one that it stands for: 21 stands for 21.0.2.
// Text that is no version must be equal.
func Within(written, asked string) bool {
	w, writtenOK := Parse(written)
	a, askedOK := Parse(strings.TrimSuffix(asked, ".x"))
	switch {
	case !writtenOK || !askedOK:
		return strings.EqualFold(written, asked)
	case a.Pre != "":
		return compareNumbers(w, a, maxLength) == 0 && strings.HasPrefix(w.Pre+".", a.Pre+".")
	}
	return compareNumbers(w, a, len(a.Numbers)) == 0
}

// Line names v's release line by its first count numbers. A count of 0 gives major.minor or,
// for what may be a JDK version, the feature number.
func Line(v Version, count int) string {
	if count <= 0 && v.number(0) >= firstJDK && v.number(1) == 0 {
		count = 1
	}
	parts := make([]string, lineNumbers(count))
	for i := range parts {
		parts[i] = strconv.Itoa(v.number(i))
	}
	return strings.Join(parts, ".")
}

// lineNumbers resolves the default. Two numbers serve for the JDK too, whose second is always zero.
func lineNumbers(count int) int {
	if count <= 0 {
		return 2
	}
	return min(count, maxLength)
}
