// Package release holds the manifests of the target release against the cluster: which the CVO would write, and what would refuse them.
package release

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/evidence"
	"example.com/flightgate/internal/evidence/release/payload"
)

// maxRelease is about ten times the manifests of a release.
const maxRelease = 256 << 20

// Source is the evidence.Gatherer of a release's manifests.
type Source struct {
	// Path is a folder that `oc adm release extract` wrote.
	Path string
	// TrialRate is the most dry runs in a second. With 0 none is sent.
	TrialRate int
	// Saving gathers for a snapshot, which names no target.
	Saving bool
	// Load reads more kinds of the same cluster or dump. They stay out of the snapshot, since they can hold credentials.
	Load func(context.Context, []cluster.Kind) (*cluster.Snapshot, error)
}

// Kind is cluster.Releases.
func (*Source) Kind() cluster.Kind { return cluster.Releases }

// Kinds lists what must be read beside the manifests.
func (s *Source) Kinds() []cluster.Kind {
	if s.Path == "" {
		return nil
	}
	return []cluster.Kind{cluster.CRDs, change.FeatureGates()}
}

// Validate refuses a path that holds no release.
func (s *Source) Validate() error {
	if s.Path == "" {
		return nil
	}
	if _, err := os.Stat(filepath.Join(s.Path, payload.Metadata)); err != nil {
		return fmt.Errorf("--release-manifests: want a folder that `oc adm release extract --to` wrote: %w", err)
	}
	return nil
}

// Gather does nothing once the CVO has accepted the release, which it then judges itself.
func (s *Source) Gather(ctx context.Context, snapshot *cluster.Snapshot, run evidence.Run) (*cluster.Snapshot, error) {
	scope, version := run.Request.Scope, snapshot.ClusterVersion()
	if s.Path == "" || version == nil || !s.Saving && (!scope.BeforeUpgrade() || scope.Underway || scope.To == version.Status.Desired.Version) {
		return snapshot, nil
	}
	files, err := read(s.Path)
	if err != nil {
		return nil, fmt.Errorf("--release-manifests %s: %w", s.Path, err)
	}
	selected := files.Select(change.SelectorOf(snapshot))
	if len(selected) == 0 {
		return nil, fmt.Errorf("--release-manifests %s: none of its manifests is for this cluster's profile", s.Path)
	}
	release := &cluster.Release{ObjectMeta: metav1.ObjectMeta{Name: files.Version}, ReleaseOutline: files.Outline(selected)}
	coverage := cluster.Coverage{State: cluster.Complete}
	if s.Saving || files.Version == scope.To {
		writes := writesOf(selected)
		release.Violations, release.Unread = s.validateConfig(ctx, selected)
		if s.TrialRate > 0 {
			if coverage, err = tryAll(ctx, snapshot, run, s.TrialRate, writes); err != nil {
				return nil, err
			}
		}
		for _, w := range writes {
			if !payload.Deleted(w.manifest) || w.Refusal != "" {
				release.Objects = append(release.Objects, w.ReleaseObject)
			}
		}
	}
	fork := snapshot.Fork()
	fork.Add(cluster.Releases, release)
	fork.Cover(cluster.Releases, coverage)
	return fork.Build(snapshot.Source, snapshot.Time), nil
}

// read takes no subfolder, as the CVO takes none.
func read(dir string) (*payload.Payload, error) {
	folder := os.DirFS(dir)
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	files, size := &payload.Payload{}, 0
	for _, entry := range entries {
		if entry.IsDir() || !payload.Reads(entry.Name()) {
			continue
		}
		content, err := readFile(folder, entry.Name())
		if err != nil {
			return nil, err
		}
		if size += len(content); size > maxRelease {
			return nil, fmt.Errorf("it holds more than %d MiB of manifests, which no release does", maxRelease>>20)
		}
		if err := files.Add(entry.Name(), content); err != nil {
			return nil, err
		}
	}
	if files.Version == "" || files.Empty() {
		return nil, errors.New("it lacks " + payload.Metadata + " or the manifests")
	}
	return files, nil
}

func readFile(folder fs.FS, name string) ([]byte, error) {
	// Opening a pipe would wait for ever.
	if info, err := fs.Stat(folder, name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, payload.MaxFile+1))
}
