// Package importer turns threads from mail, GitHub and JIRA into entries, and keeps them up to date.
//
// Each source fills the model in package thread. A thread is then merged into its entry, which for
// a new thread is an empty one: importing for the first time and again are the same steps.
package importer

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/importer/thread"
	"github.com/bugbook/bugbook/internal/wholefile"
)

// An Importer writes threads into one site.
type Importer struct {
	root      *os.Root
	folder    string
	options   Options
	catalogue *catalogue
	results   map[*record]*Result
	order     []*Result
	leftOut   int
	faults    []error
}

// Options say what to import, and where.
type Options struct {
	Into   string // a folder under content/ for new entries
	Filter thread.Filter
	DryRun bool
}

// A Result is what a run did to one entry.
type Result struct {
	ID       string `json:"id"`
	Path     string `json:"file"`
	Action   Action `json:"action"`
	Messages int    `json:"messages"` // how many were added
}

// An Action is Created, Updated or Unchanged.
type Action string

// The actions.
const (
	Created   Action = "created"
	Updated   Action = "updated"
	Unchanged Action = "unchanged"
)

// Open prepares to import into the site in dir.
func Open(dir string, options Options) (*Importer, error) {
	folder, err := entry.Folder(dir, options.Into)
	if err != nil {
		return nil, fmt.Errorf("--into %w", err)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	c, err := readCatalogue(dir, root.FS())
	if err != nil {
		root.Close()
		return nil, err
	}
	return &Importer{root: root, folder: folder, options: options, catalogue: c, results: map[*record]*Result{}}, nil
}

// Close returns the faults of the threads that could not be imported.
func (im *Importer) Close() error { return errors.Join(append(im.faults, im.root.Close())...) }

// Results lists the entries that the run has met, and counts the threads that the filter left out.
func (im *Importer) Results() (results []*Result, leftOut int) { return im.order, im.leftOut }

// Synced says up to when a thread's entry has every comment from its server.
func (im *Importer) Synced(t *thread.Thread) time.Time {
	r := im.catalogue.find(t)
	if r == nil {
		return time.Time{}
	}
	im.result(r)
	return r.synced
}

// Add merges threads into their entries. A thread that doesn't fit is a fault for Close to report;
// the error is for a site that can't be written.
func (im *Importer) Add(threads ...thread.Thread) error {
	// All are named before any is written, so that links between them resolve.
	records := make([]*record, len(threads))
	for _, fragments := range []bool{false, true} {
		for i := range threads {
			if t := &threads[i]; (t.Scope == thread.Fragment) == fragments {
				records[i] = im.place(t)
			}
		}
	}
	for i, r := range records {
		if r == nil {
			continue
		}
		err := im.merge(&threads[i], r)
		if _, isOfSite := errors.AsType[*fs.PathError](err); isOfSite {
			return err
		} else if err != nil {
			im.faults = append(im.faults, err)
		}
	}
	return nil
}

// place finds or names a thread's entry. It returns nil if the filter leaves the thread out.
func (im *Importer) place(t *thread.Thread) *record {
	r := im.catalogue.find(t)
	// A fragment has no labels or state of its own, and what this run has begun it must finish.
	isChosen := r != nil && (t.Scope == thread.Fragment || im.results[r] != nil && im.results[r].Action != Unchanged)
	if !isChosen && !im.options.Filter.Accepts(t) {
		im.leftOut++
		return nil
	}
	if r == nil {
		r = im.catalogue.add(t, im.folder, im.root.FS())
	}
	return r
}

func (im *Importer) merge(t *thread.Thread, r *record) error {
	if r.exists && im.catalogue.hasAllMail(t) { // spares parsing each entry of an archive that is imported again
		im.result(r)
		return nil
	}
	d, current, before, err := im.load(r)
	if err != nil {
		return err
	}
	updated := t.Updated.Truncate(time.Second)
	isStale := updated.After(time.Time{}) && updated.Before(d.state.updated) // a blank date may be written as the year 0
	if !isStale {
		d.mergeFields(current, im.catalogue.metaOf(t, r), t.Scope)
	}
	elsewhere := func(key string) bool { return t.SharesMessages && im.catalogue.byMessage[key] != nil }
	added := d.mergeMessages(t, elsewhere, !isStale && !t.SharesMessages)
	keys := make([]string, len(t.Keys))
	for i, key := range t.Keys {
		keys[i] = hashKey(key)
	}
	d.state.addKeys(slices.DeleteFunc(keys, elsewhere))
	d.state.updated, d.state.synced = later(d.state.updated, updated), later(d.state.synced, t.Synced)

	after := d.bytes()
	if bytes.Equal(before, after) {
		im.result(r)
		return nil
	}
	e, err := readBack(r.File, d, after)
	if err != nil {
		return fmt.Errorf("%s: %q was not imported: %w", r.Path, oneLine(t.Title), err)
	}
	if err := im.save(r, after); err != nil {
		return err
	}
	result := im.result(r)
	if result.Messages += added; result.Action == Unchanged {
		result.Action = Updated
	}
	r.exists, r.duplicateOf = true, e.DuplicateOf
	im.catalogue.note(r, &d.state)
	return nil
}

// readBack makes sure that text, which d was written as, will be read as d.
func readBack(file entry.File, d *document, text []byte) (*entry.Entry, error) {
	if len(text) > entry.MaxEntrySize {
		return nil, fmt.Errorf("the entry would pass the limit of %d MiB; cut its logs down in the source", entry.MaxEntrySize>>20)
	}
	e, problems := entry.Parse(file, text)
	if e == nil {
		return nil, problems.Errors()
	}
	sameRole := func(a, b *block) bool { return a.section == b.section && (a.comment == nil) == (b.comment == nil) }
	if !slices.EqualFunc(d.blocks, readDocument(text).blocks, sameRole) {
		return nil, errors.New("its messages would not stay apart; close any open fence in the entry")
	}
	return e, nil
}

// load returns an entry's document, its front matter, and the bytes that the document would be written as.
func (im *Importer) load(r *record) (*document, entry.Meta, []byte, error) {
	if !r.exists {
		return newDocument(), entry.Meta{}, nil, nil
	}
	raw := r.unsaved
	if raw == nil {
		var err error
		if raw, err = entry.ReadFile(im.root.FS(), r.File); err != nil {
			return nil, entry.Meta{}, nil, err
		}
	}
	e, problems := entry.Parse(r.File, raw)
	if e == nil {
		return nil, entry.Meta{}, nil, fmt.Errorf("%w\n%s: mend the entry, then import again", problems.Errors(), r.Path)
	}
	d := readDocument(raw)
	return d, e.Meta, d.bytes(), nil
}

func (im *Importer) save(r *record, content []byte) error {
	if im.options.DryRun {
		r.unsaved = content
		return nil
	}
	return wholefile.Replace(im.root, r.Path, content)
}

func (im *Importer) result(r *record) *Result {
	if im.results[r] == nil {
		result := &Result{ID: r.ID, Path: r.Path, Action: Unchanged}
		if !r.exists {
			result.Action = Created
		}
		im.results[r], im.order = result, append(im.order, result)
	}
	return im.results[r]
}
