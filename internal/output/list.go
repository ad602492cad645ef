package output

import (
	"errors"
	"io/fs"
	"iter"
	"maps"
	"os"
	"slices"
	"strings"
)

// ListName is the file, in the folder itself, that names what bugbook wrote there.
const ListName = ".bugbook-files"

const temporaryPrefix = ".bugbook-new-"

// A list has one name a line. Names are appended during a build, and sorted at its end.
type list struct {
	root     *os.Root
	names    map[string]bool
	tidy     bool // the file is just the names, sorted
	appender *os.File
}

// readList also clears away what a killed build left half-written.
func readList(root *os.Root) (*list, error) {
	l := &list{root: root, names: map[string]bool{}}
	leftovers, _ := fs.Glob(root.FS(), temporaryPrefix+"*") // fails only for a bad pattern
	for _, name := range leftovers {
		if err := root.RemoveAll(name); err != nil {
			return nil, err
		}
	}
	data, err := root.ReadFile(ListName)
	if errors.Is(err, fs.ErrNotExist) {
		return l, nil
	}
	l.tidy = true
	previous := ""
	for line := range strings.Lines(string(data)) {
		name, whole := strings.CutSuffix(line, "\n")
		if name = strings.TrimSuffix(name, "\r"); whole && publishable(name) {
			l.names[name] = true
		}
		l.tidy = l.tidy && l.names[name] && name > previous
		previous = name
	}
	return l, err
}

// publishable keeps a forged list from naming anything outside the folder, or its .git.
func publishable(name string) bool {
	hidden := strings.HasPrefix(name, ".") || strings.Contains(name, "/.")
	return name == ".nojekyll" || fs.ValidPath(name) && !hidden && !strings.ContainsAny(name, "\\\r\n")
}

func (l *list) add(name string) (err error) {
	if l.names[name] {
		return nil
	}
	if l.appender == nil {
		// A rewrite drops a line that a full disk cut short, and a link put in the list's place.
		if err := l.rewrite(maps.Keys(l.names)); err != nil {
			return err
		}
		if l.appender, err = l.root.OpenFile(ListName, os.O_WRONLY|os.O_APPEND, 0); err != nil {
			return err
		}
	}
	l.names[name], l.tidy = true, false
	_, err = l.appender.WriteString(name + "\n")
	return err
}

func (l *list) rewrite(names iter.Seq[string]) error {
	var data []byte
	for _, name := range slices.Sorted(names) {
		data = append(append(data, name...), '\n')
	}
	if err := l.close(); err != nil {
		return err
	}
	return replace(l.root, ListName, data)
}

func (l *list) close() error {
	appender := l.appender
	if l.appender = nil; appender == nil {
		return nil
	}
	return appender.Close()
}
