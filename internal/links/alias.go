package links

import (
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/bugbook/bugbook/internal/entry"
)

// An Alias is an address that an entry's other name makes, as if that were its ID.
type Alias struct {
	Name  string // the ID that the address is made from
	Entry *Entry
}

// Aliases gives those that no file system would confuse with an entry's page or folder, or with each other.
// A name that could not be a file's, such as core#88, gives the ID that import would make of it.
func (g *Graph) Aliases() []Alias {
	var candidates []Alias
	for i := range g.Entries {
		e := g.Entries[len(g.Entries)-1-i] // oldest first, so that a new entry takes no address away
		for _, name := range e.Node.IDs {
			if g.Named(name) != e.Node {
				continue
			}
			if !isFileName(name) {
				name = entry.Slug(name)
			}
			if isFileName(name) {
				candidates = append(candidates, Alias{name, e})
			}
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	folder := cases.Fold()
	fold := func(name string) string { return norm.NFC.String(folder.String(name)) }
	taken := make(map[string]bool, len(g.Entries)+len(candidates))
	for _, e := range g.Entries {
		id := fold(e.ID)
		taken[id], taken[strings.TrimSuffix(id, ".html")] = true, true
	}
	aliases := candidates[:0]
	for _, alias := range candidates {
		if name := fold(alias.Name); !taken[name] {
			taken[name] = true
			aliases = append(aliases, alias)
		}
	}
	return aliases
}
