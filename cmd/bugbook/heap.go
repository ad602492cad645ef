package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// heapFloor is about what a build of 17,000 entries reaches in any case.
const heapFloor = 400 << 20

// collectLess lets the heap grow to heapFloor between collections. A build makes much garbage and keeps
// little, so by default a sixth of its time would go to collecting a small heap.
var collectLess = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		paceCollector(heapFloor)
		debug.SetGCPercent(-1)
	}
})

// paceCollector sets the size at which the next collection comes, and has itself called again after that one.
// The room for garbage grows with what is kept and with the length of the work, so that collecting stays a steady
// share of it, up to a bound on memory.
func paceCollector(floor uint64) {
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(heap)
	kept, made := heap[0].Value.Uint64(), heap[1].Value.Uint64()
	debug.SetMemoryLimit(int64(max(floor, min(made/12, floor*9/2), kept+min(kept*5/4, floor*7/4))))
	runtime.AddCleanup(new([32]byte), paceCollector, floor)
}
