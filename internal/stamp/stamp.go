// Package stamp tells, without reading a file, that it is as it was.
package stamp

import (
	"encoding/binary"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/zeebo/xxh3"
)

// A Stamp sums a file's size and times. Equal stamps mean equal bytes; unequal ones mean nothing,
// since a checkout or a copy changes every time. None, the zero Stamp, equals nothing.
type Stamp uint64

// None is the stamp of a file that must be read.
const None Stamp = 0

// Same reports whether the file is known to be unchanged.
func (s Stamp) Same(t Stamp) bool { return s == t && s != None }

// A Folder stamps the files below it. It is safe for concurrent use.
type Folder struct {
	root   *os.Root
	handle *os.File
	fd     int
	opened time.Time
}

// Open starts on a folder, which must stay open until Close.
func Open(root *os.Root) (*Folder, error) {
	handle, err := root.Open(".")
	if err != nil {
		return nil, err
	}
	return &Folder{root, handle, int(handle.Fd()), time.Now()}, nil
}

// Close frees the folder.
func (f *Folder) Close() error { return f.handle.Close() }

type facts struct {
	size              int64
	modified, changed time.Time
}

func (x facts) stamp() Stamp {
	return Stamp(Sum(uint64(x.size), uint64(x.modified.UnixNano()), uint64(x.changed.UnixNano())))
}

// Of stamps a plain file that only bugbook writes. Anything else, or nothing, gives None.
func (f *Folder) Of(name string) Stamp {
	if x, ok := f.stat(name); ok {
		return x.stamp()
	}
	return None
}

// Settled is Of for a file that others write. It gives None for a file written within the last tick
// of the file system's clock, since another write in that tick would leave the same times.
func (f *Folder) Settled(name string) Stamp {
	x, ok := f.stat(name)
	tick := 20 * time.Millisecond
	if x.changed.Nanosecond() == 0 {
		tick = 2 * time.Second
	}
	if !ok || x.changed.After(f.opened.Add(-tick)) {
		return None
	}
	return x.stamp()
}

// Sum hashes numbers.
func Sum(numbers ...uint64) uint64 {
	buffer := make([]byte, 0, 64)
	for _, n := range numbers {
		buffer = binary.LittleEndian.AppendUint64(buffer, n)
	}
	return xxh3.Hash(buffer)
}

// Contents hashes a file's bytes, as xxh3.Hash would.
func Contents(folder fs.FS, name string) (uint64, error) {
	file, err := folder.Open(name)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	hasher := xxh3.New()
	_, err = io.Copy(hasher, file)
	return hasher.Sum64(), err
}
