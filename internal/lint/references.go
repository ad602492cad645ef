package lint

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"github.com/bugbook/bugbook/internal/render"
	"github.com/bugbook/bugbook/internal/spell"
)

// maxGuesses bounds the work of "did you mean", which reads every ID each time.
const maxGuesses = 100

// checkReferences follows related, duplicate_of, [[links]] and links to files, with their anchors.
func checkReferences(s *site, report reporter) {
	c := referenceCheck{site: s, report: report, anchors: map[*subject]map[string]bool{}}
	for _, subject := range s.subjects {
		for _, name := range subject.Related {
			c.checkName(subject, "related", name)
		}
		if subject.DuplicateOf != "" {
			c.checkName(subject, "duplicate_of", subject.DuplicateOf)
		}
		for _, source := range subject.Sources {
			if strings.Count(" "+source, " http") > 1 {
				report.warn(subject, subject.at("sources", source), "these addresses are read as one; write a list, with each on a line that starts with -")
			}
		}
		for _, ref := range subject.Refs {
			c.checkLink(subject, ref)
		}
	}
}

type referenceCheck struct {
	*site
	report  reporter
	anchors map[*subject]map[string]bool
	ids     []string
	guesses int
}

func (c *referenceCheck) checkName(from *subject, key, name string) {
	target := c.resolver.ResolveName(&from.Node, name)
	switch {
	case target.Entry != nil && target.Entry.Draft && !from.Draft:
		c.report.warn(from, from.at(key, name), "%s %q is a draft, so the published page can't link to it; publish it first", key, name)
	case target.Found(), strings.Contains(name, "://"):
	case isTrackerID(name):
		c.report.warn(from, from.at(key, name), "%s %q is no entry here; if it is a tracker's ID, add that tracker to bugbook.yaml", key, name)
	default:
		c.report.fail(from, from.at(key, name), "%s %q is no entry here; %s", key, name, c.mend(name, "give an entry's ID or a tracker's"))
	}
}

func (c *referenceCheck) checkLink(from *subject, ref render.Ref) {
	at := place{ref.Line, ref.Column}
	target := c.resolver.Resolve(&from.Node, ref)
	name, _, _ := strings.Cut(ref.Target, "#")
	switch {
	case target.Entry != nil && target.Entry.Draft && !from.Draft:
		c.report.warn(from, at, "%s is a draft, so the published page can't link to it; publish it first", target.Entry.ID)
	case target.Entry != nil && !c.hasAnchor(c.byPath[target.Entry.Path], target.Anchor):
		c.report.fail(from, at, "%s has no anchor %q; use a heading's words in lower case, joined by hyphens", target.Entry.ID, "#"+target.Anchor)
	case target.Found():
	case ref.Kind == render.FileLink && c.exists(name):
		c.report.warn(from, at, "%q is not an entry, so it is not published; link to it by a full URL", name)
	case ref.Kind == render.FileLink:
		c.report.fail(from, at, "the link leads to %q, which does not exist; give the path from this file's folder, or write [[ID]]", name)
	default:
		c.report.fail(from, at, "[[%s]] names no entry; %s", ref.Target, c.mend(name, "give an entry's ID, or put it in backticks if it is code"))
	}
}

func (c *referenceCheck) exists(path string) bool {
	_, err := fs.Stat(c.files, path)
	return err == nil
}

// hasAnchor gives an unreadable entry the benefit of the doubt, since it has an error of its own.
func (c *referenceCheck) hasAnchor(target *subject, anchor string) bool {
	if anchor == "" || render.IsPageAnchor(anchor) {
		return true
	}
	anchors, known := c.anchors[target]
	if !known {
		if e, attachments := target.reread(); e != nil {
			if result, _ := c.renderer.Analyze(e, attachments); result != nil {
				anchors = map[string]bool{}
				for _, id := range result.Anchors {
					anchors[id] = true
				}
			}
		}
		c.anchors[target] = anchors
	}
	return anchors == nil || anchors[anchor] || anchors[strings.ToLower(anchor)]
}

// mend suggests the ID that a name may be a typo of, or else gives the general advice.
func (c *referenceCheck) mend(name, advice string) string {
	if c.guesses++; c.guesses > maxGuesses {
		return advice
	}
	for _, subject := range c.subjects[len(c.ids):] {
		c.ids = append(c.ids, subject.ID)
	}
	if meant := spell.Closest(name, c.ids); meant != "" {
		return fmt.Sprintf("did you mean %q?", meant)
	}
	return advice
}

// isTrackerID knows the shapes JDK-8280087, #88 and owner/repo#88. Such a bug need not have an entry.
func isTrackerID(name string) bool {
	prefix := strings.TrimRightFunc(name, unicode.IsDigit)
	return prefix != name && (prefix == "" || slices.Contains([]byte("-#!"), prefix[len(prefix)-1]))
}
