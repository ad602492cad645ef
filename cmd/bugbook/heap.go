package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// heapFloor is about what a build of 17,000 entries reaches in any case.
const heapFloor = 280 << 20

// collectLess lets the heap grow to heapFloor between collections. A build makes much garbage and keeps
// little, so by default a sixth of its time would go to collecting a small heap. GOGC overrides this.
var collectLess = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		paceCollector(0)
	}
})

// paceCollector sets the next collection's goal, and has itself called again after that one.
func paceCollector(int) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(75, int(100*heapFloor/max(live[0].Value.Uint64(), 16<<20))-100))
	runtime.AddCleanup(new([32]byte), paceCollector, 0)
}
