package read

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	kubeyaml "sigs.k8s.io/yaml"
)

// kustomizationNames includes the spellings that kustomize finds only where file names ignore case.
var kustomizationNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization", "Kustomization.yaml", "Kustomization.yml"}

// kustomization is a kustomize folder, and the files and folders that it names.
type kustomization struct {
	// file is its path for the user. Every other path is real and absolute.
	file, dir string
	written   types.Kustomization
	// broken says that kustomize would refuse the file. written then holds what could be made of it.
	broken bool
	// entries are its resources and components, and inputs its patches and other files.
	entries []entry
	inputs  []string
	// opaque lists what flightgate leaves out of the build.
	opaque []omission

	// reached says that the paths lead to it, and named that the user named it.
	reached, named bool
	// relevant is whether its tree has a file that mentions nodes, once that is known.
	relevant *bool
}

// entry is a file or a base.
type entry struct {
	file      string
	base      *kustomization
	component bool
}

// omission is a source of objects that is not built. The digest changes with it.
type omission struct {
	what, digest string
	// secrets marks KSOPS, which decrypts Secrets.
	secrets bool
}

// kustomizationIn returns the one in a folder, or nil.
func (r *reader) kustomizationIn(folder, dir string) *kustomization {
	if known, looked := r.kustomizations[dir]; looked {
		return known
	}
	r.kustomizations[dir] = nil
	for _, name := range kustomizationNames {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.Mode().IsRegular() {
			k := &kustomization{file: filepath.Join(folder, name), dir: dir}
			// It is known before it is read, which ends a loop of bases.
			r.kustomizations[dir] = k
			r.readKustomization(k)
			break
		}
	}
	return r.kustomizations[dir]
}

func (k *kustomization) realFile() string { return filepath.Join(k.dir, filepath.Base(k.file)) }

func (r *reader) readKustomization(k *kustomization) {
	text, err := r.peek(k.realFile())
	if err == nil {
		err = r.admitForKustomize(text)
	}
	if k.broken = err != nil; !k.broken && k.written.Unmarshal(text) != nil {
		// What it lists still tells whether it concerns nodes.
		k.broken, _ = true, kubeyaml.Unmarshal(text, &k.written)
	}
	w := &k.written
	w.FixKustomization()
	// An empty one must not pass for the deletion of all that it listed.
	k.broken = k.broken || w.CheckEmpty() != nil || len(w.EnforceFields()) > 0
	for i, name := range slices.Concat(w.Resources, w.Components) {
		real, isDir := r.locate(k, name)
		var base *kustomization
		if isDir {
			base = r.kustomizationIn(r.nameIn(k, real), real)
		}
		switch {
		case real == "" && (strings.ContainsAny(name, ":@?") || strings.HasPrefix(strings.ToLower(name), "github.com/")):
			// A URL may hold a token, so it is not repeated.
			k.opaque = append(k.opaque, omission{what: "takes a remote base, which flightgate does not fetch", digest: name})
		case real == "" || isDir && base == nil:
			k.opaque = append(k.opaque, omission{what: "lists " + name + ", which is no file and no kustomization", digest: name})
		case isDir:
			k.entries = append(k.entries, entry{base: base, component: i >= len(w.Resources)})
		default:
			k.entries = append(k.entries, entry{file: real})
		}
	}
	// This is the order in which kustomize applies them. It warns of the older fields on standard error.
	var patches []types.Patch
	for _, patch := range w.PatchesStrategicMerge {
		if text := string(patch); strings.ContainsAny(text, "\n{") {
			patches = append(patches, types.Patch{Patch: text})
		} else {
			patches = append(patches, types.Patch{Path: text})
		}
	}
	w.Patches = slices.Concat(patches, w.Patches, w.PatchesJson6902)
	names := slices.Concat(w.Transformers, w.Generators, w.Validators, w.Configurations, w.Crds)
	for _, patch := range w.Patches {
		names = append(names, patch.Path)
	}
	for _, replacement := range w.Replacements {
		names = append(names, replacement.Path)
	}
	for _, chart := range w.HelmCharts {
		values := append([]string{chart.ValuesFile}, chart.AdditionalValuesFiles...)
		names = append(names, values...)
		k.opaque = append(k.opaque, omission{what: "has helmCharts, which flightgate does not render", digest: digestOf(chart, r.digestOfInputs(k, append(values, chartHome(w, chart))))})
	}
	for _, name := range names {
		if real, isDir := r.locate(k, name); real != "" && !isDir {
			k.inputs = append(k.inputs, real)
		}
	}
	for _, name := range w.Generators {
		k.opaque = append(k.opaque, r.generatorOmission(k, name))
	}
	for _, name := range w.Transformers {
		if r.builtinTransformers(k, name) == nil {
			k.opaque = append(k.opaque, omission{what: "has a transformer that is not built in, and flightgate runs no plug-in", digest: digestOf(name, r.digestOfInputs(k, []string{name}))})
		}
	}
}

func (r *reader) generatorOmission(k *kustomization, name string) omission {
	// A plug-in's own inputs are known only to it, and are usually beside it.
	left, inputs := omission{what: "has a generator, and flightgate runs no plug-in"}, []string{name, "."}
	var config struct {
		Kind  string
		Files []string
	}
	real, _ := r.locate(k, name)
	if text, err := r.peek(real); err == nil && kubeyaml.Unmarshal(text, &config) == nil && config.Kind == "ksops" && len(config.Files) > 0 {
		left.secrets, inputs = true, append(config.Files, name)
	}
	left.digest = digestOf(name, r.digestOfInputs(k, inputs))
	return left
}

func chartHome(w *types.Kustomization, chart types.HelmChart) string {
	if w.HelmGlobals != nil && w.HelmGlobals.ChartHome != "" {
		return filepath.Join(w.HelmGlobals.ChartHome, chart.Name)
	}
	return filepath.Join(types.HelmDefaultHome, chart.Name)
}

// digestOfInputs is empty where there is no base to compare with.
func (r *reader) digestOfInputs(k *kustomization, names []string) (digests []byte) {
	if len(r.Base) == 0 && r.Since == "" {
		return nil
	}
	for _, name := range names {
		if real, isDir := r.locate(k, name); isDir {
			digests = append(digests, r.digestOfFolder(real)...)
		} else if real != "" {
			digests = append(digests, r.digestOfFile(real)...)
		}
	}
	return digests
}

// locate finds a regular file or a folder that a kustomization names, or returns "".
func (r *reader) locate(k *kustomization, name string) (real string, isDir bool) {
	if name == "" || strings.Contains(name, "\n") {
		return "", false
	}
	if real = filepath.Join(k.dir, name); filepath.IsAbs(name) {
		real = filepath.Clean(name)
	}
	real = filepath.Join(r.realPath(filepath.Dir(real)), filepath.Base(real))
	info, err := os.Lstat(real)
	if err == nil && info.Mode()&os.ModeSymlink != 0 {
		real = r.realPath(real)
		info, err = os.Stat(real)
	}
	if err != nil || !info.IsDir() && !info.Mode().IsRegular() {
		return "", false
	}
	return real, info.IsDir()
}

// nameIn spells a real path as the user would, starting from a kustomization's folder.
func (r *reader) nameIn(k *kustomization, real string) string {
	relative, _ := filepath.Rel(k.dir, real) // Both are absolute.
	name := filepath.Join(filepath.Dir(k.file), relative)
	if !filepath.IsLocal(relative) && r.realPath(name) != real {
		return real
	}
	return name
}

// tree lists a kustomization and its bases at any depth, each once.
func (k *kustomization) tree() []*kustomization {
	tree, seen := []*kustomization{k}, map[*kustomization]bool{k: true}
	for i := 0; i < len(tree); i++ {
		for _, entry := range tree[i].entries {
			if entry.base != nil && !seen[entry.base] {
				seen[entry.base], tree = true, append(tree, entry.base)
			}
		}
	}
	return tree
}

// kustomizationsAbove lists those of a folder and of its parents within the repository, nearest first.
func (r *reader) kustomizationsAbove(folder string) (above []*kustomization) {
	for dir := r.realPath(folder); ; dir = filepath.Dir(dir) {
		if r.realPath(folder) != dir {
			folder = dir
		}
		if k := r.kustomizationIn(folder, dir); k != nil {
			above = append(above, k)
		}
		if exists(filepath.Join(dir, ".git")) || filepath.Dir(dir) == dir {
			return above
		}
		folder = filepath.Join(folder, "..")
	}
}
