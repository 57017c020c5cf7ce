IMAGE_ARCHES ?= amd64 arm64
IMAGE_BINARIES ?= $(IMAGE_ARCHES:%=dist/linux-%/flightgate)
IMAGE_ARCHIVE ?= dist/flightgate-image.tar

.PHONY: image always
image: $(IMAGE_BINARIES) ## Build the OCI archive dist/flightgate-image.tar (IMAGE_ARCHES narrows it)
	@mkdir -p $(dir $(IMAGE_ARCHIVE))
	go run ./internal/image/cmd/image $(IMAGE_ARCHIVE) $(VERSION) $(IMAGE_BINARIES)

# Nothing of the machine or the checkout gets into the binary, so one commit and one Go release give one digest.
dist/linux-%/flightgate: always
	GOOS=linux GOARCH=$* go build -trimpath -buildvcs=false -ldflags '$(LDFLAGS)' -o $@ ./cmd/flightgate
