// Package git asks the git command what a branch changed.
package git

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
)

// A Change is a file that was added, changed or removed, whether or not that is committed.
type Change struct {
	Path    string // from the folder that was asked about
	oldBlob string // empty unless it was a plain file before
}

// Changes lists how the given paths in dir differ from where HEAD branched off a revision.
func Changes(dir, revision string, paths ...string) ([]Change, error) {
	base, err := branchPoint(dir, revision)
	if err != nil {
		return nil, err
	}
	diff, err := run(dir, append([]string{"diff", "--raw", "-z", "--no-abbrev", "--no-renames", "--relative", base, "--"}, paths...)...)
	if err != nil {
		return nil, err
	}
	var changes []Change
	for fields := strings.Split(diff, "\x00"); len(fields) > 2; fields = fields[2:] {
		change := Change{Path: fields[1]}
		if status := strings.Fields(fields[0]); strings.HasPrefix(status[0], ":100") { // :OLDMODE NEWMODE OLDBLOB NEWBLOB LETTER
			change.oldBlob = status[2]
		}
		changes = append(changes, change)
	}
	untracked, err := run(dir, append([]string{"ls-files", "-z", "--others", "--exclude-standard", "--"}, paths...)...)
	for path := range strings.FieldsFuncSeq(untracked, func(r rune) bool { return r == 0 }) {
		changes = append(changes, Change{Path: strings.TrimSuffix(path, "/")})
	}
	return changes, err
}

// branchPoint gives a commit's hash. The revision may be a stranger's branch name, so it is never read as an option.
func branchPoint(dir, revision string) (string, error) {
	if _, err := Prefix(dir); err != nil {
		return "", fmt.Errorf("comparing with %q needs a git checkout: %w", revision, err)
	}
	commit, err := run(dir, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if err != nil || strings.HasPrefix(commit, "^") {
		return "", fmt.Errorf("%q is not a commit in this repository; check its spelling, or fetch it if the clone is shallow", revision)
	}
	if base, err := run(dir, "merge-base", commit, "HEAD"); err == nil {
		return base, nil
	}
	return commit, nil // a shallow clone may lack the history that they share
}

// Prefix gives dir's path from the top of its checkout, with a final slash unless it is empty.
func Prefix(dir string) (string, error) { return run(dir, "rev-parse", "--show-prefix") }

// ReadOld gives use the former content of each changed file that had any, and no more than limit bytes of it.
func ReadOld(dir string, changes []Change, limit int64, use func(path string, content []byte) error) error {
	var paths []string
	var request bytes.Buffer
	for _, change := range changes {
		if change.oldBlob != "" {
			paths = append(paths, change.Path)
			fmt.Fprintln(&request, change.oldBlob)
		}
	}
	command := exec.Command("git", "cat-file", "--batch=%(objectsize)")
	command.Dir, command.Stdin = dir, &request
	output, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	blobs := bufio.NewReader(output)
	for i := 0; i < len(paths) && err == nil; i++ {
		var content []byte
		if content, err = readBlob(blobs, limit); err != nil {
			err = fmt.Errorf("git can't give the old text of %s: %w", paths[i], err)
		} else {
			err = use(paths[i], content)
		}
	}
	output.Close()
	if waitErr := command.Wait(); err == nil {
		err = waitErr
	}
	return err
}

// readBlob reads "SIZE\nCONTENT\n".
func readBlob(blobs *bufio.Reader, limit int64) ([]byte, error) {
	var size int64
	if _, err := fmt.Fscanln(blobs, &size); err != nil {
		return nil, err
	}
	content := make([]byte, min(size, limit))
	if _, err := io.ReadFull(blobs, content); err != nil {
		return nil, err
	}
	_, err := io.CopyN(io.Discard, blobs, size-int64(len(content))+1)
	return content, err
}

func run(dir string, args ...string) (string, error) {
	command := exec.Command("git", args...)
	command.Dir = dir
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(exit.Stderr))
	}
	return strings.TrimSuffix(string(output), "\n"), err
}
