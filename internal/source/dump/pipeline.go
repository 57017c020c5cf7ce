package dump

import (
	"context"
	"runtime"
)

// A batch is large enough to make its hand-over cheap, and small enough that few bytes are in flight.
const (
	batchBytes  = 128 << 10
	batchPieces = 256
)

// role says what part of a file a piece is.
type role int

const (
	// document is a whole YAML document or top-level JSON value.
	document role = iota
	// item is one element of a list that was cut up.
	item
	// envelope is what is left of a list without its items. It follows them.
	envelope
	// remark is an error message that was saved among the objects.
	remark
	// end closes a file, and has no text.
	end
)

// piece is the unit of work: the text of one object on the way in, and what it holds on the way out.
type piece struct {
	file *file
	role role
	yaml bool
	// line is where the text starts in the file.
	line int
	text []byte
	// anchors holds the earlier YAML items that this one refers to.
	anchors []byte

	found []found
	err   error
}

type batch struct {
	pieces  []*piece
	bytes   int
	decoded chan struct{}
}

// runPipeline decodes the pieces that produce emits on every core, and collects them in the order of emission.
// It returns as soon as ctx ends, even if produce is blocked on a read.
func runPipeline(ctx context.Context, produce func(context.Context, func(*piece) error) error, decode func(*piece), collect func(*piece) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	workers := runtime.GOMAXPROCS(0)
	work, ordered := make(chan *batch, workers), make(chan *batch, 2*workers)
	for range workers {
		go func() {
			for batch := range work {
				for _, piece := range batch.pieces {
					decode(piece)
				}
				close(batch.decoded)
			}
		}()
	}
	var produceErr error
	go func() {
		defer close(ordered)
		defer close(work)
		produceErr = produceBatches(ctx, produce, ordered, work)
	}()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case batch, more := <-ordered:
			if !more {
				return produceErr
			}
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-batch.decoded:
			}
			for _, piece := range batch.pieces {
				if err := collect(piece); err != nil {
					return err
				}
			}
		}
	}
}

func produceBatches(ctx context.Context, produce func(context.Context, func(*piece) error) error, queues ...chan<- *batch) error {
	filling := &batch{}
	flush := func() error {
		full := filling
		full.decoded, filling = make(chan struct{}), &batch{}
		for _, queue := range queues {
			select {
			case queue <- full:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	}
	err := produce(ctx, func(piece *piece) error {
		filling.pieces = append(filling.pieces, piece)
		filling.bytes += len(piece.text) + len(piece.anchors)
		if filling.bytes < batchBytes && len(filling.pieces) < batchPieces {
			return nil
		}
		return flush()
	})
	if err != nil {
		return err
	}
	return flush()
}
