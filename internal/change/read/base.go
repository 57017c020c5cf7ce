package read

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/internal/change"
)

// readBase returns a reader with no parts where the options give no base.
func readBase(ctx context.Context, options Options) (*reader, error) {
	base := newReader(options)
	base.isBase, base.Paths = true, options.Base
	if options.Since != "" {
		if err := base.readRevision(ctx, options.Paths); err != nil {
			return nil, fmt.Errorf("--since %s: %w", options.Since, err)
		}
		return base, nil
	}
	if len(options.Base) == len(options.Paths) && !slices.Contains(slices.Concat(options.Base, options.Paths), "-") {
		base.twins = options.Paths
	}
	if err := base.readAll(ctx); err != nil {
		return nil, fmt.Errorf("--base %w", err)
	}
	return base, nil
}

// twin is the name that a file has after the change.
func (r *reader) twin(name string) string {
	best, shortest := filepath.Clean(name), ""
	for i, twin := range r.twins {
		relative, err := filepath.Rel(r.Paths[i], name)
		if err == nil && name != Stdin && (shortest == "" || len(relative) < len(shortest)) {
			best, shortest = filepath.Join(twin, relative), relative
		}
	}
	return best
}

// home is the overlay or the folder that a part belongs to, and place its overlay or its file. Both are the same in the base.
func (r *reader) home(p part) string  { return r.twin(cmp.Or(p.overlay, filepath.Dir(p.file))) }
func (r *reader) place(p part) string { return r.twin(cmp.Or(p.overlay, p.file)) }

// compareWith marks the parts that the base has too, and returns what it means that others of the base are gone.
func (r *reader) compareWith(base *reader) (gone []part) {
	// An object is the same wherever its file is moved, unless several clusters have one of its name.
	shared := map[string]bool{}
	for _, side := range []*reader{r, base} {
		homes := map[string]string{}
		for _, p := range side.parts {
			shared[p.id] = r.ManyClusters && (shared[p.id] || homes[p.id] != "" && homes[p.id] != side.home(p))
			homes[p.id] = side.home(p)
		}
	}
	key := func(side *reader, p part) string {
		if shared[p.id] {
			return p.id + " of " + side.home(p)
		}
		return p.id
	}
	digests := func(side *reader) map[string][]string {
		all := map[string][]string{}
		for _, p := range side.parts {
			all[key(side, p)] = append(all[key(side, p)], p.digest)
		}
		for _, each := range all {
			slices.Sort(each)
		}
		return all
	}
	now, then := digests(r), digests(base)
	occupied, obscured := map[string]bool{}, map[string]bool{}
	for i, p := range r.parts {
		r.parts[i].same = slices.Equal(now[key(r, p)], then[key(r, p)])
		occupied[r.place(p)] = true
		obscured[r.place(p)] = obscured[r.place(p)] || p.unrendered && !r.parts[i].same
	}
	for _, p := range base.parts {
		place := base.place(p)
		switch {
		case now[key(base, p)] != nil, p.deletes:
		case obscured[place]:
			// It may be in what could not be read, which is a gap already.
		case p.unrendered && (occupied[place] || r.ManyClusters):
		case p.within.leavesBehind:
			r.skip(p.id[strings.LastIndexByte(p.id, '/')+1:]+" of "+p.within.name, "ACM leaves it on the cluster")
		default:
			gone = append(gone, base.removal(p))
		}
	}
	return gone
}

// follow gives each object the removals that its version in the base calls for.
func (r *reader) follow(base *reader) {
	earlier := map[string]*unstructured.Unstructured{}
	for _, p := range base.parts {
		if p.applies() {
			earlier[p.id] = p.manifest.Unstructured
		}
	}
	for i, p := range r.parts {
		if p.applies() && !p.same && p.within.name == "" {
			r.parts[i].manifest = p.manifest.Following(earlier[p.id])
		}
	}
}

// removal is the change that takes a part of the base away.
func (r *reader) removal(p part) part {
	p.digest = ""
	file := p.file
	if r.Since != "" {
		file = r.twin(file)
	}
	if p.gap == nil {
		p.deletes, p.manifest.File = true, file
		return p
	}
	gap := *p.gap
	gap.Name, gap.Location = "the removal of "+gap.Name, change.Location{File: file}
	gap.Unread = gap.Unread && !r.ManyClusters
	if p.unrendered || gap.Kind == "" {
		gap.Reason, gap.Remedy = "flightgate cannot tell which objects go with it", "Name them with --delete, and leave out --base and --since."
	}
	p.gap = &gap
	return p
}
