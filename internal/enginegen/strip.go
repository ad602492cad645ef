package main

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// The layouts of runtime.pcHeader and runtime._func in the pinned toolchain.
const (
	tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	headerFuncCount = 8
	headerNames     = 32
	headerUnits     = 40
	headerPCTables  = 56
	headerFuncs     = 64

	funcName        = 4
	funcFrameSizes  = 16
	funcFiles       = 20
	funcLines       = 24
	funcPCDataCount = 28
	funcUnit        = 32
	funcStartLine   = 36
	funcPCData      = 44
)

// stripTracebacks blanks the names, files and lines that only a panic's traceback would print, and
// which the linker's -s leaves in. The command runs the same code, so a panic can be read there.
// The tables that the garbage collector walks stacks by stay, as do the names that the runtime looks at: its own.
func stripTracebacks(memory []byte) error {
	if bytes.Count(memory, []byte(tableMagic)) != 1 {
		return errors.New("the runtime's function table is not of the expected kind")
	}
	table := memory[bytes.Index(memory, []byte(tableMagic)):]
	word := func(b []byte, at int) int { return int(binary.LittleEndian.Uint32(b[at:])) }
	names := table[word(table, headerNames):word(table, headerUnits)]
	pcTables := table[word(table, headerPCTables):word(table, headerFuncs)]
	funcs := table[word(table, headerFuncs):]
	oldNames, oldPCTables := bytes.Clone(names), bytes.Clone(pcTables)
	clear(table[word(table, headerNames):word(table, headerFuncs)])

	keepPCTable := func(at int) {
		if at != 0 {
			copy(pcTables[at:], firstPCTable(oldPCTables[at:]))
		}
	}
	for i := range word(table, headerFuncCount) {
		f := funcs[word(funcs, 8*i+4):]
		keepPCTable(word(f, funcFrameSizes))
		for j := range word(f, funcPCDataCount) {
			keepPCTable(word(f, funcPCData+4*j))
		}
		blank := []int{funcFiles, funcLines, funcUnit, funcStartLine}
		if name, _, _ := bytes.Cut(oldNames[word(f, funcName):], []byte{0}); bytes.HasPrefix(name, []byte("runtime.")) {
			copy(names[word(f, funcName):], name)
		} else {
			blank = append(blank, funcName)
		}
		for _, field := range blank {
			clear(f[field : field+4])
		}
	}
	return nil
}

// firstPCTable gives the pairs of numbers up to one, past the first, that starts with zero.
func firstPCTable(tables []byte) []byte {
	rest := cursor(tables)
	for first := true; rest.number() != 0 || first; first = false {
		rest.number()
	}
	return tables[:len(tables)-len(rest)]
}
