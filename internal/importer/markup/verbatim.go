package markup

import (
	"sort"
	"strings"

	"github.com/bugbook/bugbook/internal/importer/lazy"
	"github.com/bugbook/bugbook/internal/trace"
)

// A kind is what a line of unmarked text looks like.
type kind uint8

const (
	prose    kind = iota
	blank         // only white space
	codeLike      // verbatim if its neighbours agree
	verbatim      // a trace or a log
	patch
	fenced // the author marked it as code
)

var logLine = lazy.Regexp(`^\s*'?(` +
	`\[?(\d{4}[-/]\d\d[-/]\d\d[ T]|\d\d[-/]\d\d([-/]\d\d)? )?\d\d:\d\d:\d\d` + // a time
	`|\[ *\d+\.\d+s?\]` + // an uptime
	`|\[(TRACE|DEBUG|INFO|WARN|WARNING|ERROR|ERR|FATAL|SEVERE)\b|(TRACE|DEBUG|INFO|WARN|ERROR|FATAL|SEVERE)[ :]` +
	`|\[?[\w.-]+(@| at )[\w.-]+(:[~/]\S*| \S+\])[$#] ` + // a shell's prompt
	`|[VDIWEF]/[\w.]+ *\(|==\d+==|[\w./-]+:\d+:(\d+:)? (fatal )?(error|warning|note)\b)`)

// isLogLine spares a sentence the pattern, which costs more than all else that is done to a line.
// Each of the pattern's forms has a sign in its first word, or starts with a level, or is a prompt with " at ".
func isLogLine(line string) bool {
	word, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	mayBe := strings.ContainsAny(word, "[:/-=@") || len(word) >= len("INFO") && word == strings.ToUpper(word) || strings.HasPrefix(rest, "at ")
	return mayBe && logLine().MatchString(line)
}

// classify says what each line is. It finds traces, logs and patches in any text.
func classify(lines []string) []kind {
	kinds := make([]kind, len(lines))
	for i, line := range lines {
		switch {
		case isBlank(line):
			kinds[i] = blank
		case isLogLine(line):
			kinds[i] = verbatim
		}
	}
	markTraces(lines, kinds)
	for i := 0; i < len(lines); i++ {
		if n := patchLen(lines[i:]); n > 0 {
			fill(kinds[i:i+n], patch)
			i += n - 1
		}
	}
	return kinds
}

func markTraces(lines []string, kinds []kind) {
	failures := trace.Parse(strings.Join(lines, "\n") + "\n")
	if len(failures) == 0 {
		return
	}
	starts := lineStarts(lines)
	for _, f := range failures {
		// A sentence may well name an exception.
		if first, last := lineAt(starts, f.Span.Start), lineAt(starts, f.Span.End-1); len(f.Stacks) > 0 || last > first {
			fill(kinds[first:last+1], verbatim)
		}
	}
}

// patchLen counts the lines of the patch with which lines starts, if it does:
//
//	diff --git a/pool.c b/pool.c
//	--- a/pool.c
//	+++ b/pool.c
//	@@ -1,2 +1,2 @@
func patchLen(lines []string) int {
	startsWith := func(first, second string) bool {
		return len(lines) > 1 && hasPrefix(lines[0], first) && hasPrefix(lines[1], second)
	}
	if !hasPrefix(lines[0], "diff -", "@@ -") && !startsWith("--- ", "+++ ") && !startsWith("Index: ", "=====") {
		return 0
	}
	n := 1
	for i := 1; i < len(lines) && lines[i] != "-- " && lines[i] != "--" && !strings.Contains(lines[i], "- next part -"); i++ {
		if lines[i] == "" {
			continue // mailers strip the space from an empty line of context
		}
		if !hasPrefix(lines[i], " ", "\t", "+", "-", "@@", `\`, "diff -", "index ", "Index: ", "=====", "RCS file", "retrieving revision",
			"new file", "deleted file", "old mode", "new mode", "similarity ", "rename ", "copy ", "Binary files") {
			break
		}
		n = i + 1
	}
	if n == 1 {
		return 0
	}
	return n
}

// looksLikeCode recognises source, configuration, tables and shell sessions in text that has no markup.
func looksLikeCode(line string) bool {
	text := strings.TrimSpace(line)
	if isListItem(text) && !hasPrefix(text[1:], "  ") {
		return false
	}
	return hasPrefix(line, "\t", "    ", "-  ", "+ ", "+\t", "-\t") ||
		hasPrefix(text, "#", "$ ", "//", "/*", "*/", "}", "|", "+-", "<?") ||
		strings.HasSuffix(text, "{") || strings.HasSuffix(text, ";") && strings.ContainsAny(text, "=(.") ||
		strings.HasPrefix(text, "<") && strings.HasSuffix(text, ">") && !strings.Contains(text, "://") && !strings.Contains(text, "@") ||
		strings.Contains(text, "    ") || strings.Contains(text, "\t") || strings.Contains(text, " | ") && strings.ContainsAny(text[len(text)-1:], "+-")
}

// settleCode decides, paragraph by paragraph, whether lines that look like code are.
func settleCode(lines []string, kinds []kind) {
	for start := 0; start < len(lines); start++ {
		end := start
		for end < len(lines) && (kinds[end] == prose || kinds[end] == verbatim) {
			end++
		}
		settleParagraph(lines[start:end], kinds[start:end])
		start = end
	}
}

func settleParagraph(lines []string, kinds []kind) {
	const longestWrap = 2 // lines that a mailer broke off a long one
	first, last, count := -1, -1, 0
	for i, line := range lines {
		if kinds[i] == prose && looksLikeCode(line) {
			kinds[i] = codeLike
		}
		if kinds[i] != prose {
			if first < 0 {
				first = i
			}
			last = i
			count++
		}
	}
	isList := len(lines) > 0 && first > 0 && isListItem(strings.TrimSpace(lines[first-1]))
	if count > 0 && !isList && 2*count >= last-first+1 && (count > 1 || len(lines) <= 2) {
		fill(kinds[first:last+1], verbatim)
		return
	}
	previous := -1
	for i := range lines {
		switch kinds[i] {
		case codeLike:
			kinds[i] = prose
		case verbatim:
			if previous >= 0 && i-previous-1 <= longestWrap {
				fill(kinds[previous:i], verbatim)
			}
			previous = i
		}
	}
}

// A run is a stretch of lines of one kind.
type run struct {
	kind  kind
	lines []string
}

// runs groups lines. Blank lines between two verbatim stretches belong to them.
func runs(lines []string, kinds []kind) []run {
	var all []run
	for start := 0; start < len(lines); {
		end := start + 1
		for i := end; i < len(lines) && (kinds[i] == kinds[start] || kinds[start] == verbatim && kinds[i] == blank); i++ {
			if kinds[i] == kinds[start] {
				end = i + 1
			}
		}
		all = append(all, run{kinds[start], lines[start:end]})
		start = end
	}
	return all
}

func (r run) text() string { return strings.Join(r.lines, "\n") }

func (r run) fence() string {
	if r.kind == patch || !allLines(r.lines, "-") && !allLines(r.lines, "+") && allLines(r.lines, "-", "+") {
		return Fence("diff", r.text())
	}
	return Fence("", r.text())
}

// Fence puts text in a code block that nothing in it can close.
func Fence(language, text string) string {
	longest, current := 2, 0
	for i := range len(text) {
		if current++; text[i] != '`' {
			current = 0
		}
		longest = max(longest, current)
	}
	marks := strings.Repeat("`", longest+1)
	return marks + language + "\n" + strings.Trim(text, "\n") + "\n" + marks
}

// Listing fences a file's text, as a diff if it holds one.
func Listing(text string) string {
	if strings.HasPrefix(text, "@@ -") || strings.Contains(text, "\n@@ -") {
		return Fence("diff", text)
	}
	return Fence("", text)
}

func fill(kinds []kind, with kind) {
	for i := range kinds {
		kinds[i] = with
	}
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

func hasPrefix(line string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(line, prefix) {
			return true
		}
	}
	return false
}

func allLines(lines []string, prefixes ...string) bool {
	for _, line := range lines {
		if !hasPrefix(line, prefixes...) {
			return false
		}
	}
	return true
}

func lineStarts(lines []string) []int {
	starts := make([]int, len(lines))
	for i := 1; i < len(lines); i++ {
		starts[i] = starts[i-1] + len(lines[i-1]) + 1
	}
	return starts
}

func lineAt(starts []int, offset int) int { return max(0, sort.SearchInts(starts, offset+1)-1) }
