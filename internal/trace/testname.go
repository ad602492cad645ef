package trace

import "strings"

// A testLog follows what a test runner prints, to tell which test a failure belongs to.
type testLog struct {
	name  string
	until int // the last line at which a failure can be the test's
}

// take gives the name of the test that a failure starting at the line belongs to.
func (t *testLog) take(line int) string {
	if line > t.until {
		return ""
	}
	return t.name
}

// testInFrames gives the test method that a Java failure passed through, as Class.method.
func testInFrames(stacks []Stack) string {
	if len(stacks) == 0 || stacks[0].Relation != Primary {
		return ""
	}
	frames := stacks[0].Frames
	for i := len(frames) - 1; i >= 0; i-- {
		symbol := frames[i].Symbol
		if !strings.Contains(symbol, "Test") || hasAnyPrefix(symbol, "org.junit.", "junit.", "org.testng.", "org.gradle.") {
			continue
		}
		dot := strings.LastIndexByte(symbol, '.')
		class, method := afterLast(symbol[:dot], "."), symbol[dot+1:]
		reflected := i+1 < len(frames) && strings.Contains(frames[i+1].Symbol, ".reflect.")
		if (strings.HasPrefix(class, "Test") || hasAnySuffix(class, "Test", "Tests")) && !strings.Contains(class, "$") &&
			(strings.HasPrefix(method, "test") || reflected && method != "main") {
			return symbol
		}
	}
	return ""
}
