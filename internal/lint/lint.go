// Package lint finds every problem in a site's entries, for the check of a pull request.
//
// Each entry is read once into a subject (load.go), which brings the problems of that file alone:
// front matter, limits, Markdown and secrets. The rules then judge the subjects together. With a
// revision, they also judge the site as it was (since.go), to tell what the branch broke.
package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/secret"
)

// A rule adds findings to a site's subjects.
type rule struct {
	name  string
	check func(*site, reporter)
	// distant rules can find a new fault in a file that a branch didn't touch.
	distant bool
}

var rules = []rule{
	{"names", checkNames, true},
	{"references", checkReferences, true},
	{"drafts", checkDrafts, true},
	{"duplicates", checkDuplicates, true},
	{"versions", checkVersions, true},
	{"experiments", checkExperiments, false},
	{"attachments", checkAttachments, false},
	{"signatures", checkSignatures, false},
	{"look-alikes", checkLookAlikes, false},
}

// The sources of the findings that are not in that table.
const (
	ruleConfiguration = "configuration"
	ruleFiles         = "files"
	ruleFrontMatter   = "front-matter"
	ruleMarkdown      = "markdown"
	ruleSecrets       = "secrets"
	ruleTemplates     = "templates"
)

// A Finding is a problem and the rule that found it.
type Finding struct {
	entry.Problem
	Rule string `json:"rule"`
}

// A Report is the result of a check.
type Report struct {
	Entries  int       `json:"entries"` // how many the site has or, with a revision, how many changed
	Errors   int       `json:"errors"`
	Warnings int       `json:"warnings"`
	Findings []Finding `json:"problems"` // by file and place
}

// Check judges the site in dir. With a git revision, it reports only what has been changed or broken since.
func Check(dir, since string) (*Report, error) {
	s, err := load(dir)
	if err != nil {
		return nil, err
	}
	defer s.root.Close()
	if since != "" {
		if s.branch, err = newBranch(s, since); err != nil {
			return nil, err
		}
	}
	inTemplates, err := s.templateFindings()
	if err != nil {
		return nil, err
	}
	report := &Report{Findings: []Finding{}}
	for _, subject := range s.subjects {
		if s.branch.touches(subject) {
			report.Entries++
		}
	}
	for _, finding := range withoutSecrets(append(s.judge(rules), inTemplates...)) {
		finding.Line, finding.Column = max(finding.Line, 1), max(finding.Column, 1)
		if finding.Warning {
			report.Warnings++
		} else {
			report.Errors++
		}
		report.Findings = append(report.Findings, finding)
	}
	slices.SortStableFunc(report.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column)
	})
	return report, nil
}

// judge runs rules, and gives the findings that are the branch's doing.
func (s *site) judge(rules []rule) []Finding {
	findings := slices.DeleteFunc(slices.Clone(s.findings), func(f Finding) bool { return !s.branch.caused(f) })
	for _, subject := range s.subjects {
		if s.branch.touches(subject) {
			findings = append(findings, subject.findings...)
		}
	}
	for _, rule := range rules {
		rule.check(s, func(subject *subject, problem entry.Problem) {
			finding := Finding{problem, rule.name}
			if s.branch.touches(subject) || rule.distant && s.branch.broke(finding) {
				findings = append(findings, finding)
			}
		})
	}
	return findings
}

// withoutSecrets keeps a secret out of the output, which is often a public CI log. Another
// message about a secret's line may quote part of it, so it waits until the secret is gone.
func withoutSecrets(findings []Finding) []Finding {
	type line struct {
		path   string
		number int
	}
	leaks := map[line]bool{}
	for i, f := range findings {
		findings[i].Message = secret.Mask(f.Message)
		if f.Rule == ruleSecrets {
			leaks[line{f.Path, f.Line}] = true
		}
	}
	return slices.DeleteFunc(findings, func(f Finding) bool { return f.Rule != ruleSecrets && leaks[line{f.Path, f.Line}] })
}

// A reporter takes a rule's problems.
type reporter func(*subject, entry.Problem)

// A place is a line and column of an entry's file.
type place struct{ line, column int }

func (r reporter) add(s *subject, at place, warning bool, format string, args ...any) {
	r(s, entry.Problem{Path: s.Path, Line: at.line, Column: at.column, Message: fmt.Sprintf(format, args...), Warning: warning})
}

func (r reporter) warn(s *subject, at place, format string, args ...any) {
	r.add(s, at, true, format, args...)
}

// fail reports an error, or a warning if the text there is quoted from a thread.
func (r reporter) fail(s *subject, at place, format string, args ...any) {
	r.add(s, at, s.quotes(at.line), format, args...)
}
