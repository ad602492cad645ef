package search

import (
	"github.com/bugbook/bugbook/internal/trace"
	"github.com/bugbook/bugbook/internal/wire"
)

// CodeRecord writes or reads a record. Spans are not kept.
func CodeRecord(c *wire.Codec, r *Record) {
	codeEach(c, &r.ID, &r.Title, &r.Summary, &r.Date, &r.Status, &r.DuplicateOf, &r.Workaround, &r.LastGood)
	for _, list := range []*[]string{&r.Names, &r.Components, &r.Tags, &r.Platforms, &r.Tests, &r.Affects, &r.Unless} {
		wire.Strings(c, list)
	}
	wire.List(c, &r.Fixes, func(c *wire.Codec, f *Fix) { codeEach(c, &f.Version, &f.URL, &f.RevertedIn) })
	wire.List(c, &r.Signatures, wire.Strings)
	wire.Bool(c, &r.SignatureOnly)
	wire.Bool(c, &r.Abridged)
	wire.List(c, &r.Failures, codeFailure)
	wire.List(c, &r.Passages, func(c *wire.Codec, p *Passage) {
		codeEach(c, &p.Section, &p.Author, &p.Anchor, &p.Text)
		wire.Bool(c, &p.Code)
	})
}

// CodeStats writes or reads the site-wide figures and settings.
func CodeStats(c *wire.Codec, s *Stats) {
	wire.Number(c, &s.Docs)
	for i := range s.Counts {
		wire.Number(c, &s.Counts[i])
	}
	wire.Strings(c, &s.Settings.Noise)
	wire.Strings(c, &s.Settings.NotNoise)
	wire.List(c, &s.Settings.Ignore, wire.Strings)
	wire.Number(c, &s.Settings.ReleaseLine)
}

func codeEach(c *wire.Codec, values ...*string) {
	for _, value := range values {
		wire.String(c, value)
	}
}

func codeFailure(c *wire.Codec, f *Failure) {
	wire.Bool(c, &f.Own)
	codeEach(c, &f.Format, &f.Kind, &f.Message, &f.Test)
	run := &f.Runtime
	codeEach(c, &run.Version, &run.Platform, &run.Build, &run.Collector, &run.CompileTask, &run.VMState)
	wire.List(c, &f.Stacks, func(c *wire.Codec, s *trace.Stack) {
		wire.Number(c, &s.Relation)
		codeLike(c, &s.Kind, f.Kind)
		codeLike(c, &s.Message, f.Message)
		wire.String(c, &s.Thread)
		wire.List(c, &s.Frames, codeFrame)
	})
}

func codeFrame(c *wire.Codec, f *trace.Frame) {
	wire.String(c, &f.Key)
	codeLike(c, &f.Symbol, f.Key)
	codeEach(c, &f.File, &f.Module)
	wire.Number(c, &f.Type)
	wire.Number(c, &f.Line)
}

// codeLike codes a string that is often the same as one coded before it.
func codeLike(c *wire.Codec, s *string, earlier string) {
	same := *s == earlier
	switch wire.Bool(c, &same); {
	case !same:
		wire.String(c, s)
	case c.Reading():
		*s = earlier
	}
}
