package lint

import (
	"strings"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/secret"
)

// secretsIn names each token and private key by its kind and place, and never by its text.
func secretsIn(path, text string) (problems entry.Problems) {
	line, lineStart, counted := 1, 0, 0
	for _, found := range secret.Find(text) {
		between := text[counted:found.Start]
		if last := strings.LastIndexByte(between, '\n'); last >= 0 {
			line, lineStart = line+strings.Count(between, "\n"), counted+last+1
		}
		counted = found.Start
		problems = append(problems, entry.Problem{Path: path, Line: line, Column: found.Start - lineStart + 1,
			Message: "this " + found.Kind + " would be published; remove it, and revoke it if it was ever pushed"})
	}
	return problems
}

func secretsInAttachment(file entry.File, attachment entry.Attachment) entry.Problems {
	text := attachment.Text
	if !attachment.IsText { // a heap or core dump holds secrets as plain bytes
		text = string(attachment.Raw)
	}
	return secretsIn(file.AttachmentPath(attachment.Name), text)
}
