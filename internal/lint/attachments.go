package lint

import "slices"

// checkAttachments finds a name under nomatch that exempts nothing. Rendering finds the links to missing files.
func checkAttachments(s *site, report reporter) {
	for _, subject := range s.subjects {
		for _, name := range subject.NoMatch {
			if _, found := slices.BinarySearch(subject.Attachments, name); !found {
				report.fail(subject, subject.at("nomatch", name), "nomatch lists %q, which is not an attachment of this entry; give a file's name from beside its index.md", name)
			}
		}
	}
}
