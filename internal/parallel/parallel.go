// Package parallel spreads independent jobs over the processor's cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls job for every index below count, starting them in order, and waits for all.
func Each(count int, job func(index int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for index := int(next.Add(1)) - 1; index < count; index = int(next.Add(1)) - 1 {
				job(index)
			}
		})
	}
	workers.Wait()
}

// Map returns the result of job for each item, in the items' order.
func Map[T, R any](items []T, job func(T) R) []R {
	results := make([]R, len(items))
	Each(len(items), func(index int) { results[index] = job(items[index]) })
	return results
}
