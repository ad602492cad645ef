package output

import (
	"errors"
	"io/fs"
	"maps"
	"path"
)

// A Result is the end of a build.
type Result struct {
	Files            map[string]File
	Written, Removed int
}

// Finish deletes the files of earlier builds that this one neither kept nor wrote.
func (f *Folder) Finish() (Result, error) {
	result := Result{Files: f.files, Written: f.written}
	stale := map[string]bool{}
	for name := range f.list.names {
		if _, current := f.files[name]; !current {
			stale[name] = true
		}
	}
	if len(stale) == 0 && len(f.list.names) == len(f.files) && f.list.tidy {
		return result, nil
	}
	if err := f.respell(stale); err != nil {
		return result, err
	}
	for name := range stale {
		if err := f.remove(name); err != nil {
			return result, err
		}
		result.Removed++
	}
	return result, f.list.rewrite(maps.Keys(f.files))
}

// remove deletes a file, and the folders that this leaves empty. It never goes through a link.
func (f *Folder) remove(name string) error {
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if !f.isFolder(folder) {
			return nil
		}
	}
	if f.isFolder(name) {
		return nil
	}
	if err := f.root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for folder := path.Dir(name); !f.folders[folder]; folder = path.Dir(folder) {
		_ = f.root.Remove(folder) // fails unless it is empty
	}
	return nil
}

func (f *Folder) isFolder(name string) bool {
	info, err := f.root.Lstat(name)
	return err == nil && info.IsDir()
}
