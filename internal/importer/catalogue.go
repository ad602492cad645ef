package importer

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/importer/thread"
)

// A catalogue knows which names a site's entries have, and which threads they came from.
type catalogue struct {
	byName    map[string]*record // IDs and other names, in lower case
	byKey     map[string]*record // hashes of the keys of threads and messages
	byMessage map[string]*record
}

// A record is one entry of the site, or one that is about to be written.
type record struct {
	entry.File
	exists      bool
	synced      time.Time
	duplicateOf string
	unsaved     []byte // what a dry run would have written
}

func newCatalogue() *catalogue {
	return &catalogue{map[string]*record{}, map[string]*record{}, map[string]*record{}}
}

func readCatalogue(dir string, site fs.FS) (*catalogue, error) {
	files, _, err := entry.Walk(dir) // what is wrong with other entries is for check to say
	if err != nil {
		return nil, err
	}
	c := newCatalogue()
	for _, file := range files {
		r := &record{File: file, exists: true}
		c.byName[strings.ToLower(file.ID)] = r
		raw, err := entry.ReadFile(site, file)
		if err != nil {
			continue
		}
		d, _ := readFront(raw)
		c.note(r, &d.state)
		if e, _ := entry.Parse(file, raw); e != nil {
			r.duplicateOf = e.DuplicateOf
			for _, name := range e.IDs {
				c.claim(name, r)
			}
		}
	}
	return c, nil
}

func (c *catalogue) note(r *record, s *state) {
	r.synced = s.synced
	for _, key := range s.allKeys() {
		if c.byKey[key] == nil {
			c.byKey[key] = r
		}
	}
	for _, m := range s.messages {
		c.byMessage[m.key] = r
	}
}

// claim gives r a name if it is free, and reports whether r has it.
func (c *catalogue) claim(name string, r *record) bool {
	name = strings.ToLower(name)
	if c.byName[name] == nil {
		c.byName[name] = r
	}
	return c.byName[name] == r
}

// find returns the entry that a thread has been imported to, or nil.
func (c *catalogue) find(t *thread.Thread) *record {
	for _, keys := range [][]string{t.Keys, t.FormerKeys} {
		for _, key := range keys {
			if r := c.byKey[hashKey(key)]; r != nil {
				return r
			}
		}
	}
	return nil
}

// hasAllMail reports whether a thread is of mail, which never changes, and brings no new message or key.
func (c *catalogue) hasAllMail(t *thread.Thread) bool {
	return t.SharesMessages &&
		!slices.ContainsFunc(t.Messages, func(m thread.Message) bool { return c.byMessage[hashKey(m.Key)] == nil }) &&
		!slices.ContainsFunc(t.Keys, func(key string) bool { return c.byKey[hashKey(key)] == nil })
}

// add names a new entry in folder. It takes no name that an entry or any other file has.
func (c *catalogue) add(t *thread.Thread, folder string, site fs.FS) *record {
	r := &record{}
	for _, key := range t.Keys {
		c.byKey[hashKey(key)] = r
	}
	names := t.Names
	if len(names) == 0 {
		names = []string{strings.ToLower(oneLine(t.Title))} // masked first, since a token is known by its case
	}
	take := func(id string) bool {
		r.File = entry.File{ID: id, Path: path.Join(folder, id+".md")}
		_, err := fs.Lstat(site, r.Path)
		return err != nil && c.claim(id, r)
	}
	for _, name := range names {
		if !t.TitleIsCommon && take(entry.Slug(oneLine(name))) {
			return r
		}
	}
	for key := t.Keys[0]; !take(entry.Slug(oneLine(names[0])) + "-" + hashText(key)); {
		key += "+"
	}
	return r
}

// resolve gives the ID of the entry that ref means or, without one, its tracker's.
func (c *catalogue) resolve(ref thread.Ref) string {
	if r := c.byKey[hashKey(ref.Key)]; r != nil {
		return r.ID
	}
	return oneLine(ref.ID)
}

// leadsTo reports whether following duplicate_of from name reaches r.
func (c *catalogue) leadsTo(name string, r *record) bool {
	for range len(c.byName) {
		next := c.byName[strings.ToLower(name)]
		if next == nil || next == r {
			return next == r
		}
		name = next.duplicateOf
	}
	return false
}
