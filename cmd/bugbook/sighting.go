package main

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/scaffold"
	"github.com/bugbook/bugbook/internal/spell"
)

func fileWithID(files []entry.File, id string) (entry.File, bool) {
	at := slices.IndexFunc(files, func(file entry.File) bool { return strings.EqualFold(file.ID, id) || file.Path == filepath.ToSlash(id) })
	if at < 0 {
		return entry.File{}, false
	}
	return files[at], true
}

func unknownID(files []entry.File, id string) error {
	ids := make([]string, len(files))
	for i, file := range files {
		ids[i] = file.ID
	}
	if meant := spell.Closest(id, ids); meant != "" {
		return fmt.Errorf("no entry has the ID %q; did you mean %q?", id, meant)
	}
	return fmt.Errorf("no entry has the ID %q; bugbook search finds it by its other names", id)
}

// addNamedSighting takes the user's word for the entry, but says so if the log looks like another's.
func addNamedSighting(dir string, files []entry.File, id string, seen entry.Sighting, log *scaffold.Log) error {
	if file, found := fileWithID(files, id); found && log != nil && log.Failures > 0 {
		alike := findLookAlikes(dir, &scaffold.Draft{Log: log})
		if len(alike) > 0 && !slices.ContainsFunc(alike, func(other scaffold.LookAlike) bool { return other.ID == file.ID }) {
			note("The log looks like %s (%s), and not like %s.", alike[0].ID, alike[0].Why, file.ID)
		}
	}
	return addSighting(dir, files, id, seen)
}

func addSighting(dir string, files []entry.File, id string, seen entry.Sighting) error {
	file, found := fileWithID(files, id)
	if !found {
		return unknownID(files, id)
	}
	added, err := scaffold.AddSighting(dir, file, seen)
	if err != nil {
		return err
	}
	if added {
		note("Added a sighting to %s.", file.ID)
	} else {
		note("%s already has this sighting.", file.ID)
	}
	fmt.Println(filepath.Join(dir, file.Path))
	return nil
}

func findLookAlikes(dir string, draft *scaffold.Draft) []scaffold.LookAlike {
	index, err := openIndex(dir)
	var alike []scaffold.LookAlike
	if err == nil {
		defer index.Close()
		alike, err = draft.LookAlikes(index)
	}
	if err != nil { // another entry's fault is no reason to lose this one
		cause, _, _ := strings.Cut(err.Error(), "\n")
		note("Can't look for entries like this one: %s", cause)
	}
	return alike
}

// listLookAlikes names the entries like a draft.
func listLookAlikes(dir string, draft *scaffold.Draft) []scaffold.LookAlike {
	alike := findLookAlikes(dir, draft)
	if len(alike) > 0 {
		note("These entries look the same:")
	}
	for i, other := range alike {
		note("  %d. %s [%s] %s (%s)", i+1, other.ID, other.Status, other.Title, other.Why)
	}
	return alike
}

// askForSighting gives the ID of the entry that the user picks, or "" for a new one.
func askForSighting(alike []scaffold.LookAlike) string {
	for answers := bufio.NewScanner(os.Stdin); ; {
		fmt.Fprint(os.Stderr, "Type a number to add a sighting there, or press Enter for a new entry: ")
		if !answers.Scan() || strings.TrimSpace(answers.Text()) == "" {
			return ""
		}
		if n, _ := strconv.Atoi(strings.TrimSpace(answers.Text())); 1 <= n && n <= len(alike) {
			return alike[n-1].ID
		}
	}
}
