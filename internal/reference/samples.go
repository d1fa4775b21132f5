package reference

import (
	"slices"

	"docsite/internal/catalog"
	"docsite/internal/envelope"
	"docsite/internal/highlight"
	"docsite/internal/page"
	"docsite/internal/words"
)

// samples returns a code's envelopes on one surface, or on all for "".
func (r *Pages) samples(e *catalog.Entry, only catalog.Surface) page.Samples {
	samples := make(page.Samples, 0, 2)
	for _, example := range envelope.Examples(r.Catalog, e) {
		if only != "" && example.Surface != only {
			continue
		}
		sample := page.Sample{Tab: example.Surface.Label(),
			Caption: words.Surfaces[example.Surface].Captions[e.Lane], Headers: example.Headers}
		if example.Status != 0 {
			sample.Status = envelope.StatusText(example.Status)
		}
		if example.Body != nil {
			sample.Body = highlight.NewJSON(example.Body)
		}
		samples = append(samples, sample)
	}
	if len(samples) == 2 && e.Lane == catalog.LaneHTTP && isSameAnswer(&samples[0], &samples[1]) {
		return samples[:1]
	}
	return samples
}

func isSameAnswer(a, b *page.Sample) bool {
	return a.Body == nil || slices.Equal(a.Body.Text, b.Body.Text)
}

// typical returns the code whose envelopes best show the service's shape, or nil.
func (r *Pages) typical(only catalog.Surface) *catalog.Entry {
	var best *catalog.Entry
	bestScore := -1
	for _, e := range r.Catalog.Errors {
		if e.Lane != catalog.LaneResult || len(e.Surfaces) == 0 || only != "" && !slices.Contains(e.Surfaces, only) {
			continue
		}
		score := 0
		for _, merit := range []bool{e.Override == nil, e.Deprecated == "", len(e.Surfaces) > 1, e.Message != "", e.Status() != 0,
			len(e.Fields) > 0, len(e.Fields) == 1 && e.Fields[0].Nested() == nil} {
			if score *= 2; merit {
				score++
			}
		}
		if score > bestScore || score == bestScore && len(e.Tools)+len(e.Operations) > len(best.Tools)+len(best.Operations) {
			best, bestScore = e, score
		}
	}
	return best
}
