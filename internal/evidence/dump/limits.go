package dump

import (
	"errors"
	"fmt"
	"runtime/metrics"
)

const (
	mebibyte = 1 << 20
	gibibyte = 1 << 30
)

// limits keep a hostile or damaged input from exhausting the machine. docs/reference/dumps.md states them.
type limits struct {
	// objectBytes and objectValues bound one object, also after its YAML aliases are expanded.
	objectBytes, objectValues int
	// depth bounds the nesting within one object.
	depth int
	// objects bounds the objects that are kept.
	objects int
	// heapBytes bounds the memory that they take, which can be hundreds of times their text.
	heapBytes uint64
	// aliasBytes bounds what all YAML aliases together expand to.
	aliasBytes int64
	// textBytes bounds all the text that is parsed.
	textBytes int64
	// ratio bounds how far compressed data expands, past freeText of parsed text or freeSkipped of any content.
	ratio, freeText, freeSkipped int64
	// archiveDepth bounds archives and compression within each other.
	archiveDepth int
	// zipBytes bounds a zip archive that is not a file of its own, and so must be held in memory.
	zipBytes int64
	// windowBytes bounds the memory that a zstd stream may ask for.
	windowBytes uint64
}

var defaultLimits = limits{
	objectBytes: 16 * mebibyte, objectValues: 500_000, depth: 500, objects: 2_000_000, heapBytes: 3 * gibibyte,
	aliasBytes: 256 * mebibyte, textBytes: 32 * gibibyte,
	ratio: 500, freeText: 64 * mebibyte, freeSkipped: 16 * gibibyte,
	archiveDepth: 6, zipBytes: 256 * mebibyte, windowBytes: 256 * mebibyte,
}

// errLimit refuses the whole dump, even when the file is one of many in a bundle.
var errLimit = errors.New("past a limit")

func pastLimit(format string, args ...any) error {
	return fmt.Errorf("%w: %s", errLimit, fmt.Sprintf(format, args...))
}

// checkKept says whether the objects that have been kept so far are too many or too large.
func (l limits) checkKept(objects int) error {
	if objects > l.objects {
		return pastLimit("the dump holds more than %d objects", l.objects)
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	if metrics.Read(live); live[0].Value.Uint64() > l.heapBytes {
		return pastLimit("the dump's objects take more than %d GiB of memory", l.heapBytes/gibibyte)
	}
	return nil
}

func (l limits) objectTooLarge() error {
	return pastLimit("one object is larger than %d MiB", l.objectBytes/mebibyte)
}

func (l limits) tooDeep() error { return pastLimit("values nest more than %d deep", l.depth) }

func (l limits) aliasesTooLarge() error {
	return pastLimit("YAML aliases expand to more than %d MiB in one object or %d MiB in all", l.objectBytes/mebibyte, l.aliasBytes/mebibyte)
}
