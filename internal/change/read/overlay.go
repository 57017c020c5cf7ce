package read

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
)

// reached is how the reader came to a kustomization.
type reached int

const (
	// byFile: the user named it, or one of its patches.
	byFile reached = iota + 1
	inSubfolder
	inNamedFolder
)

func (r *reader) reach(k *kustomization, how reached) {
	if r.reached[k] == 0 {
		r.roots = append(r.roots, k)
	}
	r.reached[k] = max(r.reached[k], how)
}

var topLevelKind = regexp.MustCompile(`(?m)^kind: *["']?(\w+)`)

// isPart reports whether a kustomization takes a file as a patch or another input. Such a file holds no whole object.
func (r *reader) isPart(path string, text []byte) bool {
	file := r.realPath(path)
	for _, k := range r.kustomizationsAbove(filepath.Dir(path)) {
		target, listed := k.parts[file]
		if !listed || slices.Contains(k.resources, file) {
			continue
		}
		if match := topLevelKind.FindSubmatch(text); target == "" && match != nil {
			target = string(match[1])
		}
		if target == "" || isNodeConfig(target) || len(declaredIn(text)) > 0 || strings.HasSuffix(target, "Transformer") || strings.ContainsAny(target, "|*.") {
			r.reach(k, byFile)
		}
		r.skip(path, "a patch or another input of a kustomization")
		return true
	}
	return false
}

// namespaceOf is the namespace that an object would be applied in, or "" if only the command line will say.
func (r *reader) namespaceOf(from source, manifest change.Manifest) string {
	if from.name != Stdin {
		for _, k := range slices.Backward(r.kustomizationsAbove(from.dir)) {
			if k.namespace != "" && slices.Contains(k.files(), r.realPath(from.name)) {
				return k.namespace
			}
		}
	}
	return manifest.GetNamespace()
}

// overlays compares what kustomize would build with the plain files that were read.
type overlays struct {
	*reader
	// touching says of a file whether it holds anything that can touch a node. read lists those that do and were read, sorted.
	touching map[string]bool
	read     []string
	// reasons holds the first difference of each kustomization.
	reasons map[*kustomization]change.Unjudged
	// heldBack holds the files whose objects kustomize would not apply as they are written, each with the reason.
	heldBack map[string]string
}

// accountForOverlays adds a gap for each kustomization that would give the nodes something else than its files say.
func (r *reader) accountForOverlays() {
	if len(r.roots) == 0 {
		return
	}
	o := overlays{reader: r, touching: map[string]bool{}, reasons: map[*kustomization]change.Unjudged{}, heldBack: map[string]string{}}
	for _, manifest := range r.Apply {
		o.read = append(o.read, r.realPath(manifest.File))
	}
	for _, part := range r.Unjudged {
		o.read = append(o.read, r.realPath(part.Location.File))
	}
	slices.Sort(o.read)
	o.read = slices.Compact(o.read)
	for _, file := range o.read {
		o.touching[file] = true
	}
	listed, compared := map[string]bool{}, map[*kustomization]bool{}
	for _, root := range r.roots {
		for _, k := range root.tree() {
			if !compared[k] {
				compared[k] = true
				o.compareEdits(k)
			}
		}
		for _, file := range root.files() {
			listed[file] = true
		}
	}
	for _, root := range r.roots {
		o.compareFiles(root, listed)
	}
	o.conclude()
}

func (o *overlays) touches(file string) bool {
	touching, known := o.touching[file]
	if !known && !o.parsed[file] {
		text, err := o.peek(file)
		touching = err != nil || len(declaredIn(text)) > 0
		o.touching[file] = touching
	}
	return touching
}

func (o *overlays) differs(k *kustomization, how string, certain bool) {
	if known, found := o.reasons[k]; found && (known.Unread || !certain) {
		return
	}
	o.reasons[k] = change.Unjudged{
		Name: "the kustomization", Location: change.Location{File: k.file}, Unread: certain,
		Reason: "it " + how + ", and flightgate reads plain files and builds none",
		Remedy: "Pipe `" + checks.Command("oc", "kustomize", filepath.Dir(k.file)) + "` to flightgate, and name - in place of the files.",
	}
}

// compareEdits leaves alone an overlay of applications, in which nothing can touch a node.
func (o *overlays) compareEdits(k *kustomization) {
	if len(k.edits) == 0 && k.opaque == "" {
		return
	}
	files := k.files()
	if k.opaque != "" && len(files) == 0 {
		files = o.readBelow(k)
	}
	concernsNodes := slices.ContainsFunc(k.tree(), func(each *kustomization) bool { return each.namesNodeKind }) || slices.ContainsFunc(files, o.touches)
	switch {
	case concernsNodes && len(k.edits) > 0:
		o.differs(k, "has "+checks.List(k.edits), true)
	case k.opaque != "":
		o.differs(k, k.opaque, concernsNodes || o.reached[k] == inNamedFolder)
	}
	if concernsNodes && k.rewrites {
		for _, file := range files {
			o.heldBack[file] = "a kustomization edits it"
		}
	}
}

func (o *overlays) readBelow(k *kustomization) []string {
	prefix := strings.TrimSuffix(k.dir, string(filepath.Separator)) + string(filepath.Separator)
	first, _ := slices.BinarySearch(o.read, prefix)
	end := first
	for end < len(o.read) && strings.HasPrefix(o.read[end], prefix) {
		end++
	}
	return o.read[first:end]
}

func (o *overlays) compareFiles(k *kustomization, listedByAny map[string]bool) {
	// A commit's files are only some of a folder's.
	if o.reached[k] == byFile && o.AllowEmpty {
		return
	}
	name := func(file string) string {
		relative, _ := filepath.Rel(k.dir, file)
		return cmp.Or(relative, file)
	}
	var outside, leftOut []string
	listed := map[string]bool{}
	for _, each := range k.tree() {
		for _, file := range each.resources {
			listed[file] = true
			if !o.seen[file] && o.touches(file) {
				outside = append(outside, name(file))
			}
		}
	}
	for _, file := range o.readBelow(k) {
		if !listed[file] {
			leftOut = append(leftOut, name(file))
			if !listedByAny[file] {
				o.heldBack[file] = "no kustomization lists it"
			}
		}
	}
	if len(outside) > 0 {
		o.differs(k, "also takes "+checks.List(outside), true)
	}
	if len(leftOut) > 0 {
		o.differs(k, "leaves out "+checks.List(leftOut), true)
	}
}

// conclude withdraws the objects that are held back, since a problem in one may be what its overlay corrects.
func (o *overlays) conclude() {
	o.Apply = slices.DeleteFunc(o.Apply, func(manifest change.Manifest) bool {
		why := o.heldBack[o.realPath(manifest.File)]
		if why != "" {
			o.skip(describe(manifest.Unstructured)+" in "+manifest.Location().String(), why)
		}
		return why != ""
	})
	var found []change.Unjudged
	for _, part := range o.reasons {
		found = append(found, part)
	}
	slices.SortFunc(found, func(a, b change.Unjudged) int { return strings.Compare(a.Location.File, b.Location.File) })
	o.Unjudged = append(found, o.Unjudged...)
}
