package links

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode"

	"github.com/bugbook/bugbook/internal/entry"
)

// fileName gives each value a name of its own that every file system takes and no address escapes.
// A plain value is its own name. Any other is its last words, two hyphens and a hash.
// Words are joined by one hyphen, so a caller may add a suffix behind two more.
func fileName(value string) string {
	const maxLength = 60
	words := strings.FieldsFunc(strings.ToLower(value), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '.' && r != '_'
	})
	name := strings.Join(words, "-")
	name = strings.Trim(name[max(0, len(name)-maxLength):], "-._")
	if name == "" || name == "index" || entry.IsDevice(name) {
		name = strings.TrimSuffix("x-"+name, "-")
	}
	if name == value {
		return name
	}
	hash := sha256.Sum256([]byte(value))
	return name + "--" + hex.EncodeToString(hash[:6])
}

// isFileName reports whether a name can be a page's as it is.
func isFileName(name string) bool {
	const maxBytes = 200
	odd := func(r rune) bool { return !unicode.IsPrint(r) || strings.ContainsRune(`/\:*?"<>|#%~`, r) }
	return name != "" && len(name) <= maxBytes && name[0] != '.' && name[0] != ' ' &&
		!strings.ContainsFunc(name, odd) && !entry.IsDevice(name)
}
