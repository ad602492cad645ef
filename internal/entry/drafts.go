package entry

import (
	"fmt"
	"path"
	"strings"
)

// inDraftsFolder recognises Jekyll's place for drafts.
func (f File) inDraftsFolder() bool { return strings.Contains(strings.ToLower(f.Path), "/_drafts/") }

// BesideDrafts reports the entries that would be published from a draft's folder. They may be its notes.
func BesideDrafts(files []File, isDraft func(i int) bool) (problems Problems) {
	drafts := map[string]string{} // by folder
	for i, file := range files {
		if isDraft(i) && file.HasFolder() {
			drafts[path.Dir(file.Path)] = file.ID
		}
	}
	if len(drafts) == 0 {
		return nil
	}
	for i, file := range files {
		for folder := path.Dir(file.Path); folder != "." && !isDraft(i); folder = path.Dir(folder) {
			if id, inside := drafts[folder]; inside {
				problems = append(problems, Problem{Path: file.Path, Line: 1, Column: 1, Message: fmt.Sprintf(
					"this is an entry of its own, and would be published from the folder of the draft %q; add draft: true, move it out, or attach it as a .txt file", id)})
				break
			}
		}
	}
	return problems
}
