package page_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"docsite/internal/page"
)

func paginate(sizes []int) (pages [][]int, pagers []*page.Pager) {
	build := func(chunk page.Chunk[int]) *page.Page {
		pages = append(pages, chunk.Items)
		for _, pager := range chunk.Pager {
			pagers = append(pagers, pager.(*page.Pager))
		}
		return &page.Page{}
	}
	for _, route := range page.Paginate(page.Route{Address: "a/"}, func(address string) string { return "/" + address }, sizes, func(size int) int { return size }, build) {
		route.Build()
	}
	return pages, pagers
}

func TestListsBreakByWeight(t *testing.T) {
	for want, sizes := range map[string][]int{"[[]]": nil, "[[1 2]]": {1, 2}, "[[1] [900000] [60000 1] [60000]]": {1, 900_000, 60_000, 1, 60_000}} {
		if pages, pagers := paginate(sizes); fmt.Sprint(pages) != want || len(pages) == 1 && pagers != nil {
			t.Errorf("got %v with %d pagers, want %s", pages, len(pagers), want)
		}
	}
}

func TestPagerOfALongListStaysShort(t *testing.T) {
	_, pagers := paginate(slices.Repeat([]int{1}, 10_000))
	if got := pagers[0].Previous + " " + pagers[1].Previous + " " + pagers[1].Next + " " + pagers[39].Next; got != " /a/ /a/~3/ " {
		t.Errorf("the neighbours are %q", got)
	}
	var numbers []string
	for _, span := range pagers[14].Numbers {
		numbers = append(numbers, span.Text)
	}
	if got := strings.Join(numbers, " "); got != "1 … 10 … 14 15 16 … 20 … 30 … 40" {
		t.Errorf("page 15 offers %s", got)
	}
}
