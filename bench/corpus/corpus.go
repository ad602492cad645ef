// Package corpus makes up bug reports for benchmarks and tests. The same seed gives the same reports.
//
// Words and frames follow Zipf's law, as a real tracker's do, and their number grows with the site's size.
// Each stack is a path through one made-up call graph, so that stacks share their outer frames.
package corpus

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/bugbook/bugbook/internal/parallel"
)

// A Corpus is a made-up tracker.
type Corpus struct {
	Seed    uint64
	Entries int
}

// ID gives the ID of the nth entry.
func ID(n int) string { return fmt.Sprintf("BUG-%d", n+1) }

// Write puts every entry under dir/content.
func (c Corpus) Write(dir string) error {
	if err := os.MkdirAll(filepath.Join(dir, "content"), 0o777); err != nil {
		return err
	}
	return parallel.For(c.Entries, func(n int) error { return os.WriteFile(Path(dir, n), []byte(c.Entry(n)), 0o666) })
}

// Path gives the file that Write makes for the nth entry.
func Path(dir string, n int) string { return filepath.Join(dir, "content", ID(n)+".md") }

// HasTrace reports whether the nth entry holds Trace(n).
func HasTrace(n int) bool { return n%4 == 0 }

// Entry gives the Markdown of the nth entry.
func (c Corpus) Entry(n int) string {
	w := c.writer(n, 0)
	date := time.Date(2010, 1, 1, 0, 0, 0, 0, time.UTC).AddDate(0, 0, n*5000/c.Entries).Format(time.DateOnly)
	w.printf("---\ntitle: %s\ndate: %s\n", c.Title(n), date)
	switch status := w.pick("open", "fixed", "fixed", "fixed", "closed", "wontfix", "diagnosed", "duplicate"); {
	case status == "fixed":
		w.printf("status: fixed\nfixed_in: [%d.%d.0]\n", 1+w.IntN(3), w.IntN(8))
	case status != "duplicate":
		w.printf("status: %s\n", status)
	case n > 0:
		w.printf("status: duplicate\nduplicate_of: %s\n", ID(w.IntN(n)))
	}
	w.printf("components: [%s/%s]\ntags: [%s]\n---\n\n## Symptom\n\n", word(w.IntN(6)), word(w.IntN(8)), word(w.IntN(30)))
	w.paragraph()
	if HasTrace(n) {
		w.printf("```\n%s```\n\n", c.Trace(n))
	}
	if w.IntN(6) == 0 {
		w.code()
	}
	w.printf("## Discussion\n\n")
	for range int(w.ExpFloat64() * 7) {
		w.printf("### %s, %s\n\n", capital(word(500+w.IntN(400))), date)
		w.paragraph()
	}
	return w.String()
}

// Title gives the title of the nth entry.
func (c Corpus) Title(n int) string {
	w := c.writer(n, 1)
	return capital(w.words(5 + w.IntN(6)))
}

// Trace gives a Java exception, which is the nth entry's if it has one.
func (c Corpus) Trace(n int) string {
	w := c.writer(n, 2)
	w.printf("org.example.%sException: %s\n", capital(word(w.IntN(40))), w.words(3+w.IntN(5)))
	calls := make([]uint64, 6+w.IntN(20))
	caller := w.Uint64N(12)
	for i := len(calls) - 1; i >= 0; i-- {
		branch := uint64(w.ExpFloat64() * 1.2)
		caller = rand.New(rand.NewPCG(caller, branch)).Uint64N(uint64(200 + c.Entries))
		calls[i] = caller
	}
	for _, call := range calls {
		class := capital(word(int(call/8))) + capital(word(int(call/8%97)))
		w.printf("\tat org.example.%s.%s.%s(%s.java:%d)\n", word(int(call/400)), class, word(int(call%900)), class, 20+call%700+w.Uint64N(4))
	}
	w.printf("\tat java.base/java.lang.Thread.run(Thread.java:840)\n")
	return w.String()
}

type writer struct {
	strings.Builder
	*rand.Rand
	ranks   *rand.Zipf
	entries int
}

func (c Corpus) writer(n, part int) *writer {
	random := rand.New(rand.NewPCG(c.Seed, uint64(n)<<2|uint64(part)))
	return &writer{Rand: random, ranks: rand.NewZipf(random, 1.25, 12, uint64(2000+8*c.Entries)), entries: c.Entries}
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(w, format, args...) }

func (w *writer) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *writer) word() string { return word(int(w.ranks.Uint64())) }

func (w *writer) words(n int) string {
	words := make([]string, n)
	for i := range words {
		if words[i] = w.word(); i%3 == 2 {
			words[i] = w.pick("the", "of", "in", "is", "to", "and", "when", "not")
		}
	}
	return strings.Join(words, " ")
}

func (w *writer) paragraph() {
	for range 1 + w.IntN(6) {
		w.printf("%s", capital(w.words(6+w.IntN(16))))
		switch w.IntN(24) {
		case 0:
			w.printf(" %s", ID(w.IntN(w.entries)))
		case 1, 2, 3:
			w.printf(" `%s%s()`", w.word(), capital(w.word()))
		}
		w.printf(". ")
	}
	w.printf("\n\n")
}

func (w *writer) code() {
	w.printf("```java\nvoid %s(int %s) {\n", w.word(), w.word())
	for range 2 + w.IntN(12) {
		w.printf("    %s.%s(\"%s\", %d);\n", w.word(), w.word(), w.word(), w.IntN(100))
	}
	w.printf("}\n```\n\n")
}

// word gives a different pronounceable word for each rank.
func word(rank int) string {
	const consonants, vowels = "bdfgklmnprstvz", "aiou"
	var letters []byte
	for n := rank + len(consonants)*len(vowels); n > 0; n /= len(consonants) * len(vowels) {
		letters = append(letters, consonants[n%len(consonants)], vowels[n/len(consonants)%len(vowels)])
	}
	return string(append(letters, consonants[rank%5]))
}

func capital(s string) string { return strings.ToUpper(s[:1]) + s[1:] }
