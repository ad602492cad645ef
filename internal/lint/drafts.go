package lint

import "github.com/bugbook/bugbook/internal/entry"

// checkDrafts finds what a build refuses to publish from a draft's folder.
func checkDrafts(s *site, report reporter) {
	files := make([]entry.File, len(s.subjects))
	for i, subject := range s.subjects {
		files[i] = subject.File
	}
	for _, p := range entry.BesideDrafts(files, func(i int) bool { return s.subjects[i].Draft }) {
		report.fail(s.byPath[p.Path], place{p.Line, p.Column}, "%s", p.Message)
	}
}
