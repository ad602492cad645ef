package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bugbook/bugbook/internal/sitetest"
)

const repository = "../.."

func manualPages(t *testing.T) map[string]string {
	pages := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		names, _ := filepath.Glob(filepath.Join(repository, pattern))
		for _, name := range names {
			text, err := os.ReadFile(name)
			sitetest.Must(t, err)
			pages[name] = string(text)
		}
	}
	return pages
}

var consoleFence = regexp.MustCompile("(?s)```console\n(.*?)```")

// The commands in a page's console fences run in order, in a copy of this repository's site.
// Each must succeed or give a finding, and print the lines that the page shows after it, up to any "...".
func TestManualCommands(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the manual's commands are for sh")
	}
	for name, text := range manualPages(t) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(t.TempDir(), "site")
			sitetest.Must(t, os.CopyFS(filepath.Join(dir, "content"), os.DirFS(repository+"/content")))
			sitetest.Must(t, exec.Command("cp", repository+"/bugbook.yaml", dir).Run())
			for _, fence := range consoleFence.FindAllStringSubmatch(text, -1) {
				for _, step := range strings.Split("\n"+fence[1], "\n$ ")[1:] {
					runManualStep(t, dir, step)
				}
			}
		})
	}
}

func runManualStep(t *testing.T, dir, step string) {
	line, shown, _ := strings.Cut(step, "\n")
	command := exec.Command("sh", "-c", line)
	command.Dir = dir
	out, _ := command.CombinedOutput()
	if status := command.ProcessState.ExitCode(); status > exitFinding || status == exitFinding && shown == "" {
		t.Errorf("%s: exit status %d\n%s", line, status, out)
	}
	for want := range strings.Lines(shown) {
		if want, _, _ = strings.Cut(want, "..."); !strings.Contains(string(out), strings.TrimSpace(want)) {
			t.Errorf("%s does not print %q:\n%s", line, want, out)
		}
	}
}

var (
	codeOrFence  = regexp.MustCompile("(?s)````.*?````|```.*?```|`[^`\n]*`")
	relativeLink = regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
)

func TestManualLinks(t *testing.T) {
	for name, text := range manualPages(t) {
		for _, link := range relativeLink.FindAllStringSubmatch(codeOrFence.ReplaceAllString(text, ""), -1) {
			target := name
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(name), link[1])
			}
			page, _ := os.ReadFile(target)
			_, err := os.Stat(target)
			heading := regexp.MustCompile(`(?mi)^#+ ` + strings.ReplaceAll(link[2], "-", `\W+`) + `$`)
			if err != nil || link[2] != "" && !heading.Match(page) {
				t.Errorf("%s: %s leads nowhere", name, link[0])
			}
		}
	}
}
