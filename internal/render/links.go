package render

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// inertSchemes run code, carry a document of their own or reach into the reader's machine.
var inertSchemes = []string{"javascript", "vbscript", "data", "blob", "file", "filesystem", "view-source"}

// address resolves the escapes in a link's destination. Control characters and spaces come out
// percent-encoded, so a browser sees the same scheme as we do.
func address(destination []byte) string { return string(util.URLEscape(destination, true)) }

func (w *writer) link(n *ast.Link) {
	w.spendOnLink(n, n.Destination, n.Title)
	to := w.onSourceHost(address(n.Destination))
	if w.isCall(n, to) {
		w.raw("[")
		w.inlines(n)
		w.text("](" + string(n.Destination) + ")")
		w.note(" " + string(n.Destination))
		return
	}
	w.anchor(to, unescape(string(n.Title)), n.Pos(), false, func() {
		if strings.TrimSpace(w.plainText(n)) == "" { // a link needs a name
			w.text(to)
		}
		w.inlines(n)
	})
}

// isCall reports code that only looks like a link, such as handlers[i](event) or JUnit's test[0](org.example.PoolTest).
func (w *writer) isCall(n *ast.Link, to string) bool {
	if n.Pos() <= 0 || !util.IsAlphaNumeric(w.source[n.Pos()-1]) || n.Title != nil || scheme(to) != "" || strings.HasPrefix(to, "/") {
		return false
	}
	file, anchor := splitAddress(to)
	return anchor == "" && w.attachment(file) == nil && !isMarkdown(file)
}

func isMarkdown(file string) bool { return hasEnding(file, []string{".md", ".markdown"}) }

// onSourceHost completes an address such as /cache/pull/88 with the host of the entry's first source, where it was written.
func (p *page) onSourceHost(to string) string {
	if file, _ := splitAddress(to); !isHostPath(to) || isMarkdown(file) || len(p.entry.Sources) == 0 {
		return to
	}
	source, err := url.Parse(p.entry.Sources[0])
	if err != nil || source.Scheme != "http" && source.Scheme != "https" {
		return to
	}
	return source.Scheme + "://" + source.Host + to
}

func (w *writer) autoLink(n *ast.AutoLink) {
	to := string(util.URLEscape(n.URL(w.entry.Body), false))
	if n.AutoLinkType == ast.AutoLinkEmail && scheme(to) != "mailto" {
		to = "mailto:" + to
	}
	label := string(n.Label(w.entry.Body))
	offset := n.Pos() + max(0, strings.Index(w.source[n.Pos():], label)) // the node may start at the space before it
	w.anchor(to, "", offset, false, func() { w.text(label) })
	w.note(label)
}

// image draws a picture from this host. Any other becomes a link, so that a page asks no other host for anything.
func (w *writer) image(n *ast.Image) {
	w.spendOnLink(n, n.Destination, n.Title)
	to, title, alt := w.onSourceHost(address(n.Destination)), unescape(string(n.Title)), w.plainText(n)
	w.note(alt)
	src := ""
	if file, _ := splitAddress(to); isHostPath(to) {
		src = to
	} else if a := w.attachment(file); a != nil && isImage(a.Name) && scheme(to) == "" {
		src = fromPage(AttachmentPath(w.entry.ID, a.Name))
	}
	if src == "" {
		if scheme(to) == "data" {
			alt = cmp.Or(alt, "image")
		}
		w.anchor(to, title, n.Pos(), true, func() { w.text(cmp.Or(strings.TrimSpace(alt), to)) })
		return
	}
	w.raw("<img")
	w.attribute("src", src)
	w.raw(` alt="`)
	w.text(alt)
	w.raw(`"`)
	w.attribute("title", title)
	w.raw(` loading="lazy">`)
}

// isHostPath reports an address such as /wiki/page, which is on this host but not ours to judge.
func isHostPath(to string) bool { return strings.HasPrefix(to, "/") && !strings.HasPrefix(to, "//") }

// splitAddress returns the decoded path and anchor of a relative address.
func splitAddress(to string) (file, anchor string) {
	file, anchor, _ = strings.Cut(to, "#")
	file, _, _ = strings.Cut(file, "?")
	return percentDecode(file), percentDecode(anchor)
}

func percentDecode(s string) string {
	if decoded, err := url.PathUnescape(s); err == nil {
		return decoded
	}
	return s
}

// anchor writes a link around what label writes. One that leads nowhere is left without an href.
func (w *writer) anchor(to, title string, offset int, isImage bool, label func()) {
	if w.inLink {
		label()
		return
	}
	start := len(w.html)
	w.raw("<a")
	ref := w.href(to, offset, isImage)
	if title == "" && len(w.html) == start+len("<a") && scheme(to) == "" {
		title = percentDecode(to) // so that it is not lost
	}
	w.attribute("title", title)
	w.raw(">")
	w.inLink = true
	label()
	w.inLink = false
	w.raw("</a>")
	if ref >= 0 {
		w.slot(start, ref)
	}
}

// href writes a link's href, if it has one yet, and returns its reference or -1.
func (w *writer) href(to string, offset int, isImage bool) int {
	switch s := scheme(to); {
	case slices.Contains(inertSchemes, s):
		return -1
	case s == "http" || s == "https":
		w.attribute("href", to)
		return w.ref(URLLink, to, offset)
	case s != "" || strings.HasPrefix(to, "//"):
		w.attribute("href", to)
		return -1
	}
	file, anchor := splitAddress(to)
	if a := w.attachment(file); a != nil {
		w.attribute("href", w.attachmentHref(a, anchor, offset))
		return -1
	}
	switch {
	case file == "" && anchor == "":
		w.raw(` href="`)
		w.text(to)
		w.raw(`"`)
	case file == "":
		w.jumpTo(anchor, offset)
	case isMarkdown(file):
		return w.ref(FileLink, w.sitePath(file, anchor), offset)
	case isHostPath(to):
		w.attribute("href", to)
	default:
		// Without an extension it is more likely a slip than a missing file.
		// A comment is someone else's words, and need not be mended.
		minor := path.Ext(file) == "" && !isImage || w.comment != nil
		w.report(offset, minor, "%q is not an attachment of this entry; put the file beside its index.md, or give a full URL", file)
	}
	return -1
}

func (w *writer) sitePath(file, anchor string) string {
	if !strings.HasPrefix(file, "/") {
		file = path.Join(path.Dir(w.entry.Path), file)
	}
	file = strings.TrimPrefix(file, "/")
	if anchor != "" {
		file += "#" + anchor
	}
	return file
}

// A jump is a link within the page. Its target may not be written yet, so it is checked at the end.
type jump struct {
	id         string
	offset     int // in the source, or -1 if the entry didn't write it
	start, end int // of its href in the HTML
	inComment  bool
}

func (w *writer) jumpTo(id string, offset int) {
	if _, isLine := parseLineID(id); !isLine {
		id = strings.ToLower(id)
	}
	start := len(w.html)
	w.attribute("href", "#"+(&url.URL{Fragment: id}).EscapedFragment())
	w.jumps = append(w.jumps, jump{id, offset, start, len(w.html), w.comment != nil})
}

// checkJumps blanks the href of each jump that has no target. That keeps the slots where they are.
func (w *writer) checkJumps() {
	for _, j := range w.jumps {
		if w.hasID(j.id) {
			continue
		}
		copy(w.html[j.start:j.end], strings.Repeat(" ", j.end-j.start))
		if j.offset >= 0 {
			w.report(j.offset, j.inComment, "nothing in this entry has the anchor %q; use a heading's words in lower case, joined by hyphens", "#"+j.id)
		}
	}
}

func (p *page) hasID(id string) bool {
	if at, ok := parseLineID(id); ok {
		return 1 <= at.log && at.log <= len(p.logLines) && 1 <= at.line && at.line <= p.logLines[at.log-1]
	}
	_, ok := p.ids[id]
	return ok || id == "top"
}

// A lineID names a line of a log: L2-7 is the seventh line of the body's second log, and L7 that of a viewer.
type lineID struct{ log, line int }

func (id lineID) String() string { return id.prefix() + strconv.Itoa(id.line) }

func (id lineID) prefix() string {
	if id.log == 0 {
		return "L"
	}
	return "L" + strconv.Itoa(id.log) + "-"
}

func parseLineID(s string) (id lineID, ok bool) {
	line := strings.TrimPrefix(s, "L")
	if log, rest, inBody := strings.Cut(line, "-"); inBody {
		id.log, _ = strconv.Atoi(log)
		line = rest
	}
	id.line, _ = strconv.Atoi(line)
	return id, id.String() == s
}

func (p *page) listLineAnchors() {
	for i, lines := range p.logLines {
		for line := range lines {
			p.result.Anchors = append(p.result.Anchors, lineID{i + 1, line + 1}.String())
		}
	}
}
