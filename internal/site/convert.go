package site

import (
	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/links"
	"github.com/bugbook/bugbook/internal/render"
	"github.com/bugbook/bugbook/internal/search"
)

// A converter works out all that depends on one entry alone. It is safe for concurrent use.
type converter struct {
	renderer *render.Renderer
	indexer  *search.Indexer
}

func newConverter(cfg *config.Config) converter {
	cfg = forEntries(cfg)
	return converter{render.New(cfg), search.NewIndexer(Settings(cfg))}
}

// forEntries leaves out the settings that only pages show, so that a change of those reads no entry again.
func forEntries(cfg *config.Config) *config.Config {
	rest := *cfg
	rest.Title, rest.Description, rest.BaseURL, rest.Repository, rest.Branch, rest.Trackers = "", "", "", "", "", nil
	return &rest
}

// A conversion is one entry on its way. It stops at an error, and is whole if it has a node.
type conversion struct {
	*source
	problems entry.Problems
	entry    *entry.Entry
	rendered rendered
	document *search.Document
	node     *links.Node
}

// convert takes all its entries through one step before the next. Each step's code and
// tables then stay in the processor's cache, which saves about a tenth of the time.
func (c converter) convert(all ...*conversion) {
	for _, step := range []func(*conversion){parse, c.render, c.index} {
		for _, x := range all {
			if len(x.problems.Errors()) == 0 {
				step(x)
			}
		}
	}
}

func parse(x *conversion) { x.entry, x.problems = entry.Parse(x.file, x.raw) }

func (c converter) render(x *conversion) {
	result, problems := c.renderer.Render(x.entry, x.attachments)
	if x.problems = append(x.problems, problems...); result != nil {
		x.rendered.Result = *result
	}
	for _, attachment := range x.attachments {
		x.rendered.Attachments = append(x.rendered.Attachments, attachment.Raw)
	}
}

func (c converter) index(x *conversion) {
	result := &x.rendered.Result
	x.document = c.indexer.Document(NewRecord(x.entry, result))
	x.node = links.NewNode(x.entry, result, x.document.Record)
	result.Failures, result.Passages = nil, nil // the document has them
}
