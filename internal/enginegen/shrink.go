package main

import (
	"encoding/binary"
	"errors"
	"slices"
)

// The parts of WebAssembly's binary format that are needed here.
const (
	headerSize  = 8
	dataSection = 11
	opI32Const  = 0x41
	opEnd       = 0x0b
)

// shrink gives a module that does the same and zips smaller. Go's linker leaves runs of zeros out of
// the data section by cutting it into 80,000 segments, whose addresses cost far more, once zipped,
// than the zeros would. Here they become one segment again.
func shrink(module []byte) ([]byte, error) {
	out := slices.Clone(module[:headerSize])
	for rest := cursor(module[headerSize:]); len(rest) > 0; {
		id := rest.take(1)[0]
		section := rest.take(rest.number())
		if id == dataSection {
			memory, err := readData(section)
			if err == nil {
				err = stripTracebacks(memory)
			}
			if err != nil {
				return nil, err
			}
			section = slices.Concat([]byte{1, 0, opI32Const, 0, opEnd}, sized(memory))
		}
		out = append(append(out, id), sized(section)...)
	}
	return out, nil
}

// readData gives the memory that a data section fills, from address 0.
func readData(section cursor) ([]byte, error) {
	var memory []byte
	for range section.number() {
		kind, op, address, end := section.number(), section.number(), section.number(), section.number()
		if kind != 0 || op != opI32Const || end != opEnd {
			return nil, errors.New("the linker's data segments are not of the expected kind")
		}
		segment := section.take(section.number())
		memory = append(memory, make([]byte, max(0, address+len(segment)-len(memory)))...)
		copy(memory[address:], segment)
	}
	return memory, nil
}

func sized(content []byte) []byte {
	return append(binary.AppendUvarint(nil, uint64(len(content))), content...)
}

// A cursor is the unread part of the linker's output, which is trusted to be whole.
type cursor []byte

func (c *cursor) take(n int) []byte {
	taken := (*c)[:n]
	*c = (*c)[n:]
	return taken
}

func (c *cursor) number() int {
	value, size := binary.Uvarint(*c)
	c.take(size)
	return int(value)
}
