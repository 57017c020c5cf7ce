BENCHFLAGS ?=

.PHONY: bench
bench: build lab-tools ## Measure time and memory at 500 and 5,000 nodes (BENCHFLAGS=live, dumps or change runs one part)
	go run ./test/bench $(BENCHFLAGS)
