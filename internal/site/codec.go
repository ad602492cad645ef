package site

import (
	"bytes"
	"sync"

	"github.com/vmihailenco/msgpack/v5"
)

// buffers spare the growing of a new one for each entry and page.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

// encode appends plain data for the cache. It leaves out the fields' names, since only the same program reads it.
func encode(dst []byte, value any) []byte {
	out := bytes.NewBuffer(dst)
	encoder := msgpack.GetEncoder()
	defer msgpack.PutEncoder(encoder)
	encoder.Reset(out)
	encoder.UseArrayEncodedStructs(true)
	encoder.UseCompactInts(true)
	if err := encoder.Encode(value); err != nil {
		panic(err) // a type that isn't plain data
	}
	return out.Bytes()
}

func decode(data []byte, value any) error { return msgpack.Unmarshal(data, value) }
