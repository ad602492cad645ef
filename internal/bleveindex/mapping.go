// Package bleveindex keeps a search.Index in Bleve.
//
// Terms come ready from package search, so no analyzer runs here. The mapping still names the stock
// analyzers that give the same terms, so that any Go program can open the index and query it.
// A posting's weight is kept as its frequency, and its hits as positions.
package bleveindex

import (
	"slices"
	"sync"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/mapping"
	index "github.com/blevesearch/bleve_index_api"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/wire"
)

// recordField is stored and not indexed.
const recordField = "_record"

func newMapping() mapping.IndexMapping {
	entry := bleve.NewDocumentStaticMapping()
	for f, info := range search.Fields {
		field := bleve.NewKeywordFieldMapping()
		if info.Prose {
			field.Analyzer = "en"
		}
		field.Store = search.Field(f) == search.Title
		field.IncludeTermVectors = info.HasHits
		field.IncludeInAll, field.DocValues = false, false
		entry.AddFieldMappingsAt(info.Name, field)
	}
	m := bleve.NewIndexMapping()
	m.DefaultMapping = entry
	m.DefaultField = search.Fields[search.Text].Name
	return m
}

// analysedField is a field whose terms are already known.
type analysedField struct {
	*document.TextField
	terms  index.TokenFrequencies
	length int
}

func (f *analysedField) Analyze()                                         {}
func (f *analysedField) AnalyzedLength() int                              { return f.length }
func (f *analysedField) AnalyzedTokenFrequencies() index.TokenFrequencies { return f.terms }

// plainFrequencies spares an allocation for each of millions of postings. Bleve only reads them.
var plainFrequencies = func() (table [256]index.TokenFreq) {
	for weight := range table {
		table[weight].SetFrequency(weight)
	}
	return table
}()

func frequencyOf(payload search.Payload) *index.TokenFreq {
	if len(payload.Hits) == 0 && int(payload.Weight) < len(plainFrequencies) {
		return &plainFrequencies[payload.Weight]
	}
	frequency := &index.TokenFreq{Locations: make([]*index.TokenLocation, len(payload.Hits))}
	frequency.SetFrequency(int(payload.Weight))
	locations := make([]index.TokenLocation, len(payload.Hits))
	for i, hit := range payload.Hits {
		locations[i].Position = int(hit)
		frequency.Locations[i] = &locations[i]
	}
	return frequency
}

func newDocument(d *search.Document) *document.Document {
	doc := document.NewDocument(d.Record.ID)
	var sizes [len(search.Fields)]int
	for _, token := range d.Tokens {
		sizes[token.Field]++
	}
	var fields [len(search.Fields)]*analysedField
	for f, info := range search.Fields {
		options, value := index.IndexField, ""
		if search.Field(f) == search.Title {
			options, value = options|index.StoreField, d.Record.Title
		} else if sizes[f] == 0 {
			continue
		}
		if info.HasHits {
			options |= index.IncludeTermVectors
		}
		fields[f] = &analysedField{
			TextField: document.NewTextFieldWithIndexingOptions(info.Name, nil, []byte(value), options),
			terms:     make(index.TokenFrequencies, sizes[f]),
			length:    max(sizes[f], 1),
		}
		doc.AddField(fields[f])
	}
	for _, token := range d.Tokens {
		fields[token.Field].terms[token.Text] = frequencyOf(token.Payload)
	}

	doc.AddField(document.NewTextFieldWithIndexingOptions(recordField, nil, encode(d.Record), index.StoreField))
	return doc
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

func encode(record *search.Record) []byte {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	c := wire.NewWriter((*buffer)[:0])
	search.CodeRecord(c, record)
	*buffer = c.Bytes()
	return slices.Clone(*buffer)
}
