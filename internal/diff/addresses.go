package diff

import "docsite/internal/published"

func (c *comparison) compareAddresses(before, after *published.Site) {}
