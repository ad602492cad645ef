package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/scaffold"
	"github.com/bugbook/bugbook/internal/secret"
)

type newCmd struct {
	ID       string `arg:"" optional:"" help:"The tracker's ID, such as CACHE-412. The default is made from the title."`
	Title    string `short:"t" placeholder:"TEXT" help:"What goes wrong, in one line. The default names the log's failure."`
	From     string `placeholder:"LOG" help:"The failed run's log, which may be gzipped; - for standard input."`
	Line     int    `placeholder:"N" help:"Take the failure on this line, in a log that has several."`
	Into     string `placeholder:"FOLDER" help:"Put the entry in this folder under content/."`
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
  ./gradlew test 2>&1 | bugbook new --title "Pool hangs on shutdown" --from -
  bugbook new --sighting CACHE-412 --from nightly.log --url https://ci.example/job/7`
}

func (c *newCmd) Run(g *globals) error {
	files, _, err := entry.Walk(g.Dir)
	if err != nil {
		return err
	}
	if err := c.checkArguments(); err != nil {
		return err
	}
	if title, url := secret.Mask(c.Title), secret.Mask(c.URL); title != c.Title || url != c.URL {
		c.Title, c.URL = title, url
		note("Secrets in the arguments were masked.")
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
		return addNamedSighting(g.Dir, files, c.Sighting, seen, log)
	}
	return c.addEntry(g.Dir, files, seen, log)
}

// checkArguments refuses what would otherwise be passed over without a word.
func (c *newCmd) checkArguments() error {
	info, err := os.Stat(c.ID)
	switch {
	case err == nil && info.Mode().IsRegular() && c.From == "":
		return fmt.Errorf("%s is a file, and not an ID; give a log as --from %[1]s", c.ID)
	case c.Sighting != "" && c.ID+c.Title+c.Into != "":
		return errors.New("--sighting adds to an entry that exists, so it takes no other ID, --title or --into")
	case c.URL != "" && !isURL(strings.TrimSpace(c.URL)):
		return fmt.Errorf("--url %q is not a web address; start it with https://", c.URL)
	}
	return nil
}

func (c *newCmd) addEntry(dir string, files []entry.File, seen entry.Sighting, log *scaffold.Log) error {
	folder, err := entry.Folder(dir, c.Into)
	if err != nil {
		return fmt.Errorf("--into %w", err)
	}
	title := strings.Join(strings.Fields(c.Title), " ")
	if title == "" && log != nil {
		title = log.Title()
	}
	if title == "" {
		return errors.New(`the entry needs a title; give --title "What goes wrong", or a log with a failure in it`)
	}
	draft, err := scaffold.NewDraft(c.ID, title, seen, log)
	if err != nil {
		return err
	}
	alike := listLookAlikes(dir, draft)
	canAsk := term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stderr.Fd()))
	if len(alike) > 0 && canAsk {
		if chosen := askForSighting(alike); chosen != "" {
			return addSighting(dir, files, chosen, seen)
		}
	}
	if other, taken := fileWithID(files, draft.ID); taken {
		return fmt.Errorf("%s already has the ID %q; give another, or add to that entry with --sighting %s", other.Path, draft.ID, other.ID)
	}
	path, err := draft.Write(dir, folder)
	if err != nil {
		return err
	}
	if len(alike) > 0 && !canAsk {
		note("If one is your bug, delete the new entry and run this again with --sighting %s", alike[0].ID)
	}
	fmt.Println(filepath.Join(dir, path))
	return nil
}

// readLog gives nil if there is no log.
func (c *newCmd) readLog() (*scaffold.Log, error) {
	input, err := c.openLog()
	if input == nil && err == nil && c.Line != 0 {
		err = errors.New("--line picks a failure of a log; give one with --from")
	}
	if input == nil || err != nil {
		return nil, err
	}
	defer input.Close()
	name := c.From
	if name == "" || name == "-" {
		name = "input"
	}
	log, err := scaffold.ReadLog(name, input, c.Line)
	if err != nil {
		return nil, err
	}
	switch {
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

// pipePatience is how long new waits for the first byte of a log that it was not told of.
// A script or a CI job often hands down a pipe that nobody writes to or closes.
const pipePatience = 3 * time.Second

// openLog opens --from or, without that, a standard input that has something to say. It gives nil if there is neither.
func (c *newCmd) openLog() (io.ReadCloser, error) {
	if c.From != "" {
		return openInput(c.From)
	}
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return nil, nil
	}
	input, speaks := bufio.NewReader(os.Stdin), make(chan bool, 1)
	go func() {
		_, err := input.Peek(1)
		speaks <- err == nil
	}()
	var patience <-chan time.Time
	if c.Title != "" || c.Sighting != "" { // otherwise there is nothing to do but wait
		patience = time.After(pipePatience)
	}
	select {
	case ok := <-speaks:
		if ok {
			return io.NopCloser(input), nil
		}
	case <-patience:
		note("Nothing came on standard input in %v, so there is no log. To wait for one, give --from -", pipePatience)
	}
	return nil, nil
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
