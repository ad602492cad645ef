package main

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/bugbook/bugbook/internal/logs"
	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/triage"
)

type searchCmd struct {
	Query []string `arg:"" help:"Words, a frame or a trace; or - to read a trace or log from standard input."`
	JSON  bool     `help:"Print JSON."`
	Limit int      `default:"10" placeholder:"N" help:"How many results to show."`
	siteFlag
}

func (*searchCmd) Help() string {
	return `Finds the entries that match a trace, a frame or words. For a trace it gives a verdict, and sets the
stack beside the best entry's. It exits 1 if nothing matches.

Examples:

  bugbook search - < hs_err_pid4410.log
  bugbook search Pool.evict
  bugbook search '"still pinned"' status:open -windows
  bugbook search -Xint affects:21
  bugbook search -- --enable-preview
  bugbook search --site https://bugs.example.org/ top:Pool.evict`
}

// dashesAsQuery keeps the parser from taking a search's -Xint or -word for flags, by putting a space before them.
func dashesAsQuery(args []string) []string {
	command := 0
	for command < len(args) && strings.HasPrefix(args[command], "-") {
		if args[command] == "-C" || args[command] == "--dir" {
			command++
		}
		command++
	}
	if command >= len(args) || args[command] != "search" {
		return args
	}
	args = slices.Clone(args)
	for i := command + 1; i < len(args); i++ {
		name, _, _ := strings.Cut(args[i], "=")
		isFlag := slices.Contains([]string{"-", "-C", "-h"}, args[i]) || strings.HasPrefix(name, "--") && !strings.ContainsAny(name, " \n")
		if strings.HasPrefix(args[i], "-") && !isFlag && args[i-1] != "--limit" {
			args[i] = " " + args[i]
		}
	}
	return args
}

func (c *searchCmd) Run(g *globals) error {
	if c.Limit < 1 {
		return errors.New("--limit must be at least 1")
	}
	text, err := c.text()
	if err != nil {
		return err
	}
	book, err := c.open(g.Dir)
	if err != nil {
		return err
	}
	defer book.Close()
	answer, err := triage.Ask(book, triage.NewQuestion(text), search.Options{Limit: c.Limit})
	if err != nil {
		return err
	}
	if c.JSON {
		_, err = os.Stdout.Write(append(answer.AppendJSON(nil), '\n'))
	} else {
		_, err = os.Stdout.WriteString(book.terminal().Answer(answer))
	}
	if err == nil && len(answer.Results) == 0 {
		return errFinding
	}
	return err
}

func (c *searchCmd) text() (string, error) {
	if slices.Equal(c.Query, []string{logs.Stdin}) {
		return logs.ReadText(os.Stdin, search.MaxQuery+1)
	}
	return strings.TrimPrefix(strings.ReplaceAll(strings.Join(c.Query, " "), "  -", " -"), " "), nil
}
