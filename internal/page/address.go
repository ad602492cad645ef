package page

import (
	"net/url"
	"strings"

	"github.com/bugbook/bugbook/internal/textio"
)

// A Link is text with an address.
type Link struct{ Text, Href string }

// entryPath is the file behind search.URL.
func entryPath(id string) string { return "bugs/" + id + ".html" }

func escapePath(path string) string { return (&url.URL{Path: path}).EscapedPath() }

// repositoryURL takes the repository to be laid out as on GitHub, unless its host says otherwise.
func (t *Theme) repositoryURL(verb, path string) string {
	if t.cfg.Repository == "" {
		return ""
	}
	switch {
	case strings.Contains(t.cfg.Repository, "://gitlab."):
		verb = "-/" + verb
	case strings.Contains(t.cfg.Repository, "://codeberg.org/"):
		verb = "_" + verb
	}
	return t.cfg.Repository + "/" + verb + "/" + escapePath(t.cfg.Branch+"/"+path)
}

// outLink shows a web address in short, with its host. Anything else stays text, with no Href.
func outLink(address string) Link {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return Link{Text: address}
	}
	const longest, longestPart = 56, 24
	host, path := strings.TrimPrefix(u.Host, "www."), strings.Trim(u.Path, "/")
	if u.RawQuery != "" {
		path += "?" + u.RawQuery
	}
	if path == "" {
		return Link{host, address}
	}
	parts := strings.Split(path, "/")
	last := len(parts) - 1
	if len(parts[last]) >= 40 && strings.Trim(parts[last], "0123456789abcdef") == "" {
		parts[last] = parts[last][:12] // a commit
	} else if len(host)+len(path) > longest {
		parts[last] = textio.Shorten(parts[last], longestPart)
	}
	if len(host)+len(strings.Join(parts, "/")) > longest && last > 1 {
		parts = []string{"…", textio.Shorten(parts[last-1], longestPart), parts[last]}
	}
	return Link{host + "/" + strings.Join(parts, "/"), address}
}
