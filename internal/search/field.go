package search

// The fields.
const (
	Title Field = iota
	Text
	Frame
	Status
	Name      // an entry's ID and other names, in lower case
	Signature // each of an entry's signatures, its parts joined by newlines
	Affects   // versions seen failing, as written
)

// FieldInfo tells an index how to keep a field.
type FieldInfo struct {
	Name    string // in Bleve
	Prose   bool   // its terms are stemmed English words
	HasHits bool
}

// Fields describes each Field.
var Fields = [...]FieldInfo{
	Title:     {Name: "title", Prose: true},
	Text:      {Name: "text", Prose: true},
	Frame:     {Name: "frame", HasHits: true},
	Status:    {Name: "status"},
	Name:      {Name: "name"},
	Signature: {Name: "signature"},
	Affects:   {Name: "affects"},
}
