package trace

import (
	"strings"
	"testing"
	"testing/iotest"
)

// symbolsOf gives the symbols in text, with a bar between frames and two between stacks.
func symbolsOf(text string) string {
	var stacks []string
	for _, f := range Parse(text) {
		for _, s := range f.Stacks {
			var symbols []string
			for _, frame := range s.Frames {
				symbols = append(symbols, frame.Symbol)
			}
			stacks = append(stacks, strings.Join(symbols, " | "))
		}
	}
	return strings.Join(stacks, " || ")
}

func TestAwkwardFrames(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"\tat shelf.DeskTest.lends a book (if free) once(DeskTest.kt:12)", "shelf.DeskTest.lends a book (if free) once"},
		{"\tat shelf.DeskTest$lends two$1.invoke(DeskTest.kt:22)", "shelf.DeskTest$lends two$1.invoke"},
		{"\tat shelf.DeskSpec.lends a book(DeskSpec.groovy:7)", "shelf.DeskSpec.lends a book"},
		{"\tat org.python.pycode._pyx0.lend$1(/srv/desk.py)", "org.python.pycode._pyx0.lend$1"},
		{`  at build_1$_closure1.doCall(C:\Program Files (x86)\build.gradle:12)`, "build_1$_closure1.doCall"},
		{"\tat RUBY.lend!(/srv/desk.rb:3)\n\tat a.b.c(:14)\n\tat a.b.d(org.shelf:desk@@1.2:3)", "RUBY.lend! | a.b.c | a.b.d"},
		{"\tat shelf/Desk$$Lambda$4.00000000C1A2B3D0.run(Bytecode PC:4)", "shelf.Desk$$Lambda$4.run"},
		{"java.lang.Error: lent at shelf.Desk.lend(Desk.java:4) already\n\tat shelf.Desk.check(Desk.java:9)", "shelf.Desk.check"},
		{"Desk::lend+0x2b (desk.cpp:3, 0x00007FFF6C148A7A [j9vm29+0x1689c])", "Desk::lend"},
		{"V  [jvm.dll+0x41a7]  Desk::`vector deleting destructor'+0x7", "Desk::`vector deleting destructor'"},
		{"./desk(_Znwm+0x1c)[0x55804b98855a]\n./desk(_Zli5_daysy+0x16)[0x55804b988276]", `operator new | operator"" _days`},
		{`#0  0x0000555555556276 in operator"" _days(unsigned long long) () at desk.cpp:19`, `operator"" _days`},
		{"#0 0x5644d11c93ba in lend my src/old desk.c:5\n#1 0x5644d11c93bb in Desk::get(int) const src/old desk.cpp:8", "lend | Desk::get"},
		{"frame #0: 0x00005555555565d2 desk`Slot<void (c='>')>::put(char) at desk.cpp:9:42", "Slot::put"},
		{"stack backtrace:\n 0: <fn(u8) .> u8 as desk::Lend>::lend\n 1: desk::main", "<fn(u8) .> u8 as desk::Lend>::lend | desk::main"},
		{"Stack overflow.\n   at Shelf.Desk.Lend(Int32)\n   at Program.Main(System.String[])", "Shelf.Desk.Lend | Program.Main"},
		{"#00 pc 0000000000008d90  /data/base.oat (shelf.Desk.<init>+4)", "shelf.Desk.<init>"},
		{`#0 /srv/my old desk/a.php(2) : eval()'d code(1): Desk::lend()`, "Desk::lend"},
		{"#0 0x5644d11c93ba in ~Desk my src/old desk.cpp:5", "~Desk"},
		{"my desk.rb:1:in `lend': no (RuntimeError)\n\nreally\n\n\tfrom my desk.rb:2:in `<main>'", "lend | <main>"},
		{"#0 /a.php(2): open() Stack trace: #0 /a.php(1): lend() #1 {main}", "open || lend | {main}"},
		{"frame #0: 0x1a desk`a::put<int>(s=0x1)> >) at a.cpp:1:1\nframe #1: 0x1b desk`a::get<b::C<int\n> >(s=0x1) at a.cpp:2:1", "a::put | a::get"},
		{"9.00% 0.00% desk desk [.] main | ---main lend 8.00% 8.00% desk desk [.] lend", "main | lend"},
		{"Call Trace:\n desk_slot drivers/desk.h:4 [inline]\n desk_lend+0xcd/0x134 drivers/desk.c:16", "desk_slot | desk_lend"},
		{"desk 12 3.000001: 25 cpu-clock:\n\t11a9 lend (/srv/desk)\n\t11b0 main (/srv/desk (deleted))", "lend | main"},
		{" 9.00%  desk  desk  [.] lend\n 1.00%  desk  [unknown]  [k] 0000000000000000", "lend"},
		{"Error: x\n  at lend (a.js:1:1)\n" + strings.Repeat("  at /my desk/a.js:2:1\n", 4) + "  at main (a.js:3:1)", "lend | main"},
		{"\tat a.B.c(B.java:1)\n\n\tat a.B.d(B.java:2)\n\nstray\n\n\tat a.B.e(B.java:3)", "a.B.c | a.B.d | a.B.e"},
		{"#1 0x55f5b2658f09 in decltype ({parm#1}>>(1)) desk::half<int>(int) desk.cpp:4", "desk::half"},
		{"frame #1: 0x1a desk`decltype(n=4) >> (1)) desk::half<int>(int) at desk.cpp:4:1", "desk::half"},
		{" 9.00%  desk  desk  [.] Desk::lend(int) const::{lambda()#1}::operator()", "Desk::lend::{lambda#1}::operator()"},
		{" 9.00%  desk  desk  [.] Tree<Pair<long\nconst, int>, Less<Pair<long\nconst, int> > >::find", "Tree::find"},
		{"0  Desk  0x102a1b2c4 closure #1 in Desk.lend(_:) + 60\n1  Desk  0x102a1b2d8 main + 8", "Desk.lend | main"},
		{"java.lang.StackOverflowError" + strings.Repeat(" \tat shelf.Desk.lend(Desk.java:400)", 60), strings.Repeat("shelf.Desk.lend | ", 59) + "shelf.Desk.lend"},
		{"Look at shelf.Desk.lend(Desk.java) first.", ""},
		{"   at Desk.Open()\n ---> (Inner Exception #1) System.Exception: no\nslot at row(n)\n   at Desk.Lend()", "Desk.Open || Desk.Lend"},
		{"Stack overflow. Repeated 9 times: -------- at Desk.Lend(Int32) -------- at Program.Main()", "Desk.Lend | Program.Main"},
		{"Error: x\n  at GET /loans/:id (v2) (a.js:1:1)\n  at lends a book to a new reader (a.js:2:1)", "GET /loans/:id (v2) | lends a book to a new reader"},
		{"promise callback*get due@https://desk.example/a.js:4:1", "get due"},
		{"Trace: a\n  at lend (a.js:1:1)\nTrace: b\n  at open (a.js:2:1)", "lend || open"},
		{"Error: x at lend (a.js:1:1) Emitted 'error' event at: at open (a.js:2:1)", "lend || open"},
		{strings.Repeat("Stack (most recent call first):\n  File \"a.py\", line 1 in lend\n", 2), "lend || lend"},
		{"Call Trace:\n asm_common_interrupt+0x22/0x40\nRIP: 0010:desk_idle+0xc/0x44\nRSP: 0018:ffffc9000292b8f0\n do_idle+0x1/0x20", "asm_common_interrupt | desk_idle | do_idle"},
		{"Freed by task 7:\n kfree+0x1/0x20\n\nLast potentially related work creation:\n call_rcu+0x1/0x20", "kfree || call_rcu"},
		{"#00 pc\n0001a2b4  /lib/libdesk.so (lend+16)", "lend"},
		{"4XESTACKTRACE at a/B.c(B.java:1)\n5XESTACKTRACE\n(entered lock:\na/B@0x1a,\nentry count: 1)\n4XESTACKTRACE at a/B.d(B.java:2)", "a.B.c | a.B.d"},
		{"System.Exception: no\n   at lambda_method1(Closure, Int32)\n   at Desk.Lend()", "lambda_method1 | Desk.Lend"},
		{"Error: no slot at row 3 of the left desk (a.js:1:1)\n  at lend (a.js:2:1)", "lend"},
		{strings.Repeat("j\nshelf.Desk.lend(J)V+14\n", 4), "shelf.Desk.lend | shelf.Desk.lend | shelf.Desk.lend | shelf.Desk.lend"},
		{"at Desk.Lend(Int32 n,\n" + strings.Repeat("Func`2 f,\n", 8) + "Int32 m) in Desk.cs:line 4", "Desk.Lend"},
	} {
		checkInvariants(t, test.text)
		if got := symbolsOf(test.text); got != test.want {
			t.Errorf("%s\ngot  %s\nwant %s", test.text, got, test.want)
		}
	}
}

func TestMessageOfAnUntypedException(t *testing.T) {
	const frame = "\tat shelf.Desk.lend(Desk.java:4)\n"
	for above, want := range map[string]string{"The desk is closed\n": "The desk is closed", "I get this:\n": "", "Hello\n\n": ""} {
		if got := Parse(above + frame)[0].Message; got != want {
			t.Errorf("under %q: got %q, want %q", above, got, want)
		}
	}
}

func TestLinesAreCountedByTheirOwnBreak(t *testing.T) {
	const text = "one\ntwo\njava.io.IOException: closed\n\tat shelf.Desk.lend(Desk.java:4)\n"
	for _, text := range []string{
		strings.ReplaceAll(text, "\n", "\r"), strings.ReplaceAll(text, "\n", "\r\n"), "10%\r50%\r" + text,
	} {
		s := NewScanner(iotest.OneByteReader(strings.NewReader(text)))
		if !s.Scan() || s.Failure().Line != 3 || Parse(text)[0].Line != 3 {
			t.Errorf("%q: got lines %d and %d, want 3", text, s.Failure().Line, Parse(text)[0].Line)
		}
	}
}

func TestAGroupWithinAGroupIsOneFailure(t *testing.T) {
	failures := Parse(`  + Exception Group Traceback (most recent call last):
  |   File "desk.py", line 8, in close
  | ExceptionGroup: desks (1 sub-exception)
  +-+---------------- 1 ----------------
    | ExceptionGroup: loans (1 sub-exception)
    +-+---------------- 1 ----------------
      | Traceback (most recent call last):
      |   File "desk.py", line 3, in lend
      | KeyError: 4
      +------------------------------------
`)
	if len(failures) != 1 || len(failures[0].Stacks) != 2 {
		t.Errorf("got %+v", failures)
	}
}
