package cmd

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheHeapKeepsToTheSmallestBudgetThatItFits(t *testing.T) {
	small, large := memoryBudgets[0].total, memoryBudgets[1].total
	for live, want := range map[uint64][2]int64{
		0: {mostGrowth, small}, 37e6: {100, small}, 70e6: {leastGrowth, small}, 80e6: {leastGrowth, math.MaxInt64},
		100e6: {mostGrowth, large}, 370e6: {100, large}, 1000e6: {2 * leastGrowth, math.MaxInt64},
	} {
		growth, limit := paceAt(live)
		assert.Equal(t, want, [2]int64{int64(growth), limit}, "with %d bytes live", live)
	}
}
