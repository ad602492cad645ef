package scaffold

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite this repository's copies of the files that init makes")

func TestRepositoryUsesWhatInitWrites(t *testing.T) {
	files, err := siteFiles("./cmd/bugbook")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if !strings.HasPrefix(name, ".github/") && !strings.HasPrefix(name, "schema/") {
			continue
		}
		ours := filepath.Join("..", "..", name)
		if *update {
			if err := os.WriteFile(ours, want, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(ours); !bytes.Equal(got, want) {
			t.Errorf("%s is not what init writes (%v); run go test ./internal/scaffold -update", name, err)
		}
	}
}
