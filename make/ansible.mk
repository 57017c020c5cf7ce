# One environment holds them all, since ansible-lint runs Ansible. test/e2e names the same packages.
ansible_tool = $(call tool,$(1),ansible-core ansible-lint ruff mypy)

.PHONY: lint-ansible collection
lint-ansible: ## Run ansible-lint, ruff and mypy
	$(call ansible_tool,ruff) check
	$(call ansible_tool,ruff) format --check ansible
	$(call ansible_tool,mypy)
	lint=$(call ansible_tool,ansible-lint) && PATH="$${lint%/*}:$$PATH" ansible-lint --profile production

collection: ## Build the Ansible collection's tarball in dist/
	$(call ansible_tool,ansible-galaxy) collection build --force --output-path dist ansible
