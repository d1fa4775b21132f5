// Package heap sets how often the garbage collector runs. GOGC in the environment overrides it.
package heap

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

const (
	room         = 240 << 20  // what the heap may always grow to
	large        = 1150 << 20 // past this it grows by a quarter, and no longer doubles
	smallestHeap = 4 << 20    // the runtime's first goal, which it scales by the percentage
)

// percentFor returns by how much the heap may grow before the next collection.
func percentFor(live uint64) int {
	live = max(live, smallestHeap)
	return int(100*max(room, min(2*live, large), live*5/4)/live) - 100
}

// Roomy suits a short command that keeps a whole catalog in memory. Nearly all that it reads stays
// live, so the default, to collect at every doubling, finds little while the heap is small and
// takes the most memory when it is large.
var Roomy = sync.OnceFunc(func() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	percent := 0
	adjust := func() {
		metrics.Read(live)
		if wanted := percentFor(live[0].Value.Uint64()); wanted != percent {
			percent = wanted
			debug.SetGCPercent(percent)
		}
	}
	adjust()
	go func() {
		for range time.Tick(10 * time.Millisecond) {
			adjust()
		}
	}()
})
