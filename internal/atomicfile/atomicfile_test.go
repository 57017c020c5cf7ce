package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

func text(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

func requireOnly(t *testing.T, path, content string) {
	t.Helper()
	got, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, content, string(got))
	entries, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	require.Len(t, entries, 1)
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report")
	require.NoError(t, Write(path, 0o644, text("old")))
	err := Write(path, 0o644, func(w io.Writer) error {
		return errors.Join(text(strings.Repeat("new", 1<<16))(w), syscall.ENOSPC)
	})
	require.ErrorIs(t, err, syscall.ENOSPC)
	require.NoError(t, Check(path))
	requireOnly(t, path, "old")
}

func TestALinkAndAModeSurvive(t *testing.T) {
	path, link := filepath.Join(t.TempDir(), "report"), filepath.Join(t.TempDir(), "latest")
	require.NoError(t, Write(path, 0o600, text("old")))
	require.NoError(t, os.Symlink(path, link))
	require.NoError(t, Write(link, 0o644, text("new")))
	requireOnly(t, path, "new")
	info, err := os.Stat(path)
	require.NoError(t, err)
	require.Equal(t, os.FileMode(0o600), info.Mode())
}

func TestAPipeIsNotReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	require.NoError(t, syscall.Mkfifo(path, 0o600))
	reader, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	require.NoError(t, err)
	require.NoError(t, Write(path, 0o644, text("through")))
	got, err := io.ReadAll(reader)
	require.NoError(t, errors.Join(err, reader.Close()))
	require.Equal(t, "through", string(got))
}

func TestErrorsNameTheFile(t *testing.T) {
	dir := t.TempDir()
	lost := filepath.Join(dir, "absent", "report")
	require.EqualError(t, Write(lost, 0o644, text("")), "cannot write "+lost+": no such file or directory")
	require.EqualError(t, Check(lost), "cannot write "+lost+": no such file or directory")
	require.EqualError(t, Write(dir, 0o644, text("")), "cannot write "+dir+": it is a directory")
}
