package triage

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
)

// A finder looks for many texts at once. Each is filed under a few of its short runs of bytes, and a search
// hashes only the runs that start at every so many bytes. That is several times as fast as an Aho-Corasick
// automaton, whose table outgrows the cache, and takes no time to set up.
type finder []*sieve

// A sieve holds the texts that are long enough for a run of this width to start at one of its steps.
type sieve struct {
	width, step int
	maybe       [1 << sieveBits / 64]uint64 // a bit for the hash of each run
	runs        map[uint64][]filed
}

const sieveBits = 18

// A filed text has its run at an offset.
type filed struct {
	text           []byte
	number, offset int
}

// newFinder takes texts that are not empty, and perhaps a sample of what they will be looked for in.
func newFinder(texts []string, sample []byte) finder {
	rest := make([]filed, len(texts))
	for number, text := range texts {
		rest[number] = filed{text: []byte(text), number: number}
	}
	slices.SortStableFunc(rest, func(a, b filed) int { return len(b.text) - len(a.text) })
	var f finder
	for _, size := range []struct{ width, step int }{{8, 4}, {4, 2}, {1, 1}} {
		n := 0
		for n < len(rest) && len(rest[n].text) >= size.width+size.step-1 {
			n++
		}
		if n > 0 {
			f, rest = append(f, newSieve(size.width, size.step, rest[:n], sample)), rest[n:]
		}
	}
	return f
}

// newSieve files each text once for each way in which it may lie between two steps.
// It takes the run that is rarest in the sample, and then among the texts.
func newSieve(width, step int, texts []filed, sample []byte) *sieve {
	s := &sieve{width: width, step: step, runs: map[uint64][]filed{}}
	const countsPerText = 256 // so that a browser's query does not clear a megabyte for a few
	counts := make([]uint32, min(1<<sieveBits, countsPerText*len(texts)+len(sample)))
	countOf := func(text []byte, offset int) *uint32 {
		return &counts[hashOf(s.runAt(text, offset))%uint64(len(counts))]
	}
	for _, t := range texts {
		for offset := range len(t.text) - width + 1 {
			*countOf(t.text, offset)++
		}
	}
	for offset := range len(sample) - width + 1 {
		*countOf(sample, offset) += uint32(len(texts))
	}
	for _, t := range texts {
		for phase := range step {
			t.offset = phase
			for offset := phase; offset+width <= len(t.text); offset += step {
				if *countOf(t.text, offset) <= *countOf(t.text, t.offset) {
					t.offset = offset
				}
			}
			run := s.runAt(t.text, t.offset)
			s.runs[run] = append(s.runs[run], t)
			s.maybe[hashOf(run)/64] |= 1 << (hashOf(run) % 64)
		}
	}
	return s
}

func (s *sieve) runAt(text []byte, offset int) uint64 {
	if s.width == 8 {
		return binary.LittleEndian.Uint64(text[offset:])
	}
	var run [8]byte
	copy(run[:s.width], text[offset:])
	return binary.LittleEndian.Uint64(run[:])
}

func hashOf(run uint64) uint64 { return run * 0x9e3779b97f4a7c15 >> (64 - sieveBits) }

// find reports every occurrence of every text, in no order.
func (f finder) find(in []byte, found func(at, number int)) {
	for _, s := range f {
		for at := s.skip(in, 0); at+s.width <= len(in); at = s.skip(in, at+s.step) {
			for _, candidate := range s.runs[s.runAt(in, at)] {
				if start := at - candidate.offset; start >= 0 && bytes.HasPrefix(in[start:], candidate.text) {
					found(start, candidate.number)
				}
			}
		}
	}
}

// skip gives the first step from at on whose run may be filed, or which is within eight bytes of the end.
func (s *sieve) skip(in []byte, at int) int {
	mask, step := uint64(math.MaxUint64)>>(64-8*s.width), s.step
	for ; at+8 <= len(in); at += step {
		if hash := hashOf(binary.LittleEndian.Uint64(in[at:at+8]) & mask); s.maybe[hash/64]&(1<<(hash%64)) != 0 {
			break
		}
	}
	return at
}
