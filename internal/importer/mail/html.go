package mail

import (
	"bytes"
	"net/url"
	"strings"

	"golang.org/x/net/html"

	"github.com/bugbook/bugbook/internal/importer/lazy"
	"github.com/bugbook/bugbook/internal/textio"
)

const articleStart, articleEnd = "<!--beginarticle-->", "<!--endarticle-->"

var (
	pageSubject = lazy.Regexp(`(?is)<H1>(.*?)</H1>`)
	pageAuthor  = lazy.Regexp(`(?is)</H1>\s*<B>(.*?)</B>`)
	pageDate    = lazy.Regexp(`(?is)<I>(.*?)</I>`)
	pageID      = lazy.Regexp(`In-Reply-To=([^"&]+)`) // of the link that answers this message
	pageNumber  = lazy.Regexp(`href="date.html#(\d+)"`)
	revision    = lazy.Regexp(` \[v\d+\]$`)
	pageList    = lazy.Regexp(`/listinfo/([^"]+)">More information`)
	pageBefore  = lazy.Regexp(`(?is)Previous message[^<]*<A HREF="0*(\d+)\.html">(.*?)</A>`)
)

// IsArchivePage recognises the page that pipermail makes of one message.
func IsArchivePage(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")) && bytes.Contains(data, []byte(articleStart))
}

// ReadArchivePage reads such a page:
//
//	<H1>Subject</H1> <B>Author</B> <A HREF="mailto:...&In-Reply-To=ID">...</A> <I>Date</I>
//	<!--beginarticle--><PRE>Text</PRE><!--endarticle-->
func ReadArchivePage(data []byte) Mail {
	head, rest, _ := strings.Cut(string(textio.Decode(data)), articleStart)
	article, foot, _ := strings.Cut(rest, articleEnd)
	field := func(found []string) string {
		if found == nil {
			return ""
		}
		return decodeHeader(html.UnescapeString(found[1]))
	}
	m := Mail{
		subject: field(pageSubject().FindStringSubmatch(head)),
		author:  field(pageAuthor().FindStringSubmatch(head)),
		time:    parseDate(field(pageDate().FindStringSubmatch(head))),
		texts:   []string{htmlText(article)},
	}
	if strings.Contains(m.author, " at ") {
		m.author = authorName(m.author)
	}
	// A page names no parent. It is tied to the one before it in the archive's thread order, if their subjects agree.
	if number := field(pageNumber().FindStringSubmatch(head)); number != "" {
		topic := func(subject string) string { return revision().ReplaceAllString(title(subject), "") }
		archive := "page " + field(pageList().FindStringSubmatch(foot)) + " " + topic(m.subject) + " "
		m.parents = []string{archive + number}
		if before := pageBefore().FindStringSubmatch(head); before != nil && topic(field(before[1:])) == topic(m.subject) {
			m.parents = append(m.parents, archive+before[1])
		}
	}
	if id, err := url.PathUnescape(field(pageID().FindStringSubmatch(head))); err == nil && len(messageIDs(id)) > 0 {
		m.id = messageIDs(id)[0]
	}
	return m
}

// htmlText gives the plain text that a mailer would have sent in place of an HTML body.
func htmlText(source string) string {
	var w textWriter
	for tokens := html.NewTokenizer(strings.NewReader(source)); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); token.Type {
		case html.TextToken:
			w.text(token.Data)
		case html.StartTagToken, html.SelfClosingTagToken:
			w.tag(token, 1)
		case html.EndTagToken:
			w.tag(token, -1)
		}
	}
	w.endLine()
	return w.out.String()
}

type textWriter struct {
	out, line           strings.Builder
	quotes, pre, hidden int // how many such elements are open
	href                string
}

func (w *textWriter) tag(token html.Token, step int) {
	switch token.Data {
	case "style", "script", "title":
		w.hidden = max(0, w.hidden+step)
	case "br":
		w.newLine()
	case "div", "tr", "li":
		if w.endLine(); token.Data == "li" && step > 0 {
			w.line.WriteString("- ")
		}
	case "td", "th":
		w.text(" ")
	case "p", "pre", "blockquote", "ul", "ol", "table", "h1", "h2", "h3", "h4", "h5", "h6":
		w.endLine()
		w.newLine()
		switch token.Data {
		case "pre":
			w.pre = max(0, w.pre+step)
		case "blockquote":
			w.quotes = max(0, w.quotes+step)
		}
	case "a":
		if step < 0 && w.pre == 0 && strings.HasPrefix(w.href, "http") && !strings.HasSuffix(w.line.String(), w.href) {
			w.text(" <" + w.href + ">")
		}
		w.href = ""
		for _, attribute := range token.Attr {
			if attribute.Key == "href" {
				w.href = attribute.Val
			}
		}
	}
}

func (w *textWriter) text(text string) {
	if w.hidden > 0 {
		return
	}
	for _, r := range text {
		switch isSpace := strings.ContainsRune(" \t\r\n", r); {
		case w.pre > 0 && r == '\n':
			w.newLine()
		case r == '\u00a0':
			w.line.WriteByte(' ')
		case w.pre > 0 || !isSpace:
			w.line.WriteRune(r)
		case w.line.Len() > 0 && !strings.HasSuffix(w.line.String(), " "):
			w.line.WriteByte(' ')
		}
	}
}

func (w *textWriter) endLine() {
	if w.line.Len() > 0 {
		w.newLine()
	}
}

func (w *textWriter) newLine() {
	const deepest = 20
	w.out.WriteString(strings.Repeat("> ", min(w.quotes, deepest)) + w.line.String() + "\n")
	w.line.Reset()
}
