package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// Every reader downloads the engine, and each of these would add a tenth or more to it.
func TestEngineLeavesOutHeavyPackages(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "../../cmd/engine")
	list.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	out, err := list.CombinedOutput()
	imports := strings.Fields(string(out))
	if err != nil || !slices.Contains(imports, "github.com/bugbook/bugbook/internal/triage") {
		t.Fatalf("%v: %s", err, out)
	}
	for _, heavy := range []string{
		"github.com/blevesearch/bleve", "github.com/yuin/goldmark", "github.com/alecthomas/chroma",
		"regexp", "encoding/json", "net/http", "golang.org/x/text",
	} {
		for _, path := range imports {
			if strings.HasPrefix(path, heavy) {
				t.Errorf("the engine imports %s", path)
			}
		}
	}
}
