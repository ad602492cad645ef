package main

import (
	"io"
	"os"
	"path/filepath"
)

// openInput opens a file, or standard input for "" and "-".
func openInput(name string) (io.ReadCloser, error) {
	if name == "" || name == "-" {
		return io.NopCloser(os.Stdin), nil
	}
	return os.Open(name)
}

// expandWildcards does for names such as hs_err*.log what Windows' shells leave to the program.
// A name that is a file's own, or that matches none, stays as it is.
func expandWildcards(names []string) (expanded []string) {
	for _, name := range names {
		matches, _ := filepath.Glob(name) // a bad pattern matches nothing
		if _, err := os.Lstat(name); err == nil || len(matches) == 0 {
			matches = []string{name}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}
