package change

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
)

// The limits on a change. docs/change.md states them.
const (
	// MaxSize bounds all its files together.
	MaxSize = 64 << 20
	// maxObjectSize is the API server's limit on a request, which is twice etcd's on an object.
	maxObjectSize = 3 << 20
	// A parsed value takes some hundred times the memory of its text, so values are counted too.
	maxDocumentValues = 250_000
	maxValues         = 2_000_000
	maxObjects        = 5_000
	maxFiles          = 200_000
)

// limitError is input past a limit.
type limitError struct{ error }

var (
	errTooLarge       = fmt.Errorf("the change is larger than %d MB; a dump of the cluster goes to --from", MaxSize>>20)
	errTooManyObjects = fmt.Errorf("the change has more than %d objects that can touch a node; name one cluster's files at a time", maxObjects)
	errTooManyFiles   = fmt.Errorf("the folders hold more than %d files; name those that hold the nodes' configuration", maxFiles)
	errObjectTooLarge = limitError{fmt.Errorf("an object is larger than %d MB, and etcd stores at most 1.5 MB; deliver large files in an image", maxObjectSize>>20)}
	errDocumentDense  = limitError{fmt.Errorf("a document has more than %d lines and values; split it", maxDocumentValues)}
	errTooManyValues  = limitError{fmt.Errorf("the change has more than %d lines and values; name one cluster's files at a time", maxValues)}
)

func isLimit(err error) bool {
	_, is := errors.AsType[limitError](err)
	return is
}

var listKind = regexp.MustCompile(`kind["']?[ \t]*:[ \t]*["']?\w*List\b`)

// mayBeLarge is true for a List, whose items are measured one by one, and for a config that Butane will compress.
func (d *document) mayBeLarge() bool { return listKind.Match(d.text) || butaneVariant.Match(d.text) }

// admit refuses a document before it is parsed. Files about nodes have a budget of their own, which others cannot use up.
func (r *reader) admit(doc *document, aboutNodes bool) error {
	if len(doc.text) > maxObjectSize && !doc.mayBeLarge() {
		return errObjectTooLarge
	}
	// Every value but the first follows one of these, or shares a line with its key.
	values := 0
	for _, mark := range []string{"\n", "\r", "\u0085", "\u2028", "\u2029", ",", "[", "{", "- ", "? "} {
		values += bytes.Count(doc.text, []byte(mark))
	}
	if values > maxDocumentValues {
		return errDocumentDense
	}
	if r.values[aboutNodes] += values; r.values[aboutNodes] > maxValues {
		return errTooManyValues
	}
	return nil
}
