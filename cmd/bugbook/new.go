package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/scaffold"
	"github.com/bugbook/bugbook/internal/textio"
)

type newCmd struct {
	ID       string `arg:"" optional:"" help:"The tracker's ID, such as CACHE-412. The default is made from the title."`
	Title    string `short:"t" placeholder:"TEXT" help:"What goes wrong, in one line. The default names the log's failure."`
	From     string `placeholder:"LOG" help:"The failed run's log, which may be gzipped; - or a pipe for standard input."`
	Line     int    `placeholder:"N" help:"Take the failure on this line, in a log that has several."`
	Sighting string `placeholder:"ID" help:"Add a sighting to this entry instead of making a new one."`
	Version  string `placeholder:"VERSION" help:"The version that failed, if the log doesn't say."`
	Platform string `placeholder:"NAME" help:"Where it failed, if the log doesn't say."`
	URL      string `placeholder:"URL" help:"The address of the report or the failed run."`
	Date     string `placeholder:"DATE" help:"When it failed. The default is today."`
}

func (*newCmd) Help() string {
	return `First names the entries that look the same; on a terminal, it then offers to add a sighting to one of them. Secrets in the log are masked, and a long log is attached. Prints the path of the file.

Examples:

  bugbook new CACHE-412 --title "Eviction frees a pinned page" --from hs_err_pid7.log
  ./gradlew test 2>&1 | bugbook new --title "Pool hangs on shutdown"
  bugbook new --sighting CACHE-412 --from nightly.log --url https://ci.example/job/7`
}

func (c *newCmd) Run(g *globals) error {
	files, _, err := entry.Walk(g.Dir)
	if err != nil {
		return err
	}
	log, err := c.readLog()
	if err != nil {
		return err
	}
	seen, err := c.sighting(log)
	if err != nil {
		return err
	}
	if c.Sighting != "" {
		return addSighting(g.Dir, files, c.Sighting, seen)
	}

	title := strings.Join(strings.Fields(c.Title), " ")
	if title == "" && log != nil {
		title = log.Title()
	}
	if title == "" {
		return errors.New(`the entry needs a title; give --title "What goes wrong"`)
	}
	draft, err := scaffold.NewDraft(c.ID, title, seen, log)
	if err != nil {
		return err
	}
	if chosen := offerLookAlikes(g.Dir, draft); chosen != "" {
		return addSighting(g.Dir, files, chosen, seen)
	}
	if other, taken := fileWithID(files, draft.ID); taken {
		return fmt.Errorf("%s already has the ID %q; give another, or add to that entry with --sighting %s", other.Path, draft.ID, other.ID)
	}
	path, err := draft.Write(g.Dir)
	if err == nil {
		fmt.Println(filepath.Join(g.Dir, path))
	}
	return err
}

// readLog gives nil if there is no log.
func (c *newCmd) readLog() (*scaffold.Log, error) {
	name := c.From
	if name == "" {
		if info, err := os.Stdin.Stat(); err != nil || !info.Mode().IsRegular() && info.Mode()&os.ModeNamedPipe == 0 {
			return nil, nil //nolint:nilerr // a closed standard input holds no log
		}
	}
	input, err := openInput(name)
	if err != nil {
		return nil, err
	}
	defer input.Close()
	if name == "" || name == "-" {
		name = "input"
	}
	log, err := scaffold.ReadLog(name, input, c.Line)
	if err != nil {
		return nil, err
	}
	switch {
	case log.Shown == "" && c.From == "":
		return nil, nil
	case log.Failures == 0 && c.Sighting == "":
		note("No failure was recognised in the log. Add a line of it under signatures, so that triage knows the bug.")
	case log.Failures > 1 && c.Line == 0:
		note("The log has %d failures. This takes the one on line %d; --line picks another.", log.Failures, log.Failure.Line)
	}
	if log.Masked && c.Sighting == "" {
		note("Secrets in the log were masked.")
	}
	return log, nil
}

func (c *newCmd) sighting(log *scaffold.Log) (entry.Sighting, error) {
	date, err := entry.ParseDate(cmp.Or(c.Date, time.Now().Format(time.DateOnly)))
	if err != nil {
		return entry.Sighting{}, fmt.Errorf("--date %q %w", c.Date, err)
	}
	seen := entry.Sighting{Date: date, Platform: strings.TrimSpace(c.Platform), Version: strings.TrimSpace(c.Version), URL: strings.TrimSpace(c.URL)}
	if log != nil {
		seen.Platform, seen.Version = cmp.Or(seen.Platform, log.Runtime.Platform), cmp.Or(seen.Version, log.Runtime.Version)
	}
	return seen, nil
}

func note(format string, args ...any) {
	fmt.Fprintln(os.Stderr, textio.Line(fmt.Sprintf(format, args...)))
}

func fileWithID(files []entry.File, id string) (entry.File, bool) {
	at := slices.IndexFunc(files, func(file entry.File) bool { return strings.EqualFold(file.ID, id) })
	if at < 0 {
		return entry.File{}, false
	}
	return files[at], true
}

func addSighting(dir string, files []entry.File, id string, seen entry.Sighting) error {
	file, found := fileWithID(files, id)
	if !found {
		return fmt.Errorf("no entry has the ID %q; bugbook search finds it by its other names", id)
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

// offerLookAlikes names the entries like a draft, and gives the ID of one that the user picks for a sighting.
func offerLookAlikes(dir string, draft *scaffold.Draft) string {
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
	if len(alike) == 0 {
		return ""
	}
	note("These entries look the same:")
	for i, other := range alike {
		note("  %d. %s [%s] %s (%s)", i+1, other.ID, other.Status, other.Title, other.Why)
	}
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stderr.Fd())) {
		note("If one is your bug, delete the new entry and run this again with --sighting %s", alike[0].ID)
		return ""
	}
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
