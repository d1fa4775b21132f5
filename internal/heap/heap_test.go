package heap

import "testing"

func TestASmallHeapHasRoomAndALargeOneABudgetThatItCanOutgrow(t *testing.T) {
	for liveMiB, want := range map[int64][2]int64{0: {4900, 1470}, 50: {300, 1470}, 500: {100, 1470}, 4000: {100, 6000}} {
		if percent, limit := settingsFor(liveMiB << 20); [2]int64{int64(percent), limit >> 20} != want {
			t.Errorf("%d MiB may grow by %d%% within %d MiB, want %v", liveMiB, percent, limit>>20, want)
		}
	}
}
