package read

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// extensions are those of the files that are read from a folder, in any letter case.
var extensions = []string{".yaml", ".yml", ".json", ".bu", ".butane"}

// candidate is a file that the paths lead to, and that may configure nodes.
type candidate struct {
	source
	// governed says that the user named a kustomization above it, which alone says what is applied.
	governed bool
}

func (r *reader) walkPath(ctx context.Context, path string) error {
	if path == "" {
		return errors.New(`"": name a file, a folder, or - for standard input`)
	}
	if path == "-" {
		if r.firstVisit(path) {
			r.found = append(r.found, candidate{source: source{name: Stdin, dir: ".", real: path, named: true}})
		}
		return nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return pathError(path, err)
	}
	if r.excludes(path) {
		r.skip(path, excluded)
		return nil
	}
	real, folder := r.realPath(path), filepath.Dir(path)
	switch {
	case info.IsDir():
		k := r.kustomizationIn(path, real)
		r.addOverlay(k, true)
		return r.walkFolder(ctx, path, real, k != nil && !r.ManyClusters)
	case slices.Contains(kustomizationNames, filepath.Base(path)) && info.Mode().IsRegular():
		r.addOverlay(r.kustomizationIn(folder, r.realPath(folder)), !r.AllowEmpty)
	default:
		// What is named counts as named, also where a folder has led to it.
		r.found = slices.DeleteFunc(r.found, func(known candidate) bool { return r.seen[real] && known.real == real })
		r.seen[real], r.found = true, append(r.found, candidate{source: source{name: path, dir: folder, real: real, named: true}})
	}
	return nil
}

func (r *reader) addOverlay(k *kustomization, named bool) {
	if k == nil {
		return
	}
	if !k.reached {
		r.overlays = append(r.overlays, k)
	}
	k.reached, k.named = true, k.named || named
}

func (r *reader) walkFolder(ctx context.Context, folder, real string, governed bool) error {
	if !r.firstVisit(real) {
		return nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return pathError(folder, err)
	}
	for _, entry := range entries {
		from := source{name: filepath.Join(folder, entry.Name()), dir: folder, real: filepath.Join(real, entry.Name())}
		if err := cmp.Or(ctx.Err(), r.walkEntry(ctx, candidate{from, governed}, entry.Type())); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) walkEntry(ctx context.Context, file candidate, mode fs.FileMode) error {
	name, realFolder := filepath.Base(file.name), filepath.Dir(file.real)
	wanted := slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
	switch {
	case strings.HasPrefix(name, "."):
		r.skip(file.name, hidden)
		return nil
	case r.excludes(file.name):
		r.skip(file.name, excluded)
		return nil
	case mode&fs.ModeSymlink != 0:
		info, err := os.Stat(file.name)
		if err != nil && wanted && !r.ManyClusters && !r.isBase {
			return pathError(file.name, err)
		} else if err != nil {
			r.skip(file.name, "a broken link")
			return nil
		}
		mode, file.real = info.Mode(), r.realPath(file.name)
	}
	switch {
	case mode.IsDir():
		return r.walkFolder(ctx, file.name, file.real, file.governed)
	case mode.IsRegular() && slices.Contains(kustomizationNames, name):
		if !file.governed {
			r.addOverlay(r.kustomizationIn(file.dir, realFolder), false)
		}
	case !mode.IsRegular() || !wanted && !isTemplateFile(name):
		r.skip(file.name, unrelated)
	case r.firstVisit(file.real):
		mentions, err := r.mentionsNodes(file.real)
		if err != nil {
			return pathError(file.name, err)
		}
		if mentions || isButaneFile(name) {
			r.found = append(r.found, file)
		} else {
			r.skip(file.name, unrelated)
		}
	}
	return nil
}

func (r *reader) firstVisit(real string) bool {
	first := !r.seen[real]
	r.seen[real] = true
	return first
}

// mentionsNodes searches a file piece by piece, so that an unrelated one costs no memory and counts against no limit.
func (r *reader) mentionsNodes(real string) (bool, error) {
	const size, overlap = 256 << 10, 256
	if mentions, known := r.mentions[real]; known {
		return mentions, nil
	}
	file, err := os.Open(real) //nolint:gosec // The caller's paths lead to it.
	if err != nil {
		return false, err
	}
	defer func() { _ = file.Close() }()
	if r.buffer == nil {
		r.buffer = make([]byte, size)
	}
	for kept := 0; ; kept = copy(r.buffer, r.buffer[size-overlap:]) {
		count, err := io.ReadFull(file, r.buffer[kept:])
		last := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && !last {
			return false, err
		}
		piece := r.buffer[:kept+count]
		// The words are ASCII, so this finds them in UTF-16 too.
		if bytes.IndexByte(piece, 0) >= 0 {
			piece = bytes.ReplaceAll(piece, []byte{0}, nil)
		}
		if mentions := mentionedIn(piece, last && kept == 0); mentions || last {
			r.mentions[real] = mentions
			return mentions, nil
		}
	}
}

// installerFolders hold the manifests that the installer, or ZTP, adds to a new cluster.
var installerFolders = []string{"extra-manifests", "extra-manifest"}

// isInstallers reports whether the objects of a folder are there when the nodes first boot.
func (r *reader) isInstallers(folder string) bool {
	real := r.realPath(folder)
	is, known := r.installers[real]
	if known {
		return is
	}
	// The installer consumes its config, so people keep a copy under a longer name.
	hasConfig := func(dir string) bool {
		entries, _ := os.ReadDir(dir)
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
			return strings.Contains(entry.Name(), "install-config") || strings.HasPrefix(entry.Name(), "agent-config")
		})
	}
	name, parent := filepath.Base(real), filepath.Dir(real)
	is = slices.Contains(installerFolders, name) || hasConfig(real) ||
		(name == "openshift" || name == "manifests") && (hasConfig(parent) || exists(filepath.Join(parent, ".openshift_install_state.json")))
	r.installers[real] = is
	return is
}
