// Package parallel spreads a loop over all cores.
package parallel

import (
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// For calls do for each number below n, in no fixed order. It stops early at an error, and returns it.
func For(n int, do func(i int) error) error {
	var next atomic.Int64
	var workers errgroup.Group
	for range min(n, runtime.GOMAXPROCS(0)+1) { // one more takes the core of any that waits for the disk
		workers.Go(func() error {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				if err := do(i); err != nil {
					next.Store(int64(n))
					return err
				}
			}
			return nil
		})
	}
	return workers.Wait()
}

// Each is For for work that cannot fail.
func Each(n int, do func(i int)) {
	_ = For(n, func(i int) error { do(i); return nil })
}
