package change

import (
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/cluster"
)

const (
	// MCOGroup is the API group of MachineConfigs.
	MCOGroup = "machineconfiguration.openshift.io"
	// ConfigNamespace holds the Secret and the ConfigMaps that MCO renders from.
	ConfigNamespace = "openshift-config"
)

// judgedKinds are read, predicted, applied and taken back. Each has a file of its own, and nothing else lists them.
var judgedKinds = []*Kind{machineConfigKind, kubeletConfigKind, runtimeConfigKind, digestMirrorSetKind, tagMirrorSetKind, contentSourcePolicyKind}

// Kinds is the table of what can touch a node.
var Kinds = slices.Concat(judgedKinds, unjudgedKinds)

// Kind is one whose objects can touch a node.
type Kind struct {
	Group, Name string
	// Resource and controller are set for a kind that is judged.
	Resource   cluster.Kind
	controller *controller
	// Effect says what any other can do, after "it can".
	Effect string
	// Only narrows the kind to the objects in ConfigNamespace that have one of these names, or a key of that name.
	Only []string
}

// controller stands for the one of MCO's that turns objects into MachineConfigs. Several kinds can share one.
// Its functions get all of a change's objects of those kinds, the deleted ones included.
type controller struct {
	// render predicts the MachineConfigs.
	render func(*predictor, []*Object)
	// lacking says what MCO has yet to make of the objects for a pool, or returns "".
	// It is nil where render is exact, so that the rendered config must equal the prediction.
	lacking func(*predictor, *mcfgv1.MachineConfigPool, []*Object) string
	// accept gives an object the status that MCO writes when all is well. It is nil for a kind with none.
	accept func(cluster.Object)
}

func judged(kind cluster.Kind, by *controller) *Kind {
	return &Kind{Group: kind.Info().Group, Name: kind.Info().Kind, Resource: kind, controller: by}
}

// Judged reports whether flightgate predicts what the kind's objects do.
func (k *Kind) Judged() bool { return k.Resource != nil }

// APIVersion is that of a judged kind.
func (k *Kind) APIVersion() string {
	return k.Resource.Info().GroupVersionKind().GroupVersion().String()
}

// JudgedKinds lists the kinds that are judged.
func JudgedKinds() []*Kind { return judgedKinds }

// JudgedKind returns nil for the name of any other kind.
func JudgedKind(name string) *Kind {
	for _, kind := range judgedKinds {
		if kind.Name == name {
			return kind
		}
	}
	return nil
}

// Inputs lists what a prediction reads beside the essential kinds.
func Inputs() []cluster.Kind {
	inputs := []cluster.Kind{cluster.MachineConfigurations}
	for _, kind := range judgedKinds {
		inputs = append(inputs, kind.Resource)
	}
	return inputs
}

// UnjudgedKinds names the kinds that a policy may leave to somebody else.
func UnjudgedKinds() []string {
	names := slices.Clone(Wrappers)
	for _, kind := range unjudgedKinds {
		names = append(names, kind.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// GroupOf is "" for the core group.
func GroupOf(apiVersion string) string {
	if group, _, found := strings.Cut(apiVersion, "/"); found {
		return group
	}
	return ""
}

// KindOf finds an object in the table. The namespace is the one that it would be applied in, or "" if that is not known.
func KindOf(object *unstructured.Unstructured, namespace string) (*Kind, bool) {
	name, group := object.GetKind(), GroupOf(object.GetAPIVersion())
	for _, kind := range Kinds {
		if kind.Name == name && (kind.Group == group || object.GetAPIVersion() == "") && kind.admits(object, namespace) {
			return kind, true
		}
	}
	return &Kind{Group: group, Name: name, Effect: "change what MCO does to nodes"}, group == MCOGroup && name != ""
}

func (k *Kind) admits(object *unstructured.Unstructured, namespace string) bool {
	data, _ := object.Object["data"].(map[string]any)
	return k.Only == nil || slices.ContainsFunc(k.Only, func(name string) bool {
		named := object.GetName() == name
		return named && namespace == "" || namespace == ConfigNamespace && (named || data[name] != nil)
	})
}
