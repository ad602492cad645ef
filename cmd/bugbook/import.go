package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/importer"
	"github.com/bugbook/bugbook/internal/importer/github"
	"github.com/bugbook/bugbook/internal/importer/thread"
	"github.com/bugbook/bugbook/internal/textio"
)

type importCmd struct {
	Sources    []string `arg:"" name:"source" help:"A file, a folder, - for standard input, or the URL of a GitHub repository, issue or pull request."`
	Into       string   `placeholder:"FOLDER" help:"Put new entries in this folder under content/."`
	Label      []string `sep:"none" placeholder:"NAME" help:"Take only threads with this label or component. Repeat it to need several."`
	State      string   `enum:"all,open,closed,fixed,wontfix,duplicate" default:"all" help:"Take only threads in this state: ${enum}."`
	Kind       string   `enum:"all,report,change" default:"all" help:"Take only reports, or only changes (pull requests, patches, reviews): ${enum}."`
	Since      string   `placeholder:"DATE" help:"Take only threads that were active on or after this day."`
	Repo       string   `placeholder:"OWNER/NAME" help:"The repository of saved GitHub issues that have no URL."`
	GithubAPI  string   `name:"github-api" placeholder:"URL" help:"The API of a GitHub Enterprise server. The default comes from GH_HOST or GITHUB_API_URL."`
	NoReviews  bool     `help:"Leave out the summaries of GitHub reviews, which take a request for each pull request."`
	Restricted bool     `help:"Also take the issues and comments that JIRA shows only to some of its users."`
	DryRun     bool     `short:"n" help:"Say what would change, and write nothing."`
	JSON       bool     `help:"Print the entries as JSON."`
}

func (*importCmd) Help() string {
	return `Reads plain threads (a title, then [Author] blocks), mbox, .eml, pipermail archives and pages, GitHub's REST and gh --json output, and JIRA's REST output; any may be gzipped. E-mail addresses and secrets are masked. Importing again adds what is new and keeps your edits. A GitHub token is read from GH_TOKEN or GITHUB_TOKEN.

Examples:

  bugbook import --into mail 2026-March.txt.gz 2026-April.txt.gz
  bugbook import https://github.com/OWNER/NAME/issues/12
  bugbook import --label bug --state closed --since 2025-01-01 https://github.com/OWNER/NAME
  gh issue view 12 --json url,title,body,author,createdAt,state,stateReason,labels,comments | bugbook import -`
}

func (c *importCmd) Run(g *globals) error {
	filter := thread.Filter{Labels: c.Label, State: c.State, Kind: c.Kind}
	if c.Since != "" {
		day, err := entry.ParseDate(c.Since)
		if err != nil {
			return fmt.Errorf("--since %q %w", c.Since, err)
		}
		filter.Since, _ = time.Parse(time.DateOnly, day)
	}
	if place, _ := github.ParseURL("https://github.com/" + c.Repo); place.Repository != c.Repo {
		return fmt.Errorf("--repo %q is not a repository's name; write it as OWNER/NAME", c.Repo)
	}
	collectLess()
	site, err := importer.Open(g.Dir, importer.Options{Into: c.Into, Filter: filter, DryRun: c.DryRun})
	if err != nil {
		return err
	}
	err = errors.Join(c.importFiles(site), c.importURLs(site, filter), site.Close())
	if results, leftOut := site.Results(); err == nil || len(results) > 0 {
		err = errors.Join(err, c.report(results, leftOut))
	}
	return err
}

func isURL(source string) bool {
	return strings.HasPrefix(source, "https://") || strings.HasPrefix(source, "http://")
}

func (c *importCmd) importFiles(site *importer.Importer) error {
	batch := importer.Batch{Repository: c.Repo, Restricted: c.Restricted}
	var problems entry.Problems
	for _, source := range expandWildcards(slices.DeleteFunc(slices.Clone(c.Sources), isURL)) {
		if _, err := os.Stat(source); err != nil && strings.HasPrefix(source, "github.com/") {
			problems = append(problems, entry.Problem{Path: source, Message: "no such file; start an address with https://"})
			continue
		}
		problems = append(problems, batch.ReadPath(source)...)
	}
	threads := batch.Threads()
	var errs []error
	for _, problem := range problems {
		// Among threads, a file of something else is no reason to fail.
		if problem.Warning = problem.Warning && len(threads) > 0; problem.Warning {
			printError(problem)
		} else {
			errs = append(errs, problem)
		}
	}
	return errors.Join(append(errs, site.Add(threads...))...)
}

func (c *importCmd) importURLs(site *importer.Importer, filter thread.Filter) error {
	if !slices.ContainsFunc(c.Sources, isURL) {
		return nil
	}
	client, err := github.NewClient(c.GithubAPI, os.Getenv)
	if err != nil {
		return err
	}
	client.Notify = func(message string) { note("%s", message) }
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	fetch := github.Fetch{Client: client, Sink: site, Filter: filter, NoReviews: c.NoReviews}
	var errs []error
	for _, source := range c.Sources {
		if isURL(source) && ctx.Err() == nil {
			errs = append(errs, fetch.Run(ctx, source))
		}
	}
	if ctx.Err() != nil {
		return errors.New("interrupted; the same command goes on from here")
	}
	return errors.Join(errs...)
}

func (c *importCmd) report(results []*importer.Result, leftOut int) error {
	counts, messages := map[importer.Action]int{}, 0
	for _, r := range results {
		counts[r.Action]++
		if messages += r.Messages; !c.JSON && r.Action != importer.Unchanged {
			fmt.Println(r.Action, textio.Line(r.Path))
		}
	}
	summary := fmt.Sprintf("%d created, %d updated, %d unchanged; %s",
		counts[importer.Created], counts[importer.Updated], counts[importer.Unchanged], textio.Count(messages, "new message"))
	if leftOut > 0 {
		summary += "; the filters left out " + textio.Count(leftOut, "thread")
	}
	if c.DryRun {
		summary += "; nothing was written"
	}
	fmt.Fprintln(os.Stderr, summary)
	if c.JSON {
		return printJSON(map[string]any{"entries": append([]*importer.Result{}, results...)})
	}
	return nil
}
