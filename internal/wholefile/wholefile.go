// Package wholefile writes the files that people edit, so that a kill or a full disk never leaves half of one.
package wholefile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
)

// Create writes a file that must not exist yet, with the folders that it needs.
func Create(root *os.Root, name string, content []byte) error {
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = cmp.Or(err, file.Close()); err != nil {
		_ = root.Remove(name)
	}
	return err
}

// Replace writes a file in one step. One that exists keeps its permissions. An error is an *fs.PathError.
func Replace(root *os.Root, name string, content []byte) error {
	temporary := path.Join(path.Dir(name), "."+path.Base(name)+".tmp")
	_ = root.Remove(temporary) // left by a run that was killed
	err := Create(root, temporary, content)
	if old, missing := root.Stat(name); err == nil && missing == nil {
		err = root.Chmod(temporary, old.Mode())
	}
	if err == nil {
		err = root.Rename(temporary, name)
	}
	if err != nil {
		_ = root.Remove(temporary)
		return &fs.PathError{Op: "write", Path: name, Err: cmp.Or(errors.Unwrap(err), err)}
	}
	return nil
}
