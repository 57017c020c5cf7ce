package lab

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Overlay writes a user's kustomization of a directory under manifests/, and returns its place.
// More is the rest of its YAML, in which $MANIFESTS stands for that folder.
func Overlay(t testing.TB, base, more string) string {
	t.Helper()
	dir := t.TempDir()
	// kustomize refuses an absolute path.
	manifests, err := filepath.Rel(dir, filepath.Join(Root(t), "manifests"))
	require.NoError(t, err)
	text := strings.ReplaceAll(fmt.Sprintf("resources: [$MANIFESTS/%s]\n%s\n", base, more), "$MANIFESTS", manifests)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "kustomization.yaml"), []byte(text), 0o644))
	return dir
}

// Install applies an Overlay with oc. A warning, such as Pod Security's, fails the test.
func (l *Lab) Install(t testing.TB, base, more string) {
	t.Helper()
	applied := l.OC(t, "apply", "--kustomize", Overlay(t, base, more)).Require(t, 0)
	require.Empty(t, applied.Stderr)
}
