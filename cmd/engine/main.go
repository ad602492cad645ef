//go:build wasip1

// Command engine is the search core as a WebAssembly library, which templates/search/worker.js runs.
//
// Every export takes the size of its input, has the host copy that in, and replies once.
// The engine does no I/O: when a query needs files that it has not been given, it replies with
// their names, and the host adds them and makes the same call again.
package main

import (
	"strings"
	"unsafe"

	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/shard"
	"github.com/bugbook/bugbook/internal/triage"
)

// The kinds of reply, as worker.js knows them.
const (
	replyAnswer  = iota // JSON, or nothing
	replyMissing        // names of files, one a line
	replyError          // a message
)

//go:wasmimport host input
func hostInput(into unsafe.Pointer)

//go:wasmimport host reply
func hostReply(kind int32, text string)

var (
	reader *shard.Reader

	// The last query is kept read, as it is asked again after each fetch and for each page.
	lastText     string
	lastQuestion *triage.Question
)

// The collector runs when the heap has doubled, and on the query's own thread. On a heap of a few
// megabytes that was half of a trace's time, so this makes it look larger. Its pages are never touched.
var ballast []byte

func init() { ballast = make([]byte, 24<<20) }

func main() {}

func input(size int32) string {
	data := unsafe.SliceData(make([]byte, size))
	hostInput(unsafe.Pointer(data))
	return unsafe.String(data, size)
}

// open starts on the index whose unzipped root is the input.
//
//go:wasmexport open
func open(size int32) {
	var err error
	reader, err = shard.NewReader(input(size))
	reply("", err)
}

// add takes a file: its name, and then its unzipped bytes.
//
//go:wasmexport add
func add(size, nameSize int32) {
	file := input(size)
	reader.Add(file[:nameSize], file[nameSize:])
	reply("", nil)
}

//go:wasmexport search
func answer(size, limit, offset int32, facets bool) {
	if text := input(size); lastQuestion == nil || text != lastText {
		lastText, lastQuestion = text, triage.NewQuestion(text)
	}
	run(func(index search.Index) ([]byte, error) {
		a, err := triage.Ask(index, lastQuestion, search.Options{Limit: int(limit), Offset: int(offset), AllFacets: facets})
		if err != nil {
			return nil, err
		}
		return a.AppendJSON(nil), nil
	})
}

//go:wasmexport complete
func complete(size, limit int32) {
	run(func(index search.Index) ([]byte, error) {
		completions, err := search.Complete(index, input(size), int(limit))
		return triage.AppendCompletions(nil, completions), err
	})
}

func run(query func(search.Index) ([]byte, error)) {
	index := &watchedIndex{Index: reader}
	json, err := query(index)
	if index.missing != nil {
		hostReply(replyMissing, strings.Join(index.missing, "\n"))
		return
	}
	reply(string(json), err)
}

func reply(text string, err error) {
	if err != nil {
		hostReply(replyError, err.Error())
		return
	}
	hostReply(replyAnswer, text)
}
