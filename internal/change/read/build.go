package read

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/panics"
)

// build is one run of kustomize, to which it is the file system. kustomize would fetch any URL that a kustomization names, so it
// sees none as it is written, but only what buildable makes of it.
type build struct {
	filesys.FileSystem
	*reader
	ctx  context.Context
	root *kustomization
	tree []*kustomization

	// files lists the resources that mention nodes.
	files         []string
	concernsNodes bool
	// patchesNodeKind says that a patch names a kind that configures nodes.
	patchesNodeKind bool
	// targeted is a digest of the patches that could apply to a node's configuration from a remote base.
	targeted []byte
	// whole is false while applications are left out, which take kustomize most of its time.
	whole     bool
	hasSchema bool
	reads     int
}

// survey loads the resources that mention nodes, and decides whether the overlay is worth building.
func (b *build) survey() error {
	inConfigNamespace := slices.ContainsFunc(b.tree, func(k *kustomization) bool { return k.written.Namespace == change.ConfigNamespace })
	for _, k := range b.tree {
		for _, entry := range k.entries {
			if entry.file == "" || slices.Contains(b.files, entry.file) {
				continue
			}
			name := b.nameIn(k, entry.file)
			if mentions, err := b.mentionsNodes(entry.file); err != nil {
				return pathError(name, err)
			} else if !mentions {
				continue
			}
			known := b.loaded[entry.file] != nil
			held, err := b.load(b.ctx, source{name: name, dir: filepath.Dir(name), real: entry.file})
			if err != nil && b.excludes(name) && b.ctx.Err() == nil {
				b.loaded[entry.file] = &contents{unparsed: true}
				continue
			} else if err != nil {
				return err
			}
			if !known {
				b.skipped = append(b.skipped, held.skipped...)
			}
			b.files = append(b.files, entry.file)
			b.concernsNodes = b.concernsNodes || !b.excludes(name) && (len(held.parts) > 0 || held.declares || inConfigNamespace)
		}
		for _, patch := range k.written.Patches {
			may, does := b.patchesNodes(k, patch)
			b.concernsNodes, b.patchesNodeKind = b.concernsNodes || does, b.patchesNodeKind || does
			if may && patch.Target != nil {
				b.targeted = append(b.targeted, digestOf(patch, b.digestOfInputs(k, []string{patch.Path}))...)
			}
		}
		b.concernsNodes = b.concernsNodes || b.generatesForNodes(k)
	}
	return nil
}

// digest covers every file of the tree.
func (b *build) digest() string {
	var digests []byte
	for _, k := range b.tree {
		digests = append(digests, b.digestOfFile(k.realFile())...)
		for _, input := range k.inputs {
			digests = append(digests, b.digestOfFile(input)...)
		}
	}
	for _, file := range b.files {
		digests = append(digests, b.digestOfFile(file)...)
	}
	return digestOf(digests)
}

// addAsWritten takes parts of the resources without building them.
func (b *build) addAsWritten(wanted func(part) bool) {
	for _, file := range b.files {
		for _, p := range b.loaded[file].parts {
			if wanted(p) && !b.excludes(p.file) {
				b.parts = append(b.parts, p)
			}
		}
	}
}

// run adds the parts of the overlay, or says why kustomize cannot build it.
func (b *build) run() (why string, err error) {
	if !slices.ContainsFunc(b.tree, b.edits) && !slices.ContainsFunc(b.files, b.isLocalConfig) {
		b.addAsWritten(func(part) bool { return true })
		return "", nil
	}
	// A variable reaches a node's configuration only through a kustomization's own field specs.
	b.whole = slices.ContainsFunc(b.tree, func(k *kustomization) bool { return len(k.written.Vars) > 0 }) &&
		slices.ContainsFunc(b.tree, func(k *kustomization) bool { return len(k.written.Configurations) > 0 })
	objects, failure := b.kustomize()
	if failure != nil && !b.whole {
		// A replacement or a patch may need what was left out.
		b.whole = true
		objects, failure = b.kustomize()
	}
	if err := b.ctx.Err(); err != nil {
		return "", err
	}
	if failure != nil {
		return cmp.Or(safeCause.FindString(failure.Error()), "kustomize reports an error"), nil
	}
	for _, file := range b.files {
		if held := b.loaded[file]; held.unparsed && len(held.parts) > 0 && !b.excludes(held.parts[0].file) {
			b.parts = append(b.parts, held.parts...)
		}
	}
	patches := b.patchFiles()
	for _, object := range objects.Resources() {
		if err := b.addBuilt(object, patches); err != nil {
			return "", err
		}
	}
	return "", nil
}

// safeCause matches the errors of kustomize that quote no content, which may hold a node's secrets.
var safeCause = regexp.MustCompile(`no (matches for Id|resource matches strategic merge patch) "?[\w.\[\]/-]+"?|may not add resource with an already registered id: [\w.\[\]/-]+|` +
	`cycle detected|missing metadata\.name|(add|replace|remove) operation does not apply|nothing selected by [\w.\[\]/-]+|unable to find field "?[\w.\[\]=/-]+"?|` + errAbsentInput.Error())

var errAbsentInput = errors.New("a file that it names is remote or absent")

func (b *build) isLocalConfig(file string) bool {
	return slices.ContainsFunc(b.loaded[file].written, func(object change.Manifest) bool {
		return object.GetAnnotations()["config.kubernetes.io/local-config"] != ""
	})
}

// edits reports whether a kustomization does more to what concerns nodes than list it.
func (b *build) edits(k *kustomization) bool {
	if k != b.root && k.written.Kind != types.ComponentKind && !b.isRelevant(k) {
		return false
	}
	made, err := b.editsOf(k)
	made.TypeMeta, made.BuildMetadata = types.TypeMeta{}, nil
	return err != nil || !reflect.DeepEqual(made, types.Kustomization{})
}

func (b *build) kustomize() (_ resmap.ResMap, err error) {
	defer panics.Catch(&err)
	// A kustomization's own schema would stay in force for the next.
	if b.hasSchema = b.root.bringsSchema(); b.hasSchema {
		openapi.ResetOpenAPI()
		defer openapi.ResetOpenAPI()
	}
	b.FileSystem, b.reads = filesys.MakeFsOnDisk(), 0
	return krusty.MakeKustomizer(&krusty.Options{
		Reorder: krusty.ReorderOptionNone, LoadRestrictions: types.LoadRestrictionsNone, PluginConfig: types.DisabledPluginConfig(),
	}).Run(b, b.root.dir)
}

// ReadFile is called by kustomize.
func (b *build) ReadFile(path string) ([]byte, error) {
	if b.reads++; b.reads > maxBuildReads || b.ctx.Err() != nil {
		return nil, cmp.Or(b.ctx.Err(), errTooManyObjects)
	}
	if name := filepath.Base(path); slices.Contains(kustomizationNames, name) {
		k := b.kustomizations[filepath.Dir(path)]
		if k == nil || name != kustomizationNames[0] {
			return nil, fs.ErrNotExist
		}
		made, err := b.buildable(k)
		if err != nil {
			return nil, err
		}
		return json.Marshal(made)
	}
	real, isDir := b.locate(b.root, path)
	if real == "" {
		return nil, errAbsentInput
	} else if isDir {
		// kustomize tries each base as a file first.
		return nil, fs.ErrInvalid
	}
	if schema := b.schemas[real]; schema != nil {
		return schema, nil
	}
	text, err := b.peek(real)
	if err != nil {
		return nil, err
	}
	return text, b.admitForKustomize(text)
}

// addBuilt reads one object of kustomize's output, with the lines of the file that it comes from.
func (b *build) addBuilt(object *resource.Resource, patches []change.Manifest) error {
	from, real := source{name: b.root.file, dir: filepath.Dir(b.root.file)}, ""
	if origin, _ := object.GetOrigin(); origin != nil {
		real = filepath.Join(b.root.dir, cmp.Or(origin.Path, origin.ConfiguredIn))
		if from.name = b.nameIn(b.root, real); origin.Path == "" && b.kustomizations[filepath.Dir(real)] != nil {
			from.name = b.kustomizations[filepath.Dir(real)].file
		}
	}
	if err := object.SetOrigin(nil); err != nil {
		return pathError(from.name, err)
	}
	text, err := object.AsYAML()
	if err != nil {
		// The error would quote the object.
		return pathError(from.name, errors.New("kustomize makes an object of it that is not valid YAML"))
	}
	if !mentionedIn(text, true) || b.excludes(from.name) {
		return nil
	}
	written := writtenAs(b.loaded[real], object)
	key := real + digestOf(text)
	if from.into = b.built[key]; from.into == nil {
		from.into = &contents{}
		b.built[key] = from.into
		documents, err := b.parse(from.name, text, true)
		if err != nil {
			return err
		}
		for _, doc := range documents {
			if err := b.addValue(from, doc.value, written.Node); err != nil {
				return err
			}
		}
		if b.objects > maxObjects {
			return pathError(from.name, errTooManyObjects)
		}
	}
	for _, p := range from.into.parts {
		if p.applies() && p.within.name == "" && (written.Unstructured == nil || !sameConfig(written, p.manifest) || written.GetName() != p.manifest.GetName()) {
			p.manifest.Overlay = &change.Overlay{File: b.root.file, Patches: patches}
		}
		b.parts = append(b.parts, p)
	}
	return nil
}

// writtenAs finds a built object in its file. An overlay may have added to its name.
func writtenAs(held *contents, object *resource.Resource) (found change.Manifest) {
	if held == nil {
		return found
	}
	for _, written := range held.written {
		if written.GetKind() != object.GetKind() {
			continue
		}
		if found.Unstructured == nil || strings.Contains(object.GetName(), written.GetName()) &&
			(len(written.GetName()) > len(found.GetName()) || !strings.Contains(object.GetName(), found.GetName())) {
			found = written
		}
	}
	return found
}

// patchFiles lists the strategic merge patches that have files of their own, the overlay's first.
func (b *build) patchFiles() (patches []change.Manifest) {
	for _, k := range b.tree {
		for _, patch := range k.written.Patches {
			real, _ := b.locate(k, patch.Path)
			if mentions, _ := b.mentionsNodes(real); !mentions {
				continue
			}
			text, _ := b.peek(real) // kustomize has just read it.
			for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
				var root yaml.Node
				if decoder.Decode(&root) != nil {
					break
				}
				patches = append(patches, change.Manifest{File: b.nameIn(k, real), Node: root.Content[0]})
			}
		}
	}
	return patches
}
