// Command bugbook builds, checks and searches a knowledge base of bugs.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/bugbook/bugbook/internal/textio"
)

type cli struct {
	globals

	// Commands, one file each.
	Build  buildCmd  `cmd:"" help:"Build the site into public/ and its index into index/."`
	Serve  serveCmd  `cmd:"" help:"Build the site, show it on this machine, and follow your edits."`
	Search searchCmd `cmd:"" help:"Find the entries that match a trace, a frame or words."`
	Triage triageCmd `cmd:"" help:"Say which failures of a run are known bugs."`
	Frames framesCmd `cmd:"" help:"Show the failures and frames that bugbook reads in a text."`

	Init       initCmd       `cmd:"" help:"Make a new site."`
	New        newCmd        `cmd:"" help:"Draft an entry from a log, or add a sighting to one."`
	Check      checkCmd      `cmd:"" help:"Report every problem in the entries; the gate for pull requests."`
	Import     importCmd     `cmd:"" help:"Turn threads from mail, GitHub and JIRA into entries."`
	Schema     schemaCmd     `cmd:"" help:"Print the JSON Schema of the front matter or the configuration."`
	Completion completionCmd `cmd:"" help:"Print a shell's completion script."`
	Complete   completeCmd   `cmd:"" name:"__complete" hidden:"" passthrough:""`
	Version    versionCmd    `cmd:"" help:"Print bugbook's version, as --version does."`
}

type globals struct {
	Dir string `short:"C" default:"." placeholder:"DIR" help:"The site's folder, which holds content/."`
}

// errFinding ends a command that has printed its finding: no match, a problem, a new failure.
var errFinding = errors.New("finding")

const (
	exitFinding = 1
	exitError   = 2
)

func main() {
	var args cli
	parser := kong.Must(&args, kong.Name("bugbook"),
		kong.Description("Turn Markdown write-ups of bugs into a static site that finds a bug by its stack trace."))
	command, err := parser.Parse(dashesAsQuery(usualSpellings(os.Args[1:])))
	if err == nil {
		err = command.Run(&args.globals)
	}
	if errors.Is(err, errFinding) {
		os.Exit(exitFinding)
	}
	if err != nil {
		printError(err)
		os.Exit(exitError)
	}
}

// usualSpellings reads "bugbook" alone and "bugbook help new" as asking for help, and "bugbook --version" as the
// command. As a global flag that would clash with the commands whose --version is that of the failed program.
func usualSpellings(args []string) []string {
	switch {
	case len(args) == 0:
		return []string{"--help"}
	case args[0] == "help":
		return append(args[1:], "--help")
	case len(args) == 1 && args[0] == "--version":
		return []string{"version"}
	}
	return args
}

func printError(err error) {
	for line := range strings.SplitSeq(err.Error(), "\n") {
		fmt.Fprintln(os.Stderr, textio.Line(line))
	}
}

// note tells the user something beside a command's result.
func note(format string, args ...any) {
	fmt.Fprintln(os.Stderr, textio.Line(fmt.Sprintf(format, args...)))
}

func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
