package mail

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/importer/lazy"
	"github.com/bugbook/bugbook/internal/importer/thread"
)

var (
	replyPrefix = lazy.Regexp(`(?i)^((\[[^\]]*\] ?:? ?)*(re|aw|sv|antw) ?: ?)+`)
	listTag     = lazy.Regexp(`^\[[\w.]+-[\w.-]+\] `)
	scrubbed    = lazy.Regexp(`(?m)^-+ next part -+\n(An HTML attachment was scrubbed\.\.\.\nURL: .*\n?)?`)
	// Pipermail takes java.base@17/ and Object@1b6d3586 for addresses.
	brokenAt = lazy.Regexp(`(\bat [a-z][\w.]*) at (\d[\w.+-]*/)|(\w\.[A-Z][\w$]*) at ([0-9a-f]{6,8}\b)`)
)

// Threads groups mails that Message-ID, In-Reply-To and References connect, also through a mail that
// is absent. Subjects don't count. A mail that is given twice is kept once.
func Threads(mails []Mail) []thread.Thread {
	groups := groups{}
	for i := range mails {
		m := &mails[i]
		if m.id == "" {
			m.id = strings.Join([]string{"mail", m.author, thread.Day(m.time), m.subject, strings.TrimSpace(m.text())}, " ")
		}
		for _, parent := range m.parents {
			groups.join(m.id, parent)
		}
	}
	slices.SortStableFunc(mails, func(a, b Mail) int { return a.time.Compare(b.time) })
	var roots []string
	members, seen := map[string][]Mail{}, map[string]Mail{}
	for _, m := range mails {
		root := groups.root(m.id)
		if members[root] == nil {
			roots = append(roots, root)
		}
		if first, ok := seen[m.id]; ok && !first.isCopyOf(m) {
			m.id += m.time.UTC().String() + m.gist() // some mailers give one ID to different mails
		}
		if _, ok := seen[m.id]; !ok {
			seen[m.id], members[root] = m, append(members[root], m)
		}
	}
	threads := make([]thread.Thread, len(roots))
	for i, root := range roots {
		threads[i] = newThread(members[root])
	}
	return threads
}

// isCopyOf compares two mails with one ID. Archives change zones, addresses and accents, and lists add footers.
func (m Mail) isCopyOf(other Mail) bool {
	return m.gist() == other.gist() || m.time.Equal(other.time) && title(m.subject) == title(other.subject)
}

func (m Mail) gist() string {
	const length = 200
	letters := strings.Map(func(r rune) rune {
		if r > 'z' || r < '0' || r == '?' {
			return -1
		}
		return r
	}, strings.ReplaceAll(m.text(), " at ", "@"))
	return letters[:min(len(letters), length)]
}

func newThread(mails []Mail) thread.Thread {
	t := thread.Thread{TitleIsCommon: true, SharesMessages: true}
	role := thread.StandIn
	// Clocks are wrong often enough that the root is not always the earliest.
	if i := slices.IndexFunc(mails, func(m Mail) bool { return len(m.parents) == 0 }); i >= 0 {
		mails = slices.Concat(mails[i:i+1], mails[:i], mails[i+1:])
		role, t.Scope = thread.Opening, thread.SomeFields
	}
	first := mails[0]
	t.Created = first.time
	if first.url != "" {
		t.Sources = []string{first.url}
	}
	describe(&t, first.subject)
	for _, m := range mails {
		t.Keys = append(append(t.Keys, m.parents...), m.id)
		message := thread.Message{Key: m.id, Role: role, Author: m.author, Time: m.time, Body: m.text(), Files: m.files}
		if subject := title(m.subject); !strings.HasPrefix(subject, t.Title) && subject != "" && !replyPrefix().MatchString(m.subject) && role == thread.Reply {
			message.Body = "Subject: " + subject + "\n\n" + message.Body
		}
		add(&t, message)
		role = thread.Reply
	}
	return t
}

// describe fills in what a subject says.
func describe(t *thread.Thread, subject string) {
	t.Title = cmp.Or(title(subject), "(no subject)")
	t.IsChange = strings.Contains(strings.ToUpper(t.Title), "[PATCH")
	if bug := reviewSubject().FindStringSubmatch(t.Title); bug != nil {
		t.IsChange, t.IDs = true, []string{"JDK-" + bug[1]}
	}
}

func title(subject string) string {
	return listTag().ReplaceAllString(replyPrefix().ReplaceAllString(subject, ""), "")
}

// add appends a message, without the damage that an archive did to it.
func add(t *thread.Thread, m thread.Message) {
	if strings.Contains(m.Body, "- next part -") {
		m.Body = scrubbed().ReplaceAllString(m.Body, "\n")
	}
	if strings.Contains(m.Body, " at ") {
		lines := strings.Split(m.Body, "\n")
		for i, line := range lines {
			if strings.Contains(line, " at ") {
				lines[i] = brokenAt().ReplaceAllString(line, "$1$3@$2$4")
			}
		}
		m.Body = strings.Join(lines, "\n")
	}
	t.Messages = append(t.Messages, splitReview(m)...)
	if url := pullRequestURL(m.Body); url != "" && !slices.Contains(t.Sources, url) {
		t.Sources = append(t.Sources, url)
	}
}

// groups is a union-find structure over message IDs.
type groups map[string]string

func (g groups) root(id string) string {
	root := id
	for g[root] != "" {
		root = g[root]
	}
	for id != root {
		id, g[id] = g[id], root
	}
	return root
}

func (g groups) join(a, b string) {
	if a, b = g.root(a), g.root(b); a != b {
		g[a] = b
	}
}
