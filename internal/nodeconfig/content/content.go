// Package content gets at the bytes of a MachineConfig's files and units, which can hold credentials.
//
// Checks may not import it: they judge by facts, which a saved snapshot has too.
package content

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"strings"

	"github.com/vincent-petithory/dataurl"
)

// MaxSize bounds what is unpacked of one file. No program's configuration comes near it.
const MaxSize = 16 << 20

// Why content cannot be had. Any other error completes a sentence about the file.
var (
	ErrNotKept  = errors.New("its content was not kept")
	ErrTooLarge = errors.New("it is too large to unpack")
	ErrNotGzip  = errors.New("is marked as compressed, but is not whole gzip data")
)

// Ref holds content that only this package can read. Its zero value is content that a snapshot did not keep.
type Ref struct {
	// A function keeps the content from being printed with the value.
	read func(limit int) ([]byte, error)
}

// File refers to the source of a file, as Ignition writes it.
func File(source, compression string) Ref {
	return Ref{func(limit int) ([]byte, error) { return decode(source, compression, limit) }}
}

// Text refers to the text of a unit or a drop-in.
func Text(text string) Ref { return Ref{func(int) ([]byte, error) { return []byte(text), nil }} }

// Read decodes content as the machine-config daemon does.
func Read(ref Ref) ([]byte, error) { return ReadUpTo(ref, MaxSize) }

// ReadUpTo gives up with ErrTooLarge once it has unpacked limit bytes.
func ReadUpTo(ref Ref, limit int) ([]byte, error) {
	if ref.read == nil {
		return nil, ErrNotKept
	}
	return ref.read(limit)
}

func decode(source, compression string, limit int) ([]byte, error) {
	if source == "" {
		return nil, nil
	}
	if !strings.HasPrefix(source, "data:") {
		return nil, errors.New("has a source that is not a data: URL, and the daemon fetches nothing")
	}
	url, err := dataurl.DecodeString(source)
	if err != nil {
		return nil, errors.New("has a data: URL that cannot be decoded")
	}
	if compression == "" {
		return url.Data, nil
	}
	var content []byte
	reader, err := gzip.NewReader(bytes.NewReader(url.Data))
	if err == nil {
		content, err = io.ReadAll(io.LimitReader(reader, int64(limit)))
	}
	if err != nil {
		return nil, ErrNotGzip
	}
	if len(content) == limit {
		return nil, ErrTooLarge
	}
	return content, nil
}
