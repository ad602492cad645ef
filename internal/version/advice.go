package version

import (
	"slices"
	"strings"
)

// A History is what an entry says about versions, as written.
type History struct {
	Affects     []string
	Fixes       []Fix
	ReleaseLine int // the site's count for Line
}

// A Fix is one change that mends a bug.
type Fix struct{ Version, URL, RevertedIn string }

// Advice says where one build stands with one bug.
type Advice struct {
	State State
	Text  string
}

// A State is the kind of Advice.
type State string

// The states.
const (
	Upgrade    State = "upgrade"    // a later release of the build's line has the fix
	NotFixed   State = "not_fixed"  // no release of the build's line has it
	Affected   State = "affected"   // this release was seen failing, and the fix has no version
	Regression State = "regression" // the build should have the fix
	Unknown    State = "unknown"
)

// LacksFix reports whether the entry shows that the build is without the fix.
func (a Advice) LacksFix() bool {
	return a.State == Upgrade || a.State == NotFixed || a.State == Affected
}

// A readFix is a Fix whose version could be read.
type readFix struct {
	Fix
	at Version
}

// Advise places a build in the history. A fix covers later versions of its line until it is reverted. An
// unreverted fix in a line's first release covers higher lines too, unless Affects lists them. The rest is unknown.
func (h History) Advise(build string) Advice {
	v, ok := Parse(build)
	if build == "" {
		return Advice{Unknown, "can't tell whether your build has the fix: its version is not known"}
	} else if !ok {
		return Advice{Unknown, "can't tell whether your build has the fix: its version can't be read"}
	}
	fixes := h.readFixes()
	if advice, ok := h.adviseOnLine(v, fixes); ok {
		return advice
	}

	var standing []string
	inherited := false
	for _, fix := range fixes {
		if fix.RevertedIn == "" {
			standing = append(standing, fix.Version)
			inherited = inherited || h.carriesOver(fix.at, v)
		}
	}
	elsewhere := ""
	if len(standing) > 0 {
		elsewhere = " (fixed in " + strings.Join(standing, ", ") + ")"
	}
	lineFails, buildFails := h.seenFailing(v)
	switch {
	case lineFails && len(fixes) > 0 && len(fixes) == len(h.Fixes):
		return Advice{NotFixed, "not fixed on your release line" + elsewhere}
	case buildFails:
		return Advice{Affected, "your version is known to be affected; the entry doesn't say which release of your line has the fix"}
	case inherited && !lineFails:
		return regression
	case len(fixes) == 0:
		return Advice{Unknown, "can't tell whether your version has the fix: the entry names no fix version"}
	}
	return Advice{Unknown, "can't tell whether your release line has the fix" + elsewhere}
}

var regression = Advice{Regression, "your version should have the fix: a possible regression"}

func (h History) readFixes() []readFix {
	var fixes []readFix
	for _, fix := range h.Fixes {
		if at, ok := Parse(fix.Version); ok {
			fixes = append(fixes, readFix{fix, at})
		}
	}
	slices.SortStableFunc(fixes, func(a, b readFix) int { return Compare(a.at, b.at) })
	return fixes
}

// adviseOnLine judges by the fixes and reverts on the build's own line, if it has any.
func (h History) adviseOnLine(build Version, fixes []readFix) (advice Advice, ok bool) {
	for _, fix := range fixes {
		revert, revertRead := Parse(fix.RevertedIn)
		revertedHere := revertRead && h.sameLine(revert, build)
		withdrawn := Advice{NotFixed, "not fixed on your release line: the fix was reverted in " + fix.RevertedIn}
		switch {
		case revertedHere && Compare(revert, build) <= 0:
			advice = withdrawn
		case !h.sameLine(fix.at, build):
		case build.leadsUpTo(fix.at):
			return Advice{Unknown, "can't tell whether your pre-release has the fix, which is in " + fix.Version}, true
		case build.mayStandFor(fix.at):
			return Advice{Unknown, "can't tell whether your build has the fix, which is in " + fix.Version + ": give its version in full"}, true
		case fix.at.suffix != "" && fix.at.suffix != build.suffix && Compare(fix.at, build) == 0:
			advice = Advice{Unknown, "can't tell whether your build has the fix, which is in " + fix.Version}
		case fix.RevertedIn != "" && !revertRead:
			advice = Advice{Unknown, "can't tell whether your version has the fix, which was reverted in " + fix.RevertedIn}
		case Compare(fix.at, build) <= 0:
			return regression, true
		case revertedHere:
			advice = withdrawn
		default:
			return Advice{Upgrade, "fixed in " + fix.Version + ": upgrade"}, true
		}
	}
	return advice, advice.State != ""
}

// seenFailing reports whether Affects lists the build's line, and whether it lists the build or a later one there.
func (h History) seenFailing(build Version) (line, itself bool) {
	for _, written := range h.Affects {
		if v, ok := Parse(written); ok && h.sameLine(v, build) {
			line = true
			itself = itself || Compare(build, v) <= 0 && !build.leadsUpTo(v)
		}
	}
	return line, itself
}

func (h History) sameLine(a, b Version) bool {
	return compareNumbers(a, b, lineNumbers(h.ReleaseLine)) == 0
}

// carriesOver reports whether a fix in a lower line is inherited by the build's.
func (h History) carriesOver(fix, build Version) bool {
	count := lineNumbers(h.ReleaseLine)
	later := fix.Numbers[min(count, len(fix.Numbers)):]
	opensLine := !slices.ContainsFunc(later, func(n int) bool { return n > 0 })
	// A log gives the JDK's version, which says nothing about a fix in a library's 3.4.0. Maven prints it bare: 17.0.15.
	likeJDK := build.jdk || build.number(0) > lastOldJDK && build.number(1) == 0
	otherProduct := likeJDK && fix.number(0) < firstJDK || build.jdk && fix.number(1) != 0
	return opensLine && !otherProduct && compareNumbers(fix, build, count) < 0
}

// leadsUpTo reports whether v is a pre-release of release, and can't be placed before or after a change in it.
func (v Version) leadsUpTo(release Version) bool {
	if compareNumbers(v, release, maxLength) != 0 {
		return false
	}
	if strings.HasPrefix(v.Pre, "ea.") && strings.HasPrefix(release.Pre, "ea.") {
		return false // both have build numbers
	}
	return isDevelopment(v.Pre) || v.Pre != "" && release.Pre == ""
}

// mayStandFor reports whether v may be short for release or a later one, as a CI matrix's 21 is for 21.0.6.
// The JDK calls its first release 21+35.
func (v Version) mayStandFor(release Version) bool {
	return !v.jdk && v.Pre == "" && compareNumbers(v, release, len(v.Numbers)) == 0 && compareNumbers(v, release, maxLength) < 0
}
