package main

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"github.com/bugbook/bugbook/internal/logs"
	"github.com/bugbook/bugbook/internal/report"
	"github.com/bugbook/bugbook/internal/triage"
	"github.com/bugbook/bugbook/internal/version"
)

type triageCmd struct {
	Logs      []string `arg:"" optional:"" name:"log" help:"Logs, gzipped or not, JUnit XML reports and folders. Without one, or with -, standard input."`
	Version   string   `placeholder:"VERSION" help:"The version of the build that failed, in place of any in the log."`
	AllowNone bool     `help:"Exit 0 for a log in which no failure is recognised."`
	Format    string   `default:"text" enum:"text,json,markdown,github" help:"text, json, markdown for a job summary or a comment, or github for annotations."`
	JSON      bool     `help:"The same as --format json."`
	siteFlag
}

func (*triageCmd) Help() string {
	return `Finds every failure of a run, groups repeats, and says which are known bugs. It exits 0 when nothing
needs a person, 1 when something does, and 2 on an error.

Examples:

  bugbook triage build.log
  bugbook triage --version 21.0.2 target/surefire-reports/*.xml hs_err_pid*.log
  ./run-tests 2>&1 | bugbook triage --site https://bugs.example.org/
  bugbook triage --format markdown logs/ >> "$GITHUB_STEP_SUMMARY"`
}

func (c *triageCmd) Run(g *globals) error {
	if _, ok := version.Parse(c.Version); !ok && c.Version != "" {
		return fmt.Errorf("--version %q is not a version; write one such as 21.0.2, 8u232 or 2.1.0-rc1", c.Version)
	}
	if len(c.Logs) == 0 {
		if term.IsTerminal(int(os.Stdin.Fd())) {
			return errors.New("name a log, or give - to paste one")
		}
		c.Logs = []string{logs.Stdin}
	}
	book, err := c.open(g.Dir)
	if err != nil {
		return err
	}
	defer book.Close()
	result, err := c.judge(book)
	if err != nil {
		return err
	}
	if _, err = os.Stdout.WriteString(c.format(book, result)); err == nil && result.NeedsPerson() {
		return errFinding
	}
	return err
}

func (c *triageCmd) judge(book *book) (*triage.Report, error) {
	log, err := triage.NewLog(book)
	if err != nil {
		return nil, err
	}
	for _, fault := range log.Skipped {
		printError(fmt.Errorf("warning: skipping one of the site's signatures: %w", fault))
	}
	silent, err := logs.Read(log, expandWildcards(c.Logs), os.Stdin)
	if err != nil {
		return nil, err
	}
	result, err := log.Judge(book, c.Version)
	if err == nil && !c.AllowNone {
		result.Silent = silent
	}
	return result, err
}

func (c *triageCmd) format(book *book, result *triage.Report) string {
	switch {
	case c.JSON || c.Format == "json":
		return string(result.AppendJSON(nil)) + "\n"
	case c.Format == "markdown":
		return report.Markdown(result, book.address)
	case c.Format == "github":
		return report.Annotations(result, book.address)
	}
	return book.terminal().Report(result)
}
