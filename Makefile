# Targets live in make/, one file a topic. `make help` lists them.
export CGO_ENABLED := 0

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
LDFLAGS := -s -w -X example.com/flightgate/cmd.version=$(VERSION)

.PHONY: build demo help
build: ## Build bin/flightgate
	go build -ldflags '$(LDFLAGS)' -o bin/flightgate ./cmd/flightgate

demo: build ## Run a pre-flight on a small built-in cluster
	@bin/flightgate demo

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | sort | expand -t 16

-include make/*.mk
