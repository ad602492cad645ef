// Package github reads issues and pull requests, from GitHub's REST API or from saved responses.
package github

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/importer/lazy"
	"github.com/bugbook/bugbook/internal/importer/thread"
)

// An item is an issue, a pull request, a comment or a review, in REST's spelling or in that of `gh --json`.
type item struct {
	ID           json.RawMessage
	NodeID       string `json:"node_id"`
	URL          string
	HTMLURL      string `json:"html_url"`
	User, Author struct{ Login string }
	Body         *string
	Created      thread.Time `json:"created_at"`
	CreatedAt    thread.Time
	Items        []item // of a search's response

	// Issues and pull requests.
	Number      int
	Title       string
	State       string
	Reason      string `json:"state_reason"`
	StateReason string
	Labels      []label
	Milestone   struct{ Title string }
	Updated     thread.Time `json:"updated_at"`
	UpdatedAt   thread.Time
	Merged      thread.Time `json:"merged_at"`
	PullRequest *struct {
		Merged *thread.Time `json:"merged_at"`
	} `json:"pull_request"`
	Comments comments
	Reviews  []item

	// Comments and reviews.
	IssueURL     string      `json:"issue_url"`
	PullURL      string      `json:"pull_request_url"`
	Submitted    thread.Time `json:"submitted_at"`
	SubmittedAt  thread.Time
	Path         string
	Line         int
	OriginalLine int    `json:"original_line"`
	Hunk         string `json:"diff_hunk"`
	InReplyTo    int64  `json:"in_reply_to_id"`
}

// comments is a count in REST, and a list in `gh --json`.
type comments struct {
	count int
	list  []item
}

func (c *comments) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, &c.list)
	}
	return json.Unmarshal(data, &c.count)
}

// A label is an object or just its name.
type label struct{ Name string }

func (l *label) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &l.Name)
	}
	return json.Unmarshal(data, (*struct{ Name string })(l))
}

func (i *item) created() time.Time {
	return cmp.Or(i.Created, i.CreatedAt, i.Submitted, i.SubmittedAt).Time
}

func (i *item) updated() time.Time { return cmp.Or(i.Updated, i.UpdatedAt).Time }

func (i *item) body() string { return *cmp.Or(i.Body, new("")) }

// place finds the issue that an item is or belongs to. A comment that gh saved may be all that says it.
func (i *item) place() Place {
	for _, url := range []string{i.HTMLURL, i.IssueURL, i.PullURL, i.URL} {
		if p, ok := ParseURL(url); ok && p.Number > 0 {
			return p
		}
	}
	for _, c := range i.Comments.list {
		if p := c.place(); p.Number > 0 {
			return p
		}
	}
	return Place{Number: i.Number}
}

// thread gives an issue or a pull request without its comments.
func (i *item) thread(p Place) thread.Thread {
	p.IsPull = p.IsPull || i.PullRequest != nil || i.Reviews != nil
	t := p.thread()
	t.Scope, t.Created, t.Updated = thread.SomeFields, i.created(), i.updated()
	t.Title, t.Status = i.Title, i.status(p.IsPull)
	if i.HTMLURL != "" && !p.IsPull { // older lists don't say that a pull request was merged
		t.Scope = thread.AllFields
	}
	if url := cmp.Or(i.HTMLURL, i.URL); strings.Contains(url, "/"+strconv.Itoa(p.Number)) && !strings.Contains(url, "/repos/") {
		t.Sources = []string{url}
	}
	// Without a repository there is only the text to go by, and nothing to tell two of them apart.
	if t.FormerKeys = []string{"github " + i.Title + " " + i.body()}; i.Number > 0 {
		t.FormerKeys = slices.Insert(t.FormerKeys, 0, fmt.Sprint("github ", i.Number, " ", i.Title))
	}
	if p.Repository == "" {
		t.Keys, t.Names, t.IDs, t.Sources = t.FormerKeys[:1:1], nil, nil, nil
	}
	if i.NodeID != "" { // outlasts a repository's change of name
		t.Keys = append(t.Keys, fmt.Sprint("github ", i.NodeID, " ", i.Number, " ", i.Created.Unix()))
	}
	for _, l := range i.Labels {
		t.Tags = append(t.Tags, l.Name)
	}
	if t.Status == "fixed" {
		fix := entry.Fix{Version: milestoneRelease().FindString(i.Milestone.Title)}
		if p.IsPull && len(t.Sources) > 0 {
			fix.URL = t.Sources[0]
		}
		t.Fixes = []entry.Fix{fix}
	}
	if opening := i.message(p); i.Body != nil || i.HTMLURL != "" {
		opening.Key, opening.Role = "opening", thread.Opening
		t.Messages = []thread.Message{opening}
	}
	return t
}

func (i *item) status(isPull bool) string {
	switch state, reason := strings.ToLower(i.State), strings.ToLower(cmp.Or(i.Reason, i.StateReason)); {
	case state == "" || state == "open":
		return state
	case state == "merged", !i.Merged.IsZero(), i.PullRequest != nil && i.PullRequest.Merged != nil:
		return "fixed"
	case reason == "duplicate" || i.hasLabel("duplicate"):
		return "duplicate"
	case reason == "not_planned" || i.hasLabel("wontfix"):
		return "wontfix"
	case reason == "completed" && !isPull && !i.hasLabel("invalid") && !i.hasLabel("question"):
		return "fixed"
	}
	return "closed"
}

func (i *item) hasLabel(name string) bool {
	return slices.ContainsFunc(i.Labels, func(l label) bool { return strings.EqualFold(l.Name, name) })
}

func (i *item) message(p Place) thread.Message {
	m := thread.Message{
		Author: cmp.Or(i.User.Login, i.Author.Login), Time: i.created(), Body: i.body(), Syntax: thread.Markdown,
		Path: i.Path, Line: cmp.Or(i.OriginalLine, i.Line), // the line that the hunk shows; an outdated comment has no other
	}
	if p.Repository != "" {
		m.Absolute = p.absolute
	}
	if !m.Time.IsZero() {
		m.Author = cmp.Or(m.Author, "ghost") // GitHub's name for a deleted account
	}
	if m.Line == 0 {
		m.Line = lastLine(i.Hunk)
	}
	if i.InReplyTo == 0 {
		m.Hunk = i.Hunk
	}
	// REST and gh agree on a comment's anchor and on a review's node, and on no other ID.
	_, anchor, _ := strings.Cut(cmp.Or(i.HTMLURL, i.URL), "#")
	if !i.Submitted.IsZero() {
		anchor = cmp.Or(i.NodeID, anchor)
	}
	m.Key = cmp.Or(anchor, strings.Trim(string(i.ID), `"`)+i.Path, fmt.Sprint(m.Author, m.Time.Unix(), m.Body))
	return m
}

var (
	milestoneRelease = lazy.Regexp(`\d+(\.\d+)+(-[\w.]+)?|^\d{1,3}$`)
	hunkStart        = lazy.Regexp(`^@@ -[\d,]+ \+(\d{1,9})`)
	duplicateMark    = lazy.Regexp(`(?im)^[^\w>\n]*(?:closing as (?:a )?)?duplicate of:? +(?:(https?://\S+/\d+)|([\w.-]+/[\w.-]+)?#(\d{1,9}))( ?\?)?`)
)

// lastLine gives the line on which a hunk ends, which is the one that a comment is about.
func lastLine(hunk string) int {
	start := hunkStart().FindStringSubmatch(hunk)
	if start == nil {
		return 0
	}
	first, _ := strconv.Atoi(start[1])
	return max(0, first+strings.Count(hunk, "\n")-strings.Count(hunk, "\n-")-1)
}

// addComments appends comments to the thread at p, oldest first, and follows "Duplicate of #12".
func addComments(t *thread.Thread, p Place, comments []item) {
	slices.SortStableFunc(comments, func(a, b item) int { return a.created().Compare(b.created()) })
	for _, c := range comments {
		if isReview := c.State != ""; isReview && (c.body() == "" || strings.EqualFold(c.State, "pending")) {
			continue
		}
		t.Messages = append(t.Messages, c.message(p))
		mark := duplicateMark().FindStringSubmatch(c.body())
		if mark == nil {
			continue
		}
		original, ok := ParseURL(mark[1])
		if !ok {
			original = Place{Origin: p.Origin, Repository: cmp.Or(mark[2], p.Repository)}
			original.Number, _ = strconv.Atoi(mark[3])
		}
		switch ref := original.ref(); {
		case original.Repository == "" || original.Number == 0:
		case t.Status == "" || t.Status == "open" || mark[4] != "": // the last is only a question
			t.Related = append(t.Related, ref)
		default:
			t.Status, t.Original, t.Fixes = "duplicate", &ref, nil
		}
	}
}
