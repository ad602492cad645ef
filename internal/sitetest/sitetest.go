// Package sitetest makes and compares the folders of sites in tests.
package sitetest

import (
	"bytes"
	"compress/gzip"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// Must ends the test at an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Write puts a file under dir, with the folders that it needs.
func Write(t testing.TB, dir, name, text string) {
	t.Helper()
	at := filepath.Join(dir, name)
	Must(t, os.MkdirAll(filepath.Dir(at), 0o777))
	Must(t, os.WriteFile(at, []byte(text), 0o666))
}

// New makes a folder with these files.
func New(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		Write(t, dir, name, text)
	}
	return dir
}

// Read gives the text of every file under dir. A folder is there too, with a slash after its name.
func Read(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			files[name+"/"] = ""
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	}))
	return files
}

// Differences names the files that two results of Read don't share.
func Differences(a, b map[string]string) []string {
	all := maps.Clone(a)
	maps.Copy(all, b)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool {
		first, inA := a[name]
		second, inB := b[name]
		return inA && inB && first == second
	})
}

// Gzipped packs text or bytes.
func Gzipped[T string | []byte](content T) T {
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // neither the level nor writing to memory can fail
	_, _ = packer.Write([]byte(content))
	_ = packer.Close()
	return T(packed.Bytes())
}
