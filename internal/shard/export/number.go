package export

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/shard"
)

// entriesPerFile is the most that a record file holds on average. It keeps a site's files under
// 1.2 for each entry, and leaves over half of the doc numbers free.
const entriesPerFile = 7

// Number gives each ID its doc number, and the bound below which all of them lie.
//
// An entry's number is its ID's hash, scaled, or the next free one. So the numbers depend on the set
// of IDs alone, and adding or removing any entry moves hardly any other: few files change.
// The scale grows in steps of a quarter, at which every number changes.
func Number(ids []string) (numbers []search.Doc, bound int) {
	files := 1
	for files*entriesPerFile < len(ids) {
		files += (files + 3) / 4
	}
	bound = files * shard.DocsPerFile

	type wish struct {
		hash uint32
		of   int
	}
	wishes := make([]wish, len(ids))
	for i, id := range ids {
		wishes[i] = wish{uint32(xxh3.HashString(id)), i}
	}
	slices.SortFunc(wishes, func(a, b wish) int {
		if a.hash == b.hash {
			return cmp.Compare(ids[a.of], ids[b.of])
		}
		return cmp.Compare(a.hash, b.hash)
	})
	numbers = make([]search.Doc, len(ids))
	next := 0
	for i, w := range wishes {
		home := int(uint64(w.hash) * uint64(bound) >> 32)
		next = min(max(next, home), bound-(len(ids)-i)) // leave room for those that follow
		numbers[w.of] = search.Doc(next)
		next++
	}
	return numbers, bound
}
