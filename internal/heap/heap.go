// Package heap sets how often the garbage collector runs. GOGC in the environment overrides it.
package heap

import (
	"os"
	"runtime/debug"
)

// ballast is never touched, so it takes no memory. The collector counts it as live.
var ballast []byte

// Roomy suits a command that keeps a whole catalog in memory. Nearly all that it reads stays
// live, so collecting at every doubling finds little, and at the last one takes the most memory.
// With this, the heap may grow by 45% of what is live, plus 110 MiB.
func Roomy() {
	if os.Getenv("GOGC") == "" && ballast == nil {
		ballast = make([]byte, 244<<20)
		debug.SetGCPercent(45)
	}
}
