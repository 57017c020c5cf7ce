BENCHFLAGS ?=

.PHONY: bench
bench: build lab-tools ## Measure each performance goal (BENCHFLAGS=live, watch, plain, configs, spread, webhooks, dumps or change runs one part)
	go run ./test/bench $(BENCHFLAGS)
