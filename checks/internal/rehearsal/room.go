package rehearsal

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// The dimensions that every model has.
const (
	podSlots = iota
	cpu
	memory
)

// room tracks what is free on each node, in each dimension.
type room struct {
	dimensions int
	free       []int64
	// ceiling bounds what is free on any node of a block, so that a search skips full blocks. It is too high where loose.
	ceiling []int64
	loose   []bool
}

func newRoom(m *model) *room {
	r := &room{dimensions: len(m.dimensions), loose: make([]bool, len(m.filters.every))}
	for _, n := range m.nodes {
		for _, name := range m.dimensions {
			r.free = append(r.free, amountOf(name, n.Status.Allocatable[name]))
		}
	}
	r.ceiling = slices.Repeat([]int64{math.MaxInt64}, len(r.loose)*r.dimensions)
	return r
}

func amountOf(name corev1.ResourceName, quantity resource.Quantity) int64 {
	if name == corev1.ResourceCPU {
		return quantity.MilliValue()
	}
	return quantity.Value()
}

func equalQuantities(a, b resource.Quantity) bool { return a.Equal(b) }

func (r *room) on(n int) []int64 { return r.free[n*r.dimensions:][:r.dimensions] }

func (r *room) ceilingOf(block int) []int64 { return r.ceiling[block*r.dimensions:][:r.dimensions] }

// shortOf returns the first demand that does not fit, or nil.
func shortOf(free []int64, demands []demand) *demand {
	for i := range demands {
		if demands[i].amount > free[demands[i].dimension] {
			return &demands[i]
		}
	}
	return nil
}

func (r *room) take(n int, demands []demand, times int64) {
	free, ceiling := r.on(n), r.ceilingOf(n/blockSize)
	for _, d := range demands {
		free[d.dimension] -= times * d.amount
		ceiling[d.dimension] = max(ceiling[d.dimension], free[d.dimension])
	}
	r.loose[n/blockSize] = true
}

func (r *room) tighten(block int) {
	if !r.loose[block] {
		return
	}
	r.loose[block] = false
	ceiling := r.ceilingOf(block)
	clear(ceiling)
	for n := block * blockSize; n < min((block+1)*blockSize, len(r.free)/r.dimensions); n++ {
		for dimension, free := range r.on(n) {
			ceiling[dimension] = max(ceiling[dimension], free)
		}
	}
}

// portInUse returns a host port of the shape that a pod on the node holds, or 0.
func (p *play) portInUse(s *shape, n int) int32 {
	for _, wanted := range s.ports {
		for _, other := range p.podsOn[n] {
			if other.holdsRoom() && slices.ContainsFunc(other.shape.ports, func(held corev1.ContainerPort) bool { return clash(wanted, held) }) {
				return wanted.HostPort
			}
		}
	}
	return 0
}

func clash(a, b corev1.ContainerPort) bool {
	const anyAddress = "0.0.0.0"
	addressA, addressB := cmp.Or(a.HostIP, anyAddress), cmp.Or(b.HostIP, anyAddress)
	return a.HostPort == b.HostPort && cmp.Or(a.Protocol, corev1.ProtocolTCP) == cmp.Or(b.Protocol, corev1.ProtocolTCP) &&
		(addressA == addressB || addressA == anyAddress || addressB == anyAddress)
}
