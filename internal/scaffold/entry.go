package scaffold

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/importer/markup"
	"github.com/bugbook/bugbook/internal/wholefile"
)

// gzipAbove is the size in bytes from which an attached log is packed, to keep the repository small.
const gzipAbove = 1 << 20

// A Draft is an entry that is about to be written.
type Draft struct {
	ID   string
	Meta entry.Meta
	Log  *Log // may be nil
}

// NewDraft starts an entry from its first sighting. Without an ID, the title gives one.
func NewDraft(id, title string, seen entry.Sighting, log *Log) (*Draft, error) {
	if id == "" {
		id = strings.ToLower(entry.Slug(title))
	} else if stem, isMarkdown := entry.MarkdownStem(id); isMarkdown {
		return nil, fmt.Errorf("%q is a file's name; give the ID alone, as %s", id, entry.Slug(path.Base(stem)))
	} else if plain := id[:1] + strings.ReplaceAll(id[1:], ".", "-"); entry.Slug(plain) != plain || entry.Ignored(id) {
		return nil, fmt.Errorf("%q can't be an ID, since it must be a plain name for a file; try %s, and --into for a folder", id, entry.Slug(path.Base(id)))
	}
	d := &Draft{ID: id, Log: log, Meta: entry.Meta{
		Title: title, Date: seen.Date, Status: entry.Statuses[0],
		Platforms: []string{seen.Platform}, Affects: []string{seen.Version}, Sources: []string{seen.URL},
	}}
	if log != nil {
		d.Meta.Tests = []string{log.Failure.Test}
	}
	return d, nil
}

// Write saves the draft in a folder of the site in dir, and gives its path. It overwrites nothing.
func (d *Draft) Write(dir, folder string) (string, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	name, meta := path.Join(folder, d.ID+".md"), d.Meta
	symptom := ""
	if d.Log != nil && strings.TrimSpace(d.Log.Shown) != "" {
		symptom = markup.Fence("", strings.TrimRight(d.Log.Shown, " \t\n")) + "\n\n"
	}
	if d.Log != nil && d.Log.isLong() {
		name = path.Join(folder, d.ID, "index.md")
		attachment, err := d.Log.attach(root, path.Dir(name))
		if err != nil {
			return "", err
		}
		symptom += fmt.Sprintf("The whole log is [%s](%[1]s).\n\n", attachment)
		if d.Log.Failures > 1 { // the others are not this bug
			meta.NoMatch = []string{attachment}
		}
	}
	body := "\n## Symptom\n\n" + symptom + "## Diagnosis\n\nNot known yet.\n"
	return name, wholefile.Create(root, name, append(entry.FormatMeta(meta), body...))
}

// attach writes the log into a folder that must be new, lest the files there become attachments.
func (l *Log) attach(root *os.Root, folder string) (name string, err error) {
	name, content := l.attachmentName(), []byte(l.text)
	if len(content) > gzipAbove {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, _ = packer.Write(content) // writing to memory doesn't fail
		_ = packer.Close()
		name, content = name+".gz", packed.Bytes()
	}
	if len(content) > entry.MaxAttachmentSize {
		return "", fmt.Errorf("%s is larger than the limit of %d MiB even when gzipped; cut it down to the failure", l.name, entry.MaxAttachmentSize>>20)
	}
	if err := root.MkdirAll(path.Dir(folder), 0o777); err != nil {
		return "", err
	}
	if err := root.Mkdir(folder, 0o777); err != nil {
		return "", fmt.Errorf("%w; give the entry another ID", err)
	}
	return name, wholefile.Create(root, path.Join(folder, name), content)
}

// AddSighting records a sighting in an entry's file. It reports false if the entry has it already.
func AddSighting(dir string, file entry.File, seen entry.Sighting) (added bool, err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return false, err
	}
	defer root.Close()
	raw, err := entry.ReadFile(root.FS(), file)
	if err != nil {
		return false, err
	}
	edited, err := entry.AddSighting(file, raw, seen)
	if err != nil || len(edited) == len(raw) {
		return false, err
	}
	return true, wholefile.Replace(root, file.Path, edited)
}
