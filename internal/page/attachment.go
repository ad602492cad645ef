package page

import (
	"html/template"
	"slices"

	"github.com/bugbook/bugbook/internal/render"
	"github.com/bugbook/bugbook/internal/search"
)

// An Attachment is a file beside an entry.
type Attachment struct {
	Name   string
	Href   string // of the file itself, from the root
	Viewer string // of its viewer page, if it is text
}

// Viewer is the data of viewer.html, which shows a text attachment.
type Viewer struct {
	Common
	Attachment
	Entry Link // its title and address
	ID    string
	Log   template.HTML
}

func (t *Theme) drawViewer(dst []byte, in *entryInput, r *render.Result, name string) ([]byte, error) {
	attachment := newAttachment(in.File.ID, name, r)
	data := &Viewer{
		Common:     t.common(attachment.Viewer, name+" · "+in.File.ID, "An attachment of "+in.Meta.Title),
		Attachment: attachment,
		Entry:      Link{in.Meta.Title, search.URL(in.File.ID)},
		ID:         in.File.ID,
	}
	if i := viewerIndex(r, name); i >= 0 {
		data.Log = fill(r.Viewers[i].Log, in.Around.Links(), data.Root)
	}
	return t.execute(dst, "viewer.html", data)
}

func viewerIndex(r *render.Result, name string) int {
	return slices.IndexFunc(r.Viewers, func(v render.Viewer) bool { return v.Name == name })
}

func newAttachment(id, name string, r *render.Result) Attachment {
	a := Attachment{Name: name, Href: escapePath(render.AttachmentPath(id, name))}
	if viewerIndex(r, name) >= 0 {
		a.Viewer = escapePath(render.ViewerPath(id, name))
	}
	return a
}
