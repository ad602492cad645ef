// Package output writes a site's files into a folder that may hold others too.
// It leaves alone a file that has the right bytes, and deletes only what it wrote.
package output

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/bugbook/bugbook/internal/stamp"
)

// A File is what is remembered of a written file, to spare drawing it again.
type File struct {
	Inputs   uint64 // the caller's sum of all that the bytes depend on
	Contents uint64
	Stamp    stamp.Stamp
}

// A Folder takes the files of one build. Keep and Write are safe for concurrent use.
type Folder struct {
	root     *os.Root
	stamps   *stamp.Folder
	previous map[string]File

	mu      sync.Mutex
	list    *list
	files   map[string]File
	folders map[string]bool // known to exist, and to be no links
	written int
}

// Open starts a build in dir, which it makes if need be. previous is what an earlier Finish gave, or nil.
func Open(dir string, previous map[string]File) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	f := &Folder{root: root, previous: previous, files: make(map[string]File, len(previous)), folders: map[string]bool{".": true}}
	if f.list, err = readList(root); err == nil {
		f.stamps, err = stamp.Open(root)
	}
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return f, nil
}

// Close frees the folder.
func (f *Folder) Close() error { return errors.Join(f.list.close(), f.stamps.Close(), f.root.Close()) }

// intact reports whether a file of the previous build is as that build left it.
func (f *Folder) intact(name string) (File, bool) {
	file, known := f.previous[name]
	if !known {
		return file, false
	}
	now := f.stamps.Of(name)
	if now == stamp.None || now == file.Stamp {
		return file, now != stamp.None
	}
	file.Stamp = now
	contents, err := stamp.Contents(f.root.FS(), name)
	return file, err == nil && contents == file.Contents
}

// Keep takes a file over from the previous build, if it had the same inputs and is intact.
func (f *Folder) Keep(name string, inputs uint64) bool {
	if f.previous[name].Inputs != inputs {
		return false
	}
	file, ok := f.intact(name)
	if ok {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.files[name] = file
	}
	return ok
}

// Write puts a file in place. A reader sees the old bytes of a replaced file or the new, never a part.
func (f *Folder) Write(name string, inputs uint64, data []byte) error {
	first, err := f.claim(name)
	if !first || err != nil {
		return err
	}
	file := File{Inputs: inputs, Contents: xxh3.Hash(data), Stamp: f.stamps.Of(name)}
	same := file.Stamp != stamp.None && f.holds(name, data)
	if !same {
		if err := f.put(name, data, file.Stamp == stamp.None); err != nil {
			return err
		}
		file.Stamp = f.stamps.Of(name)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.files[name] = file; !same {
		f.written++
	}
	return nil
}

// claim lists a name before its file is made, so that a build killed in between leaves no orphan.
// Files named for their contents may come twice; only the first counts.
func (f *Folder) claim(name string) (first bool, err error) {
	if !publishable(name) {
		return false, fmt.Errorf("%q can't be the name of a published file", name)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, claimed := f.files[name]; claimed {
		return false, nil
	}
	f.files[name] = File{}
	if err := f.makeFolder(path.Dir(name)); err != nil {
		return false, err
	}
	return true, f.list.add(name)
}

func (f *Folder) makeFolder(name string) error {
	if f.folders[name] {
		return nil
	}
	if err := f.makeFolder(path.Dir(name)); err != nil {
		return err
	}
	info, err := f.root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = f.root.Mkdir(name, 0o777)
	case err != nil, info.IsDir():
	case f.list.names[name]: // a file of an earlier build
		err = errors.Join(f.root.Remove(name), f.root.Mkdir(name, 0o777))
	default:
		err = fmt.Errorf("%s is a link or a file where the site needs a folder; remove it", path.Join(f.root.Name(), name))
	}
	f.folders[name] = err == nil
	return err
}

func (f *Folder) holds(name string, data []byte) bool {
	present, err := f.root.ReadFile(name)
	return err == nil && bytes.Equal(present, data)
}

func (f *Folder) put(name string, data []byte, isNew bool) error {
	if !isNew {
		return replace(f.root, name, data)
	}
	err := create(f.root, name, data)
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	// A link is in the way, or a folder of an earlier build.
	f.mu.Lock()
	defer f.mu.Unlock()
	for listed := range f.list.names {
		if strings.HasPrefix(listed, name+"/") {
			_ = f.remove(listed) // replace fails if any is left
		}
	}
	return replace(f.root, name, data)
}

// create follows no link, since it refuses a name that is taken.
func create(root *os.Root, name string, data []byte) error {
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func temporaryFor(name string) string {
	return fmt.Sprintf("%s%x", temporaryPrefix, xxh3.HashString(name))
}

func replace(root *os.Root, name string, data []byte) error {
	temporary := temporaryFor(name)
	if err := create(root, temporary, data); err != nil {
		return err
	}
	return root.Rename(temporary, name)
}
