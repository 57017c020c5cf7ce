// Package dump fills a snapshot from saved files, and saves one.
//
// One goroutine walks folders and archives (walk.go) and cuts each file into objects (split*.go). Every core decodes
// them (decode.go). The results are collected in their first order (collect.go), and at the end the paths of the
// files (layout.go) and their content say how complete each kind is (coverage.go). Files of several times are
// told apart (captures.go), and the newer lists win (supersede.go).
package dump

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/flightgate/cluster"
)

// Options say what to read.
type Options struct {
	Paths []string
	// Stdin is read for the path "-".
	Stdin io.Reader
	Kinds []cluster.Kind
	// Complete says that a kind absent from the dump has no objects.
	Complete bool
	// Now, when set, is the capture time.
	Now time.Time
}

// Load reads a dump. It fails on a wrong input. If ctx ends first, every kind is Missing.
func Load(ctx context.Context, options Options) (*cluster.Snapshot, error) {
	return load(ctx, options, defaultLimits)
}

func load(ctx context.Context, options Options, limits limits) (*cluster.Snapshot, error) {
	first := slices.Index(options.Paths, stdinPath)
	if first >= 0 && slices.Contains(options.Paths[first+1:], stdinPath) {
		return nil, errors.New("--from - is given twice: standard input can be read once")
	}
	kinds := newCatalog(options.Kinds)
	decoder := &decoder{kinds: kinds, limits: limits}
	collector := newCollector(decoder)
	walker := &walker{kinds: kinds, limits: limits, stdin: options.Stdin, records: newRecords()}
	err := runPipeline(ctx, func(ctx context.Context, emit func(*piece) error) error {
		return walker.walk(ctx, options.Paths, emit)
	}, decoder.decode, collector.collect)
	if ctx.Err() != nil {
		return unread(options, context.Cause(ctx)), nil
	}
	if err != nil {
		return nil, err
	}
	return conclude(options, collector, walker.records)
}

func conclude(options Options, collector *collector, records *records) (*cluster.Snapshot, error) {
	if err := collector.settleInsights(records); err != nil {
		return nil, err
	}
	if err := collector.identity.check(records); err != nil {
		return nil, err
	}
	contents := newContents(options, collector, records)
	if err := contents.refusal(); err != nil {
		return nil, err
	}
	captured := contents.supersede(collector)
	for _, kind := range options.Kinds {
		collector.builder.Cover(kind, contents.settled(kind, contents.coverage(kind)))
	}
	return collector.builder.Build(sourceName(options), cmp.Or(options.Now, captured)), nil
}

func unread(options Options, cause error) *cluster.Snapshot {
	builder := cluster.NewBuilder()
	for _, kind := range options.Kinds {
		builder.Cover(kind, cluster.Coverage{State: cluster.Missing, Cause: fmt.Sprintf("the dump was not read to its end: %v", cause)})
	}
	return builder.Build(sourceName(options), cmp.Or(options.Now, time.Now()))
}

func sourceName(options Options) string {
	names := slices.Clone(options.Paths)
	if i := slices.Index(names, stdinPath); i >= 0 {
		names[i] = stdinName
	}
	return strings.Join(names, ", ")
}
