package probe

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
)

const (
	// terminationLimit is the most that the kubelet keeps of a termination message.
	terminationLimit = 4096
	// maxDocument bounds one node's facts, and a request. maxFacts and maxDocuments bound all that a path holds.
	maxDocument  = 16 << 20
	maxFacts     = 1 << 30
	maxDocuments = 20_000
)

var (
	errLargeDocument = fmt.Errorf("a document is larger than %d MiB, which none of flightgate's is", maxDocument>>20)
	errManyFacts     = fmt.Errorf("the facts are larger than %d GiB in all", maxFacts>>30)
)

// limitedReader fails once a document, or all of them together, have passed their limit.
type limitedReader struct {
	io.Reader
	inDocument, inAll int64
	documents         int
}

func (r *limitedReader) Read(buffer []byte) (int, error) {
	switch {
	case r.inDocument > maxDocument:
		return 0, errLargeDocument
	case r.inAll > maxFacts:
		return 0, errManyFacts
	}
	n, err := r.Reader.Read(buffer[:min(len(buffer), 64<<10)])
	r.inDocument, r.inAll = r.inDocument+int64(n), r.inAll+int64(n)
	return n, err
}

// ReadFiles reads what `flightgate probe` printed: a file of one or more documents, or a directory of such *.json files.
func ReadFiles(path string) ([]*cluster.Facts, error) {
	files := []string{path}
	if entries, err := os.ReadDir(path); err == nil {
		files = nil
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) == ".json" {
				files = append(files, filepath.Join(path, entry.Name()))
			}
		}
		if len(files) == 0 {
			return nil, fmt.Errorf("%s holds no *.json file", path)
		}
	}
	var all []*cluster.Facts
	input := &limitedReader{}
	for _, file := range files {
		opened, err := os.Open(file)
		if err != nil {
			return nil, err
		}
		input.Reader = opened
		facts, err := input.decode()
		_ = opened.Close()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		all = append(all, facts...)
	}
	return all, nil
}

// decode returns at least one document, or an error.
func decode(input io.Reader) ([]*cluster.Facts, error) {
	return (&limitedReader{Reader: input}).decode()
}

func (r *limitedReader) decode() ([]*cluster.Facts, error) {
	var all []*cluster.Facts
	for decoder := json.NewDecoder(r); ; {
		var document json.RawMessage
		r.inDocument = 0
		switch err := decoder.Decode(&document); {
		case errors.Is(err, errLargeDocument), errors.Is(err, errManyFacts):
			return nil, err
		case r.documents >= maxDocuments && err == nil:
			return nil, fmt.Errorf("there are more than %d documents", maxDocuments)
		case errors.Is(err, io.EOF) && len(all) > 0:
			return all, nil
		case errors.Is(err, io.EOF):
			return nil, errors.New("it is empty: want the output of `flightgate probe`")
		case err != nil:
			return nil, fmt.Errorf("it is not the output of `flightgate probe`: %w", err)
		}
		facts, err := decodeOne(document)
		if err != nil {
			return nil, err
		}
		all = append(all, facts)
		r.documents++
	}
}

func decodeOne(document []byte) (*cluster.Facts, error) {
	facts := newFacts("")
	var format metav1.TypeMeta
	if json.Unmarshal(document, &format) != nil || format.Kind != facts.Kind {
		return nil, fmt.Errorf("it is not the output of `flightgate probe`: want kind %s", facts.Kind)
	}
	if format.APIVersion != facts.APIVersion {
		return nil, fmt.Errorf("its format is %q and this flightgate reads %s: run the same release here and on the nodes", format.APIVersion, facts.APIVersion)
	}
	if err := json.Unmarshal(document, facts); err != nil {
		return nil, err
	}
	undecided := func(dir cluster.CNIDirectory) bool { return dir.Winner == "" && dir.Fault == "" }
	switch {
	case facts.Name == "":
		return nil, errors.New("it names no node in metadata.name")
	case facts.Host != nil && facts.Host.Format > cluster.HostFactsFormat:
		return nil, fmt.Errorf("its host facts have format %d and this flightgate reads up to %d: run the same release here and on the nodes", facts.Host.Format, cluster.HostFactsFormat)
	case facts.Unanswered == "" && (len(facts.CNI) == 0 || slices.ContainsFunc(facts.CNI, undecided)):
		return nil, fmt.Errorf("it does not say whether node %s has a CNI configuration", facts.Name)
	}
	return facts, nil
}

// TerminationMessage packs facts into a pod's status, which arrives even when the node's logs cannot be reached,
// as while its serving certificate is pending. It is empty if they do not fit.
func TerminationMessage(facts *cluster.Facts) (string, error) {
	packed, err := pack(facts)
	if len(packed) > terminationLimit {
		return "", nil
	}
	return packed, err
}

func decodeTerminationMessage(message string) ([]*cluster.Facts, error) {
	reader, err := unpack(message)
	if err != nil {
		return nil, fmt.Errorf("it is not the output of `flightgate probe`: %w", err)
	}
	return decode(reader)
}

// pack is JSON, compressed, in base64.
func pack(value any) (string, error) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(writer).Encode(value), writer.Close()); err != nil {
		return "", err
	}
	return base64.StdEncoding.EncodeToString(packed.Bytes()), nil
}

func unpack(text string) (io.Reader, error) {
	return gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text)))
}
