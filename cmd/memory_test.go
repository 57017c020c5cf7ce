package cmd

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheHeapKeepsToTheSmallestBudgetThatItFits(t *testing.T) {
	for live, want := range map[uint64]int{0: mostGrowth, 10e6: mostGrowth, 37e6: 100, 70e6: leastGrowth, 90e6: mostGrowth, 560e6: 50, 900e6: 2 * leastGrowth} {
		assert.Equal(t, want, growthAt(live), "with %d bytes live", live)
	}
}
