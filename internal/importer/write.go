package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/importer/markup"
	"github.com/bugbook/bugbook/internal/importer/thread"
	"github.com/bugbook/bugbook/internal/secret"
	"github.com/bugbook/bugbook/internal/textio"
)

const (
	byline       = "From "
	longestField = 500 // characters
)

// mask is what all of a stranger's text passes through.
func mask(text string) string {
	return secret.MaskAddresses(secret.Mask(markup.Clean(strings.ToValidUTF8(text, "\uFFFD"))))
}

// oneLine makes a title, a name or a label safe for front matter and headings.
func oneLine(text string) string {
	line := []rune(strings.Join(strings.Fields(textio.Line(mask(text))), " "))
	if len(line) > longestField {
		return string(line[:longestField]) + "…"
	}
	return string(line)
}

func oneLineEach(values []string) []string {
	var lines []string
	for _, value := range values {
		if line := oneLine(value); line != "" && len(lines) < longestField && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// commentBlock writes a message as a comment under Review or Discussion.
func commentBlock(m thread.Message) *block {
	c := commentOf(m)
	b := &block{section: discussion, comment: &c, time: secondsOf(m), text: markup.Join("### "+headingText(c), messageText(m))}
	if c.Path != "" {
		b.section = review
	}
	return b
}

// openingBlock writes the message that opens an entry. It is outside Discussion, so its traces are the bug's own.
func openingBlock(m thread.Message, isChange bool) *block {
	b, heading := &block{time: secondsOf(m)}, "## Description"
	if !isChange {
		b.section, heading = "Symptom", "## Symptom"
	}
	b.text = markup.Join(heading, byline+headingText(commentOf(m))+":", messageText(m))
	return b
}

// asComment turns what openingBlock wrote into what commentBlock would have.
func asComment(opening *block) *block {
	_, rest, _ := strings.Cut(opening.text, "\n\n"+byline)
	heading, text, _ := strings.Cut(rest, ":\n")
	comment, ok := entry.CommentHeading(heading)
	if !ok {
		return nil
	}
	return &block{section: discussion, comment: &comment, time: opening.time, text: "### " + heading + "\n" + text}
}

func secondsOf(m thread.Message) int64 { return max(m.Time.Unix(), 0) }

func commentOf(m thread.Message) entry.Comment {
	// " on " parts a name from a path, so neither may hold it. Nor may they pass for a link, code or the start of a trace.
	keepWhole := strings.NewReplacer(" on ", "\u00a0on\u00a0", "](", "] (", "`", "'", ":", "∶").Replace
	author := strings.TrimSpace(strings.ReplaceAll(oneLine(m.Author), "<"+secret.HiddenAddress+">", ""))
	return entry.Comment{
		Author: keepWhole(cmp.Or(author, "unknown")),
		Path:   keepWhole(oneLine(m.Path)), Line: max(m.Line, 0),
		Date: thread.Day(m.Time),
	}
}

func headingText(c entry.Comment) string { return markup.Escape(c.String()) }

func messageText(m thread.Message) string {
	var blocks []string
	if hunk := mask(m.Hunk); strings.TrimSpace(hunk) != "" {
		blocks = append(blocks, markup.Listing(hunk))
	}
	convert := markup.FromPlain
	switch m.Syntax {
	case thread.Markdown:
		convert = markup.FromMarkdown
	case thread.Wiki:
		convert = markup.FromWiki
	}
	// Markup can hide a secret from the first masking, and escapes can hide one from the second.
	body := convert(mask(m.Body))
	if m.Tree != nil {
		body = markup.Join(body, m.Tree(mask))
	}
	if m.Absolute != nil {
		body = markup.ResolveLinks(body, m.Absolute)
	}
	blocks = append(blocks, markup.Contain(mask(body)))
	for _, file := range m.Files {
		label := "Attachment " + markup.Code(cmp.Or(oneLine(file.Name), "without a name"))
		if file.Text == "" {
			blocks = append(blocks, fmt.Sprintf("%s (%d bytes) was not imported.", label, file.Size))
		} else {
			blocks = append(blocks, label+":", markup.Listing(mask(file.Text)))
		}
	}
	return markup.Join(blocks...)
}
