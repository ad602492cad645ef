// Package mail reads mailboxes, single mails, list archives and plain threads.
package mail

import (
	"bytes"

	"github.com/bugbook/bugbook/internal/importer/lazy"
)

var (
	separator   = lazy.Regexp(`^From \S.* (\w{3} +\w{3} +\d+ +\d+:\d\d.*\d{4}.*?)\s*$`)
	headerField = lazy.Regexp(`^[A-Za-z][\w.-]*:`)
	mailHeader  = lazy.Regexp(`(?im)^(From|Message-ID):`)
	escapedFrom = lazy.Regexp(`(?m)^>(>*From )`)
)

// IsMailbox recognises an mbox file or a pipermail text archive.
func IsMailbox(data []byte) bool { return startsMail(bytes.TrimLeft(data, "\r\n")) }

// IsMessage recognises a single mail, as in an .eml file.
func IsMessage(data []byte) bool {
	header, _, _ := bytes.Cut(bytes.TrimLeft(data, "\n"), []byte("\n\n"))
	return headerField().Match(header) && mailHeader().Match(header)
}

// startsMail wants more than "From ", since pipermail does not escape a sentence that starts so:
//
//	From kim at example.org  Sat Dec  1 14:02:03 2012
//	From: kim at example.org (Kim Lee)
func startsMail(data []byte) bool {
	if !bytes.HasPrefix(data, []byte("From ")) {
		return false
	}
	line, rest, _ := bytes.Cut(data, []byte("\n"))
	if separator().Match(line) {
		return headerField().Match(rest)
	}
	// Without a date, as in "From nobody", it takes a sender too.
	const longestHeader = 8 << 10
	header, _, _ := bytes.Cut(data[:min(len(data), longestHeader)], []byte("\n\n"))
	return bytes.Count(line, []byte(" ")) == 1 && headerField().Match(rest) && bytes.Contains(header, []byte("\nFrom:"))
}

// ReadMailbox reads every mail of a mailbox.
func ReadMailbox(data []byte) []Mail {
	var mails []Mail
	for data = bytes.TrimLeft(data, "\r\n"); len(data) > 0; {
		line, rest, _ := bytes.Cut(data, []byte("\n"))
		end := nextMail(rest)
		raw := rest[:end]
		if bytes.Contains(raw, []byte(">From ")) {
			raw = escapedFrom().ReplaceAll(raw, []byte("$1"))
		}
		m := ReadMessage(raw)
		if found := separator().FindSubmatch(line); m.time.IsZero() && found != nil {
			m.time = parseDate(string(found[1]))
		}
		mails = append(mails, m)
		data = rest[end:]
	}
	return mails
}

func nextMail(data []byte) int {
	for from := 0; ; {
		i := bytes.Index(data[from:], []byte("\nFrom "))
		if i < 0 {
			return len(data)
		}
		if from += i + 1; startsMail(data[from:]) {
			return from
		}
	}
}
