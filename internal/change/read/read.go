// Package read makes a change of the files that people keep: plain manifests, kustomize overlays and the objects that carry
// others, less what the same files held before.
package read

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
)

// Stdin is the file name of what was read from "-".
const Stdin = "standard input"

// Options say what to read.
type Options struct {
	// Paths are files, folders, or "-" for Stdin.
	Paths []string
	Stdin io.Reader
	// Base names the same files before the change. Since takes them from a revision in Git instead.
	Base  []string
	Since string
	// Delete names objects as KIND/NAME.
	Delete []string
	// Exclude holds the patterns of paths that are not read.
	Exclude []string
	// ManagedElsewhere lists the kinds that the policy leaves to somebody else.
	ManagedElsewhere []string
	// AllowEmpty accepts paths that hold nothing for MCO.
	AllowEmpty bool
	// ManyClusters says that the paths may hold a whole repository, and that the caller goes by PerCluster.
	ManyClusters bool
}

// Files is what the files hold. Apply is in order of kind and name, and two may have the same name: see Together.
type Files struct {
	change.Set
	// PerCluster has all objects of each cluster that the change concerns, and Before the same clusters' in the base.
	// They are set with ManyClusters.
	PerCluster, Before [][]change.Manifest
	// carried lists the objects of Apply and Delete that are inside another.
	carried []change.Unjudged
}

// reader reads one side of a change.
type reader struct {
	Options
	// twins is set in the reader of the base. It holds the change's own name for each of Paths.
	twins  []string
	isBase bool

	parts   []part
	skipped []change.Skipped
	// dormant says that the files configure nodes in a way that has no effect, as a policy that only informs does.
	dormant bool
	// broken has the error of each file that is a gap since it cannot be parsed.
	broken []error

	// room is what is left of MaxSize. values counts what was parsed of the files that are about nodes, and of the present other one.
	room, objects int
	values        map[bool]int

	workDir string
	buffer  []byte
	// Every key below is a real path. seen makes overlapping paths and loops of links count once.
	seen, mentions map[string]bool
	loaded         map[string]*contents
	realPaths      map[string]string
	installers     map[string]bool
	digests        map[string]string
	schemas        map[string][]byte
	// kustomizations holds nil for a folder that has none.
	kustomizations map[string]*kustomization
	// built holds the parts of each text that kustomize has put out.
	built map[string]*contents

	// found and overlays are what the paths lead to.
	found    []candidate
	overlays []*kustomization
}

func newReader(options Options) *reader {
	r := &reader{
		Options: options, room: MaxSize, values: map[bool]int{}, seen: map[string]bool{}, mentions: map[string]bool{}, loaded: map[string]*contents{},
		realPaths: map[string]string{}, installers: map[string]bool{}, digests: map[string]string{}, kustomizations: map[string]*kustomization{}, built: map[string]*contents{},
		schemas: map[string][]byte{},
	}
	// Without one, no relative path can be read either.
	r.workDir, _ = os.Getwd()
	return r
}

// Read fails on a file that cannot be read as YAML or JSON. What is wrong with an object is in its Problems.
func Read(ctx context.Context, options Options) (Files, error) {
	if err := options.validate(); err != nil {
		return Files{}, err
	}
	base, err := readBase(ctx, options)
	if err != nil {
		return Files{}, err
	}
	r := newReader(options)
	if options.Since != "" {
		// The change may have deleted a path.
		r.Paths = slices.DeleteFunc(slices.Clone(r.Paths), func(path string) bool { return !exists(path) && slices.Contains(base.twins, path) })
	}
	if err := r.readAll(ctx); err != nil {
		return Files{}, err
	}
	if len(options.Paths) > 0 && len(r.parts)+len(base.parts)+len(options.Delete) == 0 && !r.dormant && !options.AllowEmpty {
		return Files{}, r.nothingRead(options.Paths)
	}
	if len(r.broken) > 0 && len(r.broken) == len(r.parts) {
		return Files{}, r.broken[0]
	}
	if err := r.refuseRivalOverlays(); err != nil {
		return Files{}, err
	}
	gone := r.compareWith(base)
	if (options.Since != "" || len(options.Base) > 0) && !options.ManyClusters {
		r.follow(base)
	}
	files := r.collect(gone)
	if err := files.addDeletions(options.Delete, r.parts); err != nil {
		return Files{}, err
	}
	files.Idle = len(options.Paths) > 0 && files.Empty() && len(files.Unjudged) == 0
	changes := [][]change.Manifest{files.Apply}
	if options.ManyClusters {
		files.PerCluster, files.Before = r.perCluster(base, gone)
		changes = files.PerCluster
	}
	return files, r.admitChanges(changes)
}

func (o Options) validate() error {
	switch {
	case len(o.Base) > 0 && o.Since != "":
		return errors.New("--base and --since both give the files before the change: use one")
	case len(o.Paths) == 0 && (len(o.Base) > 0 || o.Since != ""):
		return errors.New("--base and --since need -f, which gives the files after the change")
	case slices.Contains(o.Paths, "-") && slices.Contains(o.Base, "-"):
		return errors.New("-f and --base cannot both read standard input")
	}
	return validatePatterns(o.Exclude)
}

func (r *reader) readAll(ctx context.Context) error {
	for _, path := range r.Paths {
		if err := r.walkPath(ctx, path); err != nil {
			return r.asFlag(err)
		}
	}
	if err := r.readFound(ctx); err != nil {
		return r.asFlag(err)
	}
	r.preferCommitted()
	return nil
}

// asFlag starts an error about a path with the flag that gave it. lint takes its paths as arguments.
func (r *reader) asFlag(err error) error {
	if r.isBase || r.ManyClusters {
		return err
	}
	return fmt.Errorf("-f %w", err)
}

func (r *reader) nothingRead(paths []string) error {
	const wanted = "want MachineConfigs or other objects that configure nodes"
	var skipped []string
	for _, skip := range r.skipped {
		skipped = append(skipped, fmt.Sprintf("%s (%s)", skip.Name, skip.Reason))
	}
	if len(skipped) == 0 {
		return r.asFlag(fmt.Errorf("%s: it holds no object; %s", strings.Join(paths, ", "), wanted))
	}
	return r.asFlag(fmt.Errorf("%s: it is no change to nodes; %s. Skipped: %s", strings.Join(paths, ", "), wanted, checks.List(skipped)))
}

// realPath is absolute, and has no links.
func (r *reader) realPath(path string) string {
	resolved, known := r.realPaths[path]
	if known {
		return resolved
	}
	resolved = path
	if !filepath.IsAbs(path) {
		// Join would take ".." off the name of a link before it is followed.
		resolved = r.workDir + string(filepath.Separator) + path
	}
	if followed, err := filepath.EvalSymlinks(resolved); err == nil {
		resolved = followed
	}
	r.realPaths[path] = resolved
	return resolved
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Why a file is left out. The first two are the bulk of a repository.
const (
	unrelated = "nothing for nodes"
	hidden    = "hidden"
	excluded  = "excluded"
	unlisted  = "no kustomization lists it"
)

func (r *reader) skip(name, reason string) {
	r.skipped = append(r.skipped, change.Skipped{Name: name, Reason: reason})
}

func pathError(path string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
