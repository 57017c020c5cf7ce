package dump

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// container is a format that holds other files.
type container int

const (
	noContainer container = iota
	tarArchive
	zipArchive
	gzipStream
	xzStream
	zstdStream
	bzip2Stream
)

const (
	tarMagicOffset = 257
	magicBytes     = 512
)

var errCutOff = errors.New("it is cut off: copy or save it again")

func containerOf(head []byte) container {
	starts := func(offset int, magic string) bool {
		return len(head) >= offset && bytes.HasPrefix(head[offset:], []byte(magic))
	}
	switch {
	case starts(0, "\x1f\x8b"):
		return gzipStream
	case starts(0, "\xfd7zXZ\x00"):
		return xzStream
	case starts(0, "\x28\xb5\x2f\xfd"), starts(0, "\x50\x2a\x4d\x18"):
		return zstdStream
	case starts(0, "BZh") && starts(4, "1AY&SY"):
		return bzip2Stream
	case starts(0, "PK\x03\x04"), starts(0, "PK\x05\x06"):
		return zipArchive
	case starts(tarMagicOffset, "ustar\x00"), starts(tarMagicOffset, "ustar  \x00"):
		return tarArchive
	}
	return noContainer
}

func (w *walker) readContainer(f *file, container container, stream io.Reader, depth int) error {
	var expanded io.Reader
	var err error
	switch container {
	case tarArchive:
		return w.readTar(f, stream, depth)
	case zipArchive:
		return w.readZipStream(f, stream, depth)
	case gzipStream:
		expanded, err = gzip.NewReader(stream)
	case xzStream:
		expanded, err = xz.NewReader(stream)
	case bzip2Stream:
		expanded = bzip2.NewReader(stream)
	default:
		var decoder *zstd.Decoder
		decoder, err = zstd.NewReader(stream, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(w.limits.windowBytes))
		if err == nil {
			defer decoder.Close()
		}
		expanded = decoder
	}
	if err != nil {
		return w.finish(f, err)
	}
	return w.read(f, w.meter.expanded(expanded), depth)
}

func (w *walker) readTar(archive *file, stream io.Reader, depth int) error {
	watched := &endWatcher{Reader: stream}
	members := tar.NewReader(watched)
	for {
		header, err := members.Next()
		if errors.Is(err, io.EOF) {
			// A whole archive ends in blocks of zeros. The tar package also accepts one that stops between two members.
			if watched.ended {
				return w.damaged(archive, errCutOff)
			}
			// The checksum of a compressed stream comes last.
			_, err = io.Copy(io.Discard, stream)
			return w.damaged(archive, err)
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return w.damaged(archive, err)
		}
		if header.Typeflag != tar.TypeReg {
			continue
		}
		if f := w.archiveMember(archive, header.Name); f != nil {
			if err := w.read(f, members, depth); err != nil {
				return err
			}
		}
	}
}

// readZipStream holds the archive in memory, because a zip's index is at its end.
func (w *walker) readZipStream(archive *file, stream io.Reader, depth int) error {
	whole, err := io.ReadAll(io.LimitReader(stream, w.limits.zipBytes+1))
	if err == nil && int64(len(whole)) > w.limits.zipBytes {
		err = pastLimit("a zip archive over %d MiB must be a file of its own", w.limits.zipBytes/mebibyte)
	}
	if err != nil {
		return w.damaged(archive, err)
	}
	return w.readZip(archive, bytes.NewReader(whole), int64(len(whole)), depth)
}

func (w *walker) readZip(archive *file, content io.ReaderAt, size int64, depth int) error {
	index, err := zip.NewReader(content, size)
	if errors.Is(err, zip.ErrFormat) {
		err = errCutOff
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return w.damaged(archive, err)
	}
	for _, member := range index.File {
		if !member.Mode().IsRegular() {
			continue
		}
		if f := w.archiveMember(archive, member.Name); f != nil {
			if err := w.readZipMember(f, member, depth); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *walker) readZipMember(f *file, member *zip.File, depth int) error {
	const encrypted = 0x1
	if member.Flags&encrypted != 0 {
		return fmt.Errorf("%s: it is encrypted: unpack the archive first", f.name)
	}
	opened, err := member.Open()
	if err != nil {
		return w.finish(f, err)
	}
	defer func() { _ = opened.Close() }()
	return w.read(f, w.meter.expanded(opened), depth)
}

func (w *walker) archiveMember(archive *file, name string) *file {
	relative := path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))[1:]
	return w.member(archive.name+": "+relative, archive.path, relative)
}

// damaged refuses the dump, since the rest of a broken archive is unknown.
func (w *walker) damaged(archive *file, err error) error {
	problem := damageOf(archive, err)
	// A must-gather can copy an Insights archive while it is being written.
	if problem != nil && mayBeCarried(archive) && !errors.Is(problem, errLimit) {
		w.records.damaged = append(w.records.damaged, damagedArchive{archive, problem})
		return nil
	}
	return problem
}

func damageOf(archive *file, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, errCutOff):
		return fmt.Errorf("%s: the archive is cut off: copy it again", archive.name)
	case errors.Is(err, errLimit):
		return fmt.Errorf("%s: %w", archive.name, err)
	}
	return fmt.Errorf("%s: the archive is damaged or cut off: %w", archive.name, err)
}

// endWatcher notes a read past the end. It passes Seek on, with which the tar package skips a member.
type endWatcher struct {
	io.Reader
	ended bool
}

func (e *endWatcher) Read(into []byte) (int, error) {
	n, err := e.Reader.Read(into)
	e.ended = e.ended || n == 0 && errors.Is(err, io.EOF)
	return n, err
}

func (e *endWatcher) Seek(offset int64, whence int) (int64, error) {
	if seeker, ok := e.Reader.(io.Seeker); ok {
		return seeker.Seek(offset, whence)
	}
	return -1, errors.ErrUnsupported
}

// meter compares what is read with what it expands to, and stops a read when the run ends.
type meter struct {
	ctx                                   context.Context
	limits                                limits
	storedBytes, expandedBytes, textBytes int64
}

func (m *meter) stored(r io.Reader) io.Reader   { return &meteredReader{r, m, &m.storedBytes} }
func (m *meter) expanded(r io.Reader) io.Reader { return &meteredReader{r, m, &m.expandedBytes} }
func (m *meter) text(r io.Reader) io.Reader     { return &meteredReader{r, m, &m.textBytes} }

func (m *meter) check() error {
	allowed := m.storedBytes * m.limits.ratio
	switch {
	case m.textBytes > m.limits.textBytes:
		return pastLimit("the dump holds more than %d GiB of objects", m.limits.textBytes/gibibyte)
	case m.textBytes > max(allowed, m.limits.freeText), m.expandedBytes > max(allowed, m.limits.freeSkipped):
		return pastLimit("it expands to more than %d times its size; unpack it first if that is right", m.limits.ratio)
	}
	return m.ctx.Err()
}

type meteredReader struct {
	io.Reader
	meter *meter
	count *int64
}

func (r *meteredReader) Read(into []byte) (int, error) {
	if err := r.meter.check(); err != nil {
		return 0, err
	}
	n, err := r.Reader.Read(into)
	*r.count += int64(n)
	return n, err
}
