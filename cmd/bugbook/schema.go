package main

import (
	"os"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/scaffold"
)

type schemaCmd struct {
	Of string `arg:"" optional:"" enum:"entry,config" default:"entry" help:"entry for front matter, config for bugbook.yaml."`
}

func (*schemaCmd) Help() string {
	return `Editors use the schema to complete and check keys. init writes both to schema/; print them again after an upgrade.

Examples:

  bugbook schema > schema/entry.json
  bugbook schema config > schema/config.json`
}

func (c *schemaCmd) Run() error {
	schema := entry.Schema
	if c.Of == "config" {
		schema = config.Schema
	}
	_, err := os.Stdout.Write(scaffold.FormatSchema(schema()))
	return err
}
