package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/parallel"
	"github.com/bugbook/bugbook/internal/triage"
)

// A signature matches too much when it captures this many other bugs or, in a small site, most of them.
const (
	tooManyCaptured = 25
	fewestForMost   = 5
)

// A signature is a new and sound one, with the other entries whose text it matches.
type signature struct {
	owner    *subject
	parts    []string
	captured []string
}

// checkSignatures refuses the empty and the too broad, and lists the entries that a new one would capture.
func checkSignatures(s *site, report reporter) {
	var fresh []*signature
	for _, subject := range s.subjects {
		if subject.Match == entry.MatchSignatures && len(subject.Signatures) == 0 {
			report.add(subject, subject.at("match", ""), false, "match is signatures, but there are none; add one, or remove match")
		}
		for _, parts := range subject.Signatures {
			if fault := triage.CheckSignature(parts); fault != nil {
				report.add(subject, subject.at("signatures", parts[0]), false, "%v", fault)
			} else if !s.branch.had(subject, parts) {
				fresh = append(fresh, &signature{owner: subject, parts: parts})
			}
		}
	}
	if len(fresh) > 0 {
		s.findCaptured(fresh)
	}
	for _, sig := range fresh {
		count := len(sig.captured)
		if count == 0 {
			continue
		}
		at := sig.owner.at("signatures", sig.parts[0])
		if count >= tooManyCaptured || count >= fewestForMost && 2*count >= len(s.subjects) {
			report.add(sig.owner, at, false, "the signature matches too much: it would capture %s; add text that only this bug prints", list(sig.captured))
		} else {
			report.warn(sig.owner, at, "the signature would also capture %s; unless that is the same bug, narrow it or add unless", list(sig.captured))
		}
	}
}

// findCaptured matches all the signatures, and their entries' unless, in one pass over each entry's text.
func (s *site) findCaptured(fresh []*signature) {
	var patterns [][]string
	for _, sig := range fresh {
		patterns = append(patterns, sig.parts)
	}
	vetoes := map[*subject][]int{}
	for _, sig := range fresh {
		for _, text := range sig.owner.Unless[len(vetoes[sig.owner]):] {
			vetoes[sig.owner], patterns = append(vetoes[sig.owner], len(patterns)), append(patterns, []string{text})
		}
	}
	matcher := triage.NewMatcher(patterns)
	matches := make([][]int, len(s.subjects))
	parallel.Each(len(s.subjects), func(i int) { matches[i] = matcher.Matching(s.subjects[i].logText()) })

	for i, other := range s.subjects {
		for _, number := range matches[i] {
			if number >= len(fresh) {
				break
			}
			sig := fresh[number]
			vetoed := slices.ContainsFunc(vetoes[sig.owner], func(veto int) bool { return slices.Contains(matches[i], veto) })
			if !vetoed && !s.sameBug(sig.owner, other) {
				sig.captured = append(sig.captured, other.ID)
			}
		}
	}
}

// logText is where an entry may show its failure: its signatures, body and attachments.
func (s *subject) logText() string {
	e, attachments := s.reread()
	if e == nil {
		return ""
	}
	texts := append(slices.Concat(e.Signatures...), string(e.Body))
	for _, attachment := range attachments {
		texts = append(texts, attachment.Text)
	}
	return strings.Join(texts, "\n")
}

// list names the first of some entries.
func list(ids []string) string {
	if len(ids) > tooManyCaptured {
		return fmt.Sprintf("%s and %d more", strings.Join(ids[:fewestForMost], ", "), len(ids)-fewestForMost)
	}
	return strings.Join(ids, ", ")
}
