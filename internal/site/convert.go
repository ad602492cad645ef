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

type converted struct {
	node     *links.Node
	document *search.Document
	rendered *rendered
}

func newConverter(cfg *config.Config) converter {
	return converter{render.New(cfg), search.NewIndexer(Settings(cfg))}
}

// convert gives nil if any problem is an error.
func (c converter) convert(s *source) (*converted, entry.Problems) {
	e, problems := entry.Parse(s.file, s.raw)
	if e == nil {
		return nil, problems
	}
	result, more := c.renderer.Render(e, s.attachments)
	if problems = append(problems, more...); len(more.Errors()) > 0 {
		return nil, problems
	}
	document := c.indexer.Document(NewRecord(e, result))
	done := &converted{links.NewNode(e, result, document.Record), document, &rendered{Result: *result}}
	done.rendered.Result.Failures, done.rendered.Result.Passages = nil, nil // the document has them
	for _, attachment := range s.attachments {
		done.rendered.Attachments = append(done.rendered.Attachments, attachment.Raw)
	}
	return done, problems
}
