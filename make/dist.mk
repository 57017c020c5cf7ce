PREFIX ?= /usr/local
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
# IMAGE is where the site's registry will hold the image. The rendered manifests name it by digest.
IMAGE ?= localhost/flightgate
# Nothing of the machine or the checkout gets into a released binary, so one commit and one Go release give one digest.
DIST_GOFLAGS ?= -trimpath -buildvcs=false

installed = $(DESTDIR)$(PREFIX)
dist_binaries = $(foreach platform,$(PLATFORMS),dist/$(subst /,-,$(platform))/flightgate$(if $(filter windows/%,$(platform)),.exe))
dist_arches = $(patsubst linux/%,%,$(filter linux/%,$(PLATFORMS)))
# The bases that are applied as they are. The others are their parts.
dist_bases = $(patsubst manifests/%/kustomization.yaml,%,$(filter-out manifests/job/template/%,$(wildcard $(addsuffix /kustomization.yaml,\
	manifests/* manifests/job/* manifests/job/accounts/* manifests/guard/*))))
build_for_dist = GOOS=$(word 1,$(subst -, ,$*)) GOARCH=$(word 2,$(subst -, ,$*)) go build $(DIST_GOFLAGS) -ldflags '$(LDFLAGS)' -o $@ ./cmd/flightgate

.PHONY: install dist dist-manifests always
install: build ## Install the program, the kubectl and oc plugin, and shell completion under PREFIX
	mkdir -p "$(installed)/bin" "$(installed)/share/bash-completion/completions" "$(installed)/share/zsh/site-functions" "$(installed)/share/fish/vendor_completions.d"
	install -m 0755 bin/flightgate "$(installed)/bin/flightgate"
	ln -sf flightgate "$(installed)/bin/kubectl-flightgate"
	printf '#!/bin/sh\nexec kubectl-flightgate __complete "$$@"\n' > "$(installed)/bin/kubectl_complete-flightgate"
	chmod 0755 "$(installed)/bin/kubectl_complete-flightgate"
	ln -sf kubectl_complete-flightgate "$(installed)/bin/oc_complete-flightgate"
	bin/flightgate completion bash > "$(installed)/share/bash-completion/completions/flightgate"
	bin/flightgate completion zsh > "$(installed)/share/zsh/site-functions/_flightgate"
	bin/flightgate completion fish > "$(installed)/share/fish/vendor_completions.d/flightgate.fish"

dist: ## Build all that a disconnected site needs, in dist/ (PLATFORMS narrows it)
	rm -rf dist
	$(MAKE) $(dist_binaries) collection $(if $(dist_arches),dist-manifests IMAGE_ARCHES='$(dist_arches)')
	cp LICENSE dist/
	cd dist && sums=$$(find . -type f | cut -c3- | sort | xargs $$(command -v sha256sum || echo shasum -a 256)) && echo "$$sums" > SHA256SUMS

dist-manifests: image
	mkdir -p dist/manifests
	set -e; oc=$(call tool,oc); digest=$$(tar -xOf $(IMAGE_ARCHIVE) index.json | grep -o 'sha256:[0-9a-f]*'); \
	for base in $(dist_bases); do \
		rendered=$$("$$oc" kustomize manifests/$$base); \
		printf '%s\n' "$$rendered" | sed "s|image: localhost/flightgate|image: $(IMAGE)@$$digest|" > dist/manifests/$$(echo $$base | tr / -).yaml; \
	done

dist/%/flightgate: always
	$(build_for_dist)

dist/%/flightgate.exe: always
	$(build_for_dist)
