# $(call tool,PROGRAM,CONDA-FORGE PACKAGES) is, in a recipe, the path of a program that is installed on first use.
tool = "$$(go run ./test/lab/cmd/tool $(1) $(2))"

PACKAGES ?= ./...
TESTFLAGS ?=
FUZZTIME ?= 2m

# Vetting is left to `make lint`.
go_test = go test -vet=off -timeout 30m
# A unit test's heap is so small that by default over half of its time would go to collecting garbage.
roomy_heap = GOGC=1000
# The race detector's runtime sleeps for a second at each exit unless it is told not to.
with_race = CGO_ENABLED=1 GORACE='halt_on_error=1 atexit_sleep_ms=0'
with_binary = FLIGHTGATE_BIN=$(CURDIR)/bin/flightgate

# The directories of the chosen packages that have tests.
tested = $(patsubst $(CURDIR)/%,./%,$(shell go list -f '{{if or .TestGoFiles .XTestGoFiles}}{{.Dir}}{{end}}' $(PACKAGES)))
# These wait most of the time, for a drain to stall or for a real kubelet.
mostly_waiting = ./test/differential ./test/realnode
need_lab = ./test/e2e $(mostly_waiting)
# A package that starts a goroutine runs under the race detector, which needs a C compiler.
have_cc = $(shell command -v $(firstword $(shell go env CC)))
starts_goroutine = ^[[:space:]]*go [[:alnum:]_.]+\(|\.Go\(
concurrent = $(if $(have_cc),$(patsubst %/,%,$(sort $(dir $(shell \
	grep -rlE '$(starts_goroutine)' --include='*.go' --exclude='*_test.go' ./checks ./cluster ./internal)))))
# These are slow under the race detector, and run on one goroutine.
sequential = ^Test(Simulation|EachInvariantCatchesABug|ABulkOfAnySizeIsKeptAndRemoved|NoFormatActsOnATerminal|AChangesTextStaysText)$$
# $(call test_each,PACKAGES,ENVIRONMENT,FLAGS) caches no result: go test cannot see the programs that a test runs change.
test_each = $(if $(1),$(2) $(go_test) -count=1 $(3) $(TESTFLAGS) $(1))

.PHONY: test-quick test test-mostly-waiting test-without-lab test-long fuzz lab lab-tools
test-quick: ## Run the tests that need no lab, root, browser or network
	$(roomy_heap) $(go_test) -short $(TESTFLAGS) $(filter-out $(need_lab),$(tested))

# The race detector slows a test tenfold, so it gets the short ones. The disruption check's fixtures run the rehearsal.
test-without-lab:
	$(call test_each,$(filter-out $(need_lab),$(tested)),$(roomy_heap))
	$(call test_each,$(filter $(concurrent) $(if $(have_cc),./internal/checks/disruption),$(tested)),$(roomy_heap) $(with_race),-race -short -skip '$(sequential)')

test-mostly-waiting:
	$(call test_each,$(filter $(tested),$(mostly_waiting)),$(with_binary),-p 2)

# test/e2e runs by itself: on a busy machine its tests last longer, and so poll more.
test: build lab-tools ## Run every Go test, against a real control plane (PACKAGES and TESTFLAGS narrow it)
	$(MAKE) --no-print-directory -k -j 2 test-mostly-waiting test-without-lab
	$(call test_each,$(filter $(tested),./test/e2e),$(with_binary))
	@[ "$$(uname -s)/$$(id -u)" = Linux/0 ] || echo "LEFT OUT: the tests on a real node (test/realnode), which need root on Linux." >&2
	@[ -n "$$CHROMIUM$$(command -v chromium || command -v chromium-browser || command -v google-chrome)" ] || echo "LEFT OUT: the HTML report in a browser. Install Chromium, or name it in \$$CHROMIUM." >&2
	@command -v ostree >/dev/null && command -v jq >/dev/null || echo "LEFT OUT: the host check on deployed disks. Install ostree and jq." >&2
	@[ -n "$(have_cc)" ] || echo "LEFT OUT: the race detector, which needs a C compiler." >&2

test-long: ## Run hundreds of seeds, the fuzzers, and test/e2e under the race detector (hours)
	$(go_test) -count=1 -timeout 3h ./cmd -run Never -seeds 100
	$(go_test) -count=1 $(filter-out %/test/e2e,$(shell go list -f '{{range .TestImports}}{{if eq . "pgregory.net/rapid"}}{{$$.Dir}}{{end}}{{end}}' ./...)) -rapid.checks 10000
	$(go_test) -count=1 ./test/e2e -run WatchedSnapshot -watch-series 200
	$(go_test) -count=1 ./test/e2e -run WithinAFifth -wall-clock
	$(go_test) -count=1 ./test/realsystemd ./test/realnode -run RefusesWhatFlightgateBlocks -v -seeds 50
	$(MAKE) fuzz
	$(with_race) $(go_test) -count=1 -race -run '^TestScripts$$' ./cmd
	$(with_race) go build -race -o bin/race/flightgate ./cmd/flightgate
	$(with_race) FLIGHTGATE_BIN=$(CURDIR)/bin/race/flightgate $(go_test) -count=1 -race -timeout 3h ./test/e2e
	$(MAKE) differential

fuzz: ## Run each fuzzer for FUZZTIME
	@set -e; for package in $(tested); do \
		for fuzzer in $$(sed -n 's/^func \(Fuzz[[:alnum:]_]*\)(.*/\1/p' $$package/*_test.go); do \
			echo "$$package $$fuzzer"; \
			$(go_test) $$package -run '^$$' -fuzz "^$$fuzzer$$" -fuzztime $(FUZZTIME); \
		done; \
	done

lab: build lab-tools ## Start a small OpenShift look-alike to try things by hand
	go build -o bin/lab ./test/lab/cmd/lab
	@bin/lab

lab-tools: ## Install the lab's programs, if they are not on PATH
	@for program in etcd kube-apiserver kube-controller-manager kube-scheduler oc; do \
		go run ./test/lab/cmd/tool $$program >/dev/null || exit 1; \
	done
