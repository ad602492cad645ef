package lint

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/form"
	"github.com/bugbook/bugbook/internal/links"
	"github.com/bugbook/bugbook/internal/render"
	"github.com/bugbook/bugbook/internal/textio"
	"github.com/bugbook/bugbook/internal/trace"
)

// A subject is what the rules need of one entry. Of a faulty one it has as much as could be read.
type subject struct {
	links.Node
	files       fs.FS            // of its site
	entry       *entry.Entry     // without its body
	failures    []*trace.Failure // the bug's own
	imported    bool
	threadLines []int
	findings    []Finding
	locate      form.Locator
}

func (s *site) read(file entry.File) *subject {
	subject := &subject{Node: links.Node{File: file}, files: s.files}
	attachments, problems := entry.ReadAttachments(s.files, file)
	subject.add(ruleFiles, problems)
	for _, attachment := range attachments {
		subject.add(ruleSecrets, secretsInAttachment(file, attachment))
	}
	raw, err := entry.ReadFile(s.files, file)
	if problem, ok := errors.AsType[entry.Problem](err); ok {
		subject.add(ruleFiles, entry.Problems{problem})
		return subject
	}
	subject.add(ruleSecrets, secretsIn(file.Path, string(textio.Decode(raw))))
	e, problems := entry.Salvage(file, raw)
	if subject.add(ruleFrontMatter, problems); e != nil {
		subject.entry, subject.Meta, subject.imported = e, e.Meta, e.Imported()
		subject.take(s.renderer.Analyze(e, attachments))
		subject.addQuotable(conflictsIn(e))
		e.Body = nil
	}
	return subject
}

func (s *subject) add(rule string, problems entry.Problems) {
	s.findings = append(s.findings, labelled(rule, problems)...)
}

// addQuotable adds problems of the body, which are only warnings in other people's words.
func (s *subject) addQuotable(problems entry.Problems) {
	for i, problem := range problems {
		problems[i].Warning = problem.Warning || s.quotes(problem.Line)
	}
	s.add(ruleMarkdown, problems)
}

// take keeps what the rules need of the rendered entry.
func (s *subject) take(result *render.Result, problems entry.Problems) {
	if result == nil { // a build would refuse it too
		s.add(ruleMarkdown, problems)
		return
	}
	s.threadLines = result.ThreadLines
	s.addQuotable(problems)
	for _, ref := range result.Refs {
		if ref.Kind == render.WikiLink || ref.Kind == render.FileLink {
			s.Refs = append(s.Refs, ref)
		}
	}
	for _, failure := range result.Failures {
		if failure.Own && len(failure.Stacks) > 0 {
			s.failures = append(s.failures, &failure.Failure)
		}
	}
}

// reread gives a subject's text again, for the few rules that need it. The entry is nil if it is unreadable.
func (s *subject) reread() (*entry.Entry, []entry.Attachment) {
	e, _ := entry.Load(s.files, s.File)
	attachments, _ := entry.ReadAttachments(s.files, s.File)
	return e, attachments
}

// at gives the place of a value under a front-matter key, or of the key.
func (s *subject) at(key, value string) place {
	if s.locate == nil {
		s.locate = s.entry.Locator()
	}
	line, column := s.locate(key, value)
	return place{line, column}
}

// quotes reports whether a line holds other people's words: a comment, or anything in an imported
// entry. Their mistakes are part of the record, and don't fail a check.
func (s *subject) quotes(line int) bool {
	passed, exact := slices.BinarySearch(s.threadLines, line)
	return s.imported || exact || passed%2 == 1
}
