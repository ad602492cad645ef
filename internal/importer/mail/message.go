package mail

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"mime"
	netmail "net/mail"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-message"
	"github.com/emersion/go-message/charset"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/importer/lazy"
	"github.com/bugbook/bugbook/internal/importer/markup"
	"github.com/bugbook/bugbook/internal/importer/thread"
	"github.com/bugbook/bugbook/internal/textio"
)

const deepestPart = 20 // deeper multipart bodies are kept as text

// A Mail is one message, decoded but not yet threaded.
type Mail struct {
	id      string
	parents []string // the thread's root first
	subject string
	author  string
	time    time.Time
	url     string
	texts   []string // one for each part of the body
	files   []thread.File
	fault   error // why some of the body is missing
}

// Warning says what could not be decoded, or is nil.
func (m *Mail) Warning() error {
	if m.fault == nil {
		return nil
	}
	return thread.Warning(fmt.Sprintf("part of the mail %.80q from %s is left out, since its MIME is broken (%s); copy that part into the entry",
		m.subject, m.author, textio.Shorten(m.fault.Error(), 80)))
}

// noteFault passes over a missing last boundary, which loses nothing.
func (m *Mail) noteFault(err error) {
	if err != nil && !strings.HasSuffix(err.Error(), "EOF") { // the library wraps these without %w
		m.fault = cmp.Or(m.fault, err)
	}
}

var messageID = lazy.Regexp(`<[^<>]+>`)

// ReadMessage decodes one mail. What is not valid MIME is kept as it stands.
func ReadMessage(raw []byte) Mail {
	raw = bytes.TrimLeft(raw, "\n")
	entity, _ := message.Read(bytes.NewReader(raw)) // with an unknown charset or encoding, the entity is still readable
	if entity == nil {
		entity = readLeniently(raw)
	}
	header := entity.Header
	m := Mail{
		subject: decodeHeader(header.Get("Subject")),
		author:  authorName(decodeHeader(header.Get("From"))),
		time:    parseDate(header.Get("Date")),
		parents: messageIDs(header.Get("References") + header.Get("In-Reply-To")),
		url:     strings.Trim(header.Get("Archived-At"), "<> "),
	}
	if ids := messageIDs("<" + header.Get("Message-ID") + ">"); len(ids) > 0 {
		m.id = ids[0]
	}
	m.addPart(entity, 0)
	if _, body, _ := bytes.Cut(raw, []byte("\n\n")); len(m.texts) == 0 && len(m.files) == 0 && bytes.Count(body, []byte("\n")) > 0 {
		m.addText(string(textio.Decode(body))) // a multipart body without its boundaries
		m.fault = nil
	}
	return m
}

// readLeniently moves the lines that are no header fields into the body.
func readLeniently(raw []byte) *message.Entity {
	var header message.Header
	var stray []byte
	head, body, _ := bytes.Cut(raw, []byte("\n\n"))
	unfolded := strings.NewReplacer("\n ", " ", "\n\t", " ").Replace(string(head))
	for line := range strings.SplitSeq(unfolded, "\n") {
		if name, value, _ := strings.Cut(line, ":"); headerField().MatchString(line) {
			header.Add(name, strings.TrimSpace(value))
		} else {
			stray = append(stray, line+"\n"...)
		}
	}
	entity, _ := message.New(header, io.MultiReader(bytes.NewReader(stray), bytes.NewReader(body)))
	return entity
}

func (m *Mail) addPart(part *message.Entity, depth int) {
	mediaType, params, _ := part.Header.ContentType()
	if parts := part.MultipartReader(); parts != nil && depth < deepestPart {
		m.addParts(parts, mediaType == "multipart/alternative", depth)
		return
	}
	content, err := io.ReadAll(part.Body) // keep what precedes a fault in the encoding
	m.noteFault(err)
	disposition, dispositionParams, _ := part.Header.ContentDisposition()
	name := decodeHeader(cmp.Or(dispositionParams["filename"], params["name"]))
	isBody := name == "" && disposition != "attachment"
	switch {
	case strings.HasSuffix(mediaType, "-signature"):
	case mediaType == "message/rfc822" && depth < deepestPart:
		if forwarded, _ := message.Read(bytes.NewReader(content)); forwarded != nil {
			m.addText("Forwarded from " + authorName(decodeHeader(forwarded.Header.Get("From"))) + ": " + decodeHeader(forwarded.Header.Get("Subject")))
			m.addPart(forwarded, depth+1)
		} else {
			m.addFile(name, content)
		}
	case isBody && mediaType == "text/html":
		m.addText(htmlText(string(textio.Decode(content))))
	case isBody && (depth == 0 || mediaType == "" || strings.HasPrefix(mediaType, "text/")) && !bytes.Contains(content, []byte{0}):
		text := strings.ReplaceAll(string(textio.Decode(content)), "\r\n", "\n")
		if strings.EqualFold(params["format"], "flowed") {
			text = unflow(text, strings.EqualFold(params["delsp"], "yes"))
		}
		m.addText(text)
	default:
		m.addFile(cmp.Or(name, mediaType), content)
	}
}

// addParts takes all parts or, of alternatives, the first, which is the plainest.
// A later one with several times its words wins, for then the first only says "This mail needs an HTML viewer".
func (m *Mail) addParts(parts message.MultipartReader, alternatives bool, depth int) {
	before := len(m.texts)
	for {
		part, err := parts.NextPart()
		if part == nil {
			m.noteFault(err)
			return
		}
		kept := len(m.texts)
		if m.addPart(part, depth+1); !alternatives {
			continue
		}
		if countWords(m.texts[kept:]) > 3*countWords(m.texts[before:kept]) {
			m.texts = slices.Delete(m.texts, before, kept)
		} else {
			m.texts = m.texts[:kept] // its attachments stay
		}
	}
}

func countWords(texts []string) int { return len(strings.Fields(strings.Join(texts, " "))) }

func (m *Mail) addText(text string) {
	if strings.TrimSpace(text) != "" {
		m.texts = append(m.texts, text)
	}
}

func (m *Mail) text() string { return markup.Join(m.texts...) }

func (m *Mail) addFile(name string, content []byte) {
	attachment, _ := entry.DecodeAttachment(name, content) // what can't be unpacked counts as binary
	m.files = append(m.files, thread.File{Name: name, Text: attachment.Text, Size: len(content)})
}

// unflow joins the lines that a format=flowed mailer broke (RFC 3676).
func unflow(text string, deleteSpace bool) string {
	var out strings.Builder
	open := -1 // the quote depth of a line that goes on
	for line := range strings.SplitSeq(text, "\n") {
		bare := strings.TrimLeft(line, ">")
		depth := len(line) - len(bare)
		bare = strings.TrimPrefix(bare, " ")
		if open >= 0 && (depth != open || bare == "") {
			out.WriteByte('\n')
			open = -1
		}
		if open < 0 && depth > 0 {
			out.WriteString(line[:depth] + " ")
		}
		if open = -1; strings.HasSuffix(bare, " ") && bare != "-- " && strings.TrimSpace(bare) != "" {
			if open = depth; deleteSpace {
				bare = bare[:len(bare)-1]
			}
		} else {
			bare += "\n"
		}
		out.WriteString(bare)
	}
	return out.String()
}

func decodeHeader(value string) string {
	decoder := mime.WordDecoder{CharsetReader: charset.Reader}
	if decoded, err := decoder.DecodeHeader(value); err == nil {
		value = decoded
	}
	return strings.Join(strings.Fields(value), " ")
}

// authorName reads `Kim Lee <kim@example.org>` and pipermail's `kim at example.org (Kim Lee)`.
// Of a bare address it keeps the part before the host.
func authorName(from string) string {
	name, address, bracketed := strings.Cut(from, "<")
	if !bracketed {
		address, name, _ = strings.Cut(from, "(")
		name = strings.TrimSuffix(name, ")")
	}
	name = strings.Trim(strings.ReplaceAll(name, `\"`, `"`), `"' `)
	address = strings.Trim(address, "> ")
	if name == "" || name == address || strings.Contains(name, "@") && !strings.Contains(name, " ") {
		name, _, _ = strings.Cut(strings.Replace(address, " at ", "@", 1), "@")
	}
	return name
}

func messageIDs(value string) []string {
	ids := messageID().FindAllString(value, -1)
	for i, id := range ids {
		ids[i] = "mail " + strings.Join(strings.Fields(strings.Replace(id, " at ", "@", 1)), "")
	}
	return ids
}

func parseDate(value string) time.Time {
	if date, err := netmail.ParseDate(value); err == nil {
		return date
	}
	date, _ := thread.ParseTime(value) // one mailer's odd date leaves its mail undated, and must not stop an archive
	return date
}
