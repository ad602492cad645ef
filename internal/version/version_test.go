package version

import (
	"cmp"
	"reflect"
	"strings"
	"testing"
)

// releases ascend; the spellings in one row are one release.
var releases = []string{
	"0.9",
	"1.0.0-alpha",
	"1.0.0-alpha.2 1.0.0-alpha2",
	"1.0.0-alpha.10",
	"1.0.0-rc.1 1.0.0rc1 1.0.0-RC1",
	"1.0.0 1 v1.0 1.0.0+build.5 1.0.0.Final 1.0.0-jre 1.0.0.redhat-00001 1.0.0-12-gabc1234",
	"1.8.0 1.8",
	"1.10 go1.10",
	"7u80 1.7.0_80",
	"8 1.8.0-b132",
	"8u92",
	"1.8.0_232-ea 8u232-ea-b01",
	"8u232 1.8.0_232-b09 1.8.0.232.b09 jdk8u232-b09 8.0_232-b10 8.0.232 8U232 1.8.0_232-8u232-b09-0ubuntu1",
	"11.0.2+9 11.0.2 jdk-11.0.2+9 11.0.2+9-LTS 11.0.2-b09 11.0.2-tem 11.0.2_9 11.0.2-1ubuntu1",
	"11.0.9",
	"11.0.9.1+1",
	"11.0.10",
	"21-ea",
	"21-ea+9",
	"21-ea+20-1677",
	"21 21+35 21.0.0",
}

func mustParse(t *testing.T, text string) Version {
	t.Helper()
	v, ok := Parse(text)
	if !ok {
		t.Fatalf("%q was not read", text)
	}
	return v
}

func TestOrder(t *testing.T) {
	for i, rowA := range releases {
		for j, rowB := range releases {
			for a := range strings.FieldsSeq(rowA) {
				for b := range strings.FieldsSeq(rowB) {
					if got := Compare(mustParse(t, a), mustParse(t, b)); got != cmp.Compare(i, j) {
						t.Errorf("Compare(%s, %s) = %d", a, b, got)
					}
				}
			}
		}
	}
}

func TestNotVersions(t *testing.T) {
	for _, text := range []string{"", "main", "3fa9c1d", "1234567", "abc1234", "2.1.x", "1.2 or later", ">=1.2", "99999999999.1", "8u"} {
		if v, ok := Parse(text); ok {
			t.Errorf("Parse(%q) = %v", text, v)
		}
	}
}

func TestLine(t *testing.T) {
	for _, c := range []struct {
		version string
		count   int
		want    string
	}{
		{"1.8.0_232", 0, "8"}, {"21.0.6", 0, "21"}, {"21-ea", 0, "21"}, {"3.0.1", 0, "3.0"}, {"1.10", 0, "1.10"},
		{"3.2.1", 1, "3"}, {"3.2", 3, "3.2.0"},
	} {
		if got := Line(mustParse(t, c.version), c.count); got != c.want {
			t.Errorf("Line(%s, %d) = %s; want %s", c.version, c.count, got, c.want)
		}
	}
}

func TestWithin(t *testing.T) {
	for _, c := range []struct {
		written, asked string
		want           bool
	}{
		{"1.8.0_232-b09", "8u232", true}, {"8u232", "8", true}, {"21.0.2", "21", true}, {"2.1.4", "2.1.x", true},
		{"21-ea+20", "21-ea", true}, {"Trunk", "trunk", true},
		{"21.0.2", "21.0.3", false}, {"2.10", "2.1", false}, {"21", "21-ea", false}, {"21", "21.0.2", false},
	} {
		if got := Within(c.written, c.asked); got != c.want {
			t.Errorf("Within(%s, %s) = %v", c.written, c.asked, got)
		}
	}
}

func TestAdvise(t *testing.T) {
	backported := History{Affects: []string{"8u232", "17.0.1", "21.0.1"}, Fixes: []Fix{{Version: "24"}, {Version: "21.0.6"}, {Version: "8u252"}}}
	reverted := History{Fixes: []Fix{{Version: "2.1.0", RevertedIn: "2.1.5"}}}
	redone := History{Fixes: []Fix{{Version: "2.1.4", RevertedIn: "2.1.5"}, {Version: "2.1.8"}}}
	returned := History{Affects: []string{"3.2.1"}, Fixes: []Fix{{Version: "3.1.0"}}}
	unversioned := History{Affects: []string{"2.1.3"}, Fixes: []Fix{{URL: "https://git.example/1"}}}
	byMajor := History{Fixes: []Fix{{Version: "2.4.0"}}, ReleaseLine: 1}
	patched := History{Fixes: []Fix{{Version: "2.1.0-SP2"}}}
	inBeta := History{Fixes: []Fix{{Version: "3.0.0-beta1"}}}
	earlyAccess := History{Fixes: []Fix{{Version: "21-ea+20"}}}
	for _, c := range []struct {
		history History
		build   string
		state   State
		text    string
	}{
		{backported, "21.0.2+13-LTS", Upgrade, "fixed in 21.0.6: upgrade"},
		{backported, "1.8.0_242-b08", Upgrade, "fixed in 8u252: upgrade"},
		{backported, "21.0.6", Regression, "your version should have the fix: a possible regression"},
		{backported, "21.0.6-amzn", Regression, ""},
		{backported, "21.0.6-beta+3", Unknown, "pre-release"},
		{backported, "21", Unknown, "in full"},
		{backported, "8", Unknown, "in full"},
		{backported, "21+35", Upgrade, ""},
		{backported, "21.0.0", Upgrade, ""},
		{backported, "24", Regression, ""},
		{patched, "2.1.0-SP2", Regression, ""},
		{patched, "2.1.0-SP1", Unknown, ""},
		{patched, "2.1.1", Regression, ""},
		{inBeta, "3.0.0-alpha4", Upgrade, ""},
		{backported, "25.0.1", Regression, ""},
		{backported, "17.0.15+6", NotFixed, "not fixed on your release line (fixed in 8u252, 21.0.6, 24)"},
		{backported, "22.0.1", Unknown, "can't tell"},
		{backported, "11.0.2", Unknown, "can't tell"},
		{backported, "24-ea+3", Unknown, "pre-release"},
		{backported, "", Unknown, "not known"},
		{backported, "3fa9c1d", Unknown, "can't be read"},
		{reverted, "2.1.4", Regression, ""},
		{reverted, "2.1.5", NotFixed, "reverted in 2.1.5"},
		{reverted, "2.2.0", Unknown, ""},
		{redone, "2.1.3", Upgrade, "2.1.8"},
		{redone, "2.1.6", Upgrade, "2.1.8"},
		{redone, "2.1.9", Regression, ""},
		{returned, "3.1.0-rc1", Unknown, "pre-release"},
		{returned, "17.0.15", Unknown, ""},
		{returned, "3.2.4", NotFixed, ""},
		{returned, "3.3.0", Regression, ""},
		{returned, "17.0.15+6", Unknown, ""},
		{unversioned, "2.1.3", Affected, ""},
		{unversioned, "2.1.4", Unknown, "no fix version"},
		{byMajor, "2.1.0", Upgrade, ""},
		{byMajor, "3.0.0", Unknown, ""},
		{earlyAccess, "21-ea+19", Upgrade, ""},
		{earlyAccess, "21-ea", Unknown, ""},
		{earlyAccess, "21", Regression, ""},
	} {
		if got := c.history.Advise(c.build); got.State != c.state || !strings.Contains(got.Text, c.text) {
			t.Errorf("%+v, build %s: got %v; want %s with %q", c.history, c.build, got, c.state, c.text)
		}
	}
}

func TestLines(t *testing.T) {
	got := History{Affects: []string{"8u232", "21.0.10", "21.0.2", "1.8.0_92"}, Fixes: []Fix{{URL: "u"}, {Version: "21.0.11"}}}.Lines()
	want := []ReleaseLine{
		{"21", []string{"21.0.2", "21.0.10"}, []Fix{{Version: "21.0.11"}}},
		{"8", []string{"1.8.0_92", "8u232"}, nil},
		{"", nil, []Fix{{URL: "u"}}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v; want %v", got, want)
	}
}

func FuzzParse(f *testing.F) {
	for _, row := range releases {
		spellings := strings.Fields(row)
		f.Add(spellings[0], spellings[len(spellings)-1])
	}
	f.Fuzz(func(t *testing.T, textA, textB string) {
		a, ok := Parse(textA)
		b, _ := Parse(textB)
		if Compare(a, a) != 0 || Compare(a, b) != -Compare(b, a) {
			t.Errorf("%q and %q have no order", textA, textB)
		}
		if ok && !Within(textA, textA) {
			t.Errorf("%q is not within itself", textA)
		}
		if advice := (History{Fixes: []Fix{{Version: textA}}}).Advise(textA); advice.LacksFix() {
			t.Errorf("%q lacks its own fix: %v", textA, advice)
		}
		History{Affects: []string{textB}, Fixes: []Fix{{Version: textA, RevertedIn: textB}}}.Lines()
	})
}
