IMAGE_ARCHES ?= amd64 arm64
IMAGE_BINARIES ?= $(IMAGE_ARCHES:%=dist/linux-%/flightgate)
IMAGE_ARCHIVE ?= dist/flightgate-image.tar

.PHONY: image
image: $(IMAGE_BINARIES) ## Build the OCI archive dist/flightgate-image.tar (IMAGE_ARCHES narrows it)
	@mkdir -p $(dir $(IMAGE_ARCHIVE))
	go run ./tools/image/cmd/image $(IMAGE_ARCHIVE) $(VERSION) $(IMAGE_BINARIES)
