package links

import (
	"github.com/bugbook/bugbook/internal/render"
	"github.com/bugbook/bugbook/internal/trace"
)

// A frame is what the site knows about one frame key.
type frame struct {
	holders int
	noise   bool
	href    string
}

func (g *Graph) countFrames(noise *trace.Noise) {
	g.frames = map[string]*frame{}
	for _, e := range g.Entries {
		for _, ref := range e.Node.Refs {
			if ref.Kind != render.FrameKey {
				continue
			}
			f := g.frames[ref.Target]
			if f == nil {
				f = &frame{noise: noise.Has(ref.Target)}
				g.frames[ref.Target] = f
			}
			f.holders++
		}
	}
}

// linkFrames needs the frame facet, which says which frames have pages.
func (g *Graph) linkFrames() {
	facet := g.Facet(Frames)
	for key, f := range g.frames {
		f.href = facet.Href(key)
	}
}

// frameLink gives a frame's link on the page of an entry that may or may not be among its holders.
func (g *Graph) frameLink(key string, counted bool) render.Link {
	f := g.frames[key]
	if f == nil {
		return render.Link{Href: Frames.SearchHref(key)}
	}
	others := f.holders
	if counted {
		others--
	}
	for _, step := range sharedSteps {
		if others >= step.least {
			return render.Link{Href: f.href, Shared: step.badge, Title: step.title}
		}
	}
	return render.Link{Href: f.href}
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
