package lint

import (
	"slices"
	"strings"
)

// checkDuplicates finds duplicates that never lead to an original, or whose status disagrees.
func checkDuplicates(s *site, report reporter) {
	visited := map[*subject]bool{}
	for _, start := range s.subjects {
		switch isDuplicate := start.Status == "duplicate"; {
		case isDuplicate && start.DuplicateOf == "":
			report.warn(start, start.at("status", ""), "the entry is a duplicate but doesn't say of what; add duplicate_of")
		case !isDuplicate && start.DuplicateOf != "":
			report.warn(start, start.at("status", ""), "the entry has duplicate_of but its status is %s; make it duplicate, or use related", start.Status)
		}

		var chain []*subject
		next := start
		for ; next != nil && !visited[next]; next = s.originalOf(next) {
			visited[next], chain = true, append(chain, next)
		}
		if at := slices.Index(chain, next); at >= 0 {
			reportCycle(chain[at:], report)
		}
	}
}

func (s *site) originalOf(duplicate *subject) *subject {
	if duplicate.DuplicateOf == "" {
		return nil
	}
	return s.named(duplicate, duplicate.DuplicateOf)
}

func reportCycle(cycle []*subject, report reporter) {
	const maxShown = 6
	for i, member := range cycle {
		var ids []string
		for step := range min(len(cycle), maxShown) {
			ids = append(ids, cycle[(i+step)%len(cycle)].ID)
		}
		if len(cycle) > maxShown {
			ids = append(ids, "...")
		}
		report.fail(member, member.at("duplicate_of", member.DuplicateOf),
			"duplicate_of goes in a cycle (%s -> %s); remove it from the entry that is the original", strings.Join(ids, " -> "), member.ID)
	}
}

// sameBug reports whether two entries are one, a duplicate and its original, or duplicates of one original.
func (s *site) sameBug(a, b *subject) bool {
	return a == b || s.originalOf(a) == b || s.originalOf(b) == a || a.DuplicateOf != "" && strings.EqualFold(a.DuplicateOf, b.DuplicateOf)
}
