package read

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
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

// part is one thing in the files that can touch a node: an object to apply or to delete, or a gap.
type part struct {
	manifest change.Manifest
	deletes  bool
	gap      *change.Unjudged
	// id pairs it with a part of the base, and digest says whether the two differ.
	id, digest string
	same       bool
	// unrendered marks a gap that stands for objects which nobody could have applied as they are written.
	unrendered bool
	// translated marks what Butane made, which gives way to a committed copy.
	translated bool
	// unlisted marks such a part beside a kustomization, which applies only the copy.
	unlisted bool
	// stock marks an input of a generator, which picks among such files and completes them.
	stock  bool
	within carrier
	// file is where it is written, and overlay the folder of the kustomization that built it, or "".
	file, overlay string
}

func (p part) applies() bool { return p.gap == nil && !p.deletes }

func (r *reader) add(from source, p part) {
	p.file, p.within = from.name, from.within
	p.manifest.AtInstallation, p.manifest.Adds = from.within.forNewNodes, from.within.merges
	from.into.parts, r.objects = append(from.into.parts, p), r.objects+1
}

func (r *reader) addManifest(from source, manifest change.Manifest) {
	r.add(from, part{manifest: manifest, id: idOf(manifest), digest: digestOf(manifest.Object)})
}

// addUnread adds a gap that is known by its file.
func (r *reader) addUnread(from source, digest string, gap change.Unjudged) {
	r.add(from, part{gap: &gap, id: gap.Name + " in " + r.twin(from.name), digest: digest, unrendered: true})
}

// idOf leaves out the namespace of a kind that has none, in which kustomize may have put it.
func idOf(manifest change.Manifest) string {
	namespace := ""
	if kind, known := change.KindOf(manifest.Unstructured, manifest.GetNamespace()); known && !kind.Judged() {
		namespace = manifest.GetNamespace()
	}
	return strings.Join([]string{change.GroupOf(manifest.GetAPIVersion()), manifest.GetKind(), namespace, manifest.GetName()}, "/")
}

// digestOf is the same for two values however their files are laid out.
func digestOf(values ...any) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(values) // They were decoded from text.
	return string(hash.Sum(nil))
}

// digestOfFolder covers the files at any depth.
func (r *reader) digestOfFolder(folder string) string {
	real := r.realPath(folder)
	if r.digests[real] == "" {
		var files []string
		// A file that cannot be read is none that another tool could take in.
		_ = filepath.WalkDir(real, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() && path != real && strings.HasPrefix(entry.Name(), ".") {
				return filepath.SkipDir
			}
			if err == nil && !entry.IsDir() {
				files = append(files, strings.TrimPrefix(path, real)+r.digestOfFile(path))
			}
			return nil
		})
		r.digests[real] = digestOf([]byte(strings.Join(files, "\x00")))
	}
	return r.digests[real]
}

func (r *reader) digestOfFile(real string) string {
	if info, err := os.Stat(real); r.digests[real] == "" && err == nil && info.Mode().IsRegular() {
		if file, err := os.Open(real); err == nil { //nolint:gosec // The caller's paths lead to it.
			hash := sha256.New()
			_, _ = io.Copy(hash, file)
			_ = file.Close()
			r.digests[real] = string(hash.Sum(nil))
		}
	}
	return r.digests[real]
}

// collect makes a change of the parts that differ from the base, and of those of the base that are gone.
func (r *reader) collect(gone []part) Files {
	files := Files{Set: change.Set{Skipped: condense(r.skipped)}}
	// Several overlays can take the same part.
	taken := map[string]bool{}
	for _, p := range slices.Concat(r.parts, gone) {
		key := p.id + p.digest
		if r.ManyClusters && !p.deletes {
			key += p.file
		}
		if p.gap != nil {
			key += fmt.Sprint(p.gap, p.gap.Unread)
		}
		if p.same || taken[key] && (p.overlay != "" || p.deletes) {
			continue
		}
		taken[key] = p.overlay != "" || p.deletes
		switch {
		case p.gap != nil:
			files.Unjudged = append(files.Unjudged, *p.gap)
			continue
		case p.deletes:
			files.Delete = append(files.Delete, p.manifest.Ref())
		default:
			files.Apply = append(files.Apply, p.manifest)
		}
		// rollout applies no object of a gated kind anyway, and the policy may leave that kind to others.
		if p.within.name != "" && change.JudgedKindOf(p.manifest.Ref(), p.manifest.GetAPIVersion()).Gate == "" {
			files.carried = append(files.carried, p.within.refusal(p.manifest))
		}
	}
	sortByName(files.Apply)
	return files
}

func sortByName(manifests []change.Manifest) {
	slices.SortStableFunc(manifests, func(a, b change.Manifest) int { return cmp.Compare(nameOf(a), nameOf(b)) })
}

// condense makes one entry of a repository's other files, and of its objects of each other kind.
func condense(skipped []change.Skipped) (entries []change.Skipped) {
	const most = 20
	key := func(skip change.Skipped) change.Skipped { return change.Skipped{Kind: skip.Kind, Reason: skip.Reason} }
	counts := map[change.Skipped]int{}
	for _, skip := range skipped {
		counts[key(skip)]++
	}
	for _, skip := range skipped {
		switch count := counts[key(skip)]; {
		case count == 0:
		case count <= most || skip.Kind == "" && skip.Reason != unrelated && skip.Reason != hidden:
			entries = append(entries, skip)
		default:
			counts[key(skip)], skip.Count, skip.Name = 0, count, checks.Count(count, "file")
			if skip.Kind != "" {
				skip.Name = fmt.Sprintf("%d objects of the kind %s", count, skip.Kind)
			}
			entries = append(entries, skip)
		}
	}
	return entries
}
