package triage

import (
	"cmp"
	"iter"
	"slices"

	"github.com/bugbook/bugbook/internal/search"
)

// A task is work that reads an index.
type task func(search.Index) error

// together runs tasks in step, on one thread. When each has made a call to its index, one call to
// the real index answers them all, so that many tasks cost no more round trips than the longest.
// The index's errors go to the tasks, which may ask for more before they give up: a browser then
// learns at once of every file that it lacks.
func together(index search.Index, tasks ...task) (err error) {
	waiting := make([]*member, len(tasks))
	for i, run := range tasks {
		m := &member{Index: index}
		m.resume, _ = iter.Pull(func(yield func(struct{}) bool) { // each runs to its end, so none needs stopping
			m.yield = yield
			failure := run(m)
			err = cmp.Or(err, failure)
		})
		waiting[i] = m
	}
	for len(waiting) > 0 {
		var keys batch[search.Key, []search.Term]
		var docs batch[search.Doc, *search.Record]
		waiting = slices.DeleteFunc(waiting, func(m *member) bool {
			m.keys, m.docs = &keys, &docs
			_, paused := m.resume()
			return !paused
		})
		keys.send(index.Lookup)
		docs.send(index.Records)
	}
	return err
}

// A member is the index as one task sees it.
type member struct {
	search.Index
	keys   *batch[search.Key, []search.Term]
	docs   *batch[search.Doc, *search.Record]
	yield  func(struct{}) bool
	resume func() (struct{}, bool)
}

func (m *member) Lookup(keys []search.Key) ([][]search.Term, error) { return m.keys.ask(keys, m.yield) }
func (m *member) Records(docs []search.Doc) ([]*search.Record, error) {
	return m.docs.ask(docs, m.yield)
}

// A batch holds the distinct questions of one step, and then their answers.
type batch[Q comparable, A any] struct {
	places    map[Q]int
	questions []Q
	answers   []A
	err       error
}

func (b *batch[Q, A]) ask(questions []Q, wait func(struct{}) bool) ([]A, error) {
	if len(questions) == 0 {
		return nil, nil
	}
	if b.places == nil {
		b.places = map[Q]int{}
	}
	for _, question := range questions {
		if _, asked := b.places[question]; !asked {
			b.places[question] = len(b.questions)
			b.questions = append(b.questions, question)
		}
	}
	if wait(struct{}{}); b.err != nil {
		return nil, b.err
	}
	answers := make([]A, len(questions))
	for i, question := range questions {
		answers[i] = b.answers[b.places[question]]
	}
	return answers, nil
}

func (b *batch[Q, A]) send(call func([]Q) ([]A, error)) {
	if len(b.questions) > 0 {
		b.answers, b.err = call(b.questions)
	}
}
