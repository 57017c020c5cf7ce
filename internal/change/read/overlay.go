package read

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
)

// readFound builds each kustomization that no other takes as a base, and then reads the files that none accounts for.
func (r *reader) readFound(ctx context.Context) error {
	var loose []candidate
	patchOf := map[string]*kustomization{}
	for _, file := range r.found {
		if k := r.ownerOfPatch(file); k != nil && !file.governed {
			patchOf[file.real] = k
			if r.ManyClusters && r.editsNodes(k, file.real) {
				r.addOverlay(k, false)
			}
		}
	}
	taken, isBase := map[string]bool{}, map[*kustomization]bool{}
	for _, overlay := range r.overlays {
		if isBase[overlay] {
			continue
		}
		for _, k := range overlay.tree() {
			isBase[k] = isBase[k] || k != overlay
			for _, entry := range k.entries {
				taken[entry.file] = true
			}
			for _, input := range k.inputs {
				taken[input] = true
			}
		}
	}
	for _, file := range r.found {
		switch k := patchOf[file.real]; {
		case taken[file.real]:
		case k != nil && r.editsNodes(k, file.real):
			r.parts = append(r.parts, part{id: "patch " + r.twin(file.name), digest: r.digestOfFile(file.real), file: file.name, unrendered: true, gap: &change.Unjudged{
				Name: "the patch", Location: change.Location{File: file.name}, Unread: true,
				Reason: "it is no whole object", Remedy: "Name its overlay, " + filepath.Dir(k.file) + ", instead.",
			}})
		case k != nil:
			r.skip(file.name, unrelated)
		default:
			loose = append(loose, file)
		}
	}
	for _, k := range r.overlays {
		if !isBase[k] {
			if err := r.readOverlay(ctx, k, loose); err != nil {
				return err
			}
		}
	}
	for _, file := range loose {
		if err := r.readLoose(ctx, file); err != nil {
			return err
		}
	}
	return nil
}

// ownerOfPatch finds the kustomization that takes a file as a patch or another input. Such a file holds no whole object.
func (r *reader) ownerOfPatch(file candidate) *kustomization {
	if file.real == "-" {
		return nil
	}
	for _, k := range r.kustomizationsAbove(file.dir) {
		if slices.Contains(k.inputs, file.real) && !slices.Contains(k.entries, entry{file: file.real}) {
			return k
		}
	}
	return nil
}

// editsNodes is false only for a patch of another kind.
func (r *reader) editsNodes(k *kustomization, input string) bool {
	for _, patch := range k.written.Patches {
		if real, _ := r.locate(k, patch.Path); real == input {
			may, _ := r.patchesNodes(k, patch)
			return may
		}
	}
	return true
}

// readLoose reads a file that no kustomization lists. Beside one it is not applied, and below one it may be a stray patch.
func (r *reader) readLoose(ctx context.Context, file candidate) error {
	var above []*kustomization
	if !file.named {
		above = r.kustomizationsAbove(file.dir)
	}
	dead := file.governed || len(above) > 0 && above[0].reached && above[0].dir == r.realPath(file.dir)
	if dead && !isButaneFile(file.name) {
		r.skip(file.name, unlisted)
		return nil
	}
	held, err := r.load(ctx, file.source)
	if err != nil {
		return err
	}
	r.skipped = append(r.skipped, held.skipped...)
	// ZTP keeps its generator's inputs in source-crs.
	stock := r.ManyClusters && (slices.Contains(strings.Split(filepath.ToSlash(filepath.Dir(file.real)), "/"), "source-crs") ||
		slices.ContainsFunc(above, func(k *kustomization) bool { return len(k.written.Generators) > 0 }))
	for _, p := range held.parts {
		isFragment := r.ManyClusters && p.applies() && !p.translated && p.within.name == "" && isPartial(p.manifest)
		switch {
		case dead:
			p.unlisted = true
		case isFragment && stock:
			p = partial(file.source, p.manifest)
		case isFragment && len(above) > 0:
			r.skip(describe(p.manifest.Unstructured)+" in "+p.manifest.Location().String(), unlisted)
			continue
		}
		p.stock = stock
		p.manifest.AtInstallation = p.within.forNewNodes || r.ManyClusters && file.real != "-" && r.isInstallers(file.dir)
		r.parts = append(r.parts, p)
	}
	return nil
}

func (r *reader) readOverlay(ctx context.Context, root *kustomization, loose []candidate) error {
	b := &build{reader: r, ctx: ctx, root: root, tree: root.tree()}
	if err := b.survey(); err != nil {
		return err
	}
	if root.broken && len(root.entries) == 0 {
		b.concernsNodes = b.concernsNodes || slices.ContainsFunc(loose, func(file candidate) bool { return r.realPath(file.dir) == root.dir })
	}
	folder := filepath.Dir(root.file)
	first := len(r.parts)
	gap := func(k *kustomization, why, digest string, unrendered bool) {
		remedy := "Pipe `" + checks.Command("oc", "kustomize", folder) + "` to flightgate, and name - in place of the files"
		if k.named {
			remedy += "."
		} else {
			remedy += orExclude(filepath.Dir(k.file))
		}
		// An application's chart, or its encrypted Secrets, must not keep lint from passing a repository.
		suspect := b.patchesNodeKind || b.concernsNodes && (k == root || r.isRelevant(k))
		suspect = suspect && (unrendered || slices.ContainsFunc(k.opaque, func(left omission) bool { return !left.secrets }))
		r.parts = append(r.parts, part{id: r.twin(k.file) + why, digest: digest, file: k.file, unrendered: unrendered, gap: &change.Unjudged{
			Name: "the kustomization", Location: change.Location{File: k.file}, Unread: suspect || root.named, Reason: "it " + why, Remedy: remedy,
		}})
	}
	for _, k := range b.tree {
		if len(k.opaque) > 0 && !r.excludes(k.file) {
			digests := [][]byte{b.targeted}
			for _, left := range k.opaque {
				digests = append(digests, []byte(left.digest))
			}
			gap(k, k.opaque[0].what, digestOf(digests), false)
		}
	}
	var why string
	var err error
	for _, k := range b.tree {
		if k.broken && (r.isRelevant(k) || !r.excludes(k.file)) {
			gap(k, "is not valid", b.digest(), true)
		}
	}
	if b.concernsNodes && !slices.ContainsFunc(b.tree, func(k *kustomization) bool { return k.broken && (k == root || r.isRelevant(k)) }) {
		if why, err = b.run(); err != nil {
			return err
		}
	}
	// A component that no overlay takes lacks what it patches.
	if why != "" && root.written.Kind == types.ComponentKind && !root.named {
		b.addAsWritten(func(part) bool { return true })
	} else if why != "" {
		gap(root, "cannot be built: "+why, b.digest(), true)
		// kustomize stumbles on an object with no name, too.
		b.addAsWritten(func(p part) bool { return p.applies() && isRefused(p.manifest) })
	}
	for i := first; i < len(r.parts); i++ {
		p := &r.parts[i]
		p.overlay, p.manifest.AtInstallation = folder, p.within.forNewNodes || r.ManyClusters && r.isInstallers(folder)
	}
	return nil
}
