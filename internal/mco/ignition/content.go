package ignition

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	"github.com/vincent-petithory/dataurl"
	"k8s.io/utils/ptr"

	"example.com/flightgate/internal/mco/nodefile"
)

// maxContent bounds what is unpacked of one file. No program's configuration comes near it.
const maxContent = 16 << 20

// standIn starts the text that replaces content in an outline. A digest follows, and then the facts as JSON.
const standIn = "outline:"

// ErrNotKept says that a file's content is not at hand, because the snapshot was saved without it or it is too large.
var ErrNotKept = errors.New("its content was not kept")

// NewFile is a file as MCO's controllers generate it.
func NewFile(path string, content []byte) types.File {
	file := types.File{Node: types.Node{Path: path, Overwrite: new(true)}}
	file.Mode, file.Contents.Source = new(0o644), new(dataurl.EncodeBytes(content))
	return file
}

// File returns the file at a path, or nil.
func (c *Config) File(path string) *types.File {
	for i := range c.Storage.Files {
		if c.Storage.Files[i].Path == path {
			return &c.Storage.Files[i]
		}
	}
	return nil
}

// Unit returns the named unit, or nil.
func (c *Config) Unit(name string) *types.Unit {
	for i := range c.Systemd.Units {
		if c.Systemd.Units[i].Name == name {
			return &c.Systemd.Units[i]
		}
	}
	return nil
}

// Mode is the mode that the daemon gives a file.
func Mode(file *types.File) int { return ptr.Deref(file.Mode, 0o644) }

// Content decodes a file as the machine-config daemon does. The error completes a sentence about the file.
func Content(file *types.File) ([]byte, error) { return contentUpTo(file, maxContent) }

// contentUpTo gives up with ErrNotKept once it has unpacked limit bytes.
func contentUpTo(file *types.File, limit int) ([]byte, error) {
	if file.Contents.Source == nil {
		return nil, nil
	}
	source := *file.Contents.Source
	if strings.HasPrefix(source, standIn) {
		return nil, ErrNotKept
	}
	if !strings.HasPrefix(source, "data:") {
		return nil, errors.New("has a source that is not a data: URL, and the daemon fetches nothing")
	}
	url, err := dataurl.DecodeString(source)
	if err != nil {
		return nil, errors.New("has a data: URL that cannot be decoded")
	}
	if ptr.Deref(file.Contents.Compression, "") == "" {
		return url.Data, nil
	}
	var content []byte
	reader, err := gzip.NewReader(bytes.NewReader(url.Data))
	if err == nil {
		content, err = io.ReadAll(io.LimitReader(reader, int64(limit)))
	}
	if err != nil {
		return nil, errors.New("is marked as compressed, but is not whole gzip data")
	}
	if len(content) == limit {
		return nil, ErrNotKept
	}
	return content, nil
}

// UnitText returns the text of a unit or a drop-in, and whether it is at hand.
func UnitText(contents *string) (string, bool) {
	text := ptr.Deref(contents, "")
	if strings.HasPrefix(text, standIn) {
		return "", false
	}
	return text, true
}

// FileFacts inspects a file, which may be nil.
func FileFacts(file *types.File) nodefile.Facts {
	if file == nil {
		return nodefile.Facts{}
	}
	content, err := Content(file)
	if errors.Is(err, ErrNotKept) {
		return savedFacts(*file.Contents.Source)
	}
	if err != nil {
		return nodefile.Facts{Flaws: []nodefile.Flaw{{Kind: nodefile.Undecodable, Problem: err.Error()}}}
	}
	facts := nodefile.Inspect(file.Path, content)
	if bytes.HasPrefix(content, []byte{0x1f, 0x8b, 8}) && !strings.HasSuffix(file.Path, "gz") {
		facts.Flaws = append(facts.Flaws, nodefile.Flaw{Kind: nodefile.Ignored, Problem: `is gzip data without "compression: gzip", so it is written still packed`})
	}
	return facts
}

// UnitFacts inspects the text of a unit, or of one of its drop-ins.
func UnitFacts(unit string, contents *string) nodefile.Facts {
	text, kept := UnitText(contents)
	if !kept {
		return savedFacts(*contents)
	}
	if text == "" {
		return nodefile.Facts{}
	}
	return nodefile.InspectUnit(unit, text)
}

func savedFacts(text string) (facts nodefile.Facts) {
	if _, saved, found := strings.Cut(text, " "); found && strings.HasPrefix(text, standIn) {
		_ = json.Unmarshal([]byte(saved), &facts) // Facts that cannot be read claim nothing.
	}
	return facts
}

// Sum is the same for a text and for what stands in for it in an outline. It is "" for no text.
func Sum(text *string) string {
	if text == nil || *text == "" {
		return ""
	}
	if rest, found := strings.CutPrefix(*text, standIn); found {
		sum, _, _ := strings.Cut(rest, " ")
		return sum
	}
	return nodefile.Digest(*text)
}

// FileSum is the same for two entries that MCO takes for equal. The same content in another encoding is a change to it.
func FileSum(file *types.File) string {
	return nodefile.Digest([]any{
		Sum(file.Contents.Source), ptr.Deref(file.Contents.Compression, ""), file.Mode, ptr.Deref(file.Overwrite, true),
		file.User, file.Group, len(file.Append),
	})
}

// UnitSum is FileSum for a unit with its drop-ins.
func UnitSum(unit *types.Unit) string {
	dropIns := map[string]string{}
	for _, dropIn := range unit.Dropins {
		dropIns[dropIn.Name] = Sum(dropIn.Contents)
	}
	return nodefile.Digest([]any{Sum(unit.Contents), unit.Enabled, unit.Mask, dropIns})
}
