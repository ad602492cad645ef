package main

import (
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

func TestPublishedSiteAnswersAsTheLocalOne(t *testing.T) {
	dir := t.TempDir()
	files, err := txtar.ParseFile("testdata/script/triage.txtar")
	if err == nil {
		err = txtar.Write(files, dir)
	}
	if err != nil {
		t.Fatal(err)
	}
	run := func(args ...string) string {
		command := exec.Command("bugbook", args...)
		command.Dir = dir
		out, _ := command.CombinedOutput()
		return string(out)
	}
	run("build")
	server := httptest.NewServer(http.StripPrefix("/kb", http.FileServer(http.Dir(filepath.Join(dir, "public")))))
	defer server.Close()
	address := strings.Replace(server.URL, "//", "//reader:secret@", 1) + "/kb/"

	for _, args := range [][]string{
		{"triage", "--json", "known.log", "fixed.log", "deliberate.log", "reports", "hs_err_pid4410.log"},
		{"search", "--json", "Pool.evict"},
	} {
		local := run(args...)
		if published := run(append(args, "-C", t.TempDir(), "--site", address)...); published != local || !strings.Contains(local, "CACHE-1") {
			t.Errorf("%s gives\n%s\nand with --site\n%s", args[0], local, published)
		}
	}
	if out := run("triage", "--site", address, "known.log"); !strings.Contains(out, server.URL+"/kb/bugs/CACHE-1.html") || strings.Contains(out, "secret") {
		t.Errorf("the link is wrong:\n%s", out)
	}
}
