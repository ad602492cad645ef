package logs

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/search/searchtest"
	"github.com/bugbook/bugbook/internal/sitetest"
	"github.com/bugbook/bugbook/internal/triage"
)

const (
	plainLog = "starting\njava.io.IOException: café is locked\n\tat org.shop.Ledger.open(Ledger.java:5)\n"
	report   = "<?xml version=\"1.0\" encoding=\"UTF-16\"?>\n<testsuite><testcase name=\"opens\">" +
		"<failure>\x1b[31mjava.io.IOException: café is locked\x1b[m\n\tat org.shop.Ledger.open(Ledger.java:5)</failure></testcase></testsuite>"
	found = "known 2 java.io.IOException: café is locked;"
)

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
	return encoded
}

// triageFolder gives the verdict, line and headline of each failure in a folder with these files, or else the error.
func triageFolder(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	index := searchtest.Index(search.Settings{}, &search.Record{ID: "A", Signatures: [][]string{{"café is locked"}, {"deoptimized Ledger"}}})
	log, _ := triage.NewLog(index)
	if _, err := Read(log, []string{dir}, nil); err != nil {
		return strings.TrimPrefix(err.Error(), filepath.ToSlash(dir)+"/")
	}
	result, _ := log.Judge(index, "")
	text := ""
	for _, f := range result.Findings {
		text += fmt.Sprintf("%s %d %s;", f.Verdict, f.Line, f.Headline)
	}
	return text
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	const crash = "#  SIGBUS (0x7) at pc=0x00007f3b5e641e10, pid=44, tid=45\n# Problematic frame:\n# V  [libjvm.so+0x41e10]  Copy::bytes()+0x40\n"
	for _, c := range []struct{ name, content, want string }{
		{"plain.log", plainLog, found},
		{"bom.log", "\ufeff" + plainLog, found},
		{"powershell.log", utf16(plainLog), found},
		{"packed", sitetest.Gzipped(utf16(plainLog)), found},
		{"report.xml", report, found},
		{"report.xml.gz", sitetest.Gzipped(utf16(report)), found},
		{"setup.xml", "<testsuite>\n<error message=\"no database\"/></testsuite>", "new 2 no database;"},
		{"core", "\x7fELF\x00\x00" + plainLog, ""},
		{"hs_err_pid44.log", crash + strings.Repeat("\n", 50) + "Event: deoptimized Ledger.open\n", "known 1 SIGBUS at Copy::bytes;"},
		{"cut.gz", sitetest.Gzipped(plainLog)[:40], "cut.gz: unexpected EOF"},
		{"cut.xml", report[:100], "cut.xml: XML syntax error on line 2: unexpected EOF"},
	} {
		if got := triageFolder(t, map[string]string{c.name: c.content}); got != c.want {
			t.Errorf("%s: got %q; want %q", c.name, got, c.want)
		}
	}
}

func TestReportsAsRunnersWriteThem(t *testing.T) {
	const frame = "\n\tat org.shop.Ledger.open(Ledger.java:5)"
	failure := func(name, attributes, text string) string {
		return "<testcase name='" + name + "'><failure " + attributes + "><![CDATA[" + text + "]]></failure></testcase>"
	}
	for _, c := range []struct{ name, cases, want string }{
		{"a message's second line", failure("a", "message='not opened&#10;café is locked'", ""), "known 1 not opened;"},
		{"Surefire's colours", failure("a", "", "java.io.IOException: café is &amp#27;[31mlocked"+frame), "known 1 java.io.IOException: café is locked;"},
		{"pytest's colours", failure("a", "message='café is #x1B[31mlocked'", ""), "known 1 café is locked;"},
		{"a Go subtest", failure("TestA", "message='Failed'", "") + failure("TestA/one", "message='Failed'", " a_test.go:5: café is locked"),
			"known 1 a_test.go:5: café is locked;"},
		{"a Go test that also fails itself", failure("TestA", "message='Failed'", "got 3") + failure("TestA/one", "message='Failed'", ""),
			"new 1 got 3;new 1 Failed;"},
		{"assertAll", failure("a", "type='org.opentest4j.MultipleFailuresError'",
			"org.opentest4j.MultipleFailuresError: \nMultiple Failures (2 failures)\n\tjava.lang.Error: no page\n\tjava.io.IOException: café is locked"+frame),
			"new 1 org.opentest4j.MultipleFailuresError;new 1 java.lang.Error: no page;known 1 java.io.IOException: café is locked;"},
	} {
		if got := triageFolder(t, map[string]string{"report.xml": "<testsuite>" + c.cases + "</testsuite>"}); got != c.want {
			t.Errorf("%s: got %q; want %q", c.name, got, c.want)
		}
	}
}

func TestArchiveIsRefused(t *testing.T) {
	for _, content := range []string{"PK\x03\x04\x14\x00", sitetest.Gzipped("logs/" + strings.Repeat("\x00", 252) + "ustar\x00" + report)} {
		log, _ := triage.NewLog(searchtest.Index(search.Settings{}))
		if _, err := Read(log, []string{Stdin}, strings.NewReader(content)); err == nil || !strings.Contains(err.Error(), "unpack it") {
			t.Errorf("%.8q: got %v", content, err)
		}
	}
}
