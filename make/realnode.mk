.PHONY: real-node-notice
test: real-node-notice
real-node-notice:
	@[ "$$(uname -s)/$$(id -u)" = Linux/0 ] || echo "The real-node tests (test/realnode) are LEFT OUT: they need root on Linux." >&2
