package read

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"example.com/flightgate/internal/change"
)

// buildable copies the fields of a kustomization that are safe to build. Every path in it starts with "./", which kustomize never takes for a URL.
// Unless the build is whole, it also leaves out what cannot concern nodes.
func (b *build) buildable(k *kustomization) (types.Kustomization, error) {
	made, err := b.editsOf(k)
	add := func(file string) {
		if held := b.loaded[file]; file != "" && (held == nil && b.whole || held != nil && !held.unparsed) {
			made.Resources = append(made.Resources, k.relative(file))
		}
	}
	for _, entry := range k.entries {
		switch {
		case entry.base == nil:
			add(entry.file)
		case entry.component:
			made.Components = append(made.Components, k.relative(entry.base.dir))
		case b.whole || b.hasSchema && entry.base.bringsSchema():
			made.Resources = append(made.Resources, k.relative(entry.base.dir))
		case !b.isRelevant(entry.base):
		case !slices.ContainsFunc(entry.base.tree(), func(each *kustomization) bool { return each == k || b.edits(each) }):
			// Each base costs kustomize milliseconds, also one that only lists files.
			for _, each := range entry.base.tree() {
				for _, listed := range each.entries {
					add(listed.file)
				}
			}
		default:
			made.Resources = append(made.Resources, k.relative(entry.base.dir))
		}
	}
	return made, err
}

func (k *kustomization) relative(real string) string {
	path, _ := filepath.Rel(k.dir, real) // Both are absolute.
	return "./" + filepath.ToSlash(path)
}

// editsOf is buildable without the resources and the components.
func (b *build) editsOf(k *kustomization) (made types.Kustomization, err error) {
	w := &k.written
	local := func(name string) string {
		real, isDir := b.locate(k, name)
		if real == "" || isDir {
			// kustomize drops an error in reading a kustomization, so it is left to stumble on this.
			return "./" + errAbsentInput.Error()
		}
		return k.relative(real)
	}
	made = types.Kustomization{
		TypeMeta: w.TypeMeta, BuildMetadata: []string{types.OriginAnnotations},
		NamePrefix: w.NamePrefix, NameSuffix: w.NameSuffix, Namespace: w.Namespace, Labels: w.Labels, CommonAnnotations: w.CommonAnnotations,
	}
	if len(w.CommonLabels) > 0 {
		made.Labels = append(slices.Clip(made.Labels), types.Label{Pairs: w.CommonLabels, IncludeSelectors: true})
	}
	for _, patch := range w.Patches {
		if may, _ := b.patchesNodes(k, patch); may || b.whole {
			if patch.Path != "" {
				patch.Path = local(patch.Path)
			}
			if err := b.admitForKustomize([]byte(patch.Patch)); err != nil {
				return made, err
			}
			made.Patches = append(made.Patches, patch)
		}
	}
	for _, replacement := range w.Replacements {
		if b.whole || replacesInNodes(replacement) {
			if replacement.Path != "" {
				replacement.Path = local(replacement.Path)
			}
			made.Replacements = append(made.Replacements, replacement)
		}
	}
	for _, name := range w.Transformers {
		made.Transformers = append(made.Transformers, b.builtinTransformers(k, name)...)
	}
	for _, name := range w.Configurations {
		made.Configurations = append(made.Configurations, local(name))
	}
	if path := w.OpenAPI["path"]; path != "" {
		made.OpenAPI = map[string]string{"path": local(path)}
		if real, isDir := b.locate(k, path); real != "" && !isDir {
			b.trimSchema(real)
		}
	}
	if b.whole {
		made.Vars = w.Vars
	}
	if b.whole || b.generatesForNodes(k) {
		made.GeneratorOptions = w.GeneratorOptions
		for _, generator := range w.ConfigMapGenerator {
			made.ConfigMapGenerator = append(made.ConfigMapGenerator, types.ConfigMapArgs{GeneratorArgs: b.localSources(k, generator.GeneratorArgs)})
		}
		for _, generator := range w.SecretGenerator {
			// A Secret's files are not read: its digest is enough to tell whether it changed.
			args := generator.GeneratorArgs
			digest, _ := json.Marshal([]byte(digestOf(args, b.digestOfInputs(k, sourcesOf(args)))))
			args.KvPairSources = types.KvPairSources{LiteralSources: []string{"digest=" + string(digest)}}
			made.SecretGenerator = append(made.SecretGenerator, types.SecretArgs{GeneratorArgs: args, Type: generator.Type})
		}
	}
	return made, nil
}

// sourcesOf lists a generator's files, which may be written as key=path.
func sourcesOf(args types.GeneratorArgs) (names []string) {
	for _, file := range args.FileSources {
		names = append(names, file[strings.IndexByte(file, '=')+1:])
	}
	return append(names, args.EnvSources...)
}

// localSources keeps the files below the kustomization's folder, as kustomize does: a replacement could bring any other into a report.
func (r *reader) localSources(k *kustomization, args types.GeneratorArgs) types.GeneratorArgs {
	kept := args
	kept.KvPairSources = types.KvPairSources{LiteralSources: args.LiteralSources}
	for i, name := range sourcesOf(args) {
		real, isDir := r.locate(k, name)
		switch {
		case real == "" || isDir || !filepath.IsLocal(k.relative(real)):
		case i >= len(args.FileSources):
			kept.EnvSources = append(kept.EnvSources, k.relative(real))
		default:
			key, _, hasKey := strings.Cut(args.FileSources[i], "=")
			if !hasKey {
				key = filepath.Base(name)
			}
			kept.FileSources = append(kept.FileSources, key+"="+k.relative(real))
		}
	}
	return kept
}

// isRelevant reports whether a base brings anything that mentions nodes.
func (r *reader) isRelevant(k *kustomization) bool {
	if k.relevant == nil {
		// It is set first, which ends a loop of bases.
		k.relevant = new(bool)
		*k.relevant = r.generatesForNodes(k) || slices.ContainsFunc(k.entries, func(entry entry) bool {
			return entry.base != nil && r.isRelevant(entry.base) || r.mentions[entry.file]
		})
	}
	return *k.relevant
}

// generatesForNodes looks for the pull secret, a trust bundle, and a ConfigMap of manifests.
func (r *reader) generatesForNodes(k *kustomization) bool {
	isNamed := func(name string, args types.GeneratorArgs) bool {
		keys := strings.Join(slices.Concat(args.FileSources, args.LiteralSources), " ")
		return slices.ContainsFunc(change.Kinds, func(kind *change.Kind) bool {
			return kind.Name == name && slices.ContainsFunc(kind.Only, func(only string) bool { return args.Name == only || strings.Contains(keys, only) })
		})
	}
	return slices.ContainsFunc(k.written.SecretGenerator, func(generator types.SecretArgs) bool { return isNamed("Secret", generator.GeneratorArgs) }) ||
		slices.ContainsFunc(k.written.ConfigMapGenerator, func(generator types.ConfigMapArgs) bool {
			return isNamed("ConfigMap", generator.GeneratorArgs) || slices.ContainsFunc(sourcesOf(generator.GeneratorArgs), func(name string) bool {
				real, _ := r.locate(k, name)
				mentions, _ := r.mentionsNodes(real)
				return mentions
			})
		})
}

var plainWord = regexp.MustCompile(`^\w+$`)

// maySelectNodes is true for a pattern too, and for no kind at all.
func maySelectNodes(kind string) bool {
	return !plainWord.MatchString(kind) || slices.Contains(change.Wrappers, kind) || slices.ContainsFunc(change.Kinds, func(known *change.Kind) bool { return known.Name == kind })
}

// patchesNodes reports whether a patch may apply to what configures nodes, and whether it says that it does.
func (r *reader) patchesNodes(k *kustomization, patch types.Patch) (may, does bool) {
	if target := patch.Target; target != nil {
		return maySelectNodes(target.Kind), isNodeConfig(target.Kind)
	}
	text := []byte(patch.Patch)
	if patch.Path != "" {
		real, _ := r.locate(k, patch.Path)
		var err error
		if text, err = r.peek(real); err != nil {
			return true, false
		}
	}
	for _, kind := range valuesOf(text, "kind") {
		may = may || kind != "ConfigMap" && slices.Contains(change.Wrappers, kind)
	}
	return may || mentionedIn(text, true), len(declaredIn(text)) > 0
}

func replacesInNodes(replacement types.ReplacementField) bool {
	return replacement.Path != "" || slices.ContainsFunc(replacement.Targets, func(target *types.TargetSelector) bool {
		return target == nil || target.Select == nil || maySelectNodes(target.Select.Kind)
	})
}

// builtinTransformers returns each config as JSON, so that kustomize gets what was looked at. It is nil if one is a plug-in's, or may name a URL.
func (r *reader) builtinTransformers(k *kustomization, name string) (configs []string) {
	text := []byte(name)
	if real, isDir := r.locate(k, name); isDir {
		return nil
	} else if real != "" {
		text, _ = r.peek(real) // No text is no config.
	}
	r.values[false] = 0
	documents, _ := r.parse(name, text, false)
	for _, doc := range documents {
		fields, _ := doc.value.(map[string]any)
		kind, _ := fields["kind"].(string)
		if fields["apiVersion"] != "builtin" || !strings.HasSuffix(kind, "Transformer") || !r.isSafeConfig(k, doc.value) {
			return nil
		}
		config, _ := json.Marshal(fields) // It was decoded from text.
		configs = append(configs, string(config))
	}
	return configs
}

// isSafeConfig also notes the files that a transformer names, which are patches and no objects.
func (r *reader) isSafeConfig(k *kustomization, value any) bool {
	switch value := value.(type) {
	case string:
		if real, isDir := r.locate(k, value); real != "" && !isDir && !slices.Contains(k.inputs, real) {
			k.inputs = append(k.inputs, real)
		}
		scheme, _, _ := strings.Cut(strings.ToLower(value), ":")
		return (scheme != "http" && scheme != "https" || len(scheme) == len(value)) && r.admitForKustomize([]byte(value)) == nil
	case []any:
		return !slices.ContainsFunc(value, func(item any) bool { return !r.isSafeConfig(k, item) })
	case map[string]any:
		for _, field := range value {
			if !r.isSafeConfig(k, field) {
				return false
			}
		}
	}
	return true
}
