package dump

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/flightgate/cluster"
)

const (
	stdinPath = "-"
	stdinName = "standard input"
)

// file is one file of a dump, on disk or within an archive.
type file struct {
	// name is for messages. path is absolute, has slashes, and treats an archive as a folder.
	name, path string
	// named says that the user named this very file, so that any problem in it refuses the dump.
	named bool
	place place
	// request is the arguments of `oc get` with which the report's own command wrote the file, or "".
	request string
	// content belongs to the collector.
	content content
}

// walker finds the files that can hold a wanted kind, and emits their pieces.
type walker struct {
	kinds   *catalog
	limits  limits
	stdin   io.Reader
	records *records

	emit  func(*piece) error
	meter meter
	// buffers holds the readers that are not in use, since a bundle has many thousands of files.
	buffers []*bufio.Reader
}

func (w *walker) walk(ctx context.Context, paths []string, emit func(*piece) error) error {
	w.emit, w.meter = emit, meter{ctx: ctx, limits: w.limits}
	for _, path := range paths {
		if err := w.walkPath(path); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) walkPath(path string) error {
	if path == stdinPath {
		return w.read(&file{name: stdinName, path: stdinPath, named: true}, w.meter.stored(w.stdin), 0)
	}
	info, err := os.Stat(path)
	if err != nil {
		return fmt.Errorf("--from %s: %w", path, withoutPath(err))
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return fmt.Errorf("--from %s: %w", path, err)
	}
	if info.IsDir() {
		return w.walkFolder(path, filepath.ToSlash(absolute))
	}
	f := &file{name: path, path: filepath.ToSlash(absolute), named: true}
	f.place = w.kinds.locate(f.path)
	w.records.notePath(f)
	return w.readFromDisk(f)
}

func (w *walker) walkFolder(folder, absolute string) error {
	return fs.WalkDir(os.DirFS(folder), ".", func(relative string, entry fs.DirEntry, err error) error {
		name := filepath.Join(folder, relative)
		switch {
		case entry != nil && entry.IsDir() && barren(relative):
			return fs.SkipDir
		case err != nil:
			return fmt.Errorf("%s: %w", name, withoutPath(err))
		case entry.IsDir():
			return w.meter.ctx.Err()
		}
		f := w.member(name, absolute, relative)
		if f == nil {
			return nil
		}
		// Links to files are followed. Links to folders, which can loop, and pipes, which can hang, are not.
		if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
			return nil
		}
		return w.readFromDisk(f)
	})
}

// member describes a file within a folder or an archive, or returns nil if it need not be opened.
func (w *walker) member(name, container, relative string) *file {
	if barren(relative) {
		return nil
	}
	f := &file{name: name, path: container + "/" + relative}
	f.place = w.kinds.locate(f.path)
	w.records.notePath(f)
	// A support bundle does not record when it was made, so its events date it.
	dates := f.place.layout == supportBundle && f.place.kind == groupKind(cluster.Events.Info())
	if f.place.layout == loose || w.kinds.wants(f.place.kind) || dates || w.records.readerOf(f) != nil {
		return f
	}
	return nil
}

func (w *walker) readFromDisk(f *file) error {
	opened, err := os.Open(f.name)
	if err != nil {
		return w.finish(f, withoutPath(err))
	}
	defer func() { _ = opened.Close() }()
	if info, err := opened.Stat(); err == nil && info.Mode().IsRegular() {
		// On disk, an archive's unwanted members are skipped without being read.
		head := make([]byte, magicBytes)
		n, _ := opened.ReadAt(head, 0)
		switch containerOf(head[:n]) {
		case zipArchive:
			w.meter.storedBytes += info.Size()
			return w.readZip(f, opened, info.Size(), 1)
		case tarArchive:
			w.meter.storedBytes += info.Size()
			return w.readTar(f, opened, 1)
		}
	}
	return w.read(f, w.meter.stored(opened), 0)
}

// read tells by its first bytes what a stream is. Its error refuses the whole dump.
func (w *walker) read(f *file, stream io.Reader, depth int) error {
	if read := w.records.readerOf(f); read != nil {
		return w.finish(f, readRecord(stream, read))
	}
	if f.place.kind == alertKind {
		return w.readAlerts(f, stream)
	}
	buffered := w.borrow(stream)
	defer w.giveBack(buffered)
	head, _ := buffered.Peek(magicBytes)
	container := containerOf(head)
	if container == noContainer {
		w.records.noteVersion(f, head)
		return w.finish(f, w.split(f, buffered))
	}
	if depth >= w.limits.archiveDepth {
		return w.finish(f, pastLimit("archives nest more than %d deep", w.limits.archiveDepth))
	}
	return w.readContainer(f, container, buffered, depth+1)
}

// finish closes a file. The collector judges what a problem means.
func (w *walker) finish(f *file, problem error) error {
	if errors.Is(problem, io.ErrUnexpectedEOF) {
		problem = errCutOff
	}
	if errors.Is(problem, errLimit) || problem != nil && w.meter.ctx.Err() != nil {
		return fmt.Errorf("%s: %w", f.name, problem)
	}
	return w.emit(&piece{file: f, role: end, err: problem})
}

func (w *walker) borrow(stream io.Reader) *bufio.Reader {
	var buffered *bufio.Reader
	if last := len(w.buffers) - 1; last >= 0 {
		buffered, w.buffers = w.buffers[last], w.buffers[:last]
	} else {
		buffered = bufio.NewReaderSize(nil, headBytes)
	}
	buffered.Reset(&stickyReader{Reader: stream})
	return buffered
}

func (w *walker) giveBack(buffered *bufio.Reader) { w.buffers = append(w.buffers, buffered) }

// stickyReader repeats its first error, which a bufio.Reader forgets after a Peek.
type stickyReader struct {
	io.Reader
	err error
}

func (s *stickyReader) Read(into []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.Reader.Read(into)
	}
	return n, s.err
}

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
