package dump

import (
	"context"
	"runtime"
	"sync"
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
	// decoded has no text, and comes with what it holds.
	decoded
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
	// text is only lent by whoever emits the piece.
	text []byte
	// anchors holds the earlier YAML items that this one refers to.
	anchors []byte
	// ending is set on the last object of a YAML file, unless something after it shows that it is whole.
	ending *ending

	found []found
	err   error
}

type batch struct {
	pieces []*piece
	// text holds that of the pieces. bytes counts their anchors too.
	text    []byte
	bytes   int
	decoded chan struct{}
}

// batches are reused, or the whole dump would pass through the garbage collector.
var batches = sync.Pool{New: func() any { return &batch{text: make([]byte, 0, 2*batchBytes)} }}

func (b *batch) add(p *piece) {
	start := len(b.text)
	b.text = append(b.text, p.text...)
	p.text = b.text[start:]
	b.pieces, b.bytes = append(b.pieces, p), b.bytes+len(p.text)+len(p.anchors)
}

func (b *batch) release() {
	*b = batch{text: b.text[:0]}
	batches.Put(b)
}

// runPipeline decodes the pieces that produce emits on every core, and collects them in the order of emission.
// It returns as soon as ctx ends, even if produce is blocked on a read.
func runPipeline(ctx context.Context, produce func(context.Context, func(*piece) error) error,
	decode func(*piece, *scratch), collect func(*piece) error,
) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	workers := runtime.GOMAXPROCS(0)
	work, ordered := make(chan *batch, workers), make(chan *batch, 2*workers)
	for range workers {
		go func() {
			var scratch scratch
			for batch := range work {
				for _, piece := range batch.pieces {
					decode(piece, &scratch)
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
			batch.release()
		}
	}
}

func produceBatches(ctx context.Context, produce func(context.Context, func(*piece) error) error, queues ...chan<- *batch) error {
	filling := batches.Get().(*batch)
	flush := func() error {
		full := filling
		full.decoded, filling = make(chan struct{}), batches.Get().(*batch)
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
		filling.add(piece)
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
