SEEDS ?= 310
FIRST_SEED ?= 0

.PHONY: differential
differential: build lab-tools ## Compare the rehearsal with real drains of hundreds of random clusters (SEEDS, FIRST_SEED)
	FLIGHTGATE_BIN=$(CURDIR)/bin/flightgate go test -count=1 -v -timeout 3h ./test/differential -first $(FIRST_SEED) -seeds $(SEEDS) -retakes 6
