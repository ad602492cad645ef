package lint

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite the findings that end each fixture")

// TestRules checks each fixture's site, whose last file holds the findings that it should have.
func TestRules(t *testing.T) {
	fixtures, _ := filepath.Glob("testdata/*.txtar")
	for _, fixture := range fixtures {
		t.Run(filepath.Base(fixture), func(t *testing.T) {
			archive, err := txtar.ParseFile(fixture)
			if err != nil {
				t.Fatal(err)
			}
			dir := t.TempDir()
			if err := txtar.Write(archive, dir); err != nil {
				t.Fatal(err)
			}
			got, want := findingsIn(t, dir), &archive.Files[len(archive.Files)-1]
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(fixture, txtar.Format(archive), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if got != string(want.Data) {
				t.Errorf("got:\n%s\nwant:\n%s", got, want.Data)
			}
		})
	}
}

func findingsIn(t *testing.T, dir string) string {
	t.Helper()
	report, err := Check(dir, "")
	if err != nil {
		t.Fatal(err)
	}
	var lines strings.Builder
	for _, finding := range report.Findings {
		lines.WriteString(finding.Error() + "\n")
	}
	return lines.String()
}
