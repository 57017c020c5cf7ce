# $(call tool,PROGRAM,CONDA-FORGE PACKAGES) is, in a recipe, the path of a program that is installed on first use.
tool = "$$(go run ./test/lab/cmd/tool $(1) $(2))"

PACKAGES ?= ./...
TESTFLAGS ?=

.PHONY: test lab lab-tools
# Two packages at a time, since each may run a control plane. No result is cached: go test cannot see the programs change.
# Vetting is left to `make lint`.
test: build lab-tools ## Run every Go test, against a real control plane (PACKAGES and TESTFLAGS narrow it)
	FLIGHTGATE_BIN=$(CURDIR)/bin/flightgate go test -p 2 -count=1 -vet=off -timeout 30m $(TESTFLAGS) $(PACKAGES)

lab: build lab-tools ## Start a small OpenShift look-alike to try things by hand
	go build -o bin/lab ./test/lab/cmd/lab
	@bin/lab

lab-tools: ## Install the lab's programs, if they are not on PATH
	@for program in etcd kube-apiserver kube-controller-manager kube-scheduler oc; do \
		go run ./test/lab/cmd/tool $$program >/dev/null || exit 1; \
	done
