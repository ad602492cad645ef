package github

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/importer/thread"
)

// Saved collects the files that REST or `gh --json` wrote, so that comments can join an issue in another file.
type Saved struct{ issues, comments []savedItem }

type savedItem struct {
	item
	stem string // 12.issue.json and 12.comments.json are siblings
}

// Read takes in a file of issues, pull requests, comments or reviews.
func (s *Saved) Read(name string, data []byte) error {
	values, err := thread.DecodeAll[item](data)
	if err != nil {
		return err
	}
	folder, base := filepath.Split(name)
	stem, _, _ := strings.Cut(base, ".")
	before := len(s.issues) + len(s.comments)
	for _, value := range values {
		for _, i := range append(value.Items, value) {
			switch {
			case i.Title != "":
				s.issues = append(s.issues, savedItem{i, folder + stem})
			case i.Body != nil || !i.created().IsZero() && i.place().Number > 0 && strings.Contains(i.HTMLURL, "#"):
				s.comments = append(s.comments, savedItem{i, folder + stem})
			default:
				for _, c := range slices.Concat(i.Comments.list, i.Reviews) {
					s.comments = append(s.comments, savedItem{c, folder + stem})
				}
			}
		}
	}
	// An issue without comments is saved as an empty list.
	if len(values) > 0 && len(s.issues)+len(s.comments) == before {
		return thread.ErrNone
	}
	return nil
}

// A gathering is a thread and the comments that have been found for it.
type gathering struct {
	thread   thread.Thread
	place    Place
	comments []item
}

// Threads joins comments to their issues. Those without one make a thread of their own.
// repository is the OWNER/NAME of issues that don't say theirs, or empty.
func (s *Saved) Threads(repository string) []thread.Thread {
	var all []*gathering
	byKey, byStem := map[string]*gathering{}, map[string]*gathering{}
	for _, i := range s.issues {
		p := i.place()
		if p.Repository == "" && p.Number > 0 {
			p.Origin, p.Repository = publicSite, repository
		}
		g := &gathering{i.thread(p), p, slices.Concat(i.Comments.list, i.Reviews)}
		all, byKey[g.thread.Keys[0]] = append(all, g), g
		if _, shared := byStem[i.stem]; shared {
			g = nil
		}
		byStem[i.stem] = g
	}
	for _, c := range s.comments {
		p := c.place()
		g := byKey[p.ref().Key]
		if sibling := byStem[c.stem]; g == nil && sibling != nil && (p.Repository == "" || sibling.place.Repository == "") {
			g = sibling
		}
		if g == nil {
			g = &gathering{thread: p.thread(), place: p}
			if all = append(all, g); p.Repository != "" {
				byKey[p.ref().Key] = g
			} else {
				m := c.message(p)
				g.thread = thread.Thread{Keys: []string{"github comments " + m.Key + m.Body}}
				g.thread.Title, byStem[c.stem] = "Comments from "+filepath.Base(c.stem), g
			}
			g.thread.Created = c.created()
		}
		g.comments = append(g.comments, c.item)
	}
	threads := make([]thread.Thread, len(all))
	for i, g := range all {
		addComments(&g.thread, g.place, g.comments)
		threads[i] = g.thread
	}
	return threads
}
