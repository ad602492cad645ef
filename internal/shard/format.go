// Package shard is a search.Index kept as small static files, which a browser fetches as it needs them.
//
// Every file is gzipped, ends in .bin so that no host unpacks it on the way, and is read whole, since
// Range requests break on hosts that compress. Values are in package wire's encoding.
//
//	index.bin            the root: the only name that stays when its contents change
//	t/HASH.bin           a range of one field's terms, with their postings
//	r/HASH-N.bin         the records of DocsPerFile neighbouring doc numbers
//
// The root opens with a line that names the engine built with it, so that a browser never pairs
// an index with the wrong code. Then come Format, the Stats and the Starts of each field's ranges;
// and in a column of their own, the hashes of those ranges and of the records.
//
// Terms are in byte order, so those with one prefix, such as the frames of one package, share a file.
// A range runs from its Start to the next range's:
//
//	Start ""             t/3fa0c2d19b7e.bin    java.io.File.delete ... java.lang.Thread.join
//	Start "java.lang.U"  t/91b2e0c4aa03.bin    java.lang.UNIXProcess.waitFor ...
//
// A term file has three columns, since like values compress better together:
//
//	terms       for each: bytes shared with the term before, the rest, and its lengths in the other columns
//	gaps        for each posting: its doc number less the one before
//	payloads    for each posting: its weight and, in a field with hits, that many hits
//
// A record file is a list of (doc number, record). FilesPerGroup of them share one hash in the root,
// which every query needs and which would otherwise grow by six bytes for every six entries.
package shard

import (
	"encoding/hex"
	"errors"
	"strconv"
	"strings"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/wire"
)

// Format changes whenever the files, or the terms and records in them, change their meaning.
const Format = 1

// Folder is where a site keeps its shards. All paths here start from it.
const Folder = "search"

// RootName is the root's path.
const RootName = "index.bin"

// How records are grouped.
const (
	DocsPerFile   = 16
	FilesPerGroup = 16
	DocsPerGroup  = DocsPerFile * FilesPerGroup
)

// ErrFormat is the error for a root that another version wrote.
var ErrFormat = errors.New("the site was built by a bugbook with another index format; use the same version for both")

// A Hash names a file by its contents. It is empty where there is no file.
type Hash string

// A Root is the table of contents.
type Root struct {
	Engine string // the engine's file
	Stats  search.Stats
	Ranges [][]Range // for each field; the first starts at ""
	Groups []Hash
}

// A Range is the terms from Start up to the next range.
type Range struct {
	Start string
	Hash  Hash
}

const termFolder = "t/"

// TermFile gives the path of a range's file.
func TermFile(h Hash) string { return termFolder + hex.EncodeToString([]byte(h)) + ".bin" }

// RecordFile gives the path of the file that holds doc, whose group has the hash h.
func RecordFile(h Hash, doc search.Doc) string {
	return "r/" + hex.EncodeToString([]byte(h)) + "-" + strconv.Itoa(int(doc)%DocsPerGroup/DocsPerFile) + ".bin"
}

// Encode gives the root's two columns.
func (r *Root) Encode() [][]byte {
	c, hashes := wire.NewWriter([]byte(r.Engine+"\n")), wire.NewWriter(nil)
	format := Format
	wire.Number(c, &format)
	r.code(c, hashes)
	return [][]byte{c.Bytes(), hashes.Bytes()}
}

// DecodeRoot reads what Encode wrote.
func DecodeRoot(data string) (*Root, error) {
	var r Root
	r.Engine, data, _ = strings.Cut(data, "\n")
	c := wire.NewReader(data)
	var format int
	if wire.Number(c, &format); format != Format {
		return nil, ErrFormat
	}
	r.code(c, c)
	if len(r.Ranges) != len(search.Fields) || len(r.Groups) != (r.Stats.Docs+DocsPerGroup-1)/DocsPerGroup {
		c.Fail()
	}
	for _, ranges := range r.Ranges {
		if len(ranges) == 0 || ranges[0].Start != "" {
			c.Fail()
		}
	}
	return &r, c.Err()
}

func (r *Root) code(c, hashes *wire.Codec) {
	search.CodeStats(c, &r.Stats)
	wire.List(c, &r.Ranges, func(c *wire.Codec, ranges *[]Range) {
		wire.List(c, ranges, func(c *wire.Codec, r *Range) { wire.String(c, &r.Start) })
	})
	codeHash := func(c *wire.Codec, h *Hash) { wire.String(c, (*string)(h)) }
	for _, ranges := range r.Ranges {
		for i := range ranges {
			codeHash(hashes, &ranges[i].Hash)
		}
	}
	wire.List(hashes, &r.Groups, codeHash)
}

// A StoredRecord is a row of a record file.
type StoredRecord struct {
	Doc    search.Doc
	Record string // as search.CodeRecord writes it
}

// CodeRecordFile writes or reads a record file.
func CodeRecordFile(c *wire.Codec, rows *[]StoredRecord) {
	wire.List(c, rows, func(c *wire.Codec, row *StoredRecord) {
		wire.Number(c, &row.Doc)
		wire.String(c, &row.Record)
	})
}
