package lint

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/git"
)

// A branch is how a site differs from a revision. A nil branch made the whole site.
type branch struct {
	changed map[string]bool     // paths
	folders map[string]bool     // those that hold a changed path, at any depth
	before  map[string]*subject // by ID in lower case
	known   map[fault]bool      // what the distant rules found before
}

// A fault is a finding without its mend, which may differ as the site does.
type fault struct {
	path         string
	line, column int
	cause        string
}

func faultOf(f Finding) fault {
	cause, _, _ := strings.Cut(f.Message, "; ")
	return fault{f.Path, f.Line, f.Column, cause}
}

// newBranch judges the site as it was: the untouched subjects, and the old texts of the others.
func newBranch(now *site, revision string) (*branch, error) {
	changes, err := git.Changes(now.dir, revision, entry.ContentDir, config.FileName)
	if err != nil {
		return nil, err
	}
	b := &branch{changed: map[string]bool{}, folders: map[string]bool{}, before: map[string]*subject{}, known: map[fault]bool{}}
	for _, change := range changes {
		b.changed[change.Path] = true
		for folder := path.Dir(change.Path); folder != "."; folder = path.Dir(folder) {
			b.folders[folder] = true
		}
	}
	dir, err := os.MkdirTemp("", "bugbook-check-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	old, err := loadOldTexts(now.dir, dir, changes)
	if err != nil {
		return nil, err
	}
	defer old.root.Close()

	old.files = now.files // what is no entry is taken as it is now
	if !b.changed[config.FileName] {
		old.config = now.config
	}
	for _, subject := range now.subjects {
		if !b.changed[subject.Path] {
			old.subjects = append(old.subjects, subject)
		}
	}
	slices.SortFunc(old.subjects, func(a, b *subject) int { return strings.Compare(a.Path, b.Path) })
	old.link()
	for _, subject := range old.subjects {
		b.before[strings.ToLower(subject.ID)] = subject
	}
	for _, finding := range old.judge(slices.DeleteFunc(slices.Clone(rules), func(r rule) bool { return !r.distant })) {
		b.known[faultOf(finding)] = true
	}
	return b, nil
}

// loadOldTexts makes a site in scratch of the changed entries and configuration, as they were.
func loadOldTexts(dir, scratch string, changes []git.Change) (*site, error) {
	changes = slices.DeleteFunc(slices.Clone(changes), func(change git.Change) bool {
		_, isMarkdown := entry.MarkdownStem(change.Path)
		return !isMarkdown && change.Path != config.FileName || !filepath.IsLocal(change.Path)
	})
	err := git.ReadOld(dir, changes, entry.MaxEntrySize, func(path string, content []byte) error {
		name := filepath.Join(scratch, path)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			return err
		}
		return os.WriteFile(name, content, 0o600)
	})
	if err == nil {
		err = os.MkdirAll(filepath.Join(scratch, entry.ContentDir), 0o700)
	}
	if err != nil {
		return nil, err
	}
	return load(scratch)
}

// touches reports whether the branch changed an entry's file, or added, changed or removed one beside its index.md.
func (b *branch) touches(s *subject) bool {
	return b == nil || b.changed[s.Path] || s.HasFolder() && b.folders[path.Dir(s.Path)]
}

// adds reports whether an entry is new. One that was only moved is not.
func (b *branch) adds(s *subject) bool { return b == nil || b.before[strings.ToLower(s.ID)] == nil }

// had reports whether an entry had a signature before the branch.
func (b *branch) had(s *subject, signature []string) bool {
	return !b.adds(s) && slices.ContainsFunc(b.before[strings.ToLower(s.ID)].Signatures, func(old []string) bool { return slices.Equal(old, signature) })
}

// broke reports whether a distant rule's finding is new.
func (b *branch) broke(f Finding) bool { return !b.known[faultOf(f)] }

// caused reports whether a finding outside any subject is the branch's doing. A clash of IDs
// is reported on one of two files, and names the other.
func (b *branch) caused(f Finding) bool {
	if b == nil || b.changed[f.Path] || b.folders[f.Path] {
		return true
	}
	for path := range b.changed {
		if strings.Contains(f.Message, path) {
			return true
		}
	}
	return false
}
