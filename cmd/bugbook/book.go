package main

import (
	"os"

	"golang.org/x/term"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/remote"
	"github.com/bugbook/bugbook/internal/report"
	"github.com/bugbook/bugbook/internal/site"
)

// siteFlag lets a command ask a published site.
type siteFlag struct {
	Site string `placeholder:"URL" help:"Ask the site published at this address, and not the one in this folder."`
}

// A book is the site that search and triage ask.
type book struct {
	site.Index
	address string // empty for a local site with no base URL
}

func (f siteFlag) open(dir string) (*book, error) {
	if f.Site != "" {
		index, err := remote.Open(f.Site)
		if err != nil {
			return nil, err
		}
		return &book{index, index.Home()}, nil
	}
	cfg, err := config.Load(dir)
	if err != nil {
		return nil, err
	}
	index, err := openIndex(dir)
	return &book{index, cfg.BaseURL}, err
}

func (b *book) terminal() *report.Terminal {
	t := &report.Terminal{Site: b.address, Width: 120}
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
		t.Width, t.Console, t.Colour = width, true, os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableEscapes(os.Stdout)
	}
	return t
}
