package lab

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// Overlay writes a user's kustomization of a directory under manifests/, with more of its YAML, and returns its place.
func Overlay(t testing.TB, base, more string) string {
	t.Helper()
	dir := t.TempDir()
	// kustomize refuses an absolute path.
	relative, err := filepath.Rel(dir, filepath.Join(Root(t), "manifests", base))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "kustomization.yaml"), fmt.Appendf(nil, "resources: [%q]\n%s\n", relative, more), 0o644))
	return dir
}

// Install applies an Overlay with oc. A warning, such as Pod Security's, fails the test.
func (l *Lab) Install(t testing.TB, base, more string) {
	t.Helper()
	applied := l.OC(t, "apply", "--kustomize", Overlay(t, base, more)).Require(t, 0)
	require.Empty(t, applied.Stderr)
}
