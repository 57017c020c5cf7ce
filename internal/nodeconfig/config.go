// Package nodeconfig holds a node's configuration as names, digests and facts, and says how two differ.
//
// That one form is the same live, from a dump and from a snapshot, so whatever is judged by it has one verdict.
package nodeconfig

import (
	"slices"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	"k8s.io/utils/ptr"

	"example.com/flightgate/internal/nodeconfig/content"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// Config is what a MachineConfig's spec.config puts on a node. It must not be changed. Its lists are in the order
// in which they are written, and a nil field is one that a merge takes from an earlier config.
type Config struct {
	// Spec is the version of Ignition that the config declares.
	Spec     string    `json:"spec,omitempty"`
	Problems []Problem `json:"problems,omitempty"`
	// Unreadable says that not even the config's structure is known.
	Unreadable bool `json:"unreadable,omitempty"`

	Files []File `json:"files,omitempty"`
	Units []Unit `json:"units,omitempty"`
	Users []User `json:"users,omitempty"`
	Fixed Fixed  `json:"fixed"`

	// Lacks is a sentence on the facts that the config's source did not keep, or "".
	Lacks string `json:"lacks,omitempty"`
	// Unmergeable says that only whole entries are known, which compare but do not merge.
	Unmergeable bool `json:"unmergeable,omitempty"`
	// Predicted marks a config that flightgate has merged, and that no cluster holds.
	Predicted bool `json:"-"`
	// dropsEmptyCompression marks a merge that tells no empty compression from none.
	dropsEmptyCompression bool
}

// Problem is something wrong with the way that an object is written.
type Problem struct {
	// Path leads to the field.
	Path    []string `json:"path,omitempty"`
	Message string   `json:"message"`
	// Fatal problems get the object refused. The others are unknown keys, which are dropped.
	Fatal bool `json:"fatal,omitempty"`
	// Line and Column take the place of Path where the problem is one of the user's text, and not of a field.
	Line, Column int `json:"-"`
}

// File is one entry of storage.files.
type File struct {
	types.Node
	Mode        *int    `json:"mode,omitempty"`
	Compression *string `json:"compression,omitempty"`
	// Appends counts the entries of append.
	Appends int   `json:"appends,omitempty"`
	Text    *Text `json:"text,omitempty"`
	// Hash stands for verification.hash, which the daemon only compares.
	Hash *Text `json:"hash,omitempty"`
}

// Unit is one entry of systemd.units.
type Unit struct {
	Name    string   `json:"name"`
	Enabled *bool    `json:"enabled,omitempty"`
	Mask    *bool    `json:"mask,omitempty"`
	Text    *Text    `json:"text,omitempty"`
	DropIns []DropIn `json:"dropIns,omitempty"`
}

// DropIn is one of a unit's drop-ins.
type DropIn struct {
	Name string `json:"name"`
	Text *Text  `json:"text,omitempty"`
}

// User is one entry of passwd.users. Its password and SSH keys are digests.
type User struct {
	// Account holds the other fields, of which MCO can change none.
	Account  types.PasswdUser `json:"account"`
	Password *string          `json:"password,omitempty"`
	Keys     []string         `json:"keys,omitempty"`
}

// Fixed holds the sections that only an installation can apply. LUKS, which MCO does not compare, holds keys and is left out.
type Fixed struct {
	Disks           []types.Disk          `json:"disks,omitempty"`
	Filesystems     []types.Filesystem    `json:"filesystems,omitempty"`
	Raid            []types.Raid          `json:"raid,omitempty"`
	Directories     []types.Directory     `json:"directories,omitempty"`
	Links           []types.Link          `json:"links,omitempty"`
	Groups          []types.PasswdGroup   `json:"groups,omitempty"`
	KernelArguments types.KernelArguments `json:"kernelArguments"`
}

// Invalid reports whether Ignition's own validation refuses the config.
func (c *Config) Invalid() bool {
	return slices.ContainsFunc(c.Problems, func(problem Problem) bool { return problem.Fatal })
}

// File returns the file at a path, or nil.
func (c *Config) File(path string) *File {
	for i := range c.Files {
		if c.Files[i].Path == path {
			return &c.Files[i]
		}
	}
	return nil
}

// Unit returns the named unit, or nil.
func (c *Config) Unit(name string) *Unit {
	for i := range c.Units {
		if c.Units[i].Name == name {
			return &c.Units[i]
		}
	}
	return nil
}

// Permissions is the mode that the daemon gives the file.
func (f *File) Permissions() int { return ptr.Deref(f.Mode, 0o644) }

// Facts describes what the node gets. The file may be nil.
func (f *File) Facts() nodefile.Facts {
	if f == nil || f.Text.Sum() == "" {
		return nodefile.Facts{}
	}
	// A merge can take the content from one config and its compression from another.
	switch facts, compressed := f.Text.Facts(), ptr.Deref(f.Compression, "") != ""; {
	case compressed == f.Text.compressed:
		return facts
	case !compressed:
		return nodefile.Facts{Packed: true, Problems: nodefile.StillPacked(f.Path)}
	case facts.Packed:
		return nodefile.Facts{}
	}
	return undecodable(content.ErrNotGzip)
}

// Sum is the same for two entries that MCO takes for equal. The same content in another encoding is a change to it.
func (f *File) Sum() string {
	return nodefile.Digest([]any{f.Text.Sum(), ptr.Deref(f.Compression, ""), f.Mode, ptr.Deref(f.Overwrite, true), f.User, f.Group, f.Appends, f.Hash.Sum()})
}

// Key is the unit's name, as a file's is its path.
func (u Unit) Key() string { return u.Name }

// Sum is File.Sum for a unit with its drop-ins. Their order counts, and empty contents differ from none.
func (u *Unit) Sum() string {
	parts := []any{u.Enabled, u.Mask, u.Text != nil, u.Text.Sum()}
	for _, dropIn := range u.DropIns {
		parts = append(parts, dropIn.Name, dropIn.Text != nil, dropIn.Text.Sum())
	}
	return nodefile.Digest(parts)
}

// Texts maps each drop-in of a unit, which may be nil, to its text, and "" to the unit's own.
func (u *Unit) Texts() map[string]*Text {
	if u == nil {
		return nil
	}
	texts := map[string]*Text{"": u.Text}
	for _, dropIn := range u.DropIns {
		texts[dropIn.Name] = dropIn.Text
	}
	return texts
}

// NameOnly reports whether the user has no field but its name and its credentials.
func (u User) NameOnly() bool {
	return nodefile.Digest(u.Account) == nodefile.Digest(types.PasswdUser{Name: u.Account.Name})
}
