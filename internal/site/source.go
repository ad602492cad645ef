package site

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/bugbook/bugbook/internal/config"
	"github.com/bugbook/bugbook/internal/entry"
	"github.com/bugbook/bugbook/internal/parallel"
	"github.com/bugbook/bugbook/internal/stamp"
)

// sources are a site's entries as one look at the folder finds them.
type sources struct {
	files    []entry.File
	stamps   []stamp.Stamp // of each entry with its attachments
	stamp    stamp.Stamp   // of them all
	problems entry.Problems
}

func scan(root *os.Root) (*sources, error) {
	folder, err := stamp.Open(root)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	var s sources
	if s.files, s.problems, err = entry.Walk(root.Name()); err != nil {
		return nil, err
	}
	s.stamps = make([]stamp.Stamp, len(s.files))
	parallel.Each(len(s.files), func(i int) {
		file := s.files[i]
		s.stamps[i] = join(stamp.Stamp(xxh3.HashString(file.Path)), folder.Settled(file.Path))
		for _, name := range file.Attachments {
			s.stamps[i] = join(s.stamps[i], stamp.Stamp(xxh3.HashString(name)), folder.Settled(file.AttachmentPath(name)))
		}
	})
	if len(s.problems.Errors()) == 0 {
		s.stamp = join(s.stamps...)
	}
	return &s, nil
}

// join gives one stamp for several, which is None if any of them is.
func join(stamps ...stamp.Stamp) stamp.Stamp {
	sum := uint64(1)
	for _, s := range stamps {
		if s == stamp.None {
			return stamp.None
		}
		sum = stamp.Sum(sum, uint64(s))
	}
	return stamp.Stamp(sum)
}

// A source is the bytes of one entry.
type source struct {
	file        entry.File
	raw         []byte
	attachments []entry.Attachment
	hash        uint64
	size        int
}

func readSource(site fs.FS, file entry.File) (*source, entry.Problems) {
	raw, err := entry.ReadFile(site, file)
	attachments, problems := entry.ReadAttachments(site, file)
	if err != nil {
		problems = append(problems, err.(entry.Problem)) //nolint:errorlint // ReadFile says so
	}
	if len(problems) > 0 {
		return nil, problems
	}
	s := &source{file, raw, attachments, stamp.Sum(xxh3.HashString(file.Path), xxh3.Hash(raw)), len(raw)}
	for _, attachment := range attachments {
		s.hash = stamp.Sum(s.hash, xxh3.HashString(attachment.Name), xxh3.Hash(attachment.Raw))
		s.size += len(attachment.Raw) + len(attachment.Text)
	}
	return s, nil
}

// recipe sums what index/ depends on beside the entries: this program, and its configuration.
func recipe(cfg *config.Config) (uint64, error) {
	program, err := programHash()
	if err != nil {
		return 0, fmt.Errorf("reading bugbook's own file: %w", err)
	}
	return stamp.Sum(program, xxh3.Hash(encode(nil, forEntries(cfg)))), nil
}

// programHash reads the size and the start of the running program. Go puts its build ID there,
// which is a hash of all the rest.
var programHash = sync.OnceValues(func() (uint64, error) {
	name, err := os.Executable()
	if err != nil {
		return 0, err
	}
	file, err := os.Open(name)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	start := make([]byte, 32<<10)
	if _, err := io.ReadFull(file, start); err != nil {
		return 0, err
	}
	size, err := file.Seek(0, io.SeekEnd)
	return stamp.Sum(uint64(size), xxh3.Hash(start)), err
})
