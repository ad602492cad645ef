package page

import (
	"html"
	"html/template"

	"github.com/bugbook/bugbook/internal/links"
	"github.com/bugbook/bugbook/internal/textio"
)

// A Row is an entry in a list.
type Row struct {
	*links.Card
	Note string // its summary, or why it is related
	Code string // a name from a program that ends the note
}

func summaryRows(entries []*links.Entry) []Row {
	rows := make([]Row, len(entries))
	for i, e := range entries {
		rows[i] = Row{Card: &e.Card, Note: textio.Shorten(e.Summary, 300)}
	}
	return rows
}

// listItems is the templates' function "items". A site has ten rows for each entry, and a template
// would take longer over them than over all the rest. A theme may range over the rows instead.
func listItems(root string, rows []Row) template.HTML {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	out := (*buffer)[:0]
	put := func(markup, text string) { out = append(append(out, markup...), html.EscapeString(text)...) }
	putTicks := func(markup, text string) { out = appendTicks(append(out, markup...), text) }
	for _, row := range rows {
		put("\n"+`<li><span class="status is-`, row.Status)
		put(`">`, row.Status)
		put(`</span><div><a href="`, root)
		put("", row.Href)
		putTicks(`">`, row.Title)
		put("</a>", "")
		if row.Note != "" {
			putTicks("<p>", row.Note)
			if row.Code != "" {
				put(" <code>", row.Code)
				put("</code>", "")
			}
			put("</p>", "")
		}
		put(`</div><span class="id">`, row.ID)
		put(`</span><span class="date">`, row.Date)
		put("</span></li>", "")
	}
	*buffer = out
	return template.HTML(out)
}
