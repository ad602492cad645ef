package lint

import (
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/version"
)

// maxVersions bounds the comparisons of one entry's versions, which are made in pairs.
const maxVersions = 500

// checkVersions finds versions that contradict each other. What is no version, such as a commit, contradicts nothing.
func checkVersions(s *site, report reporter) {
	for _, subject := range s.subjects {
		if len(subject.Affects)+len(subject.Fixes) > maxVersions {
			report.warn(subject, subject.at("affects", ""), "more than %d versions are too many to compare; list the first and last of each release line", maxVersions)
			continue
		}
		c := versionCheck{subject, report, subject.History(s.config.ReleaseLine)}
		c.checkSingle()
		c.checkAffects()
		c.checkLastGood()
		c.checkFixes()
	}
}

type versionCheck struct {
	*subject
	report  reporter
	history version.History
}

// notBefore reports whether a and b are versions, and a is b or later.
func notBefore(a, b string) bool {
	first, readFirst := version.Parse(a)
	second, readSecond := version.Parse(b)
	return readFirst && readSecond && version.Compare(first, second) >= 0
}

// followsInLine is notBefore within one release line.
func (c versionCheck) followsInLine(a, b string) bool {
	first, _ := version.Parse(a)
	second, _ := version.Parse(b)
	return notBefore(a, b) && version.Line(first, c.history.ReleaseLine) == version.Line(second, c.history.ReleaseLine)
}

// hasFix reports whether triage would say that a release should have the fix.
func (c versionCheck) hasFix(release string) bool {
	return len(c.Fixes) > 0 && c.history.Advise(release).State == version.Regression
}

// checkSingle finds versions that were meant as a list. Together they would pass for a commit, and match no release.
func (c versionCheck) checkSingle() {
	const message = "%q is read as one version; write a list, as in [1.0, 2.0]"
	for _, release := range c.Affects {
		if isSeveral(release) {
			c.report.warn(c.subject, c.at("affects", release), message, release)
		}
	}
	for _, fix := range c.Fixes {
		if isSeveral(fix.Version) {
			c.report.warn(c.subject, c.atFix(fix), message, fix.Version)
		}
	}
}

func isSeveral(text string) bool {
	versions := 0
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" ,;/", r) }) {
		if _, ok := version.Parse(word); ok {
			versions++
		}
	}
	_, whole := version.Parse(text)
	return versions > 1 && !whole && !isRange(text)
}

func (c versionCheck) checkAffects() {
	for _, release := range c.Affects {
		if isRange(release) {
			c.report.fail(c.subject, c.at("affects", release), "affects %q is a range; list the versions that were seen failing", release)
		} else if c.hasFix(release) {
			c.report.fail(c.subject, c.at("affects", release),
				"affects lists %s, which should have the fix; correct the versions, give the fix a reverted_in, or name the pre-release that failed", release)
		}
	}
	for _, sighting := range c.Sightings {
		if c.hasFix(sighting.Version) {
			c.report.warn(c.subject, c.at("sightings", sighting.Version), "the bug was seen in %s, which should have the fix; correct the versions, or give the fix a reverted_in", sighting.Version)
		}
	}
}

// isRange takes ~ and ^ for operators only at the start, since Debian's builds have versions such as 8u392-ga-1~22.04.
func isRange(text string) bool {
	return strings.ContainsAny(text, "<>*–") || strings.IndexAny(text, "~^") == 0 || strings.HasSuffix(text, "+") || strings.HasSuffix(text, ".x") ||
		slices.ContainsFunc([]string{"..", " - ", " ~ ", " to "}, func(mark string) bool { return strings.Contains(text, mark) })
}

// checkLastGood allows a good release above a bad one of another line, since a backport can bring a bug to an old line.
func (c versionCheck) checkLastGood() {
	afterAll := !slices.ContainsFunc(c.Affects, func(release string) bool { return !notBefore(c.LastGood, release) })
	for _, release := range c.Affects {
		if afterAll || c.followsInLine(c.LastGood, release) {
			c.report.fail(c.subject, c.at("last_good", ""), "last_good %s is not before %s, which affects lists; give the last release before the bug", c.LastGood, release)
			return
		}
	}
}

func (c versionCheck) checkFixes() {
	for _, fix := range c.Fixes {
		switch {
		case notBefore(fix.Version, fix.RevertedIn):
			c.report.fail(c.subject, c.at("fixes", fix.RevertedIn), "reverted_in %s is not after the fix's version %s; correct one of them", fix.RevertedIn, fix.Version)
		case c.followsInLine(c.LastGood, fix.Version):
			c.report.fail(c.subject, c.atFix(fix), "the fix in %s is not after last_good %s; correct one of them", fix.Version, c.LastGood)
		}
	}
	if c.fixesAllPrecedeBug() {
		c.report.warn(c.subject, c.atFix(c.Fixes[0]), "every fix is older than the releases that affects lists; add the fix for them, or give this one a reverted_in")
	}
}

func (c versionCheck) fixesAllPrecedeBug() bool {
	for _, release := range c.Affects {
		for _, fix := range c.Fixes {
			if fix.RevertedIn != "" || !notBefore(release, fix.Version) || c.followsInLine(release, fix.Version) {
				return false
			}
		}
	}
	return len(c.Affects) > 0 && len(c.Fixes) > 0
}

func (c versionCheck) atFix(fix entry.Fix) place {
	if at := c.at("fixed_in", fix.Version); at != (place{}) && fix.URL == "" {
		return at
	}
	return c.at("fixes", fix.Version)
}
