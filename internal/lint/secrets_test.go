package lint

import (
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/bugbook/bugbook/internal/sitetest"
)

func TestSecretsAreNamedAndNeverEchoed(t *testing.T) {
	token := "ghp_" + "Zx81Qm4Lw9Tb2Vc7Hn5Rk3Jd6Fs0Yp8Ae1Ug" // in two parts, so that no scanner finds it here

	dir := t.TempDir()
	err := txtar.Write(&txtar.Archive{Files: []txtar.File{
		{Name: "content/a/index.md", Data: []byte("# A\n\n[see](#" + token + ")\n")},
		{Name: "content/a/run.log.gz", Data: sitetest.Gzipped([]byte("start\r\nGH=" + token))},
		{Name: "content/a/core", Data: []byte("\x7fELF\x00\x00\x00\x00" + token + "\x00")},
		{Name: "content/b.md", Data: []byte("---\nstatus: " + token + "\n---\n")},
	}}, dir)
	if err != nil {
		t.Fatal(err)
	}
	const message = ": this GitHub token would be published; remove it, and revoke it if it was ever pushed\n"
	want := "content/a/core:1:9" + message + "content/a/index.md:3:8" + message + "content/a/run.log.gz:2:4" + message + "content/b.md:2:9" + message
	if got := findingsIn(t, dir); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
