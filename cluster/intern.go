package cluster

import (
	"encoding/binary"
	"hash/maphash"
	"reflect"
	"slices"
)

// fingerprint stands for a part's content, with 128 bits that nobody outside this process can predict.
type fingerprint [2]uint64

var fingerprintSeeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// message is a pointer to an API type, whose protobuf form is the cheapest way to its whole content.
type message[T any] interface {
	*T
	Size() int
	MarshalToSizedBuffer([]byte) (int, error)
}

// snug gives back the room that a decoder left for more elements.
func snug[T any](list []T) []T {
	if cap(list) == len(list) {
		return list
	}
	return slices.Clip(slices.Clone(list))
}

func shareWords[T ~string](s *sharer, words ...*T) {
	for _, word := range words {
		if *word == "" {
			continue
		}
		if first, seen := s.words[string(*word)]; seen {
			*word = T(first)
		} else {
			s.words[string(*word)] = string(*word)
		}
	}
}

// shareList reports whether the list is the first with its content. Only then may its elements still be changed.
func shareList[T any, P message[T]](s *sharer, list *[]T) (first bool) {
	if len(*list) == 0 {
		return false
	}
	s.scratch = s.scratch[:0]
	for i := range *list {
		if !appendMessage(s, P(&(*list)[i])) {
			return false
		}
	}
	// With no spare room, an append by one holder cannot reach another.
	return replace(s, list, s.hashScratch(), snug)
}

// sharePointer reports the same of what a pointer points to.
func sharePointer[T any, P message[T]](s *sharer, pointer *P) (first bool) {
	s.scratch = s.scratch[:0]
	return *pointer != nil && appendMessage(s, *pointer) && replace(s, pointer, s.hashScratch(), func(first P) P { return first })
}

func shareValues[T comparable](s *sharer, pointers ...**T) {
	for _, pointer := range pointers {
		if *pointer != nil {
			hash := fingerprint{maphash.Comparable(fingerprintSeeds[0], **pointer), maphash.Comparable(fingerprintSeeds[1], **pointer)}
			replace(s, pointer, hash, func(first *T) *T { return first })
		}
	}
}

func shareMap(s *sharer, entries *map[string]string) {
	if len(*entries) == 0 {
		return
	}
	// A sum does not depend on the order of the entries.
	var hash fingerprint
	for key, value := range *entries {
		for i, seed := range fingerprintSeeds {
			hash[i] += maphash.Comparable(seed, [2]string{key, value})
		}
	}
	replace(s, entries, hash, func(first map[string]string) map[string]string { return first })
}

func appendMessage[T any, P message[T]](s *sharer, part P) bool {
	size := part.Size()
	s.scratch = binary.AppendUvarint(s.scratch, uint64(size)) //nolint:gosec // A size is not negative.
	start := len(s.scratch)
	s.scratch = slices.Grow(s.scratch, size)[:start+size]
	_, err := part.MarshalToSizedBuffer(s.scratch[start:])
	return err == nil
}

func (s *sharer) hashScratch() (hash fingerprint) {
	for i, seed := range fingerprintSeeds {
		hash[i] = maphash.Bytes(seed, s.scratch)
	}
	return hash
}

// replace swaps a part for the first one with its hash, and reports whether it is the first. That one is readied by keep.
func replace[T any](s *sharer, part *T, hash fingerprint, keep func(T) T) bool {
	known, ok := s.parts[reflect.TypeFor[T]()].(map[fingerprint]T)
	if !ok {
		known = map[fingerprint]T{}
		s.parts[reflect.TypeFor[T]()] = known
	}
	if first, seen := known[hash]; seen {
		*part = first
		return false
	}
	*part = keep(*part)
	known[hash] = *part
	return true
}
