package links

import (
	"github.com/bugbook/bugbook/internal/render"
	"github.com/bugbook/bugbook/internal/trace"
)

// A frame is what the site knows about one frame key.
type frame struct {
	key     string
	holders int
	noise   bool
	link    render.Link // on a holder's page; set once all are counted
}

// countFrame notes one more holder of a frame.
func (g *Graph) countFrame(key string, noise *trace.Noise) *frame {
	f := g.frames[key]
	if f == nil {
		f = &frame{key: key, noise: noise.Has(key)}
		g.frames[key] = f
	}
	f.holders++
	return f
}

// frameLink needs the frame facet, which says which frames have pages.
func (g *Graph) frameLink(key string, others int) render.Link {
	link := render.Link{Href: g.Facet(Frames).Href(key)}
	for _, step := range sharedSteps {
		if others >= step.least {
			link.Shared, link.Title = step.badge, step.title
			break
		}
	}
	return link
}

// sharedSteps are coarse, so that one more entry seldom changes the pages of a frame's other holders.
var sharedSteps = [...]struct {
	least        int
	badge, title string
}{
	{20, "20+", "In 20+ other bugs"},
	{5, "5+", "In 5+ other bugs"},
	{2, "2+", "In 2+ other bugs"},
	{1, "1", "In 1 other bug"},
}
