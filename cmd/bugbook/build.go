package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/bugbook/bugbook/internal/site"
	"github.com/bugbook/bugbook/internal/textio"
)

type buildCmd struct {
	Output string `short:"o" placeholder:"DIR" help:"Write the site here and not to public/."`
}

func (buildCmd) Help() string {
	return `Only what changed since the last build is read and written. If an entry has an error, all errors are listed and the previous site stays as it was.

Examples:

  bugbook build
  bugbook -C ~/bugs build --output /var/www/bugs`
}

func (c buildCmd) Run(g *globals) error {
	_, err := buildAndReport(g.Dir, site.Options{Output: c.Output})
	return err
}

func buildAndReport(dir string, options site.Options) (*site.Report, error) {
	collectLess()
	done := showProgress(&options)
	start := time.Now()
	report, err := site.Build(dir, options)
	if done(); err == nil {
		printBuild(report, time.Since(start))
	}
	return report, err
}

// maxWarnings keeps the summary in sight after a first build of a large site.
const maxWarnings = 20

func printBuild(r *site.Report, took time.Duration) {
	if len(r.Warnings) > 0 {
		printError(r.Warnings[:min(len(r.Warnings), maxWarnings)])
	}
	var line strings.Builder
	fmt.Fprintf(&line, "Built %s into %s in %v: read %d, wrote %d of %d files",
		textio.Count(r.Entries, "entry"), r.Output, took.Round(time.Millisecond), r.Read, r.Written, r.Files)
	if r.Removed > 0 {
		fmt.Fprintf(&line, ", removed %d", r.Removed)
	}
	if r.Drafts > 0 {
		fmt.Fprintf(&line, "; left out %s", textio.Count(r.Drafts, "draft"))
	}
	if len(r.Warnings) > maxWarnings {
		fmt.Fprintf(&line, "; `bugbook check` lists all %d warnings", len(r.Warnings))
	}
	fmt.Fprintln(os.Stderr, textio.Line(line.String()))
}
