package entry

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/bugbook/bugbook/internal/form"
	"github.com/bugbook/bugbook/internal/textio"
)

const (
	yamlFence = "---"
	tomlFence = "+++"
)

// A head is front matter, not yet read.
type head struct {
	fence string // empty if the file has no front matter
	line  int    // of the opening fence
	text  string // between the fences
}

// Parse reads an entry from its bytes as they are on disk. The Entry is nil if any problem is an error.
func Parse(file File, raw []byte) (*Entry, Problems) {
	e, problems := Salvage(file, raw)
	if len(problems.Errors()) > 0 {
		return nil, problems
	}
	return e, problems
}

// Salvage is Parse for those who look for more problems: it gives what could be read in spite of
// errors. The Entry is nil only if there is no telling where its body is.
func Salvage(file File, raw []byte) (*Entry, Problems) {
	if len(raw) > MaxEntrySize {
		return nil, Problems{entryTooLarge(file)}
	}
	e := &Entry{File: file}
	if !e.split(textio.DecodeLines(raw)) {
		return nil, Problems{{Path: file.Path, Line: e.head.line, Column: 1,
			Message: "the front matter that starts here never ends; close it with a line of " + e.head.fence}}
	}
	problems := e.readHead()
	if line := e.strayKeys(); line > 0 {
		problems = append(problems, Problem{Path: file.Path, Line: line, Column: 1, Warning: true,
			Message: "these keys are read as text; start the file with a line of ---, then the keys, then another ---"})
	}
	if e.takeTitle(); e.Title == "" && len(problems.Errors()) == 0 {
		problems = append(problems, Problem{Path: file.Path, Line: max(e.head.line, 1), Column: 1,
			Message: `the entry has no title; add "title: ..." to front matter at the top of the file, or start with a "# Heading"`})
	}
	return e, problems
}

// split parts the front matter from the body. It reports false if the front matter is never closed.
func (e *Entry) split(text []byte) bool {
	e.Body, e.BodyLine = text, 1
	number, offset, start := 0, 0, 0
	for line := range bytes.Lines(text) {
		number++
		offset += len(line)
		mark := string(bytes.TrimRightFunc(line, unicode.IsSpace))
		switch {
		case e.head.fence == "" && mark == "":
		case e.head.fence == "" && (mark == yamlFence || mark == tomlFence):
			e.head, start = head{fence: mark, line: number}, offset
		case e.head.fence == "":
			return true
		case mark == e.head.fence, mark == "..." && e.head.fence == yamlFence:
			e.head.text = string(text[start : offset-len(line)])
			e.Body, e.BodyLine = text[offset:], number+1
			return true
		}
	}
	return e.head.fence == ""
}

// strayKeys gives the line of front matter that was not taken for it, or 0. Its keys open the
// file, or follow hyphens that are too many, indented, or under something else such as a licence.
func (e *Entry) strayKeys() int {
	if e.head.fence != "" {
		return 0
	}
	number, mayStart, opened := 0, true, false
	for line := range strings.Lines(string(e.Body[:min(len(e.Body), titleWindow)])) {
		number++
		line = strings.TrimSpace(line)
		key, _, isPair := strings.Cut(line, ":")
		switch {
		case strings.HasPrefix(line, "```"), strings.HasPrefix(line, "~~~"):
			return 0
		case mayStart && isPair && frontMatter().Has(strings.ToLower(key)):
			return number
		case line != "":
			mayStart, opened = strings.Trim(line, "-") == "", true
		case opened:
			mayStart = false
		}
	}
	return 0
}

// tree parses the front matter, with lines counted from the top of the file.
func (h head) tree() (*form.Node, *form.Problem) {
	text := strings.Repeat("\n", h.line) + h.text
	if h.fence == tomlFence {
		return form.ParseTOML(text)
	}
	return form.ParseYAML(text, proseKeys...)
}

func (e *Entry) readHead() (problems Problems) {
	root, unreadable := e.head.tree()
	keys, found := frontMatter().Read(root)
	if unreadable != nil {
		found = append(found, *unreadable)
	}
	for _, p := range found {
		problems = append(problems, Problem{Path: e.Path, Line: p.Line, Column: p.Column, Message: p.Message, Warning: p.Warning})
	}
	if before, _, lost := strings.Cut(e.head.text, "\uFFFD"); lost {
		problems = append(problems, Problem{Path: e.Path, Line: e.head.line + 1 + strings.Count(before, "\n"), Column: 1, Warning: true,
			Message: "a character on this line is not UTF-8 and was lost; type it again and save the file as UTF-8"})
	}
	e.Meta = keys.meta()
	e.Draft = e.Draft || e.inDraftsFolder()
	return problems
}

// Locator parses the front matter again, since places are wanted only for the few entries with a problem.
func (e *Entry) Locator() form.Locator {
	root, _ := e.head.tree()
	return form.NewLocator(root)
}

// ImportMark starts the comment lines of the front matter in which import keeps its state.
const ImportMark = "# import"

// Imported reports whether import wrote the entry, so that its text is a thread's and not its committer's.
func (e *Entry) Imported() bool {
	return strings.Contains("\n"+e.head.text, "\n"+ImportMark+" fields ")
}
