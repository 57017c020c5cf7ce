package read

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/internal/change"
)

// kustomizationNames includes the spellings that kustomize finds only where file names ignore case.
var kustomizationNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization", "Kustomization.yaml", "Kustomization.yml"}

// A kustomization's fields, in lower case since kustomize ignores it. Any other, such as patches, may rewrite its objects.
var (
	// inertFields change nothing in what is applied. A node's configuration has no namespace.
	inertFields = []string{"apiversion", "kind", "metadata", "resources", "bases", "namespace", "sortoptions", "generatoroptions", "configurations", "crds", "openapi"}
	// additiveFields change the build, and leave the name, the labels and the spec of a node's configuration as they are.
	additiveFields = []string{"commonannotations", "buildmetadata", "configmapgenerator", "secretgenerator", "images", "imagetags", "replicas"}
	// opaqueFields bring objects that only a build can show.
	opaqueFields = []string{"generators", "helmcharts", "helmchartinflationgenerator"}
)

// kustomization is what can be told of a kustomize folder without building it.
type kustomization struct {
	// file is its path for the user. Every other path is real and absolute.
	file, dir string
	namespace string
	// edits lists the fields that make its build differ from its files.
	edits    []string
	rewrites bool
	// namesNodeKind says that the file itself targets, patches or generates a kind of the table.
	namesNodeKind bool
	// resources are files of whole objects, and parts are patches and other inputs, each with the kind that it targets.
	resources []string
	parts     map[string]string
	bases     []*kustomization
	// opaque says what cannot be seen without a build, or is "".
	opaque string
}

// kustomizationIn returns the one in a folder, or nil.
func (r *reader) kustomizationIn(folder string) *kustomization {
	dir := r.realPath(folder)
	if known, looked := r.kustomizations[dir]; looked {
		return known
	}
	r.kustomizations[dir] = nil
	for _, name := range kustomizationNames {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.Mode().IsRegular() {
			k := &kustomization{file: filepath.Join(folder, name), dir: dir, parts: map[string]string{}}
			// It is known before it is read, which ends a loop of bases.
			r.kustomizations[dir] = k
			r.readKustomization(k, filepath.Join(dir, name))
			break
		}
	}
	return r.kustomizations[dir]
}

func (r *reader) readKustomization(k *kustomization, path string) {
	text, err := r.peek(path)
	var documents []document
	if err == nil {
		documents, err = r.parse(k.file, text, true)
	}
	if err == nil && len(documents) == 0 {
		return
	}
	var written map[string]any
	if err == nil && len(documents) == 1 {
		written, _ = documents[0].value.(map[string]any)
	}
	if written == nil {
		k.opaque, k.rewrites = "cannot be read", true
		return
	}
	k.namespace, _ = written["namespace"].(string)
	for _, key := range slices.Sorted(maps.Keys(written)) {
		field, value := strings.ToLower(key), written[key]
		if isEmpty(value) {
			continue
		}
		if field == "resources" || field == "bases" || field == "components" {
			r.addResources(k, value)
		}
		if slices.Contains(inertFields, field) {
			continue
		}
		k.edits = append(k.edits, key)
		k.rewrites = k.rewrites || !slices.Contains(additiveFields, field)
		if slices.Contains(opaqueFields, field) {
			k.opaque = "has " + key
		}
		k.namesNodeKind = k.namesNodeKind || k.generatesNodeKind(field, value)
		r.addParts(k, value, "")
	}
}

func isEmpty(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case map[string]any:
		return len(value) == 0
	}
	return value == nil || value == ""
}

func (r *reader) addResources(k *kustomization, listed any) {
	entries, isList := listed.([]any)
	if !isList {
		k.opaque = "cannot be read"
	}
	for _, entry := range entries {
		name, _ := entry.(string)
		path := filepath.Join(k.dir, name)
		info, err := os.Stat(path)
		switch {
		case err != nil || name == "":
			// A URL may hold a token, so it is not repeated.
			k.opaque = "lists a resource that is remote or absent"
		case !info.IsDir():
			k.resources = append(k.resources, r.realPath(path))
		default:
			folder := filepath.Join(filepath.Dir(k.file), name)
			if r.realPath(folder) != r.realPath(path) {
				folder = path
			}
			if base := r.kustomizationIn(folder); base != nil {
				k.bases = append(k.bases, base)
			} else {
				k.opaque = "lists a folder that has no kustomization"
			}
		}
	}
}

// addParts takes every string that names a file for an input, which covers each field that kustomize has or will get.
func (r *reader) addParts(k *kustomization, value any, target string) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			r.addParts(k, item, target)
		}
	case map[string]any:
		if selector, ok := value["target"].(map[string]any); ok {
			target, _ = selector["kind"].(string)
		}
		if kind, ok := value["kind"].(string); ok && isNodeConfig(kind) {
			k.namesNodeKind = true
		}
		for _, inner := range value {
			r.addParts(k, inner, target)
		}
	case string:
		k.namesNodeKind = k.namesNodeKind || len(declaredIn([]byte(value))) > 0
		// A generator's file may be written as key=path.
		_, keyed, _ := strings.Cut(value, "=")
		for _, name := range []string{value, keyed} {
			if info, err := os.Stat(filepath.Join(k.dir, name)); err == nil && info.Mode().IsRegular() {
				k.parts[r.realPath(filepath.Join(k.dir, name))] = target
			}
		}
	}
}

func (k *kustomization) generatesNodeKind(field string, value any) bool {
	kind := map[string]string{"secretgenerator": "Secret", "configmapgenerator": "ConfigMap"}[field]
	generators, _ := value.([]any)
	return kind != "" && slices.ContainsFunc(generators, func(generator any) bool {
		metadata, _ := generator.(map[string]any)
		namespace, own := metadata["namespace"].(string)
		if !own {
			namespace = k.namespace
		}
		_, found := change.KindOf(&unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": kind, "metadata": metadata}}, namespace)
		return found
	})
}

// tree lists a kustomization and its bases at any depth, each once.
func (k *kustomization) tree() []*kustomization {
	tree, seen := []*kustomization{k}, map[*kustomization]bool{k: true}
	for i := 0; i < len(tree); i++ {
		for _, base := range tree[i].bases {
			if !seen[base] {
				seen[base], tree = true, append(tree, base)
			}
		}
	}
	return tree
}

// files lists the resources and the parts of the whole tree.
func (k *kustomization) files() (files []string) {
	for _, each := range k.tree() {
		files = slices.AppendSeq(append(files, each.resources...), maps.Keys(each.parts))
	}
	return files
}

// kustomizationsAbove lists those of a folder and of its parents, nearest first. kustomize takes files only from below its own folder.
func (r *reader) kustomizationsAbove(folder string) []*kustomization {
	above, known := r.above[folder]
	if known {
		return above
	}
	if k := r.kustomizationIn(folder); k != nil {
		above = append(above, k)
	}
	dir, parent := r.realPath(folder), filepath.Join(folder, "..")
	if r.realPath(parent) != filepath.Dir(dir) {
		parent = filepath.Dir(dir)
	}
	if _, err := os.Lstat(filepath.Join(dir, ".git")); err != nil && filepath.Dir(dir) != dir {
		above = append(above, r.kustomizationsAbove(parent)...)
	}
	r.above[folder] = above
	return above
}
