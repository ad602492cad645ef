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

	"github.com/bugbook/bugbook/internal/entry"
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
	link := hyperlink{to: to, title: unescape(string(n.Title)), offset: n.Pos()}
	if strings.TrimSpace(w.plainText(n)) == "" {
		link.name = cmp.Or(to, "this page")
	}
	w.anchor(link, func() { w.inlines(n) })
}

// isCall reports code that only looks like a link, such as handlers[i](event) or JUnit's test[0](org.example.PoolTest).
func (w *writer) isCall(n *ast.Link, to string) bool {
	if n.Pos() <= 0 || !util.IsAlphaNumeric(w.source[n.Pos()-1]) || n.Title != nil || scheme(to) != "" || strings.HasPrefix(to, "/") {
		return false
	}
	file, anchor := splitAddress(to)
	return anchor == "" && w.attachment(file) == nil && !isMarkdown(file)
}

func isMarkdown(file string) bool {
	_, is := entry.MarkdownStem(file)
	return is
}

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
	w.anchor(hyperlink{to: to, offset: offset}, func() { w.text(label) })
	w.note(label)
}

// image draws a picture from this host. Any other becomes a link, so that a page asks no other host for anything.
func (w *writer) image(n *ast.Image) {
	w.spendOnLink(n, n.Destination, n.Title)
	to, title, alt := w.onSourceHost(address(n.Destination)), unescape(string(n.Title)), w.plainText(n)
	w.note(alt)
	file, _ := splitAddress(to)
	attached := w.attachment(file)
	switch {
	case scheme(to) == "data":
		w.text(cmp.Or(alt, "image"))
		return
	case isRemote(to) || attached != nil && !isImage(attached.Name):
		w.anchor(hyperlink{to: to, title: title, offset: n.Pos()}, func() { w.text(cmp.Or(strings.TrimSpace(alt), to)) })
		return
	case attached != nil:
		to = fromPage(AttachmentPath(w.entry.ID, attached.Name))
	case !isHostPath(to):
		w.reportMissing(file, n.Pos(), false)
	}
	w.raw("<img")
	w.attribute("src", to)
	w.raw(` alt="`)
	w.text(alt)
	w.raw(`"`)
	w.attribute("title", title)
	w.raw(` loading="lazy">`)
}

func isRemote(to string) bool { return scheme(to) != "" || strings.HasPrefix(to, "//") }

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

type hyperlink struct {
	to, title string
	name      string // for a screen reader, when the link shows no text
	offset    int    // in the source
}

// anchor writes a link around what label writes. One that leads nowhere stays as its author wrote it.
func (w *writer) anchor(link hyperlink, label func()) {
	if w.inLink {
		label()
		return
	}
	href, ref := w.resolve(link.to, link.offset)
	start := len(w.html)
	w.raw("<a")
	if !slices.Contains(inertSchemes, scheme(href)) {
		w.raw(` href="`)
		w.text(href)
		w.raw(`"`)
		w.attribute("aria-label", link.name)
	}
	w.attribute("title", link.title)
	w.raw(">")
	w.inLink = true
	label()
	w.inLink = false
	w.raw("</a>")
	if ref >= 0 {
		w.slot(start, ref)
	}
}

// resolve returns a link's address from the entry's page, and its reference or -1.
func (w *writer) resolve(to string, offset int) (href string, ref int) {
	if s := scheme(to); s == "http" || s == "https" {
		return to, w.ref(URLLink, to, offset)
	}
	if isRemote(to) {
		return to, -1
	}
	file, anchor := splitAddress(to)
	switch attached := w.attachment(file); {
	case attached != nil:
		return w.attachmentHref(attached, anchor, offset), -1
	case isMarkdown(file):
		return to, w.ref(FileLink, w.sitePath(file, anchor), offset)
	case file == "" && anchor != "":
		return w.jumpTo(anchor, offset), -1
	case file != "" && !isHostPath(to):
		// Without an extension it is more likely another site's page than a forgotten file.
		w.reportMissing(file, offset, path.Ext(file) == "")
	}
	return to, -1
}

// reportMissing only warns about a comment, which is someone else's words, and about a path that leaves the entry's folder.
func (w *writer) reportMissing(file string, offset int, warning bool) {
	warning = warning || w.comment != nil || strings.HasPrefix(path.Clean(file), "../")
	mend := "put the file beside its index.md"
	if !w.entry.HasFolder() {
		mend = "move the entry to " + w.entry.ID + "/index.md with the file beside it"
	}
	w.report(offset, warning, "%q is not an attachment of this entry; %s, or give a full URL", file, mend)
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
	id        string
	offset    int // in the source
	inComment bool
}

// AnchorID gives the ID that an anchor names, in whatever letter case it was written.
func AnchorID(anchor string) string {
	if _, isLine := parseLineID(anchor); isLine {
		return anchor
	}
	return strings.ToLower(anchor)
}

// jumpTo returns the address of an ID.
func (w *writer) jumpTo(id string, offset int) string {
	id = AnchorID(id)
	w.jumps = append(w.jumps, jump{id, offset, w.comment != nil})
	return "#" + (&url.URL{Fragment: id}).EscapedFragment()
}

func (w *writer) checkJumps() {
	for _, j := range w.jumps {
		if !w.hasID(j.id) {
			w.report(j.offset, j.inComment, "nothing in this entry has the anchor %q; use a heading's words in lower case, joined by hyphens", "#"+j.id)
		}
	}
}

func (p *page) hasID(id string) bool {
	if at, ok := parseLineID(id); ok {
		return 1 <= at.log && at.log <= len(p.logLines) && 1 <= at.line && at.line <= p.logLines[at.log-1]
	}
	_, ok := p.ids[id]
	return ok || IsPageAnchor(id)
}

// IsPageAnchor reports whether an ID is the browser's or the theme's, and so is not to be found in a body.
func IsPageAnchor(id string) bool { return id == "top" || strings.HasPrefix(id, themeIDPrefix) }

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
