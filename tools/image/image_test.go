package image

import (
	"archive/tar"
	"bytes"
	"debug/elf"
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// standIn writes the headers of a Linux program with one segment.
func standIn(t *testing.T, machine elf.Machine, segment elf.ProgType) string {
	var program bytes.Buffer
	require.NoError(t, binary.Write(&program, binary.LittleEndian, elf.Header64{
		Ident: [16]byte{0x7f, 'E', 'L', 'F', byte(elf.ELFCLASS64), byte(elf.ELFDATA2LSB), 1}, Type: uint16(elf.ET_EXEC),
		Machine: uint16(machine), Version: 1, Phoff: 64, Ehsize: 64, Phentsize: 56, Phnum: 1,
	}))
	require.NoError(t, binary.Write(&program, binary.LittleEndian, elf.Prog64{Type: uint32(segment)}))
	path := filepath.Join(t.TempDir(), "flightgate")
	require.NoError(t, os.WriteFile(path, program.Bytes(), 0o600))
	return path
}

func unpack(t *testing.T, archive io.Reader) string {
	dir, reader := t.TempDir(), tar.NewReader(archive)
	for header, err := reader.Next(); err != io.EOF; header, err = reader.Next() {
		require.NoError(t, err)
		if header.Typeflag == tar.TypeDir {
			require.NoError(t, os.Mkdir(filepath.Join(dir, header.Name), 0o755))
			continue
		}
		content, err := io.ReadAll(reader)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, header.Name), content, header.FileInfo().Mode()))
	}
	return dir
}

func TestTheArchiveHoldsANonRootImageForEachArchitecture(t *testing.T) {
	binaries := map[string]string{"amd64": standIn(t, elf.EM_X86_64, elf.PT_LOAD), "arm64": standIn(t, elf.EM_AARCH64, elf.PT_LOAD)}
	var archive bytes.Buffer
	digest, err := Write(&archive, "v1.2.3", binaries["amd64"], binaries["arm64"])
	require.NoError(t, err)

	top, err := layout.ImageIndexFromPath(unpack(t, &archive))
	require.NoError(t, err)
	named, err := top.IndexManifest()
	require.NoError(t, err)
	require.Len(t, named.Manifests, 1)
	assert.Equal(t, digest, named.Manifests[0].Digest.String())
	index, err := top.ImageIndex(named.Manifests[0].Digest)
	require.NoError(t, err)
	platforms, err := index.IndexManifest()
	require.NoError(t, err)
	require.Len(t, platforms.Manifests, 2)
	raw, err := index.RawManifest()
	require.NoError(t, err)
	assert.Regexp(t, `^{"schemaVersion":2,"mediaType":"[^"]+","manifests":\[({"mediaType":"[^"]+","digest":"[^"]+","size":\d+,"platform":{"architecture":"\w+","os":"linux"}},?)+]}$`,
		string(raw), "skopeo would spell the index anew, under another digest")

	for _, entry := range platforms.Manifests {
		image, err := index.Image(entry.Digest)
		require.NoError(t, err)
		config, err := image.ConfigFile()
		require.NoError(t, err)
		assert.Equal(t, "65532:65532", config.Config.User)
		assert.Equal(t, "linux/"+entry.Platform.Architecture, config.Platform().String())
		program := filepath.Join(unpack(t, mutate.Extract(image)), config.Config.Entrypoint[0])
		packed, err := os.ReadFile(program)
		require.NoError(t, err)
		original, err := os.ReadFile(binaries[config.Architecture])
		require.NoError(t, err)
		assert.Equal(t, original, packed)
	}
}

func TestTheSameBinariesGiveTheSameBytes(t *testing.T) {
	var first, second bytes.Buffer
	_, err := Write(&first, "v1", standIn(t, elf.EM_X86_64, elf.PT_LOAD), standIn(t, elf.EM_AARCH64, elf.PT_LOAD))
	require.NoError(t, err)
	_, err = Write(&second, "v1", standIn(t, elf.EM_AARCH64, elf.PT_LOAD), standIn(t, elf.EM_X86_64, elf.PT_LOAD))
	require.NoError(t, err)
	assert.Equal(t, first.Bytes(), second.Bytes())

	reader := tar.NewReader(&first)
	for header, err := reader.Next(); err == nil; header, err = reader.Next() {
		assert.Zero(t, header.ModTime.Unix(), header.Name)
	}
}

func TestABinaryThatCouldNotRunIsRefused(t *testing.T) {
	static := standIn(t, elf.EM_X86_64, elf.PT_LOAD)
	for want, binaries := range map[string][]string{
		"CGO_ENABLED=0":               {standIn(t, elf.EM_X86_64, elf.PT_INTERP)},
		"want amd64 or arm64":         {standIn(t, elf.EM_RISCV, elf.PT_LOAD)},
		"not a Linux program":         {"image.go"},
		"already a binary for linux/": {static, static},
	} {
		_, err := Write(io.Discard, "v1", binaries...)
		assert.ErrorContains(t, err, want)
	}
}

func TestTheContainerfileAgrees(t *testing.T) {
	recipe, err := os.ReadFile("../../Containerfile")
	require.NoError(t, err)
	assert.Contains(t, string(recipe), "\nUSER "+User+"\n")
	assert.Contains(t, string(recipe), "\nENTRYPOINT [\""+Entrypoint+"\"]\n")
}
