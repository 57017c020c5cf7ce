package nodeconfig

import (
	"github.com/coreos/ignition/v2/config/v3_5/types"

	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// Altered is a file that will change in a way that only its writer knows. It keeps the facts of the earlier version, which
// may be nil, and has no content. The same cause gives the same file. The cause must hold no secret.
func Altered(path string, earlier *File, cause any) File {
	file, facts := File{Node: types.Node{Path: path, Overwrite: new(true)}, Mode: new(0o644)}, earlier.Facts()
	size := 0
	if earlier != nil {
		file.Node, file.Mode, size = earlier.Node, earlier.Mode, earlier.Text.Size()
	}
	facts.Meaning = ""
	file.Text = &Text{sum: nodefile.Digest([]any{path, cause}), size: size, facts: func() nodefile.Facts { return facts }}
	return file
}

// WithoutContent is a text that stands in for another with the same facts, so that --diff must not show it.
func (t *Text) WithoutContent() *Text { return &Text{sum: t.sum, size: t.size, facts: t.facts} }
