// Package search turns entries into terms, reads queries, and ranks the entries of any Index.
// The command and the browser both run it, so that they give the same answers.
//
// # Failures
//
// Two stacks are compared as in FaST (Rodrigues, Aloise and Fernandes, 2022). Noise and repeated
// calls are dropped, and p is a frame's place, 1 at the innermost:
//
//	w(f, p)  = (0.02 + exp(-50 * holders(f) / (traced + 200))) / sqrt(p), times 0.4 in a standard library
//	likeness = sum over shared frames of (wq + we) * (1 + exp(-0.2 * |pq - pe|)) / 2, over (WQ + WE)
//
// WQ and WE are the two stacks' total weights. An entry's score, between 0 and 1, is the weighted
// mean of the signals that the query has:
//
//	3.5  likeness, averaged over the query's stacks     where it failed
//	3.5  the message's longest words, in the entry      finds entries that quote no stack
//	2.5  the rarest shared or named function            one telling frame is enough for a fragment
//	2.5  the inner functions' and the test's names      people write these in titles; outlives a moved class
//	1.5  the root of the likeness in equal lines        the same place in a function, in the same version
//	1.5  the same start of the message                  tells apart bugs that share a stack
//	1.0  the same test
//	0.3  the same kind of failure                       says little that the frames have not
//
// All of it is read from postings in one round trip. likeness.go and failure.go hold the constants.
//
// # Words
//
// Words are ranked by BM25 over the body, with a word of the title worth eight times the most that
// the body can give, and one of the summary three times; words.go holds the constants.
//
// # Frames
//
// One typed frame gives its holders in the order of how near to the failure they have it, then
// the entries that only name it.
package search
