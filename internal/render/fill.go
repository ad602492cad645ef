package render

import (
	"bytes"
	"strings"
)

// Fill appends the fragment to dst with its slots linked. links[i] is for Result.Refs[i].
// An Href without a scheme is a path in the site, and is put behind root, such as "../".
func (f Fragment) Fill(dst []byte, links []Link, root string) []byte {
	done := 0
	for _, slot := range f.Slots {
		if slot.Ref >= len(links) || links[slot.Ref].Href == "" {
			continue
		}
		link := &links[slot.Ref]
		dst = append(dst, f.HTML[done:slot.Start]...)
		dst = append(dst, `<a href="`...)
		if link.Href[0] != '#' && scheme(link.Href) == "" {
			dst = appendEscaped(dst, root)
		}
		dst = append(appendEscaped(dst, link.Href), '"')
		dst = appendAttribute(dst, "class", link.Class)
		dst = appendAttribute(dst, "title", link.Title)
		dst = appendAttribute(dst, "data-shared", link.Shared)
		dst = append(dst, '>')
		dst = append(dst, slotLabel(f.HTML[slot.Start:slot.End])...)
		dst = append(dst, "</a>"...)
		done = slot.End
	}
	return append(dst, f.HTML[done:]...)
}

// split cuts a fragment in two at an offset that is in no slot.
func (f Fragment) split(at int) (before, after Fragment) {
	before.HTML, after.HTML = f.HTML[:at:at], f.HTML[at:]
	for _, slot := range f.Slots {
		if slot.Start < at {
			before.Slots = append(before.Slots, slot)
		} else {
			after.Slots = append(after.Slots, Slot{slot.Start - at, slot.End - at, slot.Ref})
		}
	}
	return before, after
}

// slotLabel is a slot without the link or the brackets that stand in until it is filled.
func slotLabel(html []byte) []byte {
	switch {
	case bytes.HasPrefix(html, []byte("<a")):
		return html[bytes.IndexByte(html, '>')+1 : len(html)-len("</a>")]
	case bytes.HasPrefix(html, []byte("[[")) && bytes.HasSuffix(html, []byte("]]")):
		return html[2 : len(html)-2]
	}
	return html
}

// scheme returns an address's scheme in lower case, or "" if the address is relative.
func scheme(address string) string {
	for i := range len(address) {
		switch c := address[i]; {
		case isLetter(c):
		case i > 0 && (isDigit(c) || c == '+' || c == '-' || c == '.'):
		case c == ':':
			return strings.ToLower(address[:i])
		default:
			return ""
		}
	}
	return ""
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
