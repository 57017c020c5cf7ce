package model

import (
	"iter"
	"math/bits"
	"slices"
)

// BlockSize is the number of nodes in one word of a NodeSet.
const BlockSize = 64

// NodeSet holds nodes by index.
type NodeSet []uint64

func newNodeSet(nodes int) NodeSet { return make(NodeSet, (nodes+BlockSize-1)/BlockSize) }

func (s NodeSet) Has(n int) bool { return s[n/BlockSize]&(1<<(n%BlockSize)) != 0 }

func (s NodeSet) Put(n int, member bool) {
	if member {
		s[n/BlockSize] |= 1 << (n % BlockSize)
	} else {
		s[n/BlockSize] &^= 1 << (n % BlockSize)
	}
}

// and returns the intersection. That is one of the two sets wherever it can be, so that sets are shared.
func (s NodeSet) and(other NodeSet) NodeSet {
	if s.within(other) {
		return s
	}
	if other.within(s) {
		return other
	}
	both := slices.Clone(s)
	for i := range both {
		both[i] &= other[i]
	}
	return both
}

func (s NodeSet) within(other NodeSet) bool {
	for i := range s {
		if s[i]&^other[i] != 0 {
			return false
		}
	}
	return true
}

func (s NodeSet) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for block, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(block*BlockSize + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// identity tells shared sets apart without reading them.
func (s NodeSet) identity() *uint64 { return &s[0] }
