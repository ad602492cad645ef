package trace

import "testing"

func TestOneFunctionHasOneKey(t *testing.T) {
	for key, spellings := range map[string][]string{
		"org.shelf.Desk.lambda$lend": {
			"\tat app//org.shelf.Desk.lambda$lend$0(Desk.java:4)",
			"j  org.shelf.Desk.lambda$lend$12(I)V+8",
			"J 17 c2 org.shelf.Desk.lambda$lend$3(I)V (6 bytes) @ 0x00007f7e6cec8134 [0x00007f7e6cec8120+0x14]",
			"4XESTACKTRACE  at org/shelf/Desk.lambda$lend$1(Desk.java:9(Compiled Code))",
			"#03 pc 0004c1d8  /memfd:jit-cache (org.shelf.Desk.lambda$lend$2+136)",
			"org.shelf.Desk#lambda$lend$7", "org.shelf.Desk.lambda$lend$0(int)",
		},
		"shelf.Index.drop": {
			"#1 0x55e0829d in shelf::Index<int, char>::drop(int const&) /src/shelf.cpp:15",
			"#4  0x00005555 in shelf::Index<long, Book>::drop (this=0x7ffe, k=@0x1: 4) at shelf.cpp:15",
			"frame #1: 0x00005555 shelf`void shelf::Index<int>::drop(this=0x1) at shelf.cpp:15:3",
			"==7==    by 0x115793: shelf::Index<int>::drop(int const&) [clone .isra.0] (shelf.cpp:15)",
			"  3.10%  shelf  shelf  [.] shelf::Index<int>::drop",
			"V  [libjvm.so+0x1]  shelf::(anonymous namespace)::Index::drop(int)+0x2b",
			"./shelf(_ZN5shelf5IndexIiE4dropERKi+0x25)[0x562fbd86551f]",
			"3   Shelf   0x00000001024d81f4 shelf::Index<int>::drop(int const&) + 116",
			"_ZN5shelf5IndexIiE4dropERKi", "__ZN5shelf5IndexIiE4dropERKi", "shelf::Index::drop", " shelf.Index.drop ",
		},
		"shelf.Card.Due.days": {
			"4: <shelf::Card<T> as shelf::Due>::days",
			"4: 0x556e2cafcd6a - <shelf[c1f1a4ba060b9bfa]::Card<u8> as shelf[c1f1a4ba060b9bfa]::Due>::days",
			"4: 0x556e2cafcd6a - loans::<impl shelf::Due for shelf::Card>::days::h0123456789abcdef",
			"4: 0x556e2cafcd6a - shelf::Card<'a>.Due::days::h0123456789abcdefTqU::v0.11.0.pre",
			"_ZN42_$LT$shelf..Card$u20$as$u20$shelf..Due$GT$4days17h0123456789abcdefE",
		},
		"shelf.walk": {
			"#3 0x080ff28e in shelf::walk::_5f3ac45ea1b71c45 ()",
			"#3 0x080ff28e in shelf::walk_18152::_ab23c5381915e526::_0$x2e8$x2dpre ()",
			"/lib/libshelf.so(_ZN5shelf14__extensions__9meth_69344walk17_ac9eb45dc42bd6906_07preE+0x6b)[0x7f4a59204342]",
			"4: 0x61f88160 - ZN5shelf4walk20h179e3595a6894013OhdE",
			"_RNvCs1a2b3c_5shelf4walk",
		},
		"shelf.walk.{closure}": {
			"5: shelf::walk::{{closure}}", "5: shelf::walk::{closure#2}", "5: 0x10be4c592 - shelf::walk::closure.62801",
			"by 0x1144BC: shelf::walk(int)::{lambda(int)#1}::operator()(int) const (shelf.cpp:2)",
			"#2 0x4a1c2e in shelf::walk(int)::$_3::operator()(int) const /src/shelf.cpp:2:7",
		},
		"example.com/shelf.Desk.Lend.func": {
			"example.com/shelf.(*Desk[...]).Lend.func1()\n\t/src/desk.go:9 +0x1d",
			"#5  0x00000000004a0b1c in example.com/shelf.(*Desk).Lend.func2 () at /src/desk.go:9",
			"example.com/shelf.Desk.Lend.func3",
		},
		"loans.renew": {
			`File "/src/loans.py", line 4, in renew`, `File "C:\src\loans\__init__.py", line 4 in renew`,
			"at Object.renew (/src/loans.js:4:1)", "renew@https://shelf.example/loans-4f9a1c.js?v=2:4:1",
			"loans.rb:4:in `renew'", "from lib/loans.rb:4:in 'Shelf::Card#renew'",
		},
		"Shelf.Desk.Lend": {
			"   at Shelf.Desk`1.Lend[T](Int32 id) in /src/Desk.cs:line 3", "   at Shelf.Desk.<Lend>d__4.MoveNext()",
			`#0 /src/index.php(3): Shelf\Desk->Lend(4)`, `Shelf\Desk::Lend`,
		},
	} {
		for _, typed := range spellings {
			if f, ok := ReadFrame(typed); !ok || f.Key != key {
				t.Errorf("%q has key %q (%v), want %q", typed, f.Key, ok, key)
			}
		}
	}
}

func TestReadFrameRefusesWhatIsNotOneFrame(t *testing.T) {
	for _, typed := range []string{
		"", "evict", "page is pinned", "2.1.4", "https://shelf.example/a.b", "Pool.", "org.shelf.*", "-XX:+UseZGC", "Pool.java:88",
		"at a.B.c(B.java:1)\nat a.B.d(B.java:2)",
	} {
		if f, ok := ReadFrame(typed); ok {
			t.Errorf("%q was read as %q", typed, f.Key)
		}
	}
}

func TestNoise(t *testing.T) {
	noise := NewNoise([]string{"shelf::Retry::*"}, []string{"VMError.*"})
	for key, want := range map[string]bool{
		"abort": true, "java.lang.reflect.Method.invoke": true, "org.shelf.Desk$$Lambda.run": true, "rt.unwind.begin_unwind": true,
		"shelf.Retry.again": true, "VMError.report_and_die": false, "org.shelf.Desk.lend": false, "abort_loan": false, "": false,
	} {
		if noise.Has(key) != want {
			t.Errorf("%q: want noise %v", key, want)
		}
	}
}
