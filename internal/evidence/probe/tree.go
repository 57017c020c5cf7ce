package probe

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

const (
	// maxFileSize is far above any configuration, and above the mount table of a full node.
	maxFileSize = 32 << 20
	maxLinks    = 40
)

var errNotAFile = errors.New("it is not a regular file of a sensible size")

// tree is the place of a node's file system. Its methods take paths as the node knows them.
type tree string

// resolve follows symbolic links as the node would: RHCOS links /opt and /var/run, and an absolute link must not lead into the probe's own container.
func (t tree) resolve(name string) (string, error) {
	resolved, rest := "/", strings.Split(name, "/")
	for links := 0; len(rest) > 0; {
		next := path.Join(resolved, rest[0])
		rest = rest[1:]
		target, err := os.Readlink(filepath.Join(string(t), next))
		if err != nil {
			// It is no link. Whatever else is wrong with it shows when it is opened.
			resolved = next
			continue
		}
		if links++; links > maxLinks {
			return "", &fs.PathError{Op: "open", Path: name, Err: syscall.ELOOP}
		}
		if path.IsAbs(target) {
			resolved = "/"
		}
		rest = append(strings.Split(target, "/"), rest...)
	}
	return filepath.Join(string(t), resolved), nil
}

// at runs an operation on a path of the node, and names that path in its error.
func at[T any](t tree, name string, operation func(string) (T, error)) (value T, err error) {
	place, err := t.resolve(name)
	if err == nil {
		value, err = operation(place)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return value, err
}

func (t tree) read(name string) ([]byte, error) {
	return at(t, name, func(place string) ([]byte, error) {
		file, err := openRegular(place)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		return io.ReadAll(file)
	})
}

// openRegular refuses a pipe or a device, since opening one could block, or act.
func openRegular(place string) (*os.File, error) {
	if info, err := os.Stat(place); err == nil && (!info.Mode().IsRegular() || info.Size() > maxFileSize) {
		return nil, errNotAFile
	}
	return os.Open(place)
}

// realPath is a path of the node without its links, or "" if they form a loop.
func (t tree) realPath(name string) string {
	place, err := t.resolve(name)
	if err != nil {
		return ""
	}
	relative, _ := filepath.Rel(string(t), place) // resolve stays within the tree.
	return path.Join("/", filepath.ToSlash(relative))
}

// lstat follows every link but the last.
func (t tree) lstat(name string) (fs.FileInfo, error) {
	return at(t, path.Dir(name), func(dir string) (fs.FileInfo, error) { return os.Lstat(filepath.Join(dir, path.Base(name))) })
}

func (t tree) sameFile(a, b string) bool {
	first, firstErr := at(t, a, os.Stat)
	second, secondErr := at(t, b, os.Stat)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// files lists, by name, what a directory holds beside directories. An absent directory holds nothing.
func (t tree) files(dir string) ([]string, error) {
	entries, err := at(t, dir, os.ReadDir)
	if absent(err) {
		return nil, nil
	}
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

func (t tree) exists(name string) bool {
	_, err := at(t, name, os.Stat)
	return err == nil
}

// hasProgram reports whether the first file of that name in the directories can be run.
func (t tree) hasProgram(dirs []string, name string) (bool, error) {
	for _, dir := range dirs {
		info, err := at(t, path.Join(dir, name), os.Stat)
		switch {
		case err == nil && info.Mode().IsRegular():
			return info.Size() > 0 && info.Mode()&0o111 != 0, nil
		case err != nil && !absent(err):
			return false, err
		}
	}
	return false, nil
}

// process returns the /proc directory of the lowest-numbered process that runs a program, or "".
func (t tree) process(program string) string {
	entries, _ := at(t, "/proc", os.ReadDir)
	var ids []int
	for _, entry := range entries {
		if id, err := strconv.Atoi(entry.Name()); err == nil {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	for _, id := range ids {
		dir := "/proc/" + strconv.Itoa(id)
		if name, _ := t.read(dir + "/comm"); strings.TrimSpace(string(name)) == program {
			return dir
		}
	}
	return ""
}

func absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ELOOP)
}
