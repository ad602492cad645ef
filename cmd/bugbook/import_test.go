package main

import (
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestImportKeepsEdits(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Files: []string{"testdata/import_again.txtar"},
		Cmds:  map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "replace": replaceInFile},
	})
}

// replaceInFile edits a file as a person would: replace FILE 'old\n' 'new\n'
func replaceInFile(ts *testscript.TestScript, _ bool, args []string) {
	unescape := strings.NewReplacer(`\n`, "\n", `\r`, "\r").Replace
	text, old := ts.ReadFile(args[0]), unescape(args[1])
	if !strings.Contains(text, old) {
		ts.Fatalf("%s lacks %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, old, unescape(args[2]))), 0o666))
}
