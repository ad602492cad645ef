package render

import (
	"math"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/bugbook/bugbook/internal/textio"
	"github.com/bugbook/bugbook/internal/trace"
)

// fenceInfo is what follows a fence's opening marks: a language, "diff" and a language, or "nomatch".
type fenceInfo struct {
	language string
	inner    string // the language within a diff
	noMatch  bool
}

func readFenceInfo(written string) fenceInfo {
	var info fenceInfo
	for _, word := range strings.FieldsFunc(written, func(r rune) bool { return r == ' ' || r == '\t' || r == ',' }) {
		switch {
		case strings.EqualFold(strings.Trim(word, "{.}"), "nomatch"):
			info.noMatch = true
		case info.language == "":
			info.language = word
		case info.inner == "":
			info.inner = word
		}
	}
	if inner, ok := strings.CutPrefix(info.language, "diff-"); ok {
		info.language, info.inner = "diff", inner
	}
	return info
}

func (w *writer) fence(n *ast.FencedCodeBlock) {
	if !IsClosed(n) {
		// Within a quote or a list it ends with them, and does less harm.
		contained := n.Parent().Kind() != ast.KindDocument
		marks := w.source[n.Pos():lineEnd(w.source, n.Pos())]
		marks = strings.TrimLeft(marks, " \t>")
		marks = marks[:len(marks)-len(strings.TrimLeft(marks, "`~"))]
		w.report(n.Pos(), contained, "this fence is never closed; end it with a line of %s", textio.Shorten(marks, maxIDLength))
	}
	var info fenceInfo
	if n.Info != nil {
		info = readFenceInfo(unescape(w.source[n.Info.Segment.Start:n.Info.Segment.Stop]))
	}
	w.verbatim(w.linesText(n.Lines()), lineEnd(w.source, n.Pos()), info)
}

// verbatim writes a block whose text, from offset in the source, is not Markdown: code, a diff, a log or a trace.
func (w *writer) verbatim(text string, offset int, info fenceInfo) {
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	failures := trace.Parse(text)
	if len(failures) > 0 {
		first, _ := w.position(offset)
		for _, failure := range failures {
			w.noteFailure(failure, first+failure.Line-1, info.noMatch)
		}
	}
	if !isLog(text, info, failures) {
		w.code(text, info)
		w.noteCode(text)
		return
	}
	l, idPrefix := w.newLog(text, failures, false), ""
	if !w.excerpt {
		w.logLines = append(w.logLines, len(l.lines))
		idPrefix = lineID{log: len(w.logLines)}.prefix()
	}
	w.log(l, idPrefix, offset)
	w.noteLog(l, math.MaxInt)
}

var plainLanguages = []string{"", "text", "txt", "plain", "plaintext", "none", "output", "console"}

// isLog judges by the text more than by the language, since trackers mark every block as Java or the like.
func isLog(text string, info fenceInfo, failures []trace.Failure) bool {
	language := strings.ToLower(info.language)
	if text == "" {
		return false
	}
	if language == "log" || strings.Contains(text, "\x1b[") || slices.ContainsFunc(failures, hasFrames) {
		return true
	}
	lines, logged := 0, 0
	for line := range strings.Lines(text) {
		lines++
		if isStamped(line) || severity(line) == errorLine {
			logged++
		}
	}
	logged += len(failures)
	if slices.Contains(plainLanguages, language) {
		return logged > 0 || lines > longRun
	}
	return logged*4 >= lines && language != "diff"
}

func hasFrames(f trace.Failure) bool {
	return slices.ContainsFunc(f.Stacks, func(s trace.Stack) bool { return len(s.Frames) > 0 })
}
