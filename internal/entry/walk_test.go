package entry

import (
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

func siteWithFiles(t *testing.T, names ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range names {
		at := filepath.Join(dir, ContentDir, name)
		if err := os.MkdirAll(filepath.Dir(at), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(at, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestWalkFindsEntriesAndTheirAttachments(t *testing.T) {
	files, problems, err := Walk(siteWithFiles(t,
		"A.MD", "cafe\u0301 bug.markdown", "README.md", "notes.txt", ".hidden/X.md", "A.md~", "gc/_index.md",
		"gc/B/index.md", "gc/B/hs_err.log", "gc/B/logs/run.gz", "gc/B/.env", "gc/B/run.log.bak", "gc/B/C.md", "gc/B/D/index.md", "gc/B/D/d.png"))
	want := []File{
		{ID: "A", Path: "content/A.MD"},
		{ID: "caf\u00e9 bug", Path: "content/cafe\u0301 bug.markdown"},
		{ID: "C", Path: "content/gc/B/C.md"},
		{ID: "D", Path: "content/gc/B/D/index.md", Attachments: []string{"d.png"}},
		{ID: "B", Path: "content/gc/B/index.md", Attachments: []string{"hs_err.log", "logs/run.gz"}},
	}
	if err != nil || problems != nil || !reflect.DeepEqual(files, want) {
		t.Errorf("got %v, %v, %v\nwant %v", files, problems, err, want)
	}
}

func TestWalkReportsWhatItLeavesOut(t *testing.T) {
	dir := siteWithFiles(t, "a/X-1.md", "b/x-1/index.md", strings.Repeat("n", 210)+".md")
	if err := os.Symlink(filepath.Join(dir, "secret"), filepath.Join(dir, "content/b/x-1/log.txt")); err != nil {
		t.Skip(err)
	}
	files, problems, err := Walk(dir)
	if err != nil || len(files) != 1 || len(problems) != 3 {
		t.Fatalf("got %v, %v, %v", files, problems, err)
	}
	for i, want := range []string{"already that of content/a/X-1.md", "symbolic links are not followed", "longer than 200 bytes"} {
		if !strings.Contains(problems[i].Message, want) {
			t.Errorf("problem %d is %q; want %q", i, problems[i], want)
		}
	}
}

func TestWalkWarnsOfNamesThatWindowsRefuses(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the files can't be made")
	}
	for name, want := range map[string]string{
		"Pool::evict.md": "holds :", "why?.md": "holds ?", "Aux.md": "device", "com1/A.md": "device", "etc./A.md": "ends with a dot",
		"auxiliary.md": "", "com10.md": "", "C++ & more.md": "",
	} {
		files, problems, err := Walk(siteWithFiles(t, name))
		if err != nil || len(files) != 1 || problems.Errors() != nil || (problems == nil) != (want == "") || !strings.Contains(problems.Error(), want) {
			t.Errorf("%s: got %v, %v, %v", name, files, problems, err)
		}
	}
}
