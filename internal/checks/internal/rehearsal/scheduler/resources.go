package scheduler

import (
	"math"
	"slices"

	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// resources tracks what is free on each node, in each dimension.
type resources struct {
	dimensions int
	// allocatable is a copy of the model's, so that a simulation can change what a node offers.
	allocatable, free []int64
	// ceiling is an upper bound of what is free on any node of a block, so that a search skips full blocks. Where stale is
	// set, it may be too high.
	ceiling []int64
	stale   []bool
}

func newResources(m *model.Model) *resources {
	r := &resources{dimensions: len(m.Dimensions), stale: make([]bool, len(m.Filters.Every))}
	r.allocatable, r.free = slices.Clone(m.Allocatable), slices.Clone(m.Allocatable)
	r.ceiling = slices.Repeat([]int64{math.MaxInt64}, len(r.stale)*r.dimensions)
	return r
}

func (r *resources) on(n int) []int64 { return r.free[n*r.dimensions:][:r.dimensions] }

func (r *resources) allocatableOn(n int) []int64 {
	return r.allocatable[n*r.dimensions:][:r.dimensions]
}

func (r *resources) ceilingOf(block int) []int64 {
	return r.ceiling[block*r.dimensions:][:r.dimensions]
}

// firstShortage returns the first request that does not fit, or nil.
func firstShortage(free []int64, requests []model.Request) *model.Request {
	for i := range requests {
		if requests[i].Amount > free[requests[i].Dimension] {
			return &requests[i]
		}
	}
	return nil
}

func (r *resources) take(n int, requests []model.Request, times int64) {
	free, ceiling := r.on(n), r.ceilingOf(n/model.BlockSize)
	for _, d := range requests {
		free[d.Dimension] -= times * d.Amount
		ceiling[d.Dimension] = max(ceiling[d.Dimension], free[d.Dimension])
	}
	r.stale[n/model.BlockSize] = true
}

// resize gives a node other allocatable amounts. What its pods hold stays taken.
func (r *resources) resize(n int, allocatable []int64) {
	var lost []model.Request
	for dimension, before := range r.allocatableOn(n) {
		lost = append(lost, model.Request{Dimension: dimension, Amount: before - allocatable[dimension]})
	}
	r.take(n, lost, 1)
	copy(r.allocatableOn(n), allocatable)
}

func (r *resources) refreshCeiling(block int) {
	if !r.stale[block] {
		return
	}
	r.stale[block] = false
	ceiling := r.ceilingOf(block)
	clear(ceiling)
	for n := block * model.BlockSize; n < min((block+1)*model.BlockSize, len(r.free)/r.dimensions); n++ {
		for dimension, free := range r.on(n) {
			ceiling[dimension] = max(ceiling[dimension], free)
		}
	}
}
