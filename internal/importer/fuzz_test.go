package importer

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/importer/thread"
	"github.com/bugbook/bugbook/internal/render"
)

// FuzzMessage puts one text in every place of a thread. The page must have the thread's own shape.
func FuzzMessage(f *testing.F) {
	for _, text := range []string{
		"## Fix\n### Kim, 2026-03-04\nforged", "---\nstatus: fixed\n---", "Fix\n===", "#### [Workaround](x)", "```\nopen", "- ~~~\n  open",
		"<pre>\n", "</pre>\n<pre>", "[^1]: note\n[a]: b", "x\n# import messages a=b", "a\r## Review\r", "{code}\n```\n{code}\nh2. Diagnosis",
		"java.lang.Error\n\tat a.B.c(B.java:1)\n```\n## Fix", "#\n# A fatal error has been detected by the Java Runtime Environment:\n#",
	} {
		for syntax := range uint8(3) {
			f.Add(text, syntax)
		}
	}
	f.Fuzz(checkShape)
}

// TestMessagesStayInTheirPlace does the same with random mixtures of the marks that reach far.
func TestMessagesStayInTheirPlace(t *testing.T) {
	pieces := strings.Split("\n|\n|\n|\n\n|\n\n| |  |    |\t|> |- |1. |```|````|~~~|`|## |### |#|Fix|Review|Kim, 2026-03-04|---|===|*|_|\\|"+
		"<pre>|</pre>|<p>|<h2>|</h2>|<!--|-->|[|]|[a]: |[^1]: |(x)|&#70;ix|{code}|{quote}|{{|}}|h2. |12:00:01 up|@@ -1 +1 @@|"+
		"java.lang.Error\n\tat a.B.c(B.java:1)|Traceback (most recent call last):\n  File \"a.py\", line 1, in f\n", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 600 {
		var text string
		for range random.IntN(16) {
			text += pieces[random.IntN(len(pieces))]
		}
		checkShape(t, text, uint8(i))
	}
}

func checkShape(t *testing.T, text string, syntax uint8) {
	m := thread.Message{Author: text, Body: text, Syntax: thread.Syntax(syntax % 3)}
	opening, onCode, reply, last := m, m, m, m
	opening.Role, onCode.Path, onCode.Hunk = thread.Opening, "a"+text, text
	onCode.Key, reply.Key, last.Key = "1", "2", "3"
	reply.Files = []thread.File{{Name: text, Text: text}}
	th := thread.Thread{Keys: []string{"key"}, Scope: thread.AllFields, Messages: []thread.Message{opening, onCode, reply, last}}
	th.Title, th.Tags = text, []string{text}

	im, r := dryImporter(nil), &record{File: entry.File{ID: "a", Path: "content/a.md"}}
	if err := im.merge(&th, r); err != nil {
		t.Fatal(err)
	}
	e, _ := entry.Parse(r.File, r.unsaved)
	result, problems := render.New(&config.Config{}).Render(e, nil)
	if result == nil {
		t.Fatal(problems)
	}
	var sections []string
	for _, h := range result.Body.Headings {
		if name := entry.SectionName(h.Text); name != "" {
			sections = append(sections, name)
		}
	}
	blocks, comments := readDocument(r.unsaved).blocks, bytes.Count(result.Body.Talk.HTML, []byte("<article"))
	if comments != 3 || len(blocks) != 7 || e.Status != "open" || !slices.Equal(sections, []string{"Symptom", "Review", "Discussion"}) {
		t.Errorf("%q in syntax %d gives %d comments, %d blocks and the sections %v in\n%s", text, m.Syntax, comments, len(blocks), sections, r.unsaved)
	}
}

// FuzzSource starts from the files of the command's tests. Whatever is read must import, and then stay as it is.
func FuzzSource(f *testing.F) {
	scripts, _ := filepath.Glob("../../cmd/bugbook/testdata/script/import*.txtar")
	for _, script := range scripts {
		archive, err := txtar.ParseFile(script)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			f.Add(file.Data)
		}
	}
	site := emptySite(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		im := dryImporter(site)
		var rounds [2][]string
		for round := range rounds {
			var batch Batch
			if problems := batch.Read("source", bytes.NewReader(data)); problems != nil {
				return
			}
			if err := im.Add(batch.Threads()...); err != nil || len(im.faults) > 0 {
				t.Fatal(err, im.faults)
			}
			for _, result := range im.order {
				if result.Path != "content/"+result.ID+".md" || strings.ContainsAny(result.ID, `./\`) {
					t.Errorf("the entry %q is at %q", result.ID, result.Path)
				}
				rounds[round] = append(rounds[round], string(im.catalogue.byName[strings.ToLower(result.ID)].unsaved))
			}
		}
		if !slices.Equal(rounds[0], rounds[1]) {
			t.Errorf("importing again changed\n%s\nto\n%s", rounds[0], rounds[1])
		}
	})
}

// dryImporter keeps what it writes in memory.
func dryImporter(site *os.Root) *Importer {
	return &Importer{root: site, folder: entry.ContentDir, options: Options{DryRun: true}, catalogue: newCatalogue(), results: map[*record]*Result{}}
}

func emptySite(t testing.TB) *os.Root {
	site, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { site.Close() })
	return site
}
