package site

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/zeebo/xxh3"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/shard/export"
	"github.com/bugbook/bugbook/internal/stamp"
)

// The files in index/. The status vouches for the first three, and is written after them.
const (
	bleveName     = "bleve"
	packName      = "rendered"
	entriesName   = "entries"
	statusName    = "status"
	publishedName = "published"
	lockName      = "lock"
)

var vouchedFor = []string{bleveName, packName, entriesName}

// A cache is the index/ folder.
type cache struct{ *os.Root }

// A status is small, so that a search can afford to read it.
type status struct {
	Recipe   uint64
	Sources  stamp.Stamp // None unless the index holds every entry as it then was
	Contents uint64      // sums the entries' hashes
	Entries  int
	Drafts   int
	Files    map[string]fileSum
	Unshared export.Changes // what the shards in public/ lack
}

type fileSum struct {
	Stamp    stamp.Stamp
	Contents uint64
}

// A cachedEntry is a row of the entries file.
type cachedEntry struct {
	ID       string
	Stamp    stamp.Stamp
	Hash     uint64
	Draft    bool // a draft has nothing below
	Counts   search.Counts
	Node     []byte // a links.Node
	Rendered location
}

func (c cache) blevePath() string { return filepath.Join(c.Name(), bleveName) }

// load reports whether the file is there and whole.
func (c cache) load(name string, value any) bool {
	data, err := c.ReadFile(name)
	end := len(data) - 8
	return err == nil && end > 0 && binary.LittleEndian.Uint64(data[end:]) == xxh3.Hash(data[:end]) && decode(data[:end], value) == nil
}

// save needs no temporary file: readers hold the lock, and load refuses a file that was cut short.
func (c cache) save(name string, value any) error {
	var size int64
	if info, err := c.Lstat(name); err == nil {
		size = info.Size()
	}
	data := encode(make([]byte, 0, size+size/8), value)
	if err := c.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return c.WriteFile(name, binary.LittleEndian.AppendUint64(data, xxh3.Hash(data)), 0o666)
}

// soundStatus gives the status if the index was made by this recipe, and has not been touched since.
// A killed build, a damaged file and another program's write all fail that. moved says that only stamps differ.
func (c cache) soundStatus(recipe uint64) (s *status, moved bool) {
	if !c.load(statusName, &s) || s.Recipe != recipe {
		return nil, false
	}
	files, err := c.survey(s.Files)
	if err != nil || !maps.EqualFunc(files, s.Files, func(a, b fileSum) bool { return a.Contents == b.Contents }) {
		return nil, false
	}
	moved, s.Files = !maps.Equal(files, s.Files), files
	return s, moved
}

// survey sums the files that a status vouches for, and reads only those with a new stamp.
func (c cache) survey(known map[string]fileSum) (map[string]fileSum, error) {
	stamps, err := stamp.Open(c.Root)
	if err != nil {
		return nil, err
	}
	defer stamps.Close()
	files := map[string]fileSum{}
	for _, top := range vouchedFor {
		if info, err := c.Lstat(top); err != nil || info.Mode()&fs.ModeSymlink != 0 {
			return nil, errors.Join(errNotOurs, err)
		}
		err := fs.WalkDir(c.FS(), top, func(name string, file fs.DirEntry, err error) error {
			if err != nil || file.IsDir() {
				return err
			}
			sum := known[name]
			if now := stamps.Of(name); now == stamp.None {
				return errNotOurs
			} else if now != sum.Stamp {
				sum.Stamp = now
				sum.Contents, err = stamp.Contents(c.FS(), name)
			}
			files[name] = sum
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

var errNotOurs = errors.New("index/ is not as bugbook left it")

func (c cache) clear() error {
	for _, name := range append([]string{statusName}, vouchedFor...) {
		if err := c.RemoveAll(name); err != nil {
			return err
		}
	}
	return nil
}
