// Package wire is the binary encoding of records and shards: unsigned varints, and strings
// and lists behind their lengths. It uses no reflection, so that the browser's engine stays small.
package wire

import (
	"encoding/binary"
	"errors"
)

// ErrDamaged is the error for bytes that no writer made.
var ErrDamaged = errors.New("the search index is damaged")

// A Codec either writes values or reads them, so that one function describes both directions of a type.
type Codec struct {
	out     []byte
	in      string
	reading bool
	damaged bool
}

// NewWriter appends to buffer.
func NewWriter(buffer []byte) *Codec { return &Codec{out: buffer} }

// NewReader reads data. The strings that it gives share data's memory.
func NewReader(data string) *Codec { return &Codec{in: data, reading: true} }

// Reading reports the direction.
func (c *Codec) Reading() bool { return c.reading }

// Bytes gives what was written.
func (c *Codec) Bytes() []byte { return c.out }

// Left gives the number of bytes not yet read.
func (c *Codec) Left() int { return len(c.in) }

// Err reports damage. After damage every read gives zero.
func (c *Codec) Err() error {
	if c.damaged {
		return ErrDamaged
	}
	return nil
}

// Fail marks the data as damaged.
func (c *Codec) Fail() { c.in, c.damaged = "", true }

// Take reads n bytes.
func (c *Codec) Take(n int) string {
	if n > len(c.in) {
		c.Fail()
		return ""
	}
	taken := c.in[:n]
	c.in = c.in[n:]
	return taken
}

func (c *Codec) readUint() uint64 {
	var value uint64
	for i := 0; i < min(len(c.in), binary.MaxVarintLen64); i++ {
		value |= uint64(c.in[i]&0x7f) << (7 * i)
		if c.in[i] < 0x80 {
			c.in = c.in[i+1:]
			return value
		}
	}
	c.Fail()
	return 0
}

// Number codes an integer that is not negative.
func Number[T ~int | ~uint8 | ~uint32 | ~uint64](c *Codec, n *T) {
	if !c.reading {
		c.out = binary.AppendUvarint(c.out, uint64(*n))
		return
	}
	value := c.readUint()
	if *n = T(value); *n < 0 || uint64(*n) != value {
		*n = 0
		c.Fail()
	}
}

// Length codes the number of the items that follow, each of at least one byte.
func Length(c *Codec, n int) int {
	if Number(c, &n); c.reading && n > len(c.in) {
		c.Fail()
		return 0
	}
	return n
}

// Bool codes a flag.
func Bool(c *Codec, b *bool) {
	var n uint8
	if *b {
		n = 1
	}
	if Number(c, &n); c.reading {
		*b = n != 0
	}
}

// String codes a string.
func String(c *Codec, s *string) {
	if n := Length(c, len(*s)); c.reading {
		*s = c.Take(n)
	} else {
		c.out = append(c.out, *s...)
	}
}

// Strings codes a list of strings.
func Strings(c *Codec, list *[]string) { List(c, list, String) }

// List codes a list, with item for each of its elements.
func List[T any](c *Codec, list *[]T, item func(*Codec, *T)) {
	n := Length(c, len(*list))
	if c.reading && n > 0 {
		*list = make([]T, n)
	}
	for i := range n {
		item(c, &(*list)[i])
	}
}
