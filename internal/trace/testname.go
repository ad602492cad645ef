package trace

import (
	"slices"
	"strings"
)

// testFormat reads what test runners print, to tell which test a failure belongs to.
func testFormat() format {
	return format{
		cues: []string{"<<< ", "FAILED", "FAIL: ", "ERROR: test", " stdout ----", "___ test", "___ Test", "___ ERROR ", "[ RUN ", "  OK ]", "TEST: ", "1) test"},
		rules: []rule{
			{phrase: "<<< ", read: readSurefireResult},
			{phrase: "FAILED", read: readGradleResult},
			{phrase: `\d) `, read: readJUnitResult},
			{phrase: "--- FAIL: ", read: func(r *reader) bool { return r.testFailed(r.word(), nearby) }},
			{phrase: "FAIL: ", read: readUnittestResult},
			{phrase: "ERROR: ", read: readUnittestResult},
			{phrase: "____", read: readPytestHeading},
			{phrase: "---- ", read: readCargoHeading},
			{phrase: "[ RUN ] ", read: func(r *reader) bool { return r.testStarted(r.word()) }},
			{phrase: "[ OK ] ", read: func(r *reader) bool { return r.testStarted("") }},
			{phrase: "[ FAILED ] ", read: func(r *reader) bool { return r.testFailed(strings.TrimSuffix(r.word(), ","), 0) }},
			{phrase: "TEST: ", read: readJtregHeading},
			{phrase: "TEST RESULT: ", read: readJtregResult},
			{phrase: "Running test ", read: readTestKitHeading},
		},
	}
}

// A testLog is what the runner has said so far.
type testLog struct {
	name      string
	until     int      // the last line at which a failure can be the test's
	failed    *Failure // the runner's verdict, which stands as a failure if no other explains it
	explained map[string]bool
	dumped    string // the last test with a failure that has no kind, such as a thread dump
}

const maxTestNames = 10000

// take gives the name of the test that a failure starting at the line belongs to.
func (t *testLog) take(line int) string {
	if line > t.until {
		return ""
	}
	return t.name
}

// explain notes that a failure of the test has been reported, so that the runner's summary does not repeat it.
func (t *testLog) explain(name string) {
	if name == "" {
		return
	}
	if t.explained == nil || len(t.explained) == maxTestNames {
		t.explained = map[string]bool{}
	}
	t.explained[strings.Clone(name)] = true
}

func (r *reader) testStarted(name string) bool {
	r.endMessage(r.start)
	r.dropLead()
	r.endFailure()
	here := r.placeOf(r.start)
	if failed := r.tests.failed; failed != nil {
		failed.Span.End = min(failed.Span.End, here.offset)
	}
	r.reportFailedTest()
	r.tests.name, r.tests.until = name, here.line+wholeLog
	return true
}

// testFailed notes a verdict. The failure that explains it, if any, starts within so many lines.
func (r *reader) testFailed(name string, lines int) bool {
	if name == "" || !is(name[0], letter) {
		return false
	}
	if failed := r.tests.failed; failed != nil && strings.HasPrefix(name, failed.Test+"/") {
		r.tests.failed = nil // Go reports a subtest under its parent
	}
	if r.testStarted(name); lines > 0 { // a heading, unlike a summary, tells of a new failure, though the name may have been seen
		delete(r.tests.explained, name)
	}
	a := r.passage.anchorOf(r.start)
	r.tests.until = a.number + lines
	r.tests.failed = &Failure{Format: formatText, Kind: KindTest, Test: name, Line: a.number, Span: a.line}
	return true
}

func (r *reader) reportFailedTest() {
	if failed := r.tests.failed; failed != nil && !r.tests.explained[failed.Test] {
		r.tests.explain(failed.Test)
		r.emit(failed)
	}
	r.tests.failed = nil
}

// lineBefore gives the words of the line before the current one.
func (r *reader) lineBefore() []string {
	return strings.Fields(r.s[max(r.lineStart, r.start-maxMessage):r.start])
}

// readSurefireResult reads Maven's verdict on a test, in its old and new forms:
//
//	testEvict(org.x.PoolTest)  Time elapsed: 0.01 sec  <<< FAILURE!
//	org.x.PoolTest.testEvict -- Time elapsed: 0.012 s <<< ERROR!
func readSurefireResult(r *reader) bool {
	words := r.lineBefore()
	at := slices.Index(words, "elapsed:") - 2
	if !r.anyOf("FAILURE!", "ERROR!") || at < 0 || slices.Contains(words, "Failures:") {
		return false
	}
	if words[at] == "--" && at > 0 {
		at--
	}
	return r.testFailed(junitName(words[at]), adjacent+1)
}

// junitName writes method(Class) as Class.method.
func junitName(name string) string {
	method, class, _ := strings.Cut(strings.TrimSuffix(name, ")"), "(")
	if !strings.Contains(method, ".") && class != "" {
		return class + "." + method
	}
	return method
}

// readGradleResult reads:
//
//	PoolTest > testEvict() FAILED
func readGradleResult(r *reader) bool {
	words := r.lineBefore()
	at := slices.Index(words, ">")
	if at < 1 || at == len(words)-1 || !r.atLineEnd() {
		return false
	}
	return r.testFailed(words[at-1]+"."+strings.TrimSuffix(strings.Join(words[at+1:], " "), "()"), adjacent+1)
}

// readJUnitResult reads:
//
//	There was 1 failure:
//	1) testEvict(org.x.PoolTest)
func readJUnitResult(r *reader) bool {
	name := r.word()
	_, class, _ := strings.Cut(name, "(")
	return r.first && r.atLineEnd() && strings.Contains(class, "Test") && strings.HasSuffix(class, ")") && r.testFailed(junitName(name), 1)
}

// readUnittestResult reads:
//
//	FAIL: test_evict (tests.PoolTest.test_evict)
func readUnittestResult(r *reader) bool {
	method := r.word()
	if !strings.HasPrefix(method, "test") || !r.phrase(" (") {
		return false
	}
	class := strings.TrimSuffix(r.run(alphanumeric|dot), "."+method)
	return r.take(')') && r.testFailed(class+"."+method, adjacent+2)
}

// readPytestHeading reads:
//
//	____________ TestPool.test_evict ____________
//	_______ ERROR at setup of test_evict ________
func readPytestHeading(r *reader) bool {
	r.word()
	r.anyOf(" ERROR at setup of", " ERROR at teardown of")
	name := r.nextWord()
	return hasAnyPrefix(name, "test", "Test") && r.phrase(` ___\w`) && r.testFailed(name, distant)
}

// readCargoHeading reads:
//
//	---- pool::tests::evict stdout ----
func readCargoHeading(r *reader) bool {
	name := r.word()
	return r.phrase(" stdout ----") && r.testFailed(name, distant)
}

// readJtregHeading reads:
//
//	TEST: gc/stress/TestEvict.java#g1
func readJtregHeading(r *reader) bool {
	name := r.word()
	return (strings.Contains(name, ".java") || strings.HasSuffix(name, ".sh")) && r.testStarted(name)
}

// readJtregResult reads:
//
//	TEST RESULT: Error. Program `java' timed out
func readJtregResult(r *reader) bool {
	name, result := r.tests.take(r.placeOf(r.start).line), messageText(r.restOfLine())
	broke := r.sees("Error.") // as by a timeout, which an exception on the way does not explain
	if !r.anyOf("Failed.", "Error.") || !r.testFailed(name, 0) {
		return false
	}
	if broke && r.tests.dumped != name {
		delete(r.tests.explained, name)
	}
	r.tests.failed.Message = result
	r.i = r.lineEnd()
	return true
}

// readTestKitHeading reads the heading that OpenJ9's test kit prints:
//
//	Running test cmdLineTester_gc_0 ...
func readTestKitHeading(r *reader) bool {
	name := r.word()
	return r.phrase(" ...") && r.testStarted(name)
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
