.PHONY: lint lint-go
lint: lint-go lint-ansible ## Run every linter and type checker

lint-go:
	go vet ./...
	GOGC=300 $(call tool,golangci-lint) run
