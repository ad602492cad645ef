package page_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/links"
	"github.com/bugbook/bugbook/internal/search"
)

func (b *book) byPath() map[string]draft {
	all := map[string]draft{}
	for _, d := range b.drafts() {
		all[d.Path] = d
	}
	return all
}

// change deletes, edits or adds one entry.
func (b *book) change(t testing.TB, random *rand.Rand) {
	i := random.IntN(len(b.nodes))
	name, text := filler(len(b.results))
	switch random.IntN(3) {
	case 0:
		b.nodes = slices.Delete(b.nodes, i, i+1)
		return
	case 1:
		name, text = b.nodes[i].ID+".md", strings.Replace(text, "stalls", "hangs", 1)
		b.nodes = slices.Delete(b.nodes, i, i+1)
	}
	b.add(t, map[string]string{name: text})
}

func TestEqualSumsMeanEqualBytes(t *testing.T) {
	b, random := newBook(t, fullConfig(), nil).add(t, fillers(250)), rand.New(rand.NewPCG(1, 2))
	before := b.byPath()
	for range 8 {
		b.change(t, random)
		after := b.byPath()
		for path, now := range after {
			if old := before[path]; old.Sum == now.Sum && old.result == now.result {
				oldText, _ := old.Render(nil, old.result)
				newText, err := now.Render(nil, now.result)
				if err != nil || !bytes.Equal(oldText, newText) {
					t.Fatalf("%s changed, but not its sum (%v)", path, err)
				}
			}
		}
		before = after
	}
}

func TestOneEntryDisturbsFewPages(t *testing.T) {
	b, random := newBook(t, fullConfig(), nil).add(t, fillers(4000)), rand.New(rand.NewPCG(3, 4))
	before := b.byPath()
	for range 15 {
		b.change(t, random)
		after := b.byPath()
		var changed []string
		lists := 0
		for path, now := range after {
			if before[path].Sum != now.Sum {
				changed = append(changed, path)
				if strings.HasPrefix(path, "list/") {
					lists++
				}
			}
		}
		if len(changed) == 0 || len(changed) > 150 || lists > 8 {
			t.Errorf("%d pages changed: %v", len(changed), changed)
		}
		before = after
	}
}

func BenchmarkSums(b *testing.B) {
	for _, size := range []int{2000, 20000} {
		book := newBook(b, fullConfig(), nil).add(b, fillers(size))
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				g := links.New(book.nodes, book.cfg, search.Settings{})
				book.theme.SitePages(g)
				for _, n := range book.nodes {
					book.theme.EntryPages(g, n)
				}
			}
		})
	}
}

func BenchmarkRender(b *testing.B) {
	drafts := newBook(b, fullConfig(), nil).add(b, fillers(2000)).drafts()
	var text []byte
	for b.Loop() {
		for _, d := range drafts {
			text, _ = d.Render(text[:0], d.result)
		}
	}
}
