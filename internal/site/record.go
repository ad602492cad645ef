package site

import (
	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/render"
	"github.com/bugbook/bugbook/internal/search"
)

// Settings gives the parts of the configuration that search needs.
func Settings(cfg *config.Config) search.Settings {
	return search.Settings{Noise: cfg.Noise, NotNoise: cfg.NotNoise, Ignore: cfg.Ignore, ReleaseLine: cfg.ReleaseLine}
}

// NewRecord gives what search is to know of an entry.
func NewRecord(e *entry.Entry, r *render.Result) *search.Record {
	record := &search.Record{
		ID: e.ID, Title: e.Title, Summary: e.Summary, Date: e.Date, Status: e.Status, DuplicateOf: e.DuplicateOf,
		Names: e.IDs, Components: e.Components, Tags: e.Tags, Platforms: e.Platforms, Tests: e.Tests,
		Affects: e.Affects, LastGood: e.LastGood,
		Signatures: e.Signatures, Unless: e.Unless, SignatureOnly: e.Match == entry.MatchSignatures,
		Workaround: r.Workaround, Failures: r.Failures, Passages: r.Passages,
	}
	for _, fix := range e.Fixes {
		record.Fixes = append(record.Fixes, search.Fix(fix))
	}
	return record
}
