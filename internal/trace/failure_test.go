package trace

import (
	"fmt"
	"strings"
	"testing"
)

func TestFailuresWithoutStacks(t *testing.T) {
	for text, want := range map[string]string{
		"java.lang.OutOfMemoryError: Java heap space\nmore of the log":                 "java.lang.OutOfMemoryError|Java heap space|",
		"WARN Sync: retrying after java.io.IOException: reset":                         "",
		"java.io.IOException is thrown when the disk is full":                          "",
		"#  assert(pins(page) == 0) failed: still pinned":                              "assertion|assert(pins(page) == 0) failed: still pinned|",
		"assert(pins(page) == 0);":                                                     "",
		"shelf: a.c:3: main: Assertion `n > 0' failed.":                                "assertion|Assertion `n > 0' failed|",
		"Assertion failed: (n > 0), function main, file a.c, line 3.":                  "assertion|Assertion failed: (n > 0)|",
		"0x2a1 j9mm.107 * ** ASSERTION FAILED ** at /src/Copy.cpp:88: ((n > 0))":       "assertion|Copy.cpp:88: ((n > 0))|",
		"#  Internal Error (/src/opto/node.cpp:88), pid=1, tid=2\n#\n# JRE version: 8": "Internal Error|node.cpp:88|",
		"thread 'main' has overflowed its stack\nfatal runtime error: stack overflow":  "stack overflow||",
		"free(): double free detected in tcache 2":                                     "SIGABRT|free(): double free detected in tcache 2|",

		"error: internal compiler error: unexpected panic\nnote: a bug\nthread 'rustc' panicked at 'no entry', map.rs:9": "panic|no entry|",
		"thread 'rustc' panicked at 'Box<Any>', a.rs:1\nerror: internal compiler error: no type":                         "panic|internal compiler error: no type|",

		"--- FAIL: TestLend (0.00s)\n    --- FAIL: TestLend/late (0.00s)\n        desk_test.go:9: got 1":                                    "test failure||TestLend/late",
		"DeskTest > lendsTwice() FAILED\n    java.lang.AssertionError: 1 != 2":                                                              "java.lang.AssertionError|1 != 2|DeskTest.lendsTwice",
		"lend(org.shelf.DeskTest)  Time elapsed: 0.1 sec  <<< ERROR!":                                                                       "test failure||org.shelf.DeskTest.lend",
		"[ RUN      ] Desk.Lend\n[  FAILED  ] Desk.Lend (0 ms)\n[  FAILED  ] 1 test\n[  FAILED  ] Desk.Lend":                                "test failure||Desk.Lend",
		"TEST: gc/TestLend.java\njava.lang.RuntimeException: late\nTEST RESULT: Failed. Execution failed":                                   "java.lang.RuntimeException|late|gc/TestLend.java",
		"TEST: gc/TestLend.java\njava.lang.RuntimeException: late\nTEST RESULT: Error. Timed out":                                           "java.lang.RuntimeException|late|gc/TestLend.java\ntest failure|Error. Timed out|gc/TestLend.java",
		"TEST: gc/TestLend.java\n\"main\" #1 prio=5 tid=0x1 nid=0x2 runnable\n\tat a.Desk.lend(Desk.java:3)\nTEST RESULT: Error. Timed out": "||gc/TestLend.java",
		"lend  Time elapsed: 1 s  <<< ERROR!\njava.lang.Error: late\nlend  Time elapsed: 1 s  <<< FAILURE!":                                 "java.lang.Error|late|lend\ntest failure||lend",
		"____ ERROR at setup of test_lend ____\n\nfixture 'desk' not found":                                                                 "test failure||test_lend",
		"____ test_lend ____\ntest_desk.py:8: in test_lend\n    assert n == 4\nE   assert 2 == 4\nFAILED test_a - OSError: no desk":         "AssertionError|2 == 4|test_lend",
		"TEST: gc/TestLend.java\nTEST RESULT: Error. Timed out":                                                                             "test failure|Error. Timed out|gc/TestLend.java",
	} {
		var got []string
		for _, f := range Parse(text) {
			got = append(got, fmt.Sprintf("%s|%s|%s", f.Kind, f.Message, f.Test))
		}
		if strings.Join(got, "\n") != want {
			t.Errorf("%q:\ngot  %q\nwant %q", text, got, want)
		}
	}
}

func TestRootIsTheDeepestCause(t *testing.T) {
	texts := fixtures(t)
	for name, want := range map[string]string{
		"java": "java.lang.NumberFormatException", "python": "ValueError", "dotnet": "System.IO.IOException",
		"php": `Shelf\Overdue`, "ruby-cause": "ArgumentError", "macos": "SIGSEGV", "asan": "heap-use-after-free",
	} {
		if got := Parse(texts[name])[0].Root().Kind; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestConsoleCrashAndItsFileAgree(t *testing.T) {
	texts := fixtures(t)
	console, file := Parse(texts["hserr-console"]), Parse(texts["hserr-file"])
	if len(console) != 1 || len(file) != 1 {
		t.Fatalf("%d and %d failures, want one each", len(console), len(file))
	}
	identity := func(f Failure) string { return fmt.Sprint(f.Kind, f.Message, f.Runtime.PID, f.Root().Frames[0].Key) }
	if identity(console[0]) != identity(file[0]) || console[0].Runtime.PID == 0 {
		t.Errorf("%s differs from %s", identity(console[0]), identity(file[0]))
	}
	if header := texts["hserr-console"]; console[0].Span != (Span{0, len(header) - 1}) {
		t.Errorf("the span %v leaves out some of the header's %d bytes", console[0].Span, len(header))
	}
}

func TestExceptionThatTouchesATag(t *testing.T) {
	for _, before := range []string{"[Event Processor]", "<h3>Caused by:</h3><pre>", "encountered <java.lang.NullPointerException>"} {
		failures := Parse(before + "java.lang.NullPointerException\n\tat org.shop.Pool.evict(Pool.java:88)\n")
		if len(failures) != 1 || failures[0].Kind != "java.lang.NullPointerException" {
			t.Errorf("after %s: got %+v", before, failures)
		}
	}
}
