package lint

// checkNames finds another name, in ids, that leads to a different entry. Walk finds clashing IDs.
func checkNames(s *site, report reporter) {
	for _, subject := range s.subjects {
		for _, name := range subject.IDs {
			if owner := s.resolver.Named(name); owner.Path != subject.Path {
				report.fail(subject, subject.at("ids", name), "%q is already a name of %s; remove it here, or list it under related", name, owner.Path)
			}
		}
	}
}
