package entry

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// ContentDir is the folder of a site that holds its entries.
const ContentDir = "content"

// maxNameBytes leaves room, within a file system's 255, for the endings of published files.
const maxNameBytes = 200

// Walk lists the entries under dir's content folder, sorted by path. A file with an error is left out.
func Walk(dir string) ([]File, Problems, error) {
	info, err := os.Lstat(filepath.Join(dir, ContentDir))
	if errors.Is(err, fs.ErrNotExist) {
		absolute, _ := filepath.Abs(dir)
		return nil, nil, fmt.Errorf("%s has no %s folder; name the site with -C DIR, or start one with `bugbook init`", absolute, ContentDir)
	}
	if err != nil {
		return nil, nil, err
	}
	w := walker{dir: dir}
	if w.accept(ContentDir, fs.FileInfoToDirEntry(info)) {
		w.visit(ContentDir, nil)
	}
	slices.SortFunc(w.files, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	w.dropClashes()
	slices.SortStableFunc(w.problems, func(a, b Problem) int { return cmp.Compare(a.Path, b.Path) })
	return w.files, w.problems, nil
}

// Ignored reports whether a name in a site belongs to an editor, a tool or the system.
func Ignored(name string) bool {
	if strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") {
		return true
	}
	is := func(s string) func(string) bool { return func(t string) bool { return strings.EqualFold(s, t) } }
	return slices.ContainsFunc([]string{".bak", ".orig", ".rej", ".swp", ".swo", ".tmp"}, is(path.Ext(name))) ||
		slices.ContainsFunc([]string{"Thumbs.db", "desktop.ini"}, is(name))
}

// MarkdownStem gives a Markdown file's name without its ending.
func MarkdownStem(name string) (stem string, isMarkdown bool) {
	ext := path.Ext(name)
	return name[:len(name)-len(ext)], strings.EqualFold(ext, ".md") || strings.EqualFold(ext, ".markdown")
}

// isIndex reports whether a file makes its folder one entry's.
func isIndex(folder, name string) bool {
	stem, isMarkdown := MarkdownStem(name)
	return isMarkdown && strings.EqualFold(stem, "index") && folder != ContentDir
}

type walker struct {
	dir      string
	files    []File
	problems Problems
}

// A bundle is an entry with a folder of its own.
type bundle struct {
	folder      string
	attachments []string
}

func (w *walker) report(at, format string, args ...any) {
	w.problems = append(w.problems, Problem{Path: at, Message: fmt.Sprintf(format, args...)})
}

func (w *walker) visit(folder string, owner *bundle) {
	children, err := readUnsorted(filepath.Join(w.dir, folder))
	if err != nil {
		w.report(folder, "%v", errors.Unwrap(err))
		return
	}
	children = slices.DeleteFunc(children, func(child fs.DirEntry) bool { return Ignored(child.Name()) })
	if slices.ContainsFunc(children, func(child fs.DirEntry) bool { return isIndex(folder, child.Name()) && !child.IsDir() }) {
		owner = &bundle{folder: folder}
	}
	w.files = slices.Grow(w.files, len(children))
	var indexes []string
	for _, child := range children {
		at := folder + "/" + child.Name()
		stem, isMarkdown := MarkdownStem(child.Name())
		switch {
		case !child.IsDir() && !isMarkdown && owner == nil && child.Type().IsRegular(), !w.accept(at, child):
		case child.IsDir():
			w.visit(at, owner)
		case isIndex(folder, child.Name()):
			indexes = append(indexes, at)
		case !isMarkdown:
			owner.attachments = append(owner.attachments, at[len(owner.folder)+1:])
		case !strings.EqualFold(stem, "README") && stem != "_index": // these describe a folder, not a bug
			w.files = append(w.files, File{ID: norm.NFC.String(stem), Path: at})
		}
	}
	for _, at := range indexes {
		slices.Sort(owner.attachments)
		w.files = append(w.files, File{ID: norm.NFC.String(path.Base(folder)), Path: at, Attachments: owner.attachments})
	}
}

// readUnsorted saves the sort of os.ReadDir, since Walk sorts once at its end.
func readUnsorted(dir string) ([]fs.DirEntry, error) {
	f, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return f.ReadDir(-1)
}

func (w *walker) accept(at string, child fs.DirEntry) bool {
	name := child.Name()
	switch {
	case child.Type()&fs.ModeSymlink != 0:
		w.report(at, "symbolic links are not followed, since one could publish any file; put the file itself here")
	case !child.IsDir() && !child.Type().IsRegular():
		w.report(at, "this is not a plain file; remove it")
	case !utf8.ValidString(name) || strings.ContainsFunc(name, func(r rune) bool { return r == '\\' || unicode.IsControl(r) }):
		w.report(at, "the name holds a backslash, a control character or a byte that is not UTF-8; rename it")
	case len(name) > maxNameBytes:
		w.report(at, "the name is longer than %d bytes; shorten it", maxNameBytes)
	default:
		if reason := unfitForWindows(name); reason != "" {
			w.problems = append(w.problems, Problem{Path: at, Warning: true,
				Message: "git can't check this out on Windows, since the name " + reason + "; rename it"})
		}
		return true
	}
	return false
}

// dropClashes keeps one entry for each address, since file systems and hosts may ignore case.
func (w *walker) dropClashes() {
	owners := make(map[string]string, len(w.files))
	w.files = slices.DeleteFunc(w.files, func(file File) bool {
		// The attachments of an entry named X.html would need the place of X's page.
		address := strings.TrimSuffix(strings.ToLower(file.ID), ".html")
		first, taken := owners[address]
		if taken {
			w.problems = append(w.problems, Problem{Path: file.Path, Line: 1, Column: 1,
				Message: fmt.Sprintf("the ID %q is already that of %s; rename one of them", file.ID, first)})
		} else {
			owners[address] = file.Path
		}
		return taken
	})
}
