// Package image packs flightgate's static binaries into an OCI archive, with no daemon and no base image.
// The same binaries always give the same bytes.
package image

import (
	"archive/tar"
	"bytes"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

const (
	// Name is what the manifests call the image until an overlay says where it was pushed.
	Name = "localhost/flightgate"
	// User is numeric, since the kubelet cannot tell whether a name is root.
	User       = "65532:65532"
	Entrypoint = "/flightgate"
)

var architectures = map[elf.Machine]string{elf.EM_X86_64: "amd64", elf.EM_AARCH64: "arm64"}

// Write writes an archive with one image for each Linux binary, and returns the digest of their index.
func Write(w io.Writer, version string, binaries ...string) (digest string, err error) {
	index, err := newIndex(version, binaries)
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp("", "flightgate-image-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	place, err := layout.Write(dir, empty.Index)
	if err != nil {
		return "", err
	}
	names := map[string]string{"org.opencontainers.image.ref.name": version, "io.containerd.image.name": Name + ":" + version}
	if err := place.AppendIndex(index, layout.WithAnnotations(names)); err != nil {
		return "", err
	}
	hash, err := index.Digest()
	if err != nil {
		return "", err
	}
	return hash.String(), archive(w, os.DirFS(dir))
}

func newIndex(version string, binaries []string) (v1.ImageIndex, error) {
	var images []mutate.IndexAddendum
	for _, path := range binaries {
		binary, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		platform, err := platformOf(binary)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if slices.ContainsFunc(images, func(other mutate.IndexAddendum) bool { return other.Platform.Equals(platform) }) {
			return nil, fmt.Errorf("%s: there is already a binary for %s", path, platform)
		}
		image, err := newImage(version, platform, binary)
		if err != nil {
			return nil, err
		}
		images = append(images, mutate.IndexAddendum{Add: image, Descriptor: v1.Descriptor{Platform: &platform}})
	}
	slices.SortFunc(images, func(a, b mutate.IndexAddendum) int {
		return strings.Compare(a.Platform.Architecture, b.Platform.Architecture)
	})
	return stabilise(mutate.AppendManifests(empty.Index, images...))
}

func platformOf(binary []byte) (v1.Platform, error) {
	file, err := elf.NewFile(bytes.NewReader(binary))
	if err != nil {
		return v1.Platform{}, fmt.Errorf("it is not a Linux program: %w", err)
	}
	if slices.ContainsFunc(file.Progs, func(segment *elf.Prog) bool { return segment.Type == elf.PT_INTERP }) {
		return v1.Platform{}, errors.New("it needs a C library, and the image has none: build it with CGO_ENABLED=0")
	}
	architecture, ok := architectures[file.Machine]
	if !ok {
		return v1.Platform{}, fmt.Errorf("it is for %s: want amd64 or arm64", file.Machine)
	}
	return v1.Platform{OS: "linux", Architecture: architecture}, nil
}

func newImage(version string, platform v1.Platform, binary []byte) (v1.Image, error) {
	var files bytes.Buffer
	writer := tar.NewWriter(&files)
	if err := errors.Join(addFile(writer, strings.TrimPrefix(Entrypoint, "/"), 0o755, binary), writer.Close()); err != nil {
		return nil, err
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(files.Bytes())), nil }
	layer, err := tarball.LayerFromOpener(open, tarball.WithMediaType(types.OCILayer), tarball.WithCompressedCaching)
	if err != nil {
		return nil, err
	}
	base, err := mutate.ConfigFile(mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON), &v1.ConfigFile{
		OS: platform.OS, Architecture: platform.Architecture, RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{
			User: User, Entrypoint: []string{Entrypoint},
			Labels: map[string]string{"org.opencontainers.image.title": "flightgate", "org.opencontainers.image.version": version},
		},
	})
	if err != nil {
		return nil, err
	}
	return mutate.AppendLayers(base, layer)
}

// archive records neither times nor owners.
func archive(w io.Writer, files fs.FS) error {
	writer := tar.NewWriter(w)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir():
			return writer.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: name + "/", Mode: 0o755, ModTime: time.Unix(0, 0)})
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return addFile(writer, name, 0o644, content)
	})
	return errors.Join(err, writer.Close())
}

func addFile(writer *tar.Writer, name string, mode int64, content []byte) error {
	if err := writer.WriteHeader(&tar.Header{Name: name, Mode: mode, Size: int64(len(content)), ModTime: time.Unix(0, 0)}); err != nil {
		return err
	}
	_, err := writer.Write(content)
	return err
}
