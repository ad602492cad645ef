package main

import (
	"fmt"
	"path/filepath"

	"github.com/bugbook/bugbook/internal/scaffold"
)

type initCmd struct {
	Folder string `arg:"" optional:"" name:"dir" help:"Where to make the site. The default is the current folder."`
}

func (*initCmd) Help() string {
	return `Writes the configuration, a first entry, ignore rules, a contributing guide, a pull-request template and GitHub workflows. A file that is already there is kept.

Examples:

  bugbook init known-bugs
  bugbook -C known-bugs serve`
}

func (c *initCmd) Run(g *globals) error {
	dir := c.Folder
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(g.Dir, dir)
	}
	steps, err := scaffold.Init(dir, installablePackage())
	for _, step := range steps {
		fmt.Printf("%-8s %s\n", step.Action, step.Path)
	}
	if err == nil && dir == "." {
		note("Preview the site with: bugbook serve")
	} else if err == nil {
		note(`Preview the site with: bugbook -C "%s" serve`, dir)
	}
	return err
}
