package shard

import (
	"encoding/binary"
	"sort"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/wire"
)

// A PackedTerm is a term with its postings still encoded.
type PackedTerm struct{ Text, Gaps, Payloads string }

// Size is about what the term adds to a file, before compression.
func (t PackedTerm) Size() int { return min(len(t.Text), 12) + len(t.Gaps) + len(t.Payloads) }

// Pack encodes a term's postings.
func Pack(term search.Term) PackedTerm {
	gaps, payloads := make([]byte, 0, 64), make([]byte, 0, 64)
	var last search.Doc
	for _, posting := range term.Postings {
		gaps, last = binary.AppendUvarint(gaps, uint64(posting.Doc-last)), posting.Doc
		payloads = binary.AppendUvarint(payloads, uint64(posting.Weight))
		for _, hit := range posting.Hits {
			payloads = binary.AppendUvarint(payloads, uint64(hit))
		}
	}
	return PackedTerm{term.Text, string(gaps), string(payloads)}
}

func (t PackedTerm) unpack(field search.Field, docs int) (search.Term, error) {
	gaps, payloads := wire.NewReader(t.Gaps), wire.NewReader(t.Payloads)
	postings := make([]search.Posting, 0, len(t.Gaps))
	var hits []uint32
	for doc := 0; gaps.Left() > 0; {
		var gap int
		if wire.Number(gaps, &gap); gap >= docs-doc || gap == 0 && len(postings) > 0 {
			return search.Term{}, wire.ErrDamaged
		}
		doc += gap
		posting := search.Posting{Doc: search.Doc(doc)}
		if wire.Number(payloads, &posting.Weight); posting.Weight == 0 {
			return search.Term{}, wire.ErrDamaged
		}
		if search.Fields[field].HasHits {
			first := len(hits)
			for n := posting.Weight; n > 0 && payloads.Err() == nil; n-- {
				hits = append(hits, 0)
				wire.Number(payloads, &hits[len(hits)-1])
			}
			posting.Hits = hits[first:len(hits):len(hits)]
		}
		postings = append(postings, posting)
	}
	if gaps.Err() != nil {
		return search.Term{}, gaps.Err()
	}
	return search.Term{Text: t.Text, Postings: postings}, payloads.Err()
}

// A termRow is a term's place in the first column of its file.
type termRow struct {
	shared         int
	rest           string
	gaps, payloads int
}

func codeTermRows(c *wire.Codec, rows *[]termRow) {
	wire.List(c, rows, func(c *wire.Codec, row *termRow) {
		wire.Number(c, &row.shared)
		wire.String(c, &row.rest)
		wire.Number(c, &row.gaps)
		wire.Number(c, &row.payloads)
	})
}

// maxShared bounds the text that one row of a damaged or hostile file can unfold to.
const maxShared = 127

// EncodeTerms gives the three columns of a term file.
func EncodeTerms(terms []PackedTerm) [][]byte {
	rows := make([]termRow, len(terms))
	var gaps, payloads []byte
	previous := ""
	for i, term := range terms {
		shared := 0
		for shared < min(len(previous), len(term.Text), maxShared) && previous[shared] == term.Text[shared] {
			shared++
		}
		rows[i] = termRow{shared, term.Text[shared:], len(term.Gaps), len(term.Payloads)}
		gaps, payloads, previous = append(gaps, term.Gaps...), append(payloads, term.Payloads...), term.Text
	}
	c := wire.NewWriter(nil)
	codeTermRows(c, &rows)
	return [][]byte{c.Bytes(), gaps, payloads}
}

func decodeTerms(data string) ([]PackedTerm, error) {
	var rows []termRow
	c := wire.NewReader(data)
	codeTermRows(c, &rows)
	terms := make([]PackedTerm, len(rows))
	previous := ""
	for i, row := range rows {
		if row.shared > min(len(previous), maxShared) {
			return nil, wire.ErrDamaged
		}
		previous = previous[:row.shared] + row.rest
		terms[i] = PackedTerm{Text: previous, Gaps: c.Take(row.gaps)}
	}
	for i, row := range rows {
		terms[i].Payloads = c.Take(row.payloads)
	}
	return terms, c.Err()
}

// RangeOf gives the place of the range that holds text.
func RangeOf(ranges []Range, text string) int {
	return sort.Search(len(ranges), func(i int) bool { return ranges[i].Start > text }) - 1
}
