package main

import (
	"bufio"
	"fmt"
	"os"

	"github.com/bugbook/bugbook/internal/annotation"
	"github.com/bugbook/bugbook/internal/git"
	"github.com/bugbook/bugbook/internal/lint"
	"github.com/bugbook/bugbook/internal/textio"
)

type checkCmd struct {
	Since  string `placeholder:"REV" help:"Report only what was changed or broken since this branch left a git revision."`
	Format string `enum:"text,github,json" default:"text" help:"text, github (annotations for GitHub Actions) or json."`
	JSON   bool   `help:"The same as --format json."`
}

func (*checkCmd) Help() string {
	return `Checks front matter, IDs, references, anchors, attachments, duplicates, versions, fences, signatures, secrets and templates, and warns of traces that look alike. Exits 1 on an error; warnings alone pass.

Examples:

  bugbook check
  bugbook check --since main
  bugbook check --since origin/main --format github`
}

func (c *checkCmd) Run(g *globals) error {
	report, err := lint.Check(g.Dir, c.Since)
	if err != nil {
		return err
	}
	switch {
	case c.JSON || c.Format == "json":
		err = printJSON(report)
	case c.Format == "github":
		prefix, _ := git.Prefix(g.Dir) // GitHub wants paths from the top of the repository
		err = printFindings(report, func(f lint.Finding) string { return annotate(prefix, f) })
	default:
		err = printFindings(report, func(f lint.Finding) string { return textio.Line(f.Error()) })
	}
	if err != nil {
		return err
	}
	entries := textio.Count(report.Entries, "entry")
	if c.Since != "" {
		entries = textio.Count(report.Entries, "changed entry")
	}
	note("Checked %s: %s, %s.", entries, textio.Count(report.Errors, "error"), textio.Count(report.Warnings, "warning"))
	if report.Errors > 0 {
		return errFinding
	}
	return nil
}

func printFindings(report *lint.Report, format func(lint.Finding) string) error {
	out := bufio.NewWriter(os.Stdout)
	for _, finding := range report.Findings {
		fmt.Fprintln(out, format(finding))
	}
	return out.Flush()
}

func annotate(prefix string, f lint.Finding) string {
	level := "error"
	if f.Warning {
		level = "warning"
	}
	return annotation.Annotation{Level: level, File: prefix + f.Path, Line: f.Line, Column: f.Column, Title: f.Rule, Message: f.Message}.String()
}
