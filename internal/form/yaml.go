package form

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"
)

// Limits on a document, far above real use.
const (
	MaxSize     = 1 << 20     // bytes of text
	MaxExpanded = 2 * MaxSize // bytes with every alias written out
	MaxDepth    = 32          // lists and mappings within each other
)

// ParseYAML reads a document into a tree, which is nil if the document is empty. The top-level
// keys named in prose take a sentence, which needs no quotes even where YAML would want them.
func ParseYAML(text string, prose ...string) (*Node, *Problem) {
	if len(text) > MaxSize {
		return nil, tooLong()
	}
	text = quoteProse(strings.Map(printable, text), prose)
	var document Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return nil, syntaxProblem(text, err)
	}
	if len(document.Content) == 0 {
		return nil, nil
	}
	return withinLimits(document.Content[0])
}

func tooLong() *Problem {
	return &Problem{Line: 1, Message: fmt.Sprintf("the keys and values take more than the limit of %d MiB; shorten them", MaxSize>>20)}
}

func tooDeep(line, column int) *Problem {
	return &Problem{Line: line, Column: column, Message: fmt.Sprintf("values are nested deeper than the limit of %d, or an alias holds itself; flatten them", MaxDepth)}
}

// printable replaces what YAML would refuse or count as a line end, so that a stray character costs only
// itself, and the no-break spaces of text that was copied from a web page.
func printable(r rune) rune {
	switch {
	case r == '\u00a0', r == '\u0085', r == '\u2028', r == '\u2029':
		return ' '
	case unicode.IsControl(r) && r != '\n' && r != '\r' && r != '\t', r == 0xFFFE, r == 0xFFFF, r == 0xFEFF:
		return unicode.ReplacementChar
	}
	return r
}

func withinLimits(root *Node) (*Node, *Problem) {
	budget := MaxExpanded
	var measure func(n *Node, depth int) *Problem
	measure = func(n *Node, depth int) *Problem {
		if depth > MaxDepth {
			return tooDeep(n.Line, n.Column)
		}
		if budget -= len(resolve(n).Value) + 1; budget < 0 {
			return &Problem{Line: n.Line, Column: n.Column, Message: fmt.Sprintf("YAML aliases expand to more than the limit of %d MiB; use fewer", MaxExpanded>>20)}
		}
		for _, child := range resolve(n).Content {
			if problem := measure(child, depth+1); problem != nil {
				return problem
			}
		}
		return nil
	}
	if problem := measure(root, 0); problem != nil {
		return nil, problem
	}
	return root, nil
}

// The line with which git starts a conflict, and what to say of it.
const (
	ConflictMark    = "<<<<<<< "
	ConflictMessage = "a merge conflict starts here; keep what is right of both sides, and remove git's marks"
)

func syntaxProblem(text string, err error) *Problem {
	if before, _, found := strings.Cut("\n"+text, "\n"+ConflictMark); found {
		return &Problem{Line: strings.Count(before, "\n") + 1, Column: 1, Message: ConflictMessage}
	}
	problem := &Problem{Line: 1, Message: err.Error()}
	mend := `check the indentation, and put quotes around text that holds ": " or starts with a symbol`
	var cause *yaml.LoadError
	if errors.As(err, &cause) {
		at := cause.Mark
		if cause.ContextMark.Line > 0 && !strings.Contains(cause.ContextMsg, "block") && cause.ContextMark.Line < at.Line {
			at = cause.ContextMark // where the bracket or quote was opened
		}
		problem.Line, problem.Column, problem.Message = max(at.Line, 1), at.Column, cause.Message
		lines := strings.Split(text, "\n")
		problem.Line = min(problem.Line, len(lines))
		switch {
		case strings.Contains(cause.Message, "depth"):
			return tooDeep(problem.Line, problem.Column)
		case strings.Contains(cause.Message, "tab "), strings.HasPrefix(strings.TrimLeft(lines[problem.Line-1], " "), "\t"):
			mend = "indent with spaces, not tabs"
		case strings.Contains(cause.Message, "escape"), strings.Contains(cause.Message, "hex"):
			mend = "use single quotes around text that holds a backslash"
		case strings.Contains(cause.Message, "expected ':'"):
			mend = `write "key: value", with a space after the colon`
		case strings.Contains(cause.Message, "expected ','"), strings.Contains(cause.Message, "end of stream"):
			mend = "close the bracket or quote, and put quotes around items that hold symbols"
		}
	}
	problem.Message = "this is not valid YAML (" + problem.Message + "); " + mend
	return problem
}

// quoteProse adds the quotes that these lack, and keeps the number of lines:
//
//	title: NPE: the pool is null
//	title: [JVMCI] &mut self is lost, as in #123
func quoteProse(text string, keys []string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		key, value, _ := strings.Cut(line, ": ")
		if !slices.Contains(keys, strings.ToLower(strings.TrimRight(key, " "))) {
			continue
		}
		end := i + 1
		for end < len(lines) && strings.HasPrefix(lines[end], " ") && !strings.HasPrefix(strings.TrimSpace(lines[end]), "#") {
			end++
		}
		value = strings.TrimSpace(strings.Join(append([]string{value}, lines[i+1:end]...), "\n"))
		sentence, _, _ := strings.Cut(value, " # ")
		if sentence = strings.TrimSpace(sentence); !strings.HasPrefix(value, "# ") && needsQuotes(sentence, value, text) {
			quoted := strings.Split(key+": '"+strings.ReplaceAll(sentence, "'", "''")+"'", "\n")
			clear(lines[i:end])
			copy(lines[i:end], quoted)
		}
		keys = slices.DeleteFunc(slices.Clone(keys), func(k string) bool { return strings.EqualFold(k, strings.TrimRight(key, " ")) })
	}
	return strings.Join(lines, "\n")
}

// needsQuotes reports whether YAML would misread a sentence, which is value without its comment.
func needsQuotes(sentence, value, document string) bool {
	if sentence == "" {
		return false
	}
	switch first := strings.Fields(sentence)[0]; sentence[0] {
	case '"', '\'': // "Too many open files" on start-up
		if inner, closed := strings.CutSuffix(value[1:], value[:1]); closed && !strings.Contains(inner, value[:1]) {
			return false
		}
		var n Node
		return strings.Count(value, value[:1]) > 1 && (yaml.Unmarshal([]byte("k: "+value), &n) != nil)
	case '|', '>':
		line, _, _ := strings.Cut(sentence, "\n")
		return strings.Trim(line, "|>+-123456789 \r") != ""
	case '&':
		return !strings.Contains(document, "*"+first[1:])
	case '*':
		return !strings.Contains(document, "&"+first[1:])
	}
	return strings.ContainsAny(sentence[:1], "[]{},!@`%#?-") || strings.Contains(sentence, ":") || strings.Contains(sentence, " #")
}
