package heap

import "testing"

func TestASmallHeapHasRoomAndALargeOneGrowsLess(t *testing.T) {
	for liveMiB, want := range map[uint64]int{0: 5900, 60: 300, 120: 100, 500: 100, 800: 43, 1000: 25, 8000: 25} {
		if got := percentFor(liveMiB << 20); got != want {
			t.Errorf("%d MiB may grow by %d%%, want %d%%", liveMiB, got, want)
		}
	}
}
