// Package jira reads issues as JIRA's REST API gives them.
package jira

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/importer/thread"
	"github.com/bugbook/bugbook/internal/textio"
	"github.com/bugbook/bugbook/internal/version"
)

type issue struct {
	Key, Self string
	Issues    []issue // of a search's response
	Fields    struct {
		Summary                           string
		Created, Updated                  thread.Time
		Description, Environment          richText
		Reporter, Creator                 user
		Labels                            []string
		Components, Versions, FixVersions []named
		Resolution                        named
		Security                          *named // the level of an issue that not everyone may see
		Status                            struct {
			Name           string
			StatusCategory struct{ Key string }
		}
		IssueLinks []link
		Attachment []struct {
			Filename string
			Size     int
		}
		Comment struct {
			Comments []comment
			Total    int
		}
	}
}

type named struct{ Name string }

type user struct{ DisplayName, Name string }

func (u user) String() string { return cmp.Or(u.DisplayName, u.Name) }

type comment struct {
	ID      any
	Created thread.Time
	Author  user
	Body    richText

	Visibility *struct{} // a role or a group
	JSDPublic  *bool     // false for an internal note of a service desk
}

func (c comment) isRestricted() bool {
	return c.Visibility != nil || c.JSDPublic != nil && !*c.JSDPublic
}

type link struct {
	Type                      struct{ Inward, Outward string }
	InwardIssue, OutwardIssue struct{ Key string }
}

// IsIssues recognises an issue, a list of issues or a search's response.
// It claims comments without their issue too, which would otherwise pass for GitHub's.
func IsIssues(data []byte) bool {
	has := func(key string) bool { return bytes.Contains(data, []byte(`"`+key+`"`)) }
	return thread.IsJSON(data) && (has("fields") && has("summary") && has("key") || has("updateAuthor") || has("startAt"))
}

// Read gives a thread for each issue. It leaves out restricted issues and comments unless told to take them.
func Read(data []byte, takeRestricted bool) ([]thread.Thread, error) {
	values, err := thread.DecodeAll[issue](data)
	if err != nil {
		return nil, err
	}
	var threads []thread.Thread
	var warnings []error
	warn := func(format string, args ...any) {
		warnings = append(warnings, thread.Warning(fmt.Sprintf(format, args...)))
	}
	const advice = "if the site's readers may see that, add --restricted"
	for _, value := range values {
		for _, i := range append(value.Issues, value) {
			if i.Key == "" {
				continue
			}
			if level := i.Fields.Security; level != nil && !takeRestricted {
				warn("left out %s, which has the security level %q; %s", i.Key, level.Name, advice)
				continue
			}
			list := &i.Fields.Comment
			saved := len(list.Comments)
			if saved < list.Total {
				warn("it holds only %d of the %d comments of %s; put the others under fields.comment.comments", saved, list.Total, i.Key)
			}
			if !takeRestricted {
				list.Comments = slices.DeleteFunc(list.Comments, comment.isRestricted)
			}
			if left := saved - len(list.Comments); left > 0 {
				warn("left out %s of %s; %s", textio.Count(left, "restricted comment"), i.Key, advice)
			}
			threads = append(threads, i.thread())
		}
	}
	if len(threads)+len(warnings) == 0 {
		return nil, thread.ErrNone
	}
	return threads, errors.Join(warnings...)
}

func (i *issue) thread() thread.Thread {
	f := &i.Fields
	t := thread.Thread{
		Names: []string{i.Key}, Scope: thread.SomeFields,
		Created: f.Created.Time, Updated: f.Updated.Time,
	}
	if f.Labels != nil && f.Components != nil && f.Versions != nil && f.FixVersions != nil && f.IssueLinks != nil {
		t.Scope = thread.AllFields // and not a search for a few
	}
	t.Title, t.Status, t.Tags, t.IDs = f.Summary, i.status(), f.Labels, t.Names
	// Two trackers can have one key. Exports often leave out the address, and then the time tells them apart.
	site, _, _ := strings.Cut(i.Self, "/rest/api/")
	ref := func(key string) thread.Ref { return thread.Ref{Key: "jira " + site + " " + key, ID: key} }
	if t.Keys = []string{fmt.Sprint("jira ", i.Key, " ", t.Created.Unix())}; site != "" {
		t.Keys, t.Sources = append(t.Keys, ref(i.Key).Key), []string{site + "/browse/" + i.Key}
	}
	for _, component := range f.Components {
		t.Components = append(t.Components, component.Name)
	}
	for _, v := range f.Versions {
		t.Affects = append(t.Affects, release(v.Name))
	}
	for _, v := range f.FixVersions {
		if t.Status == "fixed" { // until then it is only a plan
			t.Fixes = append(t.Fixes, entry.Fix{Version: release(v.Name)})
		}
	}
	for _, l := range f.IssueLinks {
		other, relation := ref(l.OutwardIssue.Key), l.Type.Outward
		if other.ID == "" {
			other, relation = ref(l.InwardIssue.Key), l.Type.Inward
		}
		if t.Status == "duplicate" && t.Original == nil && strings.Contains(strings.ToLower(relation), "duplicate") && !strings.HasSuffix(relation, " by") {
			t.Original = &other
		} else {
			t.Related = append(t.Related, other)
		}
	}
	t.Messages = i.messages()
	return t
}

func (i *issue) messages() []thread.Message {
	f := &i.Fields
	text := f.Description.withSection("Environment", f.Environment)
	opening := text.message("opening", cmp.Or(f.Reporter.String(), f.Creator.String()), f.Created.Time)
	opening.Role = thread.Opening
	for _, a := range f.Attachment {
		opening.Files = append(opening.Files, thread.File{Name: a.Filename, Size: a.Size})
	}
	var messages []thread.Message
	if !text.isEmpty() || opening.Author != "" {
		messages = append(messages, opening)
	}
	for _, c := range f.Comment.Comments {
		m := c.Body.message(fmt.Sprint(c.Created.Unix(), c.Author, c.Body), c.Author.String(), c.Created.Time)
		if id, ok := c.ID.(string); ok {
			m.Key = id
		}
		messages = append(messages, m)
	}
	return messages
}

func (i *issue) status() string {
	status := i.Fields.Status
	switch resolution := strings.ToLower(i.Fields.Resolution.Name); resolution {
	case "fixed", "done", "resolved", "implemented", "delivered":
		return "fixed"
	case "duplicate":
		return "duplicate"
	case "won't fix", "won't do", "wontfix", "rejected", "declined":
		return "wontfix"
	case "", "unresolved":
		if status.Name == "" {
			return ""
		}
		if status.StatusCategory.Key != "done" && status.Name != "Closed" && status.Name != "Resolved" {
			return "open"
		}
	}
	return "closed"
}

// release takes 6.1.0 from "Release 6.1.0", and leaves any other name as it is.
func release(name string) string {
	word, number, _ := strings.Cut(name, " ")
	if _, ok := version.Parse(number); ok && (strings.EqualFold(word, "release") || strings.EqualFold(word, "version")) {
		return number
	}
	return name
}
