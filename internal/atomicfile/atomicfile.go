// Package atomicfile writes a file so that a reader finds the old content or the new, and never a part.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with what fill writes. After any failure the old file is as it was.
// A new file gets perm, less the umask; an old one keeps its mode. A symbolic link is followed,
// and a device or a pipe is written to directly.
func Write(path string, perm fs.FileMode, fill func(io.Writer) error) error {
	return describe(path, write(path, perm, fill))
}

// Check reports whether Write could begin, and leaves nothing behind.
func Check(path string) error {
	old, err := existing(path)
	if err != nil || isStream(old) {
		return describe(path, err)
	}
	draft, err := createBeside(resolve(path), 0o600)
	if err != nil {
		return describe(path, err)
	}
	return describe(path, errors.Join(draft.Close(), os.Remove(draft.Name())))
}

func write(path string, perm fs.FileMode, fill func(io.Writer) error) error {
	old, err := existing(path)
	if err != nil {
		return err
	}
	if isStream(old) {
		return stream(path, fill)
	}
	path = resolve(path)
	draft, err := createBeside(path, perm)
	if err != nil {
		return err
	}
	// Both do nothing once the draft is in place.
	defer func() { _, _ = draft.Close(), os.Remove(draft.Name()) }()
	if old != nil {
		// Some file systems have no modes.
		_ = draft.Chmod(old.Mode().Perm())
	}
	if err := buffered(draft, fill); err != nil {
		return err
	}
	if err := draft.Sync(); err != nil {
		return err
	}
	if err := draft.Close(); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// existing returns nil when there is no file yet.
func existing(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err == nil && info.IsDir() {
		return nil, errors.New("it is a directory")
	}
	return info, err
}

func isStream(info fs.FileInfo) bool { return info != nil && !info.Mode().IsRegular() }

func stream(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(buffered(file, fill), file.Close())
}

func buffered(file *os.File, fill func(io.Writer) error) error {
	buffer := bufio.NewWriter(file)
	if err := fill(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func createBeside(path string, perm fs.FileMode) (*os.File, error) {
	return os.OpenFile(filepath.Join(filepath.Dir(path), ".flightgate-"+rand.Text()+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
}

// describe names the caller's file and not the draft.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	switch failure := err.(type) { //nolint:errorlint // An error that fill wrapped keeps its own words.
	case *fs.PathError:
		err = failure.Err
	case *os.LinkError:
		err = failure.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
