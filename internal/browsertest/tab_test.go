package browsertest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Other tests pass when a tab sees nothing wrong, so it must be able to.
func TestTabSeesWhatIsWrong(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"index.html": `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'self'">
			<script>inline()</script><script src="throws.js"></script><img src="lost.png">`,
		"throws.js": `console.error("logged"); throw new Error("thrown")`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	site, tab := Serve(t, dir), NewTab(t)
	tab.Open(site.URL)
	tab.Emulate(375, "dark")
	tab.Wait(`innerWidth == 375 && matchMedia("(prefers-color-scheme: dark)").matches`)

	problems := strings.Join(tab.Problems(), "\n")
	for _, want := range []string{"Content Security Policy", "logged", "thrown", "lost.png"} {
		if !strings.Contains(problems, want) {
			t.Errorf("problems lack %q:\n%s", want, problems)
		}
	}
	if !slices.Contains(tab.Requests(), site.URL+"lost.png") || !slices.Contains(site.Requests(), "lost.png") {
		t.Error("the request for lost.png was not noted")
	}
	if found := strings.Join(tab.Axe(), "\n"); !strings.Contains(found, "image-alt") {
		t.Errorf("axe missed the image without a text:\n%s", found)
	}
}
