package render

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/trace"
)

var (
	imageEndings = []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif"}
	// Every host knows these types. For one that it doesn't know, such as .log, it or the browser may guess HTML from the content.
	inertEndings  = []string{".txt", ".pdf", ".zip", ".mp4", ".webm", ".bin", ".log.gz", ".txt.gz", ".tar.gz"}
	binaryEndings = []string{".gz", ".tgz", ".xz", ".bz2", ".zst", ".7z", ".tar", ".jar", ".class", ".jfr", ".hprof", ".dmp", ".mdmp", ".so", ".exe"}
)

func hasEnding(name string, endings []string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

func isImage(name string) bool { return hasEnding(name, imageEndings) }

// AttachmentPath is where an attachment's bytes are published, under public/.
// A file that a browser might run gets a further extension that makes it plain text or a download.
func AttachmentPath(id, name string) string {
	switch {
	case isImage(name) || hasEnding(name, inertEndings):
	case hasEnding(name, binaryEndings):
		name += ".bin"
	default:
		name += ".txt"
	}
	return "bugs/" + id + "/" + name
}

// ViewerPath is where a text attachment's page is published, under public/.
func ViewerPath(id, name string) string { return "bugs/" + id + "/" + name + ".html" }

// fromPage turns a path under bugs/ into an address from the entry's page.
func fromPage(published string) string {
	return (&url.URL{Path: strings.TrimPrefix(published, "bugs/")}).String()
}

func (p *page) attachmentClashes() (problems entry.Problems) {
	taken := map[string]string{}
	for _, a := range p.attachments {
		published := AttachmentPath(p.entry.ID, a.Name)
		if other, ok := taken[published]; ok {
			problems = append(problems, p.problem(-1, fmt.Sprintf("attachments %q and %q would both be published as %s; rename one", other, a.Name, published)))
		}
		taken[published] = a.Name
	}
	return problems
}

// attachment finds an attachment by its path from the entry's file. macOS may store a name's accents apart from their letters.
func (p *page) attachment(file string) *entry.Attachment {
	folder := path.Dir(p.entry.Path)
	name := norm.NFC.String(strings.TrimPrefix(path.Join(folder, file), folder+"/"))
	if i := slices.IndexFunc(p.attachments, func(a entry.Attachment) bool { return norm.NFC.String(a.Name) == name }); i >= 0 && !path.IsAbs(file) {
		return &p.attachments[i]
	}
	return nil
}

// attachmentHref leads to a text attachment's viewer, or to any other's bytes.
func (w *writer) attachmentHref(a *entry.Attachment, anchor string, offset int) string {
	if !a.IsText {
		return fromPage(AttachmentPath(w.entry.ID, a.Name))
	}
	href := fromPage(ViewerPath(w.entry.ID, a.Name))
	if anchor == "" {
		return href
	}
	first, _, _ := strings.Cut(anchor, "-") // of a range such as L3-L9
	if id, ok := parseLineID(first); ok && w.viewed[a.Name].shows(id.line) {
		return href + "#" + first
	}
	w.report(offset, false, "the viewer of %q has no line %q; name a line that it shows, as in #L12", a.Name, "#"+anchor)
	return href
}

// maxSearchedBytes is how much of an attachment's text is searched by word. Its traces are all searched.
const maxSearchedBytes = 256 << 10

// readAttachments reads the text attachments as logs, before the body links to their lines.
func (p *page) readAttachments() {
	lines := 0
	for _, a := range p.attachments {
		if a.IsText {
			if lines += strings.Count(a.Text, "\n"); lines > maxAttachedLines {
				refuse(-1, "with %q the attachments have more than %d lines; keep only the parts that matter", a.Name, maxAttachedLines)
			}
			text := strings.ReplaceAll(a.Text, "\r\n", "\n")
			if p.viewed == nil {
				p.viewed = map[string]*log{}
			}
			p.viewed[a.Name] = p.newLog(text, trace.Parse(text), true)
		}
	}
}

func (p *page) drawAttachments() {
	for _, a := range p.attachments {
		l := p.viewed[a.Name]
		if l == nil {
			continue
		}
		w := p.newWriter(0)
		w.log(l, lineID{}.prefix(), -1)
		p.result.Viewers = append(p.result.Viewers, Viewer{Name: a.Name, Log: w.fragment()})
		w.noteLog(l, maxSearchedBytes)
		p.passages.flush()

		noMatch := slices.ContainsFunc(p.entry.NoMatch, func(name string) bool { return path.Clean(name) == a.Name })
		p.result.Failures = append(p.result.Failures, attachedFailures(l.failures, noMatch)...)
	}
}

// attachedFailures marks as the bug's own an attachment's crash or, without one, its failing threads. Bystanders never are.
func attachedFailures(found []trace.Failure, noMatch bool) []search.Failure {
	crashed := slices.ContainsFunc(found, isCrash)
	var failures []search.Failure
	for _, f := range found {
		bystanders := trace.Failure{Format: f.Format, Line: f.Line}
		var failing []trace.Stack
		for _, stack := range f.Stacks {
			if stack.Relation == trace.OtherThread {
				bystanders.Stacks = append(bystanders.Stacks, stack)
			} else {
				failing = append(failing, stack)
			}
		}
		isDump := failing == nil && bystanders.Stacks != nil && f.Kind == ""
		if noMatch || isDump || crashed && !isCrash(f) {
			failures = append(failures, search.Failure{Failure: f})
			continue
		}
		f.Stacks = failing
		failures = append(failures, search.Failure{Failure: f, Own: true})
		if bystanders.Stacks != nil {
			failures = append(failures, search.Failure{Failure: bystanders})
		}
	}
	return failures
}

// isCrash tells the end of a process from an exception, which a log may hold by the dozen.
func isCrash(f trace.Failure) bool {
	return f.Kind == trace.KindAssertion || strings.HasPrefix(f.Kind, "SIG") || f.Kind != "" && slices.Contains(crashFormats, f.Format)
}

var crashFormats = []string{"hserr", "openj9", "sanitizer", "tombstone", "macos", "kernel", "go"}
