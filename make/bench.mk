BENCHFLAGS ?=

.PHONY: bench
bench: build lab-tools ## Measure time and memory at 500 and 5,000 nodes (BENCHFLAGS=live or dumps runs one half)
	go run ./test/bench $(BENCHFLAGS)
