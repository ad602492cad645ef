package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/sitetest"
)

func TestNewDoesNotWaitOnAPipeThatNobodyUses(t *testing.T) {
	t.Parallel()
	silent, held, err := os.Pipe()
	sitetest.Must(t, err)
	defer held.Close()
	defer silent.Close()
	command := exec.Command("bugbook", "new", "--title", "Hang")
	command.Dir, command.Stdin = sitetest.New(t, map[string]string{"content/a.md": "# A"}), silent
	if output, err := command.CombinedOutput(); err != nil || !strings.Contains(string(output), "give --from -") || !strings.Contains(string(output), "hang.md") {
		t.Errorf("%v: %s", err, output)
	}
}
