package page

import (
	"cmp"
	"html/template"
	"slices"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/links"
	"github.com/bugbook/bugbook/internal/render"
	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/textio"
)

// maxHeadings bounds the table of contents.
const maxHeadings = 40

// Entry is the data of entry.html.
type Entry struct {
	Common
	ID          string
	Meta        *entry.Meta
	Lines       []ReleaseLine
	FixLinks    []Link // of the fixes that name no version
	Workaround  template.HTML
	Body        template.HTML
	Talk        template.HTML // from the first Review or Discussion section on
	Contents    []render.Heading
	Experiments []Experiment
	Sightings   []Sighting
	Attachments []Attachment
	Sources     []Link
	EditURL     string
	Labels      []links.Labels
	Original    *links.Reference  // what the entry duplicates
	Related     []Row             // those that it names, then those that search ranks close
	External    []links.Reference // what it names as related that is no entry
	Duplicates  *Listing
	Backlinks   *Listing
}

// A Listing is the newest of some entries.
type Listing struct {
	Rows   []Row
	More   int    // how many were left out
	Search string // the address of a search that finds them
}

// entryInput is what an entry's pages are drawn from, beside its render.Result.
type entryInput struct {
	File   *entry.File
	Meta   *entry.Meta
	Around *links.Surroundings
}

// EntryPages gives an entry's page and then its attachments' viewers. The node need not be in the graph.
// It is safe for concurrent use.
func (t *Theme) EntryPages(g *links.Graph, n *links.Node) []Page {
	input := &entryInput{&n.File, &n.Meta, g.Around(n)}
	pages := []Page{newPage(entryPath(n.ID), input, t.drawEntry)}
	for _, name := range n.Viewers {
		pages = append(pages, newPage(render.ViewerPath(n.ID, name), input, func(dst []byte, input *entryInput, r *render.Result) ([]byte, error) {
			return t.drawViewer(dst, input, r, name)
		}))
	}
	return pages
}

func (t *Theme) drawEntry(dst []byte, in *entryInput, r *render.Result) ([]byte, error) {
	data := &Entry{
		Common:      t.common(search.URL(in.File.ID), in.Meta.Title, cmp.Or(textio.Shorten(in.Meta.Summary, render.LeadLength), r.Lead)),
		Labels:      in.Around.Labels,
		Original:    in.Around.Original,
		Duplicates:  newListing(in.Around.Duplicates),
		Backlinks:   newListing(in.Around.Backlinks),
		ID:          in.File.ID,
		Meta:        in.Meta,
		Experiments: experiments(in.Meta.Experiments),
		Sightings:   sightings(in.Meta.Sightings),
		EditURL:     t.repositoryURL("edit", in.File.Path),
	}
	data.Lines, data.FixLinks = releaseLines(in.Meta, t.cfg.ReleaseLine)
	data.Related, data.External = related(in.Around)
	targets := in.Around.Links()
	data.Workaround = fill(r.Body.Workaround, targets, data.Root)
	data.Body, data.Talk = fill(r.Body.Main, targets, data.Root), fill(r.Body.Talk, targets, data.Root)
	for _, name := range in.File.Attachments {
		data.Attachments = append(data.Attachments, newAttachment(in.File.ID, name, r))
	}
	for _, source := range in.Meta.Sources {
		data.Sources = append(data.Sources, outLink(source))
	}
	data.Contents = contents(data, &r.Body)
	return t.execute(dst, "entry.html", data)
}

func related(around *links.Surroundings) (rows []Row, external []links.Reference) {
	for _, named := range around.SeeAlso {
		if named.Entry == nil {
			external = append(external, named)
		} else {
			rows = append(rows, Row{Card: named.Entry, Note: "named by this entry"})
		}
	}
	for _, similar := range around.Similar {
		rows = append(rows, Row{similar.Card, similar.Reason, similar.Code})
	}
	return rows, external
}

func newListing(l links.Listing) *Listing {
	if len(l.Cards) == 0 {
		return nil
	}
	rows := make([]Row, len(l.Cards))
	for i, card := range l.Cards {
		rows[i].Card = card
	}
	return &Listing{rows, l.More, l.Search}
}

func fill(fragment render.Fragment, targets []render.Link, root string) template.HTML {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer = fragment.Fill((*buffer)[:0], targets, root)
	return template.HTML(*buffer)
}

// contents lists the page's sections in their order. One section alone needs no table.
func contents(e *Entry, body *render.Body) []render.Heading {
	headings, talk := body.Headings, body.MainHeadings
	all := slices.Clone(headings[:min(talk, maxHeadings)])
	add := func(present bool, id, text string) {
		if present {
			all = append(all, render.Heading{Level: 2, ID: id, Text: text})
		}
	}
	add(len(e.Experiments) > 0, "bb-experiments", "Experiments")
	add(len(e.Sightings) > 0, "bb-sightings", "Sightings")
	add(len(e.Attachments) > 0, "bb-attachments", "Attachments")
	add(len(e.Related)+len(e.External) > 0, "bb-related", "Related")
	add(e.Duplicates != nil, "bb-duplicates", "Duplicates")
	add(e.Backlinks != nil, "bb-backlinks", "Referenced by")
	all = append(all, headings[talk:min(len(headings), talk+maxHeadings)]...)
	if len(all) < 2 {
		return nil
	}
	return all
}
