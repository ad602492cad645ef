package entry

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxSlug is in bytes. It keeps paths short enough for Windows.
const maxSlug = 64

// Slug makes an ID that is a safe file name everywhere. A name such as JDK-8280087 stays as it
// is; a title becomes lower-case words with hyphens.
func Slug(text string) string {
	text = strings.TrimSpace(text)
	slug := joinWords(text)
	if slug != text {
		slug = strings.ToLower(slug)
	}
	if len(slug) > maxSlug {
		cut := strings.LastIndexByte(slug[:maxSlug+1], '-')
		if cut < maxSlug/2 {
			cut = maxSlug
		}
		slug = strings.TrimRight(strings.ToValidUTF8(slug[:cut], ""), "-")
	}
	if slug == "" {
		return "bug"
	}
	if name := strings.ToLower(slug); name == "index" || name == "readme" || IsDevice(name) { // Walk takes the first two for no ID
		return slug + "-bug"
	}
	return slug
}

// joinWords keeps letters and digits, without the accents of Latin letters, and puts a hyphen between words.
func joinWords(text string) string {
	var plain []rune
	for _, r := range norm.NFD.String(text) {
		accent := unicode.IsMark(r) && len(plain) > 0 && plain[len(plain)-1] <= unicode.MaxASCII
		if !accent && r != '\'' && r != '’' {
			plain = append(plain, r)
		}
	}
	words := strings.FieldsFunc(string(plain), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && r != '_' })
	return norm.NFC.String(strings.Trim(strings.Join(words, "-"), "_-"))
}
