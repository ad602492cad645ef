package render

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
)

var (
	safeTags = strings.Fields(`a article blockquote br code del details div em h1 h2 h3 h4 h5 h6 hr img input kbd li ol p pre span
		strong sub summary sup table tbody td th thead tr ul`)
	safeAttributes = strings.Fields(`align alt aria-label aria-level checked class data-shared disabled hidden href id loading role
		src start tabindex title type`)
	voidTags = []string{"br", "hr", "img", "input"}
)

// checkHTML holds a fragment to what a page relies on: known tags, all closed, unique IDs, and nothing that runs or fetches.
func checkHTML(fragment string) error {
	if !utf8.ValidString(fragment) || strings.ContainsFunc(fragment, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
		return fmt.Errorf("a control character or an invalid byte")
	}
	var open []string
	ids := map[string]bool{}
	for tokens := html.NewTokenizer(strings.NewReader(fragment)); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); token.Type {
		case html.TextToken:
		case html.StartTagToken:
			if !slices.Contains(safeTags, token.Data) || token.Data == "a" && slices.Contains(open, "a") {
				return fmt.Errorf("%s can't stand here", token)
			}
			for _, attribute := range token.Attr {
				if !isSafeAttribute(attribute, ids) {
					return fmt.Errorf("bad %s in %s", attribute.Key, token)
				}
			}
			if !slices.Contains(voidTags, token.Data) {
				open = append(open, token.Data)
			}
		default:
			if token.Type != html.EndTagToken || len(open) == 0 || open[len(open)-1] != token.Data {
				return fmt.Errorf("%s within %v", token, open)
			}
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		return fmt.Errorf("%v left open", open)
	}
	return nil
}

func isSafeAttribute(a html.Attribute, ids map[string]bool) bool {
	address := strings.ToLower(strings.Join(strings.Fields(a.Val), ""))
	switch a.Key {
	case "id":
		defer func() { ids[a.Val] = true }()
		return !ids[a.Val] && !strings.HasPrefix(a.Val, themeIDPrefix)
	case "href":
		return !strings.HasPrefix(address, "javascript:") && !strings.HasPrefix(address, "data:")
	case "src":
		return scheme(address) == "" && !strings.HasPrefix(strings.ReplaceAll(address, `\`, "/"), "//")
	}
	return slices.Contains(safeAttributes, a.Key)
}

// checkEntry draws text as an entry and as its attachment, with every slot filled.
func checkEntry(t *testing.T, r *Renderer, text string) {
	t.Helper()
	text = strings.ToValidUTF8(text, "\ufffd")
	attachments := []entry.Attachment{textFile("a.log", text), {Name: "a.png"}}
	analysed, _ := r.Analyze(newEntry(text), attachments)
	result, _ := r.Render(newEntry(text), attachments)
	if (analysed == nil) != (result == nil) {
		t.Fatalf("only one of Analyze and Render refuses %q", text)
	}
	if result == nil {
		return
	}
	links := slices.Repeat([]Link{{Href: "a.html", Title: `"><`}}, len(result.Refs))
	var page []byte
	for _, fragment := range []Fragment{result.Body.Workaround, result.Body.Main, result.Body.Talk, result.Viewers[0].Log} {
		page = fragment.Fill(page, links, "../")
		if err := checkHTML(string(page)); err != nil {
			t.Fatalf("%v\nfrom %q\nin %s", err, text, page)
		}
	}
}

// pieces are what entries are made of, well or badly.
var pieces = []string{
	"\n", "\n", "\n\n", " ", "    ", "\t", "> ", "- ", "1. ", "# ", "\n===\n", "a", "é", "GC-2", "[[a]]", "*", "**", "_", "~~", "`", "\\", "&lt;", "\"",
	"\n```\n", "\n```java\n", "\n~~~diff c\n", "+", "[", "]", "![", "](a.png)", "](a.log#L1)", "](#a)", "](b.md)", "](javascript:a)", "](//a.example)",
	"https://a.example/b", "<https://a.example>", "[https://a.example]", "[^1]", "\n[^1]: ", "[x] ", "\na|b\n-|-\n", "|", "[!NOTE]\n",
	"<details>", "</details>", "<summary>", "</summary>", "<pre>", "</pre>", "<sub>", "</sub>", "<br>", "<script>", "<!--", "<a href=x>",
	"\n## Workaround\n", "\n## Review\n", "\n### A on a.c:1, undated\n", "\n### B, 2026-03-04\n", "\x1b[31m", "\x1b", "\x00", "\r", "09:51:02 ERROR ",
	javaTrace, crashHeader, traces["go"], traces["python"], traces["sanitizer"],
}

func TestAnyEntryGivesSafeHTML(t *testing.T) {
	r := New(&config.Config{SourceLinks: []config.SourceLink{{Prefix: "org.", URL: "https://git.example/{path}"}}})
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		var text strings.Builder
		for range random.IntN(30) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkEntry(t, r, text.String())
	}
}

func FuzzRender(f *testing.F) {
	for chunk := range slices.Chunk(pieces, 6) {
		f.Add(strings.Join(chunk, ""))
	}
	r := New(&config.Config{})
	f.Fuzz(func(t *testing.T, text string) { checkEntry(t, r, text) })
}
