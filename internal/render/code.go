package render

import (
	"cmp"
	"strings"
)

// code writes source code or a diff.
func (w *writer) code(text string, info fenceInfo) {
	w.raw(`<pre tabindex="0"><code`)
	if info.language != "" {
		w.attribute("class", "language-"+info.language)
	}
	w.raw(">")
	language := info.language
	named := strings.EqualFold(language, "diff") || strings.EqualFold(language, "patch")
	if named {
		language = cmp.Or(info.inner, diffFile(text))
	}
	if w.comment != nil && (language == "" || language == "suggestion") {
		language = w.comment.Path
	}
	switch {
	case named || hasHunk(text) || language != "" && looksLikeHunk(text):
		w.diff(text, cmp.Or(language, diffFile(text)))
	case language == "java" && !looksLikeJava(text):
		w.text(text)
	default:
		colours := w.highlight(text, language)
		colours.write(&w.buffer, text, 0, len(text))
	}
	w.raw("</code></pre>\n")
}

// looksLikeJava is asked because JIRA marks every block as Java, be it a shell session or a listing.
func looksLikeJava(text string) bool {
	lines := 0
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, " //")
		if line = strings.TrimSpace(line); line != "" && strings.IndexByte(";{}", line[len(line)-1]) >= 0 || strings.HasPrefix(line, "/*") {
			return true
		}
		lines++
	}
	return lines < 3 // too short to tell
}

// looksLikeHunk reports lines that a reviewer cut from a patch. The first may have lost its mark.
func looksLikeHunk(text string) bool {
	_, rest, _ := strings.Cut(text, "\n")
	for line := range strings.Lines(rest) {
		if strings.IndexByte("+- \n", line[0]) < 0 {
			return false
		}
	}
	return strings.HasPrefix(text, "+  ") || strings.Contains(text, "\n+  ") || strings.Contains(text, "\n+\t")
}

func hasHunk(text string) bool {
	return strings.HasPrefix(text, "@@ -") || strings.Contains(text, "\n@@ -")
}

// diffFile returns the first file that a diff names.
func diffFile(text string) string {
	for line := range strings.Lines(text) {
		if name, ok := strings.CutPrefix(line, "+++ "); ok {
			name, _, _ = strings.Cut(name, "\t")
			return strings.TrimSpace(name)
		}
	}
	return ""
}

// diff marks the added and removed lines, and highlights the code in them.
func (w *writer) diff(text, language string) {
	// The lexer sees spaces in place of the diff's own marks, so that the offsets agree.
	code := []byte(text)
	offset := 0
	for line := range strings.Lines(text) {
		_, marks := diffLine(line)
		copy(code[offset:], strings.Repeat(" ", marks))
		offset += len(line)
	}
	colours := w.highlight(string(code), language)

	offset = 0
	for line := range strings.Lines(text) {
		class, marks := diffLine(line)
		if class != "" {
			w.raw(`<span class="`, class, `">`)
		}
		w.text(line[:marks])
		colours.write(&w.buffer, text, offset+marks, offset+len(line))
		if class != "" {
			w.raw("</span>")
		}
		offset += len(line)
	}
}

var diffHeaders = []string{"@@", "+++ ", "--- ", "diff ", "index ", "Index: ", "=====", `\ No newline`}

// diffLine returns a line's class, and how many of its bytes are not code.
func diffLine(line string) (class string, marks int) {
	for _, header := range diffHeaders {
		if strings.HasPrefix(line, header) {
			return "hunk", len(strings.TrimSuffix(line, "\n"))
		}
	}
	switch line[0] {
	case '+':
		return "add", 1
	case '-':
		return "del", 1
	}
	return "", 0
}
