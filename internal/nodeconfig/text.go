package nodeconfig

import (
	"encoding/json"
	"errors"
	"sync"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	"github.com/vincent-petithory/dataurl"

	"example.com/flightgate/internal/nodeconfig/content"
	"example.com/flightgate/internal/nodeconfig/nodefile"
	"example.com/flightgate/internal/redact"
)

// Text is what is known of the content of a file, a unit or a drop-in. Its methods take a nil Text for no content.
type Text struct {
	sum  string
	size int
	// compressed says whether the facts are of the unpacked content.
	compressed bool
	facts      func() nodefile.Facts
	content    content.Ref
}

// Sum is a digest of the content as it is encoded, or "" if there is none.
func (t *Text) Sum() string {
	if t == nil {
		return ""
	}
	return t.sum
}

// Size is about the number of bytes that the content takes in the MachineConfig.
func (t *Text) Size() int {
	if t == nil {
		return 0
	}
	return t.size
}

// Facts says what the program that reads the content will make of it. For a file, ask File.Facts.
func (t *Text) Facts() nodefile.Facts {
	if t.Sum() == "" {
		return nodefile.Facts{}
	}
	return t.facts()
}

// Content refers to the content itself, which package content can read where the source has kept it.
func (t *Text) Content() content.Ref {
	if t.Sum() == "" {
		return content.Text("")
	}
	return t.content
}

// NewFile is a file as MCO's controllers generate it.
func NewFile(path string, bytes []byte) File {
	return File{Node: types.Node{Path: path, Overwrite: new(true)}, Mode: new(0o644), Text: fileText(path, new(dataurl.EncodeBytes(bytes)), "")}
}

// UnitText is the text of a unit, or of one of its drop-ins.
func UnitText(unit string, text *string) *Text {
	if text == nil {
		return nil
	}
	return newText(*text, content.Text(*text), func() nodefile.Facts { return nodefile.InspectUnit(unit, *text) })
}

func hashText(hash *string) *Text {
	if hash == nil {
		return nil
	}
	return savedText{Sum: sumOf(*hash)}.text()
}

func fileText(path string, source *string, compression string) *Text {
	if source == nil {
		return nil
	}
	ref := content.File(*source, compression)
	text := newText(*source, ref, func() nodefile.Facts {
		bytes, err := content.Read(ref)
		if errors.Is(err, content.ErrTooLarge) {
			return nodefile.Facts{}
		} else if err != nil {
			return undecodable(err)
		}
		return nodefile.Inspect(path, bytes)
	})
	text.compressed = compression != ""
	return text
}

// newText rounds the size down, so that it tells nothing of a short secret's length.
func newText(encoded string, ref content.Ref, inspect func() nodefile.Facts) *Text {
	return &Text{sum: sumOf(encoded), size: len(encoded) &^ 63, facts: sync.OnceValue(inspect), content: ref}
}

func sumOf(text string) string {
	if text == "" {
		return ""
	}
	return nodefile.Digest(text)
}

func undecodable(err error) nodefile.Facts {
	return nodefile.Facts{Problems: []nodefile.Problem{{Kind: nodefile.Undecodable, Message: err.Error()}}}
}

// savedText is a Text without its content.
type savedText struct {
	Sum        string         `json:"sum,omitempty"`
	Size       int            `json:"size,omitempty"`
	Compressed bool           `json:"compressed,omitempty"`
	Facts      nodefile.Facts `json:"facts,omitzero"`
}

func (s savedText) text() *Text {
	return &Text{sum: s.Sum, size: s.Size, compressed: s.Compressed, facts: func() nodefile.Facts { return s.Facts }}
}

// MarshalJSON leaves the content out.
func (t *Text) MarshalJSON() ([]byte, error) {
	return json.Marshal(savedText{t.sum, t.size, t.compressed, redact.Value(t.Facts())})
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (t *Text) UnmarshalJSON(data []byte) error {
	var saved savedText
	err := json.Unmarshal(data, &saved)
	*t = *saved.text()
	return err
}
