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
	return render.Link{Href: f.href, Shared: coarse(others)}
}

// coarse rounds a count down in a few steps, so that one more entry seldom changes the other holders' pages.
func coarse(count int) string {
	switch {
	case count >= 20:
		return "20+"
	case count >= 5:
		return "5+"
	case count >= 2:
		return "2+"
	case count == 1:
		return "1"
	}
	return ""
}
