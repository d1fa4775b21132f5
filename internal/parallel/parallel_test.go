package parallel_test

import (
	"slices"
	"sync/atomic"
	"testing"

	"docsite/internal/parallel"
)

func TestEachRunsEveryJobOnce(t *testing.T) {
	for _, count := range []int{0, 1, 1000} {
		runs := make([]atomic.Int32, count)
		parallel.Each(count, func(i int) { runs[i].Add(1) })
		for i := range runs {
			if runs[i].Load() != 1 {
				t.Fatalf("job %d of %d ran %d times", i, count, runs[i].Load())
			}
		}
	}
}

func TestMapKeepsOrder(t *testing.T) {
	if got := parallel.Map([]string{"ccc", "a", "bb"}, func(s string) int { return len(s) }); !slices.Equal(got, []int{3, 1, 2}) {
		t.Errorf("got %v", got)
	}
}
