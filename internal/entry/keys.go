package entry

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/bugbook/bugbook/internal/form"
)

// front is the front matter as it is typed, with the keys that Meta folds into others.
type front struct {
	Meta
	FixedIn     []string
	Description string
	Unpublished bool
}

// proseKeys take a sentence, which needs no quotes.
var proseKeys = []string{"title", "summary", "description"}

// frontMatter is the one description of the keys: it reads them, writes them and gives the schema.
var frontMatter = sync.OnceValue(func() form.Type[front] {
	text, names := form.Text(), form.Names()
	sentence := form.Checked(func(s string) (string, error) { return strings.ReplaceAll(s, "\n", " "), nil })
	return form.Record(
		form.Field("title", sentence, func(f *front) *string { return &f.Title }, "What goes wrong, in one line. A first-level heading serves as well."),
		form.Field("summary", sentence, func(f *front) *string { return &f.Summary }, "One or two sentences, shown in results."),
		form.Field("date", dateType(), func(f *front) *string { return &f.Date }, "When the bug was first reported, as YYYY-MM-DD."),
		form.Field("status", form.Choice(Statuses...), func(f *front) *string { return &f.Status }, "Where the bug stands. The default is open, or duplicate with duplicate_of."),
		form.Field("components", names, func(f *front) *[]string { return &f.Components }, "The parts of the product at fault; a slash makes a tree."),
		form.Field("tags", names, func(f *front) *[]string { return &f.Tags }, "Free labels."),
		form.Field("platforms", names, func(f *front) *[]string { return &f.Platforms }, "Where it fails, such as linux-aarch64."),
		form.Field("ids", names, func(f *front) *[]string { return &f.IDs }, "Other names of this bug; they link here and are searchable."),
		form.Field("sources", form.List(text), func(f *front) *[]string { return &f.Sources }, "Addresses of the original reports."),
		form.Field("tests", names, func(f *front) *[]string { return &f.Tests }, "Tests that the bug makes fail."),
		form.Field("affects", names, func(f *front) *[]string { return &f.Affects }, "Versions seen failing: points, never a range."),
		form.Field("last_good", text, func(f *front) *string { return &f.LastGood }, "The last version or commit without the bug."),
		form.Field("fixed_in", names, func(f *front) *[]string { return &f.FixedIn }, "Short for fixes that have only a version."),
		form.Field("fixes", form.Rows(fixType()), func(f *front) *[]Fix { return &f.Fixes }, "The changes that mend the bug."),
		form.Field("ruled_out", form.List(text), func(f *front) *[]string { return &f.RuledOut }, "Theories that proved wrong."),
		form.Field("related", names, func(f *front) *[]string { return &f.Related }, "Entries or tracker IDs worth reading with this one."),
		form.Field("duplicate_of", text, func(f *front) *string { return &f.DuplicateOf }, "The entry or tracker ID of the original."),
		form.Field("signatures", form.Signatures(), func(f *front) *[][]string { return &f.Signatures }, "Log text that identifies the bug; * is any run within a line. An inner list needs all its parts, in order."),
		form.Field("unless", form.List(text), func(f *front) *[]string { return &f.Unless }, "A failure with any of this text is not this bug."),
		form.Field("match", form.Choice(MatchAny, MatchSignatures), func(f *front) *string { return &f.Match }, "What makes a failure known: any (a stack or a signature; the default) or only signatures."),
		form.Field("nomatch", form.List(text), func(f *front) *[]string { return &f.NoMatch }, "Attachments whose traces are searchable but never make a failure known."),
		form.Field("experiments", form.Rows(experimentType()), func(f *front) *[]Experiment { return &f.Experiments }, "Changes tried against the bug."),
		form.Field("sightings", form.Rows(sightingType()), func(f *front) *[]Sighting { return &f.Sightings }, "Times that the bug was seen."),
		form.Field("draft", form.Bool(), func(f *front) *bool { return &f.Draft }, "A draft is shown in the preview and never published.").Vital(),
		form.Field("description", sentence, func(f *front) *string { return &f.Description }, "Hugo's and Zola's name for summary."),
		form.Field("published", form.Negated(), func(f *front) *bool { return &f.Unpublished }, "Jekyll's way to mark a draft, with false.").Vital(),
	)
})

func dateType() form.Type[string] { return form.Scalar(form.Schema{"type": "string"}, ParseDate) }

func fixType() form.Type[Fix] {
	return form.Record(
		form.Field("version", form.Text(), func(f *Fix) *string { return &f.Version }, "The first release of its line with the fix."),
		form.Field("url", form.Text(), func(f *Fix) *string { return &f.URL }, "The commit or pull request."),
		form.Field("reverted_in", form.Text(), func(f *Fix) *string { return &f.RevertedIn }, "The release that backed the fix out."),
	)
}

func experimentType() form.Type[Experiment] {
	return form.Record(
		form.Field("change", form.Text(), func(e *Experiment) *string { return &e.Change }, "What was changed.").Required(),
		form.Field("result", form.Choice("fails", "passes", "different", "invalid"), func(e *Experiment) *string { return &e.Result }, "What happened; invalid means that the run proves nothing."),
		form.Field("failed", form.Count(), func(e *Experiment) *int { return &e.Failed }, "How many runs failed.").Noted(func(e *Experiment) *bool { return &e.Counted }),
		form.Field("runs", form.Count(), func(e *Experiment) *int { return &e.Runs }, "How many runs were made."),
		form.Field("note", form.Text(), func(e *Experiment) *string { return &e.Note }, "Anything else about the runs."),
	)
}

func sightingType() form.Type[Sighting] {
	return form.Record(
		form.Field("date", dateType(), func(s *Sighting) *string { return &s.Date }, "When, as YYYY-MM-DD."),
		form.Field("platform", form.Text(), func(s *Sighting) *string { return &s.Platform }, "Where."),
		form.Field("version", form.Text(), func(s *Sighting) *string { return &s.Version }, "The version that failed."),
		form.Field("url", form.Text(), func(s *Sighting) *string { return &s.URL }, "The failed run."),
	)
}

// meta fills in the defaults and folds the other spellings.
func (f front) meta() Meta {
	m := f.Meta
	m.Summary = cmp.Or(m.Summary, f.Description)
	m.Draft = m.Draft || f.Unpublished
	m.Match = cmp.Or(m.Match, MatchAny)
	if m.DuplicateOf != "" {
		m.Status = cmp.Or(m.Status, "duplicate")
	}
	m.Status = cmp.Or(m.Status, Statuses[0])

	detailed := map[string]bool{}
	for _, fix := range f.Fixes {
		detailed[fix.Version] = true
	}
	m.Fixes = nil
	for _, version := range f.FixedIn {
		if !detailed[version] {
			m.Fixes = append(m.Fixes, Fix{Version: version})
		}
	}
	m.Fixes = append(m.Fixes, f.Fixes...)
	return m
}

// FormatMeta writes front matter, with its --- lines, that Parse reads back as meta.
func FormatMeta(meta Meta) []byte {
	f := front{Meta: meta}
	if f.Match == MatchAny {
		f.Match = ""
	}
	if !slices.ContainsFunc(f.Fixes, func(fix Fix) bool { return fix != Fix{Version: fix.Version} }) {
		for _, fix := range f.Fixes {
			f.FixedIn = append(f.FixedIn, fix.Version)
		}
		f.Fixes = nil
	}
	return slices.Concat([]byte("---\n"), frontMatter().Format(f), []byte("---\n"))
}

// Schema is the JSON Schema of the front matter.
func Schema() form.Schema {
	return frontMatter().Document("bugbook entry front matter, format version 1")
}
