package entry

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Folder gives the path, from the top of the site in dir, of a folder for new entries. The name
// may start with content/ or not. It refuses one that Walk would not enter.
func Folder(dir, name string) (string, error) {
	inside := path.Clean(filepath.ToSlash(name))
	if inside != "." && (!filepath.IsLocal(inside) || slices.ContainsFunc(strings.Split(inside, "/"), Ignored)) {
		return "", fmt.Errorf("%s: name a published folder inside %s/, such as gc", name, ContentDir)
	}
	folder := path.Join(ContentDir, strings.TrimPrefix(inside+"/", ContentDir+"/"))
	for step := folder; step != ContentDir; step = path.Dir(step) {
		if info, err := os.Lstat(filepath.Join(dir, step)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return "", fmt.Errorf("%s: %s is a symbolic link, and those are not followed; name a plain folder", name, step)
		}
	}
	return folder, nil
}
