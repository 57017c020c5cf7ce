package rehearsal

import (
	"iter"
	"math/bits"
	"slices"
)

// blockSize is the number of nodes in one word of a nodeSet.
const blockSize = 64

// nodeSet holds nodes by index.
type nodeSet []uint64

func newNodeSet(nodes int) nodeSet { return make(nodeSet, (nodes+blockSize-1)/blockSize) }

func (s nodeSet) has(n int) bool { return s[n/blockSize]&(1<<(n%blockSize)) != 0 }

func (s nodeSet) put(n int, member bool) {
	if member {
		s[n/blockSize] |= 1 << (n % blockSize)
	} else {
		s[n/blockSize] &^= 1 << (n % blockSize)
	}
}

// and returns the intersection. That is one of the two sets wherever it can be, so that sets are shared.
func (s nodeSet) and(other nodeSet) nodeSet {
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

func (s nodeSet) within(other nodeSet) bool {
	for i := range s {
		if s[i]&^other[i] != 0 {
			return false
		}
	}
	return true
}

func (s nodeSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for block, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(block*blockSize + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// identity tells shared sets apart without reading them.
func (s nodeSet) identity() *uint64 { return &s[0] }
