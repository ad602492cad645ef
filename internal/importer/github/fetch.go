package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/bugbook/bugbook/internal/importer/thread"
)

const (
	fewRequests = 10  // so few that a feed could not save much
	savePeriod  = 200 // pages of a feed; the most that a killed import must fetch again
)

// An entry that lacks something is marked as synced a little before its issue's last update, so that a run takes it up.
const (
	lacksReviews  = -time.Second
	lacksComments = -2 * time.Second
)

// A Sink takes what a fetch finds.
type Sink interface {
	Add(threads ...thread.Thread) error
	// Synced gives back the Synced time with which a thread was last added, in any run.
	Synced(t *thread.Thread) time.Time
}

// A Fetch brings issues from a server to a sink.
type Fetch struct {
	Client    *Client
	Sink      Sink
	Filter    thread.Filter
	NoReviews bool // leaves out the summaries of reviews, which cost a request for each pull request
}

// A pending issue lacks some of its comments.
type pending struct {
	item
	at       Place
	since    time.Time // from when they are lacking
	comments []item
}

// Run imports one issue or pull request, or a whole repository.
func (f *Fetch) Run(ctx context.Context, address string) error {
	p, ok := ParseURL(address)
	if !ok {
		return fmt.Errorf("%s is not the address of a GitHub repository, issue or pull request; download any other source and import the file", address)
	}
	if !f.Client.serves(p) {
		_, host, _ := strings.Cut(p.Origin, "://")
		return fmt.Errorf("%s is not on %s; if it is on GitHub, add --github-api %s", address, siteOf(f.Client.API), apiOf(host))
	}
	if p.Number == 0 && (strings.Contains(address, "?q=") || strings.Contains(address, "&q=")) {
		return fmt.Errorf("%s is a search; give the repository's address, and choose with --label, --state and --since", address)
	}
	if p.Number == 0 {
		return f.repository(ctx, p)
	}
	found, err := f.Client.list(p, fmt.Sprint("issues/", p.Number), nil).all(ctx)
	if err != nil {
		return err
	}
	if len(found) != 1 || found[0].Title == "" {
		return fmt.Errorf("%s: the answer is not an issue; check the address of the API", address)
	}
	issue := newPending(found[0], p)
	if t := issue.asOf(time.Time{}); !f.Filter.Accepts(&t) {
		return f.Sink.Add(t) // which counts it as left out
	}
	return f.oneByOne(ctx, []*pending{issue})
}

// newPending takes the issue's own word for where it is, since it may have been moved.
func newPending(i item, asked Place) *pending {
	at := i.place()
	if at.Repository == "" {
		at = Place{asked.Origin, asked.Repository, i.Number, false}
	}
	at.IsPull = at.IsPull || i.PullRequest != nil
	return &pending{item: i, at: at}
}

func (p *pending) asOf(synced time.Time) thread.Thread {
	t := p.thread(p.at)
	addComments(&t, p.at, p.comments)
	t.Synced = synced
	return t
}

// repository writes each page of issues as it comes, then fetches the comments that their entries lack.
// Entries record how far they have got, so the next run fetches only what is newer.
func (f *Fetch) repository(ctx context.Context, p Place) error {
	var lacking []*pending
	for issues := f.Client.list(p, "issues", f.query()); issues.next != ""; {
		items, err := issues.page(ctx)
		if err != nil {
			return err
		}
		var threads []thread.Thread
		for _, i := range items {
			issue := newPending(i, p)
			t := issue.asOf(time.Time{})
			synced := f.Sink.Synced(&t)
			switch {
			case !synced.IsZero() && !synced.Before(f.goal(issue)):
				continue
			case !issue.at.IsPull && i.Comments.count == 0:
				t.Synced = i.updated()
			case !f.mayAccept(t):
			default:
				issue.since = cmp.Or(synced, i.created())
				lacking = append(lacking, issue)
			}
			threads = append(threads, t)
		}
		if err := f.Sink.Add(threads...); err != nil {
			return err
		}
	}
	if requests := requestsFor(lacking); requests > fewRequests {
		return f.inBulk(ctx, p, lacking, requests)
	}
	return f.oneByOne(ctx, lacking)
}

// mayAccept allows for a comment that will show a closed issue to be a duplicate.
func (f *Fetch) mayAccept(t thread.Thread) bool {
	if f.Filter.State == "duplicate" && t.Status != "open" {
		t.Status = "duplicate"
	}
	return f.Filter.Accepts(&t)
}

func (f *Fetch) query() url.Values {
	query := url.Values{"state": {"closed"}, "sort": {"created"}, "direction": {"asc"}}
	if state := cmp.Or(f.Filter.State, "all"); state == "all" || state == "open" {
		query.Set("state", state)
	}
	if len(f.Filter.Labels) > 0 {
		query.Set("labels", strings.Join(f.Filter.Labels, ","))
	}
	if !f.Filter.Since.IsZero() {
		query.Set("since", f.Filter.Since.UTC().Format(time.RFC3339))
	}
	return query
}

// commentLists names the lists of an issue's comments, for which the repository's feeds can stand in.
func (p *pending) commentLists() (resources []string) {
	if p.Comments.count > 0 {
		resources = append(resources, fmt.Sprintf("issues/%d/comments", p.Number))
	}
	if p.at.IsPull {
		resources = append(resources, fmt.Sprintf("pulls/%d/comments", p.Number))
	}
	return resources
}

func requestsFor(issues []*pending) (requests int) {
	for _, issue := range issues {
		requests += len(issue.commentLists())
	}
	return requests
}

func (f *Fetch) oneByOne(ctx context.Context, issues []*pending) error {
	for _, issue := range issues {
		if err := f.finish(ctx, issue, issue.commentLists()...); err != nil {
			return err
		}
	}
	return nil
}

// finish fetches the last lists that an issue needs, and writes it.
func (f *Fetch) finish(ctx context.Context, issue *pending, resources ...string) error {
	if issue.at.IsPull && !f.NoReviews {
		resources = append(resources, fmt.Sprintf("pulls/%d/reviews", issue.Number))
	}
	for _, resource := range resources {
		comments, err := f.Client.list(issue.at, resource, nil).all(ctx)
		if hasStatus(err, http.StatusNotFound) || hasStatus(err, http.StatusGone) {
			f.Client.Notify(fmt.Sprintf("%s/%s is gone", issue.at.Repository, resource))
		} else if err != nil {
			return err
		}
		issue.comments = append(issue.comments, comments...)
	}
	return f.Sink.Add(issue.asOf(f.goal(issue)))
}

// goal is the Synced time of an entry that has all that this run would fetch.
func (f *Fetch) goal(issue *pending) time.Time {
	if issue.at.IsPull && f.NoReviews {
		return issue.updated().Add(lacksReviews)
	}
	return issue.updated()
}

// inBulk reads the repository's two feeds of comments side by side, 100 comments to a request.
// It falls back on oneByOne, which takes the given number of requests, if the feeds are longer.
func (f *Fetch) inBulk(ctx context.Context, p Place, issues []*pending, requests int) error {
	byNumber, since := map[int]*pending{}, issues[0].since
	for _, issue := range issues {
		if byNumber[issue.Number] = issue; issue.since.Before(since) {
			since = issue.since
		}
	}
	feeds := []*feed{f.Client.feed(p, "issues/comments", since)}
	if slices.ContainsFunc(issues, func(issue *pending) bool { return issue.at.IsPull }) {
		feeds = append(feeds, f.Client.feed(p, "pulls/comments", since))
	}
	for pages := 1; len(feeds) > 0; pages++ {
		behind := slices.MinFunc(feeds, func(a, b *feed) int { return a.reached.Compare(b.reached) })
		if pages%savePeriod == 0 {
			if err := f.save(issues, behind.reached); err != nil {
				return err
			}
		}
		comments, err := behind.page(ctx)
		if err != nil {
			return errors.Join(err, f.save(issues, behind.reached))
		}
		if pages <= 2 && behind.pages > requests {
			return f.oneByOne(ctx, issues)
		}
		for _, c := range comments {
			if issue := byNumber[c.place().Number]; issue != nil {
				issue.comments = append(issue.comments, c)
			}
		}
		feeds = slices.DeleteFunc(feeds, func(f *feed) bool { return f.next == "" })
	}
	for i, issue := range issues {
		if err := f.finish(ctx, issue); err != nil {
			return errors.Join(err, f.save(issues[i:], time.Time{}))
		}
	}
	return nil
}

// save writes the comments so far, which are all those made before reached, or all if that is zero.
func (f *Fetch) save(issues []*pending, reached time.Time) error {
	threads := make([]thread.Thread, len(issues))
	for i, issue := range issues {
		synced := cmp.Or(reached, issue.updated())
		if synced.After(issue.updated()) {
			synced = issue.updated()
		}
		threads[i] = issue.asOf(synced.Add(lacksComments))
	}
	return f.Sink.Add(threads...)
}
