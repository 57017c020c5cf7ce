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

// Block is one word of a NodeSet. A list of them is a set that is quick to read when it has few nodes.
type Block struct {
	Index int
	Nodes uint64
}

// withNode adds a node to a list of blocks. Nodes must come in order.
func withNode(blocks []Block, n int) []Block {
	if len(blocks) == 0 || blocks[len(blocks)-1].Index != n/BlockSize {
		blocks = append(blocks, Block{Index: n / BlockSize})
	}
	blocks[len(blocks)-1].Nodes |= 1 << (n % BlockSize)
	return blocks
}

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
	if s.Within(other) {
		return s
	}
	if other.Within(s) {
		return other
	}
	both := slices.Clone(s)
	for i := range both {
		both[i] &= other[i]
	}
	return both
}

// Drop takes out the nodes of another set.
func (s NodeSet) Drop(other NodeSet) {
	for i := range s {
		s[i] &^= other[i]
	}
}

// Within reports whether another set has every node of this one.
func (s NodeSet) Within(other NodeSet) bool {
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
