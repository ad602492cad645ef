// Command gen writes a made-up site for benchmarks.
package main

import (
	"flag"
	"log"

	"github.com/bugbook/bugbook/bench/corpus"
)

func main() {
	var c corpus.Corpus
	flag.IntVar(&c.Entries, "entries", 17_000, "how many entries")
	flag.Uint64Var(&c.Seed, "seed", 1, "the same seed gives the same site")
	log.SetFlags(0)
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage: gen [-entries N] [-seed N] DIR")
	}
	if err := c.Write(flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}
