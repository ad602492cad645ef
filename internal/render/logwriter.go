package render

import (
	"strings"

	"github.com/bugbook/bugbook/internal/textio"
	"github.com/bugbook/bugbook/internal/trace"
)

// shownLines is how much of a log in the body is shown before the rest is folded, whatever it holds.
const shownLines = 60

// A logWriter writes a log so that the text of its <pre> elements, joined, is the log again:
// line numbers and shared counts are drawn from attributes.
type logWriter struct {
	*writer
	log      *log
	idPrefix string // of its lines' IDs; empty for none
	offset   int    // of the log in the source, or -1
	links    []frameLink
	style    ansiStyle
}

// A frameLink is a frame's name, or its file and line.
type frameLink struct {
	trace.Span
	key, href string // one of them
}

func (w *writer) log(l *log, idPrefix string, offset int) {
	lw := logWriter{writer: w, log: l, idPrefix: idPrefix, offset: offset, links: w.frameLinks(l.frames)}
	w.raw(`<div class="log" tabindex="0">`)
	folds, shown, inRest := l.folds, 0, false
	for i := 0; i < len(l.lines); {
		rest := len(l.lines) - i
		mayFoldRest := !l.isFile && !inRest && rest > longRun
		if mayFoldRest && shown >= shownLines {
			w.raw("<details><summary>", textio.Count(rest, "more line"), "</summary>")
			inRest = true
		}
		if len(folds) > 0 && folds[0].from == i {
			lw.fold(folds[0])
			i, folds, shown = folds[0].to, folds[1:], shown+1
			continue
		}
		end := len(l.lines)
		if len(folds) > 0 {
			end = folds[0].from
		}
		if mayFoldRest && !inRest && rest-(shownLines-shown) > longRun {
			end = min(end, i+shownLines-shown)
		}
		lw.lines(i, end)
		i, shown = end, shown+end-i
	}
	if inRest {
		w.raw("</details>")
	}
	w.raw("</div>\n")
}

func (w *writer) frameLinks(frames []*trace.Frame) []frameLink {
	links := make([]frameLink, 0, len(frames))
	add := func(link frameLink) {
		if link.Start < link.End && link.key+link.href != "" && (len(links) == 0 || links[len(links)-1].End <= link.Start) {
			links = append(links, link)
		}
	}
	for _, frame := range frames {
		first, second := frameLink{Span: frame.Name, key: frame.Key}, frameLink{Span: frame.Source, href: w.sourceURL(frame)}
		if second.Start < first.Start {
			first, second = second, first
		}
		add(first)
		add(second)
	}
	return links
}

func (w *logWriter) fold(f fold) {
	if f.omitted {
		w.raw("<p>", f.label, "</p>")
		return
	}
	w.raw("<details><summary>", f.label, "</summary>")
	w.lines(f.from, f.to)
	w.raw("</details>")
}

func (w *logWriter) lines(from, to int) {
	w.raw("<pre>")
	if w.idPrefix == "" {
		w.raw("\n") // browsers drop the first, which must not be the log's own
	}
	for i := from; i < to; i++ {
		w.line(i)
	}
	w.raw("</pre>")
}

func (w *logWriter) line(i int) {
	if w.idPrefix != "" {
		for _, before := range [...]string{`<a id="`, `" href="#`} {
			w.raw(before, w.idPrefix)
			w.number(i + 1)
		}
		w.raw(`" title="`)
		w.number(i + 1)
		w.raw(`"></a>`)
	}
	line := strings.TrimSuffix(w.log.line(i), "\n")
	at := w.log.lines[i].start
	end := at + len(line)
	for len(w.links) > 0 && w.links[0].End <= at {
		w.links = w.links[1:]
	}
	prefix := at + trace.PrefixLen(line)
	if len(w.links) > 0 {
		prefix = max(at, min(prefix, w.links[0].Start))
	}
	if strings.TrimSpace(w.log.text[at:prefix]) != "" {
		w.raw(`<span class="dim">`)
		w.styled(w.log.text[at:prefix])
		w.raw("</span>")
		at = prefix
	}
	class := lineClasses[w.log.lines[i].kind]
	if class != "" {
		indent := end - len(strings.TrimLeft(w.log.text[at:end], " \t"))
		w.raw(w.log.text[at:indent], `<span class="`, class, `">`)
		at = indent
	}
	w.linked(at, end)
	if class != "" {
		w.raw("</span>")
	}
	w.raw(w.log.text[end:w.log.end(i)])
}

// linked writes a range of one line with its frames' links. A name that was wrapped is linked on both its lines.
func (w *logWriter) linked(at, end int) {
	text := w.log.text
	for len(w.links) > 0 && w.links[0].Start < end {
		link := w.links[0]
		from, to := max(link.Start, at), min(link.End, end)
		if from < to && strings.TrimSpace(trace.WithoutANSI(text[from:to])) != "" {
			w.styled(text[at:from])
			w.frameLink(link, text[from:to])
			at = to
		}
		if link.End > end {
			break
		}
		w.links = w.links[1:]
	}
	w.styled(text[at:end])
}

func (w *logWriter) frameLink(link frameLink, label string) {
	if link.href != "" {
		w.raw(`<a class="src"`)
		w.attribute("href", link.href)
		w.raw(">")
		w.styled(label)
		w.raw("</a>")
		return
	}
	start, offset := len(w.html), w.offset
	if offset >= 0 {
		offset = min(offset+link.Start, len(w.source))
	}
	w.styled(label)
	w.slot(start, w.ref(FrameKey, link.key, offset))
}

// styled writes text in the colours that its ANSI codes ask for.
func (w *logWriter) styled(text string) {
	for text != "" {
		plain, code, rest := trace.CutANSI(text)
		w.span(w.style.class(), plain)
		w.style.apply(code)
		text = rest
	}
}
