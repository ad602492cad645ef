package output

import (
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// fold gives one name for all that Windows' or macOS' file systems take for the same.
func fold(name string) string { return norm.NFC.String(strings.ToLower(name)) }

// respell is for such file systems, where a write under a new spelling goes to the old file or folder.
// It renames those, since the host may tell spellings apart, and takes them out of stale.
func (f *Folder) respell(stale map[string]bool) error {
	former := map[string][]string{} // the stale files and their folders, by folded name
	for name := range stale {
		for ; name != "." && !slices.Contains(former[fold(name)], name); name = path.Dir(name) {
			former[fold(name)] = append(former[fold(name)], name)
		}
	}
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(f.files)), maps.Keys(f.folders)) {
		for _, old := range former[fold(name)] {
			if old == name || !f.sameFile(old, name) {
				continue
			}
			delete(stale, old)
			// In two steps, since some systems do nothing when both names are one file's.
			temporary := temporaryFor(name)
			if err := f.root.Rename(old, temporary); err != nil {
				return err
			}
			if err := f.root.Rename(temporary, name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *Folder) sameFile(a, b string) bool {
	first, err := f.root.Lstat(a)
	second, err2 := f.root.Lstat(b)
	return err == nil && err2 == nil && os.SameFile(first, second)
}
