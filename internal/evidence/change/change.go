// Package change reads the objects of -f from files, folders and standard input.
package change

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/plaintext"
)

// MaxSize bounds all the files of a change together.
const MaxSize = 64 << 20

// Stdin is the file name of what was read from "-".
const Stdin = "standard input"

var errTooLarge = fmt.Errorf("the change is larger than %d MB; a dump of the cluster goes to --from", MaxSize>>20)

// extensions are those of the files that are read from a folder, in any letter case.
var extensions = []string{".yaml", ".yml", ".json", ".bu", ".butane"}

// Options say what to read.
type Options struct {
	// Paths are files, folders, or "-" for Stdin.
	Paths []string
	Stdin io.Reader
	// AllowEmpty accepts paths that hold nothing for MCO.
	AllowEmpty bool
}

// Change is what the files hold.
type Change struct {
	// Manifests are in order of kind and name. Two may have the same name: see Together.
	Manifests []cluster.Manifest
	Skipped   []checks.Skipped
}

type reader struct {
	Change
	Options
	// room is what is left of MaxSize.
	room int
	// seen holds the real paths that were read, so that overlapping paths and loops of links count once.
	seen map[string]bool
	// translated holds what Butane made, which gives way to a committed copy.
	translated []cluster.Manifest
}

// Read fails on a file that cannot be read as YAML or JSON. What is wrong with an object is in its Faults.
func Read(ctx context.Context, options Options) (Change, error) {
	r := &reader{Options: options, room: MaxSize, seen: map[string]bool{}}
	for _, path := range options.Paths {
		if err := r.readPath(ctx, path); err != nil {
			return Change{}, err
		}
	}
	r.addTranslated()
	if len(options.Paths) > 0 && len(r.Manifests) == 0 && !options.AllowEmpty {
		return Change{}, r.nothingRead()
	}
	slices.SortStableFunc(r.Manifests, func(a, b cluster.Manifest) int { return strings.Compare(nameOf(a), nameOf(b)) })
	return r.Change, nil
}

func (r *reader) nothingRead() error {
	const wanted = "want MachineConfigs, KubeletConfigs, ContainerRuntimeConfigs or mirror sets"
	var skipped []string
	for _, skip := range r.Skipped {
		skipped = append(skipped, fmt.Sprintf("%s (%s)", skip.Name, skip.Reason))
	}
	if len(skipped) == 0 {
		return fmt.Errorf("%s: it holds no object; %s", strings.Join(r.Paths, ", "), wanted)
	}
	return fmt.Errorf("%s: it is no change to nodes; %s. Skipped: %s", strings.Join(r.Paths, ", "), wanted, checks.List(skipped))
}

func (r *reader) readPath(ctx context.Context, path string) error {
	switch {
	case path == "":
		return errors.New(`"": name a file, a folder, or - for standard input`)
	case path == "-" && r.seen[path]:
		return nil
	case path == "-":
		r.seen[path] = true
		return r.readStream(ctx, source{name: Stdin, dir: ".", named: true}, r.Stdin)
	}
	info, err := os.Stat(path)
	if err != nil {
		return pathError(path, err)
	}
	if info.IsDir() {
		return r.readFolder(ctx, path)
	}
	return r.readFile(ctx, path, info, true)
}

func (r *reader) readFolder(ctx context.Context, folder string) error {
	if !r.firstVisit(folder) {
		return nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return pathError(folder, err)
	}
	for _, entry := range entries {
		if err := cmp.Or(ctx.Err(), r.readEntry(ctx, filepath.Join(folder, entry.Name()))); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readEntry(ctx context.Context, path string) error {
	name := strings.ToLower(filepath.Base(path))
	wanted := slices.Contains(extensions, filepath.Ext(name))
	info, err := os.Stat(path)
	switch {
	case strings.HasPrefix(name, "."):
		r.skip(path, "hidden")
	case err != nil && wanted:
		return pathError(path, err)
	case err == nil && info.IsDir():
		return r.readFolder(ctx, path)
	case strings.TrimSuffix(name, filepath.Ext(name)) == "kustomization":
		r.skip(path, "its patches are not applied: pipe `kustomize build` to standard input for that")
	case !wanted || !info.Mode().IsRegular():
		r.skip(path, "not a YAML, JSON or Butane file")
	default:
		return r.readFile(ctx, path, info, false)
	}
	return nil
}

func (r *reader) readFile(ctx context.Context, path string, info fs.FileInfo, named bool) error {
	if !r.firstVisit(path) {
		return nil
	}
	if info.Size() > int64(r.room) {
		return pathError(path, errTooLarge)
	}
	file, err := os.Open(path) //nolint:gosec // The caller names it.
	if err != nil {
		return pathError(path, err)
	}
	defer func() { _ = file.Close() }()
	return r.readStream(ctx, source{name: path, dir: filepath.Dir(path), named: named}, file)
}

// source is one file.
type source struct {
	name, dir string
	// named is false for a file that was found in a folder.
	named bool
}

func (r *reader) readStream(ctx context.Context, from source, stream io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(plaintext.Decode(bufio.NewReader(stream)), int64(r.room)+1))
	if err != nil {
		return pathError(from.name, err)
	}
	if r.room -= len(text); r.room < 0 {
		return pathError(from.name, errTooLarge)
	}
	documents, err := r.parse(from.name, text)
	// A repository also holds templates and other tools' files. An empty pipe, though, is a step that failed.
	lenient := !from.named || r.AllowEmpty
	switch {
	case err != nil && lenient && !errors.Is(err, errTooLarge) && !mentionsMCO(from.name, text):
		r.skip(from.name, "not valid YAML, and names no kind of MCO's")
	case err != nil:
		return err
	case len(documents) == 0 && !lenient:
		return fmt.Errorf("%s: it holds no object", from.name)
	case len(documents) == 0:
		r.skip(from.name, "empty")
	}
	for _, document := range documents {
		if err := r.addDocument(ctx, from, document); err != nil {
			return err
		}
	}
	return nil
}

func mentionsMCO(file string, text []byte) bool {
	for kind := range apiVersions {
		if bytes.Contains(text, []byte(kind)) {
			return true
		}
	}
	return bytes.Contains(text, []byte(mcoGroup)) || strings.EqualFold(filepath.Ext(file), ".bu")
}

func (r *reader) firstVisit(path string) bool {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	first := !r.seen[path]
	r.seen[path] = true
	return first
}

func (r *reader) skip(name, reason string) {
	r.Skipped = append(r.Skipped, checks.Skipped{Name: name, Reason: reason})
}

func pathError(path string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
