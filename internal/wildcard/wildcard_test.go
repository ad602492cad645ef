package wildcard

import "testing"

func TestPatterns(t *testing.T) {
	for _, c := range []struct {
		pattern, text string
		whole         bool
		end           int
	}{
		{"a.b", "a.b", true, 3},
		{"a.b", "xa.by", false, 4},
		{"org.*", "org.x.Pool", true, 4},
		{"*.run", "Thread.run", true, 10},
		{"a*b*c", "a-c-b-c", true, 7},
		{"ab*ba", "aba", false, -1},
		{"*", "", true, 0},
	} {
		if whole, end := Match(c.pattern, c.text), End(c.pattern, c.text); whole != c.whole || end != c.end {
			t.Errorf("%q in %q: whole %v, end %d; want %v, %d", c.pattern, c.text, whole, end, c.whole, c.end)
		}
	}
}
