package page

import (
	"html/template"
	"strconv"
	"strings"
	"sync"
)

// withFunctions gives a set of templates the functions that docs/theme.md lists.
func withFunctions(set *template.Template) *template.Template {
	return set.Funcs(template.FuncMap{"number": number, "plural": plural, "within": within, "items": listItems, "ticks": ticks, "once": once(set)})
}

// Surround is the data of a block that is the same on all pages of one depth.
// It is no Common, so such a block can't call once on itself.
type Surround struct {
	Site *Site
	Root string
}

// once gives a function that draws a block for a page's depth, and remembers it. Escaping
// an address takes three calls by reflection, and most of a page's are in such blocks.
func once(set *template.Template) func(block string, page Common) (template.HTML, error) {
	var drawn sync.Map
	return func(block string, page Common) (template.HTML, error) {
		key := [2]string{block, page.Root}
		if html, ok := drawn.Load(key); ok {
			return html.(template.HTML), nil
		}
		var out strings.Builder
		if err := set.ExecuteTemplate(&out, block, Surround{page.Site, page.Root}); err != nil {
			return "", err
		}
		drawn.Store(key, template.HTML(out.String()))
		return template.HTML(out.String()), nil
	}
}

// Within is the data of a part, with the way to the site's root for its links.
type Within struct {
	Root string
	Data any
}

func within(root string, data any) Within { return Within{root, data} }

// number writes 16983 as 16,983.
func number(n int) string {
	text := strconv.Itoa(n)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// plural writes "1 bug" or "2 bugs".
func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return number(n) + " " + noun + "s"
}
