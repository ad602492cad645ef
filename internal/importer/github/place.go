package github

import (
	"fmt"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/bugbook/bugbook/internal/importer/lazy"
	"github.com/bugbook/bugbook/internal/importer/thread"
)

const publicSite = "https://github.com"

// A Place is a repository, or one of its issues or pull requests.
type Place struct {
	Origin     string // such as https://github.com
	Repository string // OWNER/NAME
	Number     int    // 0 for the whole repository
	IsPull     bool
}

var placePath = lazy.Regexp(`^(?:(?:/api/v3)?/repos)?/([\w-][\w.-]*/[\w.-]*?[\w-])(?:\.git)?(?:/(issues|pulls?)(?:/(\d{1,9})(?:/.*)?)?)?/?$`)

// ParseURL reads the address of a page or of its counterpart in the API.
func ParseURL(address string) (Place, bool) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Host == "" {
		return Place{}, false
	}
	m := placePath().FindStringSubmatch(u.Path)
	if m == nil {
		return Place{}, false
	}
	number, _ := strconv.Atoi(m[3])
	return Place{siteOf(u), m[1], number, strings.HasPrefix(m[2], "pull")}, m[3] == "" || number > 0
}

// siteOf gives the origin of the pages that go with an address of the site or of its API.
func siteOf(u *url.URL) string {
	return u.Scheme + "://" + strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(u.Host), "api."), "www.")
}

func (p Place) ref() thread.Ref {
	_, host, _ := strings.Cut(p.Origin, "://")
	name := fmt.Sprintf("%s#%d", p.Repository, p.Number)
	return thread.Ref{Key: "github " + host + "/" + strings.ToLower(name), ID: name}
}

// thread gives what the place alone says of its thread.
func (p Place) thread() thread.Thread {
	ref, number := p.ref(), "-"+strconv.Itoa(p.Number)
	t := thread.Thread{Keys: []string{ref.Key}, Names: []string{path.Base(p.Repository) + number, p.Repository + number}, IsChange: p.IsPull}
	t.Title, t.IDs, t.Sources = "Comments on "+ref.ID, []string{ref.ID}, []string{p.page()}
	return t
}

func (p Place) page() string {
	kind := "issues"
	if p.IsPull {
		kind = "pull"
	}
	return fmt.Sprintf("%s/%s/%s/%d", p.Origin, p.Repository, kind, p.Number)
}

// absolute reads a link as a browser on the place's page does, but for a bare path
// such as docs/faq.md, by which people mean a file of the repository.
func (p Place) absolute(relative *url.URL) string {
	from := p.page()
	if _, err := strconv.Atoi(relative.Path); err != nil && relative.Path != "" && !strings.HasPrefix(relative.Path, "../") {
		from = p.Origin + "/" + p.Repository + "/blob/HEAD/"
	}
	base, err := url.Parse(from)
	if err != nil {
		return relative.String()
	}
	return base.ResolveReference(relative).String()
}
