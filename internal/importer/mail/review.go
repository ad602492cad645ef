package mail

import (
	"strconv"
	"strings"

	"github.com/bugbook/bugbook/internal/importer/lazy"
	"github.com/bugbook/bugbook/internal/importer/markup"
	"github.com/bugbook/bugbook/internal/importer/thread"
)

var (
	reviewSubject = lazy.Regexp(`^(?:\[[^\]]*\] ?)*(?:RFR|Integrated)\b[^:]{0,12}:? *(?:JDK-)?(\d{7})\b`)
	reviewFooter  = lazy.Regexp(`(?m)^-{13} *\n\s*((?:PR|Commit messages|Changes|Marked as)\b(?s:.*))`)
	reviewPlace   = lazy.Regexp(`(?m)^(\S+) line (\d{1,9}): *\n *\n((?:>.*\n)+)`)
	reviewLink    = lazy.Regexp(`(?m)^PR Review Comment: \S+`)
	pullLink      = lazy.Regexp(`(?m)^PR[\w ]*: (https?://\S+/pull/\d+)`)
	quoteMark     = lazy.Regexp(`(?m)^> ?`)
)

// splitReview takes the review comments out of a mail in the layout of OpenJDK's bots:
//
//	src/pool.cpp line 88:
//
//	> 87:   if (page->pins == 0)
//	> 88:     free(page);
//
//	The comment.
//
//	-------------
//
//	PR Review Comment: https://git.openjdk.org/jdk/pull/1#discussion_r2
func splitReview(m thread.Message) []thread.Message {
	if !strings.Contains(m.Body, " line ") {
		return []thread.Message{m}
	}
	text, footer := cutFooter(m.Body + "\n")
	places := reviewPlace().FindAllStringSubmatchIndex(text, -1)
	if len(places) == 0 {
		return []thread.Message{m}
	}
	links := reviewLink().FindAllString(footer, -1)
	if len(links) == len(places) {
		footer = reviewLink().ReplaceAllString(footer, "")
	} else {
		links = make([]string, len(places))
	}
	var messages []thread.Message
	if m.Body = markup.Join(strings.TrimSpace(text[:places[0][0]]), strings.TrimSpace(footer)); m.Body != "" || m.Role != thread.Reply || len(m.Files) > 0 {
		messages = append(messages, m)
	}
	for i, place := range places {
		end := len(text)
		if i+1 < len(places) {
			end = places[i+1][0]
		}
		line, _ := strconv.Atoi(text[place[4]:place[5]])
		messages = append(messages, thread.Message{
			Key: m.Key + "#" + strconv.Itoa(i), Author: m.Author, Time: m.Time,
			Path: text[place[2]:place[3]], Line: line,
			Hunk: quoteMark().ReplaceAllString(text[place[6]:place[7]], ""),
			Body: markup.Join(text[place[1]:end], links[i]),
		})
	}
	return messages
}

func pullRequestURL(body string) string {
	_, footer := cutFooter(body)
	if found := pullLink().FindStringSubmatch(footer); found != nil {
		return found[1]
	}
	return ""
}

func cutFooter(body string) (text, footer string) {
	if i := strings.LastIndex(body, "\n-------------"); i >= 0 {
		if found := reviewFooter().FindStringSubmatch(body[i:]); found != nil {
			return body[:i+1], found[1]
		}
	}
	return body, ""
}
