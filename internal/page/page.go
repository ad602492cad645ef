// Package page turns a site's graph into the files under public/, through the theme's templates.
package page

import (
	"encoding/binary"
	"reflect"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/bugbook/bugbook/internal/render"
)

// A Page is one file of the site, not yet drawn.
type Page struct {
	Path string // under public/, with slashes
	// Sum changes whenever the bytes would for a reason other than the binary, the configuration,
	// the templates or the entry's own files.
	Sum uint64
	// Render appends the page to dst. Only an entry's pages use r. It is safe for concurrent use.
	Render func(dst []byte, r *render.Result) ([]byte, error)
}

// newPage is the one way to make a Page. It sums all of data, and draw must use nothing else
// of the site, so that a sum can't miss what a page shows.
func newPage[T any](path string, data *T, draw func(dst []byte, data *T, r *render.Result) ([]byte, error)) Page {
	return Page{
		Path:   path,
		Sum:    sum(data),
		Render: func(dst []byte, r *render.Result) ([]byte, error) { return draw(dst, data, r) },
	}
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func sum(data any) uint64 {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	*buffer = appendValue((*buffer)[:0], reflect.ValueOf(data))
	return xxh3.Hash(*buffer)
}

// appendValue writes plain data so that different values give different bytes.
func appendValue(dst []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.String:
		return append(binary.AppendUvarint(dst, uint64(v.Len())), v.String()...)
	case reflect.Int:
		return binary.AppendVarint(dst, v.Int())
	case reflect.Bool:
		if v.Bool() {
			return append(dst, 1)
		}
		return append(dst, 0)
	case reflect.Pointer:
		if v.IsNil() {
			return append(dst, 0)
		}
		return appendValue(append(dst, 1), v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			dst = appendValue(dst, v.Field(i))
		}
		return dst
	case reflect.Slice:
		dst = binary.AppendUvarint(dst, uint64(v.Len()))
		if v.Type().Elem().Kind() == reflect.Uint8 {
			return append(dst, v.Bytes()...)
		}
		for i := range v.Len() {
			dst = appendValue(dst, v.Index(i))
		}
		return dst
	}
	panic("page data is not plain: it holds a " + v.Type().String())
}
