package admission

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"example.com/flightgate/cluster"
)

// bind gives the variables of an expression.
func (in *input) bind() map[string]any {
	pod, creator := in.request.Pod, in.request.Creator
	kind := map[string]any{"group": "", "version": "v1", "kind": "Pod"}
	resource := map[string]any{"group": "", "version": "v1", "resource": "pods"}
	request := map[string]any{
		"operation": "CREATE", "namespace": pod.Namespace, "name": pod.Name, "dryRun": false,
		"kind": kind, "requestKind": kind, "resource": resource, "requestResource": resource,
		"userInfo": map[string]any{"username": creator, "groups": groupsOf(creator)},
	}
	missing := &gaps{}
	missing.add("uid")
	missing.add("options")
	missing.add("userInfo", "uid")
	missing.add("userInfo", "extra")
	if creator == "" {
		missing.add("userInfo")
	}
	// Neither type can fail to convert.
	object, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(in.policies.asCreated(pod))
	namespace, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(in.request.Namespace)
	object["apiVersion"], object["kind"] = "v1", "Pod"
	return map[string]any{
		"object": in.watch(object, in.policies.podGaps), "oldObject": nil, "request": in.watch(request, missing),
		"namespaceObject": in.watch(namespace, in.policies.namespaceGaps),
	}
}

// asCreated takes from a pod what came after its admission, and gives back the token's volume, which a snapshot drops.
func (p *Policies) asCreated(running *corev1.Pod) *corev1.Pod {
	pod := Copy(running)
	pod.ResourceVersion, pod.DeletionTimestamp, pod.DeletionGracePeriodSeconds, pod.Spec.EphemeralContainers = "", nil, nil, nil
	pod.Status = corev1.PodStatus{Phase: corev1.PodPending, QOSClass: running.Status.QOSClass}
	account := cmp.Or(cluster.ServiceAccounts.Get(p.snapshot, pod.Namespace, AccountOf(pod).Name), &corev1.ServiceAccount{})
	if !ptr.Deref(cmp.Or(pod.Spec.AutomountServiceAccountToken, account.AutomountServiceAccountToken), true) {
		return pod
	}
	token := corev1.VolumeMount{Name: cluster.TokenVolumePrefix + "xxxxx", ReadOnly: true, MountPath: "/var/run/secrets/kubernetes.io/serviceaccount"}
	source := &corev1.ProjectedVolumeSource{Sources: []corev1.VolumeProjection{{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{Path: "token", ExpirationSeconds: new(int64(3607))}}}}
	pod.Spec.Volumes = append(slices.Clip(pod.Spec.Volumes), corev1.Volume{Name: token.Name, VolumeSource: corev1.VolumeSource{Projected: source}})
	for _, container := range containersOf(&pod.Spec) {
		container.VolumeMounts = append(slices.Clip(container.VolumeMounts), token)
	}
	return pod
}

// gaps is a tree of the fields whose values are not known. Lists are transparent in it.
type gaps struct {
	whole  bool
	fields map[string]*gaps
}

func gapsOf(s *cluster.Snapshot, kind cluster.Kind) *gaps {
	root := &gaps{}
	for _, path := range slices.Concat(cluster.Omitted(kind), s.Coverage(kind).Dropped) {
		if key, isAnnotation := strings.CutPrefix(path, "metadata.annotations."); isAnnotation {
			root.add("metadata", "annotations", key)
		} else {
			root.add(strings.Split(path, ".")...)
		}
	}
	return root
}

func (g *gaps) add(path ...string) {
	for _, key := range path {
		if g.fields == nil {
			g.fields = map[string]*gaps{}
		}
		if g.fields[key] == nil {
			g.fields[key] = &gaps{}
		}
		g = g.fields[key]
	}
	g.whole = true
}

// watch wraps the maps in a value, so that to ask for a gap sets strayed.
func (in *input) watch(value any, missing *gaps) any {
	switch value := value.(type) {
	case []any:
		elements := slices.Clone(value)
		for i := range elements {
			elements[i] = in.watch(elements[i], missing)
		}
		return elements
	case map[string]any:
		members := maps.Clone(value)
		for key, below := range missing.fields {
			if member, has := members[key]; has {
				members[key] = in.watch(member, below)
			}
		}
		return watchedMap{types.NewStringInterfaceMap(types.DefaultTypeAdapter, members), missing, &in.strayed}
	}
	return value
}

type watchedMap struct {
	traits.Mapper
	missing *gaps
	strayed *bool
}

func (m watchedMap) asked(key ref.Val) ref.Val {
	if name, ok := key.(types.String); ok && m.missing.fields[string(name)] != nil && m.missing.fields[string(name)].whole {
		*m.strayed = true
	}
	return key
}

func (m watchedMap) Find(key ref.Val) (ref.Val, bool) { return m.Mapper.Find(m.asked(key)) }

func (m watchedMap) Get(key ref.Val) ref.Val { return m.Mapper.Get(m.asked(key)) }

func (m watchedMap) Contains(key ref.Val) ref.Val { return m.Mapper.Contains(m.asked(key)) }
