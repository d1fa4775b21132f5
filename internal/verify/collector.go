package verify

import (
	"fmt"

	"docsite/internal/diag"
)

// mostPerRule bounds the memory that a recording full of distinct faults can take.
const mostPerRule = 1000

// collector keeps a finding once, at its first place, and counts its repeats.
type collector struct {
	findings diag.List
	repeats  []int
	index    map[findingKey]int
	perRule  map[*diag.Rule]int
}

type findingKey struct {
	rule          *diag.Rule
	file, message string
	line          int
}

func (c *collector) add(f diag.Finding) {
	if c.index == nil {
		c.index, c.perRule = map[findingKey]int{}, map[*diag.Rule]int{}
	}
	key := findingKey{rule: f.Rule, file: f.Pos.File, message: f.Message}
	// Only the exchanges of a recording, which have no column, are the same finding on another line.
	if f.Pos.Column > 0 || f.Rule == brokenRecord {
		key.line = f.Pos.Line
	}
	if _, known := c.index[key]; !known && f.Pos.Column == 0 {
		if c.perRule[f.Rule]++; c.perRule[f.Rule] > mostPerRule {
			f = f.Rule.At(f.Pos, "from here on, findings of this rule are only counted")
			key = findingKey{rule: f.Rule}
		}
	}
	if i, known := c.index[key]; known {
		c.repeats[i]++
		return
	}
	c.index[key] = len(c.findings)
	c.findings, c.repeats = append(c.findings, f), append(c.repeats, 1)
}

func (c *collector) list() diag.List {
	for i := range c.findings {
		f := &c.findings[i]
		if c.repeats[i] > 1 && f.Pos.Column == 0 {
			f.Message += fmt.Sprintf(" (%d times)", c.repeats[i])
		}
	}
	return c.findings
}
