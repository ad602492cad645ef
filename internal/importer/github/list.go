package github

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/bugbook/bugbook/internal/importer/thread"
)

// A list is a paged resource, read a page at a time by following Link.
type list struct {
	client  *Client
	next    string // empty after the last page
	pages   int    // 0 until the first page is read, and if the server doesn't say
	visited map[string]bool
}

func (c *Client) list(p Place, resource string, query url.Values) *list {
	if query == nil {
		query = url.Values{}
	}
	query.Set("per_page", "100")
	return &list{client: c, next: c.address(p, resource) + "?" + query.Encode(), visited: map[string]bool{}}
}

func (c *Client) address(p Place, resource string) string {
	return c.API.String() + "/repos/" + p.Repository + "/" + resource
}

func (l *list) page(ctx context.Context) ([]item, error) {
	address := l.next
	if l.visited[address] {
		return nil, fmt.Errorf("%s: the server's pages go round in a circle", address)
	}
	r, err := l.client.get(ctx, address)
	if err != nil {
		return nil, err
	}
	items, err := thread.DecodeAll[item](r.body)
	if err != nil {
		return nil, fmt.Errorf("%s: the answer is not GitHub's: %w", address, err)
	}
	if l.visited[address], l.next = true, ""; r.next != nil {
		l.next = r.next.String()
	}
	if r.last != nil {
		l.pages, _ = strconv.Atoi(r.last.Query().Get("page"))
	}
	return items, nil
}

func (l *list) all(ctx context.Context) ([]item, error) {
	var all []item
	for l.next != "" {
		items, err := l.page(ctx)
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
	}
	return all, nil
}

// A feed is all of a repository's comments of one kind, oldest first.
type feed struct {
	*list
	start   func(since time.Time) *list
	since   time.Time
	reached time.Time // every comment made before this has been read
}

func (c *Client) feed(p Place, resource string, since time.Time) *feed {
	start := func(since time.Time) *list {
		return c.list(p, resource, url.Values{"sort": {"created"}, "direction": {"asc"}, "since": {since.UTC().Format(time.RFC3339)}})
	}
	return &feed{start(since), start, since, since}
}

func (f *feed) page(ctx context.Context) ([]item, error) {
	items, err := f.list.page(ctx)
	// GitHub refuses pages past the first few hundred. The rest is the start of a later feed.
	if hasStatus(err, http.StatusUnprocessableEntity) && f.reached.After(f.since) {
		f.list, f.since = f.start(f.reached), f.reached
		items, err = f.list.page(ctx)
	}
	if n := len(items); n > 0 && items[n-1].created().After(f.reached) {
		f.reached = items[n-1].created()
	}
	return items, err
}
