package markup

import (
	"strings"

	"github.com/bugbook/bugbook/internal/importer/lazy"
)

var (
	wikiBlock   = lazy.Regexp(`(?i)\{(code|noformat|quote|panel)(:[^}\n]*)?\}`)
	wikiHeading = lazy.Regexp(`^h([1-6])\.\s*(.*)`)
	wikiItem    = lazy.Regexp(`^([*#]{1,6}|-{1,3})\s+(.*)`)
	wikiColour  = lazy.Regexp(`\{(color|anchor)(:[^}]*)?\}`)
	wikiInline  = lazy.Regexp(`\{\{.+?\}\}+|\\\\(\s|$)|\\[-*_{}\[\]!|+^~?#]` +
		`|\[(~|\^|([^\]|]*\|\s*)?(https?|ftp)://)[^\]]*\]|![^\s!|]+\.(?i:png|jpe?g|gif|svg)(\|[^!]*)?!|https?://[^\s|\]]+` +
		`|\B\*[^\s*]([^*]*[^\s*])?\*\B|\b_[^\s_]([^_]*[^\s_])?_\b|\B\+\w([^+]*\w)?\+\B|\B-\w[^-]*\w-\B`)
	wikiCell     = lazy.Regexp(`(\[[^\]]*\]|\{\{.*?\}\}|\\\||[^|])+`)
	languageName = lazy.Regexp(`^[\w+#-]+$`)
)

// FromWiki converts JIRA's wiki markup. A block that is never closed runs to the end, as it does in JIRA.
func FromWiki(text string) string {
	var blocks []string
	for text != "" {
		m := nextWikiBlock(text)
		if m == nil {
			return Join(append(blocks, wikiText(text))...)
		}
		name, options := text[m[2]:m[3]], strings.TrimPrefix(text[m[3]:m[1]-1], ":")
		inner, rest, _ := strings.Cut(text[m[1]:], "{"+name+"}")
		language, title := wikiOptions(options)
		blocks = append(blocks, wikiText(text[:m[0]]), title)
		if name = strings.ToLower(name); name == "code" || name == "noformat" {
			blocks = append(blocks, Fence(language, inner))
		} else {
			// A block can't hold one of its own name, but openings with options could nest without end.
			blocks = append(blocks, Quote(FromWiki(strings.ReplaceAll(inner, text[m[0]:m[3]]+":", `\`+text[m[0]:m[3]]+":"))))
		}
		text = rest
	}
	return Join(blocks...)
}

// nextWikiBlock passes over {{code}} and \{code}, which open nothing.
func nextWikiBlock(text string) []int {
	for from := 0; ; {
		m := wikiBlock().FindStringSubmatchIndex(text[from:])
		if m == nil {
			return nil
		}
		for i := range m {
			m[i] += from
		}
		if m[0] == 0 || text[m[0]-1] != '\\' && (text[m[0]-1] != '{' || !strings.HasPrefix(text[m[1]:], "}")) {
			return m
		}
		from = m[1]
	}
}

// Language gives a name if it can follow a fence's marks, and otherwise "".
func Language(name string) string { return languageName().FindString(name) }

// wikiOptions reads "java" or "title=Pool.java|language=java".
func wikiOptions(options string) (language, title string) {
	for option := range strings.SplitSeq(options, "|") {
		switch name, value, hasValue := strings.Cut(strings.TrimSpace(option), "="); {
		case !hasValue && languageName().MatchString(name):
			language = name
		case (name == "language" || name == "lang") && languageName().MatchString(value):
			language = value
		case name == "title" && !isBlank(value):
			title = "**" + Escape(strings.TrimSpace(value)) + "**"
		}
	}
	return strings.ToLower(language), title
}

func wikiText(text string) string {
	lines := strings.Split(wikiColour().ReplaceAllString(text, ""), "\n")
	var blocks []string
	for _, r := range runs(lines, classify(lines)) {
		switch r.kind {
		case verbatim, patch:
			blocks = append(blocks, r.fence())
		case prose:
			blocks = append(blocks, wikiParagraph(r.lines)...)
		}
	}
	return Join(blocks...)
}

// wikiParagraph converts lines with no blank one between them, which may still be several blocks.
func wikiParagraph(lines []string) []string {
	var blocks []string
	for len(lines) > 0 {
		line, n := strings.TrimSpace(lines[0]), 1
		while := func(belongs func(string) bool) []string {
			for n < len(lines) && belongs(strings.TrimSpace(lines[n])) {
				n++
			}
			return lines[:n]
		}
		switch heading := wikiHeading().FindStringSubmatch(line); {
		case heading != nil:
			blocks = append(blocks, strings.Repeat("#", int(heading[1][0]-'0'))+" "+wikiLine(heading[2]))
		case strings.HasPrefix(line, "bq. "):
			blocks = append(blocks, Quote(wikiLine(line[len("bq. "):])))
		case line == "----":
			blocks = append(blocks, "---")
		case isWikiRow(line):
			blocks = append(blocks, wikiTable(while(isWikiRow)))
		case wikiItem().MatchString(line):
			blocks = append(blocks, wikiList(while(wikiItem().MatchString)))
		default:
			var converted []string
			for _, line := range while(isWikiProse) {
				converted = append(converted, wikiLine(line))
			}
			blocks = append(blocks, strings.Join(converted, "  \n"))
		}
		lines = lines[n:]
	}
	return blocks
}

func isWikiRow(line string) bool {
	return strings.HasPrefix(line, "|") && strings.HasSuffix(line, "|") && strings.Trim(line, "|") != ""
}

func isWikiProse(line string) bool {
	return !wikiHeading().MatchString(line) && !wikiItem().MatchString(line) && !isWikiRow(line) && line != "----" && !strings.HasPrefix(line, "bq. ")
}

func wikiList(lines []string) string {
	items := make([]string, len(lines))
	depth := -1
	for i, line := range lines {
		m := wikiItem().FindStringSubmatch(strings.TrimSpace(line))
		marker := "- "
		if strings.HasSuffix(m[1], "#") {
			marker = "1. "
		}
		depth = min(depth+1, len(m[1])-1)
		items[i] = strings.Repeat("   ", depth) + marker + wikiLine(m[2])
	}
	return strings.Join(items, "\n")
}

func wikiTable(lines []string) string {
	rows := make([][]string, len(lines))
	for i, line := range lines {
		for _, cell := range wikiCell().FindAllString(strings.TrimSpace(line), -1) {
			rows[i] = append(rows[i], wikiSpans(strings.TrimSpace(cell)))
		}
	}
	if !strings.HasPrefix(strings.TrimSpace(lines[0]), "||") {
		rows = append([][]string{nil}, rows...)
	}
	return Table(rows)
}

func wikiLine(line string) string { return escapeStart(wikiSpans(strings.TrimSpace(line))) }

func wikiSpans(line string) string {
	return replaceMatches(line, wikiInline().FindAllStringIndex(line, -1), wikiSpan)
}

func wikiSpan(span string) string {
	inner := span[1 : len(span)-1]
	switch span[0] {
	case '{':
		return Code(inner[1 : len(inner)-1])
	case '\\':
		if span[1] == '\\' {
			return "<br>"
		}
		return Escape(span[1:])
	case '[':
		return wikiLink(inner)
	case '!':
		name, _, _ := strings.Cut(inner, "|")
		return "(image: " + Escape(name) + ")"
	case '*':
		return "**" + wikiSpans(inner) + "**"
	case '_', '+':
		return "*" + wikiSpans(inner) + "*"
	case '-':
		return "~~" + wikiSpans(inner) + "~~"
	}
	return Escape(span)
}

// wikiLink converts the inside of [~user], [^attachment], [URL] and [text|URL].
func wikiLink(link string) string {
	switch link[0] {
	case '~':
		return "@" + Escape(link[1:])
	case '^':
		return Code(link[1:])
	}
	encode := strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E").Replace
	text, url, hasText := strings.Cut(link, "|")
	if url, _, _ = strings.Cut(url, "|"); !hasText {
		return "<" + encode(strings.TrimSpace(link)) + ">"
	}
	return "[" + wikiSpans(strings.ReplaceAll(text, "[", "(")) + "](" + encode(strings.TrimSpace(url)) + ")"
}
