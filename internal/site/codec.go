package site

import (
	"bytes"

	"github.com/vmihailenco/msgpack/v5"
)

// encode writes plain data for the cache. It leaves out the fields' names, since only the same program reads it.
func encode(value any) []byte {
	var out bytes.Buffer
	encoder := msgpack.GetEncoder()
	defer msgpack.PutEncoder(encoder)
	encoder.Reset(&out)
	encoder.UseArrayEncodedStructs(true)
	encoder.UseCompactInts(true)
	if err := encoder.Encode(value); err != nil {
		panic(err) // a type that isn't plain data
	}
	return out.Bytes()
}

func decode(data []byte, value any) error { return msgpack.Unmarshal(data, value) }
