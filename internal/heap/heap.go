// Package heap sets how often the garbage collector runs. GOGC or GOMEMLIMIT in the environment overrides it.
package heap

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

const (
	room         = 200 << 20  // what the heap may always grow to
	budget       = 1470 << 20 // what the process stays within, for as long as that leaves the heap room to grow
	smallestHeap = 4 << 20    // the runtime's first goal, which it scales by the percentage
)

// settingsFor returns by how much the heap may grow before the next collection, and the limit of memory.
func settingsFor(live int64) (percent int, limit int64) {
	live = max(live, smallestHeap)
	return int(100*max(room, 2*live)/live) - 100, max(budget, live*3/2)
}

// Roomy suits a short command that keeps a whole catalog in memory. Nearly all that it reads stays
// live, so the default, to collect at every doubling, finds little while the heap is small and
// takes the most memory when it is large.
var Roomy = sync.OnceFunc(func() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	last := int64(-1)
	adjust := func() {
		metrics.Read(live)
		if now := int64(live[0].Value.Uint64()); now != last {
			percent, limit := settingsFor(now)
			debug.SetGCPercent(percent)
			debug.SetMemoryLimit(limit)
			last = now
		}
	}
	adjust()
	go func() {
		for range time.Tick(10 * time.Millisecond) {
			adjust()
		}
	}()
})
