package cmd

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheHeapKeepsToTheSmallestBudgetThatItFits(t *testing.T) {
	for live, want := range map[uint64]int{0: mostGrowth, 10e6: mostGrowth, 37e6: 100, 80e6: leastGrowth, 100e6: mostGrowth, 370e6: 100, 1000e6: 2 * leastGrowth} {
		assert.Equal(t, want, growthAt(live), "with %d bytes live", live)
	}
}
