package cluster

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/sets"
)

// A saved snapshot is shared with others, so it drops more fields than a snapshot in memory, which plug-ins may read.

// unreadFields lists, by API group and kind, the free-form fields that no built-in check reads, and in which people
// and drivers put credentials. A path that starts with "+" is read all the same.
var unreadFields = map[string][]string{
	"/Pod":                               volumeOptions("spec.volumes"),
	"/ReplicationController":             volumeOptions(templateVolumes),
	"apps/Deployment":                    volumeOptions(templateVolumes),
	"apps/ReplicaSet":                    volumeOptions(templateVolumes),
	"apps/StatefulSet":                   volumeOptions(templateVolumes),
	"apps/DaemonSet":                     volumeOptions(templateVolumes),
	"batch/Job":                          volumeOptions(templateVolumes),
	"apps.openshift.io/DeploymentConfig": volumeOptions(templateVolumes),
	"/PersistentVolume":                  append(volumeOptions("spec"), "+spec.mountOptions"),
	"/ServiceAccount":                    {"metadata.annotations", "secrets", "imagePullSecrets"},
	"/ConfigMap":                         {"binaryData"},
	"storage.k8s.io/StorageClass":        {"parameters", "mountOptions"},
	"storage.k8s.io/VolumeAttachment":    {"spec.source.inlineVolumeSpec", "status.attachmentMetadata"},
	"certificates.k8s.io/CertificateSigningRequest": {"spec.extra"},
	"config.openshift.io/Infrastructure":            {"spec", "status.platformStatus"},
	"config.openshift.io/ClusterOperator":           {"status.extension"},
	"operator.openshift.io/MachineConfiguration":    {"spec.{observedConfig,unsupportedConfigOverrides}"},
	"machine.openshift.io/Machine":                  {"spec.{providerSpec,metadata}", "status.providerStatus"},
}

const templateVolumes = "spec.template.spec.volumes"

func volumeOptions(at string) []string {
	return []string{at + ".{csi.volumeAttributes,flexVolume.options,gitRepo.repository}", "+" + at + ".csi.volumeAttributes.{server,mountOptions}"}
}

// Reduced returns the snapshot without the fields that no built-in check reads, for saving. The spared kinds stay as
// they are. [Coverage.Dropped] says what each of the others lost.
func (s *Snapshot) Reduced(spared ...Kind) (*Snapshot, error) {
	reduced := maps.Clone(s.sets)
	for id, held := range s.sets {
		filter := filterOf(held.kind)
		if filter == nil || slices.ContainsFunc(spared, func(kind Kind) bool { return kind.Info().ID == id }) {
			continue
		}
		smaller := &set{kind: held.kind, coverage: held.coverage, objects: make([]Object, len(held.objects))}
		dropped := sets.New(held.coverage.Dropped...)
		for i, object := range held.objects {
			var err error
			if smaller.objects[i], err = filter.reduce(held.kind, object, dropped); err != nil {
				return nil, fmt.Errorf("%s %s: %w", held.kind.Info().Kind, object.GetName(), err)
			}
		}
		smaller.coverage.Dropped = slices.Sorted(maps.Keys(dropped))
		reduced[id] = smaller
	}
	return newSnapshot(s.Source, s.Time, reduced), nil
}

// fieldFilter is a tree of fields. One that is not named is kept or dropped with its parent.
type fieldFilter struct {
	keep, drop bool
	fields     map[string]*fieldFilter
}

// filterOf returns nil for a kind that loses nothing.
func filterOf(kind Kind) *fieldFilter {
	info, root := kind.Info(), &fieldFilter{}
	patterns := unreadFields[info.Group+"/"+info.Kind]
	if declared, ok := kind.(interface{ fieldsRead() *[]string }); ok && declared.fieldsRead() != nil {
		root.drop, patterns = true, []string{"+{apiVersion,kind,metadata}", "metadata.annotations"}
		for _, path := range *declared.fieldsRead() {
			patterns = append(patterns, "+"+path)
		}
	}
	if len(patterns) == 0 {
		return nil
	}
	for _, pattern := range patterns {
		pattern, keep := strings.CutPrefix(pattern, "+")
		for _, path := range expandBraces(pattern) {
			field := root.at(path)
			field.keep, field.drop = keep, !keep
		}
	}
	return root
}

func (f *fieldFilter) at(path string) *fieldFilter {
	keys := strings.Split(path, ".")
	if annotation, ok := strings.CutPrefix(path, "metadata.annotations."); ok {
		keys = []string{"metadata", "annotations", annotation}
	}
	for _, key := range keys {
		if f.fields == nil {
			f.fields = map[string]*fieldFilter{}
		}
		if f.fields[key] == nil {
			f.fields[key] = &fieldFilter{}
		}
		f = f.fields[key]
	}
	return f
}

// reduce returns a copy without the dropped fields, or the object itself if it has none, and adds their paths to dropped.
func (f *fieldFilter) reduce(kind Kind, object Object, dropped sets.Set[string]) (Object, error) {
	template := podSpecOf(object)
	if template != nil && !f.drop && !slices.ContainsFunc(template.Volumes, hasOptions) {
		// Most of a snapshot is pods, and few have any.
		return object, nil
	}
	text, err := json.Marshal(object)
	if err != nil {
		return nil, err
	}
	var fields map[string]any
	if err := json.Unmarshal(text, &fields); err != nil {
		return nil, err
	}
	if !f.prune(fields, "", false, dropped) {
		return object, nil
	}
	smaller := kind.New()
	if untyped, ok := smaller.(*unstructured.Unstructured); ok {
		untyped.Object = fields
		return untyped, nil
	}
	if text, err = json.Marshal(fields); err != nil {
		return nil, err
	}
	return smaller, json.Unmarshal(text, smaller)
}

func (f *fieldFilter) prune(value any, prefix string, dropping bool, dropped sets.Set[string]) (changed bool) {
	dropping = f.drop || dropping && !f.keep
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			changed = f.prune(element, prefix, dropping, dropped) || changed
		}
	case map[string]any:
		for key, member := range value {
			field := f.fields[key]
			switch {
			case field == nil && !dropping, isEmpty(member):
			case field != nil && field.keep && key == "mountOptions":
				value[key], changed = withoutValues(member), true
				dropped.Insert(prefix + key)
			case field == nil, field.drop && field.fields == nil:
				delete(value, key)
				dropped.Insert(prefix + key)
				changed = true
			default:
				changed = field.prune(member, prefix+key+".", dropping, dropped) || changed
			}
		}
	}
	return changed
}

// withoutValues keeps the mount options that are flags, such as soft. One with a value can be a password.
func withoutValues(options any) any {
	switch options := options.(type) {
	case string:
		return strings.Join(slices.DeleteFunc(strings.Split(options, ","), func(option string) bool { return strings.Contains(option, "=") }), ",")
	case []any:
		for i := range options {
			options[i] = withoutValues(options[i])
		}
		return slices.DeleteFunc(options, isEmpty)
	}
	return options
}

func isEmpty(value any) bool {
	fields, isMap := value.(map[string]any)
	return value == nil || value == "" || isMap && len(fields) == 0
}

func podSpecOf(object Object) *corev1.PodSpec {
	if pod, ok := object.(*corev1.Pod); ok {
		return &pod.Spec
	}
	if template := templateOf(object); template != nil {
		return &template.Spec
	}
	return nil
}

func hasOptions(volume corev1.Volume) bool {
	return volume.CSI != nil || volume.FlexVolume != nil || volume.GitRepo != nil
}
