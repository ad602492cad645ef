package site

import (
	"errors"
	"os"
	"sync/atomic"

	"github.com/golang/snappy"

	"github.com/bugbook/bugbook/internal/render"
)

// A pack holds the rendered entries one after another, so that a build needs none in memory.
// It is safe for concurrent use.
type pack struct {
	file *os.File
	size atomic.Int64
}

type location struct{ Offset, Size int64 }

// rendered is all that an entry's pages need beyond the graph.
type rendered struct {
	Result      render.Result
	Attachments [][]byte // as in entry.File.Attachments
}

func (c cache) openPack(name string, flags int) (*pack, error) {
	file, err := c.OpenFile(name, flags, 0o666)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	p := &pack{file: file}
	p.size.Store(info.Size())
	return p, nil
}

func (p *pack) close() error { return p.file.Close() }

func (p *pack) add(r *rendered) (location, error) {
	plain, packed := buffers.Get().(*[]byte), buffers.Get().(*[]byte)
	defer buffers.Put(plain)
	defer buffers.Put(packed)
	*plain = encode((*plain)[:0], r)
	*packed = snappy.Encode((*packed)[:cap(*packed)], *plain)
	return p.addBytes(*packed)
}

func (p *pack) addBytes(data []byte) (location, error) {
	at := location{Size: int64(len(data))}
	at.Offset = p.size.Add(at.Size) - at.Size
	_, err := p.file.WriteAt(data, at.Offset)
	return at, err
}

func (p *pack) bytes(at location) ([]byte, error) {
	data := make([]byte, at.Size)
	_, err := p.file.ReadAt(data, at.Offset)
	return data, err
}

func (p *pack) read(at location) (*rendered, error) {
	data, err := p.bytes(at)
	plain := buffers.Get().(*[]byte)
	defer buffers.Put(plain)
	if err == nil {
		*plain, err = snappy.Decode((*plain)[:cap(*plain)], data)
	}
	if err != nil {
		return nil, err
	}
	var r rendered
	return &r, decode(*plain, &r)
}

// closeCompacted closes a pack, and first drops the replaced entries if they fill half of it.
func (c cache) closeCompacted(old *pack, entries []*cachedEntry) error {
	var live int64
	for _, e := range entries {
		live += e.Rendered.Size
	}
	if old.size.Load() <= 2*live {
		return old.close()
	}
	const temporary = packName + ".new"
	if err := c.RemoveAll(temporary); err != nil {
		return err
	}
	compact, err := c.openPack(temporary, os.O_WRONLY|os.O_CREATE)
	if err != nil {
		return err
	}
	for _, e := range entries {
		var data []byte
		if data, err = old.bytes(e.Rendered); err != nil {
			break
		}
		if e.Rendered, err = compact.addBytes(data); err != nil {
			break
		}
	}
	if err := errors.Join(err, compact.close(), old.close()); err != nil {
		return err
	}
	return c.Rename(temporary, packName)
}
