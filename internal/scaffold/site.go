// Package scaffold writes what a person would otherwise type: a new site, a new entry, a sighting.
package scaffold

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/form"
	"github.com/bugbook/bugbook/internal/wholefile"
)

//go:embed all:site
var siteTemplate embed.FS

const ignoreFile = ".gitignore"

// A Step is what Init did about one file.
type Step struct {
	Path   string
	Action string // created, extended or kept
}

// Init makes a site in dir, or completes the one there without overwriting anything.
// The workflows will give goPackage to go install.
func Init(dir, goPackage string) ([]Step, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	files, err := siteFiles(goPackage)
	if err != nil {
		return nil, err
	}
	if content, _ := fs.ReadDir(root.FS(), "content"); len(content) > 0 {
		delete(files, "content/example.md")
	}
	var steps []Step
	for _, name := range slices.Sorted(maps.Keys(files)) {
		action, err := "created", wholefile.Create(root, name, files[name])
		if errors.Is(err, fs.ErrExist) {
			action, err = keep(root, name, files[name])
		}
		if err != nil {
			return steps, err
		}
		steps = append(steps, Step{name, action})
	}
	return steps, nil
}

func siteFiles(goPackage string) (map[string][]byte, error) {
	files := map[string][]byte{
		"schema/entry.json":  FormatSchema(entry.Schema()),
		"schema/config.json": FormatSchema(config.Schema()),
	}
	return files, fs.WalkDir(siteTemplate, "site", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		text, err := siteTemplate.ReadFile(name)
		files[strings.TrimPrefix(name, "site/")] = bytes.ReplaceAll(text, []byte("BUGBOOK_PACKAGE"), []byte(goPackage))
		return err
	})
}

// FormatSchema writes a schema as a JSON file.
func FormatSchema(schema form.Schema) []byte {
	text, _ := json.MarshalIndent(schema, "", "  ") // a schema holds only text, numbers, lists and maps
	return append(text, '\n')
}

// keep leaves a file as it is, but for adding the ignore rules that it lacks.
func keep(root *os.Root, name string, wanted []byte) (action string, err error) {
	if name != ignoreFile {
		return "kept", nil
	}
	text, err := root.ReadFile(name)
	if err != nil {
		return "", err
	}
	missing := slices.DeleteFunc(strings.Fields(string(wanted)), func(rule string) bool {
		return slices.ContainsFunc(strings.Fields(string(text)), func(has string) bool { return strings.Trim(has, "/*") == strings.Trim(rule, "/") })
	})
	if len(missing) == 0 {
		return "kept", nil
	}
	if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
		text = append(text, '\n')
	}
	return "extended", wholefile.Replace(root, name, append(text, strings.Join(missing, "\n")+"\n"...))
}
