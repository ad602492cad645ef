package trace

import "strings"

// isGoName tells Go's function names from Java's.
func isGoName(name string) bool {
	if strings.Contains(name, ".(") || strings.Contains(name, ".func") && isDigit(name[len(name)-1]) {
		return true
	}
	host, _, imported := strings.Cut(name, "/")
	return imported && hasAnySuffix(host, ".com", ".org", ".io", ".dev", ".net", ".in")
}

// dropTypeArguments drops what stands in square brackets.
func dropTypeArguments(name string) string {
	if strings.IndexByte(name, '[') < 0 {
		return name
	}
	kept := make([]byte, 0, len(name))
	depth := 0
	for _, b := range []byte(name) {
		switch {
		case b == '[':
			depth++
		case b == ']':
			depth--
		case depth <= 0:
			kept = append(kept, b)
		}
	}
	return string(kept)
}

// goKey drops a receiver's punctuation, and the numbers of closures and wrappers.
func goKey(symbol string) string {
	path := strings.LastIndexByte(symbol, '/') + 1
	key := append(make([]byte, 0, 128), symbol[:path]...)
	for part := range strings.SplitSeq(symbol[path:], ".") {
		part, _, _ = strings.Cut(strings.Trim(part, "(*)"), "-range")
		part = strings.TrimSuffix(part, "-fm")
		switch stem := trimEnd(part, digit); stem {
		case "":
			continue
		case "func", "gowrap", "deferwrap":
			part = stem
		}
		if len(key) > path {
			key = append(key, '.')
		}
		key = append(key, part...)
	}
	return strings.ReplaceAll(string(key), "%2e", ".")
}
