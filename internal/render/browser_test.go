package render

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/bugbook/bugbook/internal/browsertest"
	"github.com/bugbook/bugbook/templates"
)

func TestBodyInABrowser(t *testing.T) {
	log := "\n09:51:02 WARN <slow>\njava.lang.Error\n\tat java.lang.reflect.Method.invoke(Method.java:498)\n" + numbered("\tat org.app.A.step%d(A.java:1)\n", 30)
	result := draw(t, fenced("", log)+"#### Deep\n- [x] done\n\n| | b |\n|-|-|\n| c | [](/d) |\n\n> [!TIP]\n> a[^1]\n\n[^1]: b\n"+
		"## Review\n### Kim on a.c:1, undated\n"+fenced("diff", "-int a = 1; // one\n+char *f() { return \"a\"; }\n")+
		"# Stray\n"+fenced("", numbered("\x1b[3%dmhue\n", 6)))
	links := slices.Repeat([]Link{{Href: "#deep", Shared: "2+"}}, len(result.Refs))
	page := []byte(`<!doctype html><html lang="en"><meta charset="utf-8"><title>Body</title><link rel="icon" href="static/icon.svg">` +
		`<link rel="stylesheet" href="static/site.css"><link rel="stylesheet" href="static/body.css">` +
		`<script defer src="static/body.js"></script><main><h1>Body</h1><div class="prose">`)
	page = result.Body.Talk.Fill(result.Body.Main.Fill(page, links, ""), links, "")
	dir := t.TempDir()
	if err := os.CopyFS(dir, templates.FS); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "body.html"), page, 0o600); err != nil {
		t.Fatal(err)
	}

	tab := browsertest.NewTab(t)
	tab.Open(browsertest.Serve(t, dir).URL + "body.html#L1-30")
	tab.Wait(`document.getElementById("L1-30").closest("details").open`)
	got := browsertest.Eval[string](tab, `(() => {
		let copied;
		navigator.clipboard.writeText = async (text) => { copied = text; };
		document.querySelector(".log + button").click();
		return copied;
	})()`)
	if got != log {
		t.Errorf("Copy gives %q, want %q", got, log)
	}
	for _, scheme := range []string{"light", "dark"} {
		tab.Emulate(375, scheme)
		wantEqual(t, tab.Axe(), nil)
	}
	tab.CheckQuiet()
}
