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

	"example.com/flightgate/internal/redact"
)

// A saved snapshot is shared with others, so it drops more fields than a snapshot in memory, which plug-ins may read.

// unreadFields lists, by API group and kind, the free-form fields that no built-in check reads, and in which people
// and drivers put credentials. A path that starts with "+" is read all the same.
var unreadFields = map[string][]string{
	"/Pod":                               append(unreadInPodSpec("spec"), "status.{initContainerStatuses,containerStatuses,ephemeralContainerStatuses}.{state,lastState}.terminated.message"),
	"/ReplicationController":             unreadInPodSpec(templateSpec),
	"apps/Deployment":                    unreadInPodSpec(templateSpec),
	"apps/ReplicaSet":                    unreadInPodSpec(templateSpec),
	"apps/StatefulSet":                   unreadInPodSpec(templateSpec),
	"apps/DaemonSet":                     unreadInPodSpec(templateSpec),
	"batch/Job":                          unreadInPodSpec(templateSpec),
	"apps.openshift.io/DeploymentConfig": unreadInPodSpec(templateSpec),
	"/PersistentVolume":                  append(volumeOptions("spec"), "+spec.mountOptions"),
	"/ServiceAccount":                    {"metadata.annotations", "secrets", "imagePullSecrets"},
	"/ConfigMap":                         {"binaryData"},
	"storage.k8s.io/StorageClass":        {"parameters", "mountOptions"},
	"storage.k8s.io/VolumeAttachment":    {"spec.source.inlineVolumeSpec", "status.attachmentMetadata"},
	"certificates.k8s.io/CertificateSigningRequest":               {"spec.extra"},
	"admissionregistration.k8s.io/ValidatingWebhookConfiguration": {"webhooks.clientConfig.url"},
	"admissionregistration.k8s.io/MutatingWebhookConfiguration":   {"webhooks.clientConfig.url"},
	"config.openshift.io/ClusterVersion":                          {"spec.upstream"},
	"config.openshift.io/Infrastructure":                          {"spec", "status.platformStatus"},
	"config.openshift.io/ClusterOperator":                         {"status.extension"},
	"operator.openshift.io/MachineConfiguration":                  {"spec.{observedConfig,unsupportedConfigOverrides}"},
	"machine.openshift.io/Machine":                                {"spec.{providerSpec,metadata}", "status.providerStatus"},
}

const templateSpec = "spec.template.spec"

func unreadInPodSpec(at string) []string {
	handlers := at + ".{initContainers,containers}.{startupProbe,readinessProbe,livenessProbe,lifecycle.postStart,lifecycle.preStop}"
	return append(volumeOptions(at+".volumes"), "+"+handlers+".httpGet.path")
}

func volumeOptions(at string) []string {
	return []string{at + ".{csi.volumeAttributes,flexVolume.options,gitRepo.repository}", "+" + at + ".csi.volumeAttributes.{server,mountOptions}"}
}

// Reduced returns the snapshot for saving: without the fields that no built-in check reads, and with the credentials in
// the others redacted. The spared kinds keep all their fields. [Coverage.Dropped] says what each of the others lost.
func (s *Snapshot) Reduced(spared ...Kind) (*Snapshot, error) {
	reduced, isRead, digester := map[string]*set{}, s.annotationsRead(), &redact.Digester{Salt: s.salt()}
	for id, held := range s.sets {
		whole := slices.ContainsFunc(spared, func(kind Kind) bool { return kind.Info().ID == id })
		smaller := &set{kind: held.kind, coverage: redact.Value(held.coverage), objects: make([]Object, len(held.objects))}
		filter, dropped := filterOf(held.kind), sets.New(held.coverage.Dropped...)
		for i, object := range held.objects {
			if !whole {
				var err error
				if object, err = filter.reduce(held.kind, object, dropped); err != nil {
					return nil, fmt.Errorf("%s %s: %w", held.kind.Info().Kind, held.objects[i].GetName(), err)
				}
				// A kind that names the fields it reads has lost its other annotations by now.
				if filter == nil || !filter.drop {
					object = withoutQuotes(withAnnotations(object, isRead, dropped), dropped)
				}
			}
			smaller.objects[i] = redacted(object, digester)
		}
		smaller.coverage.Dropped = slices.Sorted(maps.Keys(dropped))
		reduced[id] = smaller
	}
	return newSnapshot(s.Source, s.Time, reduced), nil
}

// quotingEvents repeat a probe's or a hook's request, command or output.
var quotingEvents = []string{"Unhealthy", "ProbeError", "ProbeWarning", "FailedPostStartHook", "FailedPreStopHook"}

func withoutQuotes(object Object, dropped sets.Set[string]) Object {
	if event, ok := object.(*corev1.Event); ok && event.Message != "" && slices.Contains(quotingEvents, event.Reason) {
		bare := *event
		bare.Message = ""
		dropped.Insert("message")
		return &bare
	}
	return object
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
	// Most of a snapshot is pods, and few lose anything.
	if f == nil || podSpecOf(object) != nil && !f.drop && !hasUnreadFields(object) {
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
			case field != nil && field.keep && strings.HasSuffix(prefix, "httpGet."):
				if path, _, hasQuery := strings.Cut(fmt.Sprint(member), "?"); hasQuery {
					value[key], changed = path, true
					dropped.Insert(prefix + key)
				}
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

// hasUnreadFields takes a pod or a workload.
func hasUnreadFields(object Object) bool {
	spec := podSpecOf(object)
	found := slices.ContainsFunc(spec.Volumes, hasOptions)
	eachHandler(spec, func(_ *corev1.ExecAction, get *corev1.HTTPGetAction) {
		found = found || get != nil && strings.Contains(get.Path, "?")
	})
	if pod, ok := object.(*corev1.Pod); ok {
		for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses, pod.Status.EphemeralContainerStatuses) {
			for _, ended := range []*corev1.ContainerStateTerminated{status.State.Terminated, status.LastTerminationState.Terminated} {
				found = found || ended != nil && ended.Message != ""
			}
		}
	}
	return found
}
