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

// judgedKinds are read and predicted, in this order: pools decide where the others go, and the last ones edit what is
// generated before them. Each has a file of its own, and nothing else lists them.
var judgedKinds = []*Kind{
	poolKind, nodeKind, machineConfigKind, kubeletConfigKind, runtimeConfigKind, profileKind, tunedKind,
	digestMirrorSetKind, tagMirrorSetKind, contentSourcePolicyKind, imageKind, imagePolicyKind,
	nodeConfigKind, apiServerKind, featureGateKind, proxyKind, pullSecretKind, osConfigKind, disruptionKind,
}

// Kinds is the table of what can touch a node.
var Kinds = slices.Concat(judgedKinds, unjudgedKinds)

// Kind is one whose objects can touch a node.
type Kind struct {
	Group, Name string
	// Resource and controller are set for a kind that is judged.
	Resource   cluster.Kind
	controller *controller
	// Effect says what an object can do, after "it can". It is for one that is not judged, or not applied.
	Effect string
	// Only narrows the kind to the objects in ConfigNamespace that have one of these names, or a key of that name.
	Only []string
	// Gate is set for a judged kind that rollout does not apply. It says how to gate such a change instead.
	Gate string
	// Ambiguous marks a judged kind whose name alone does not identify it, such as Image. [Kind.Claims] does.
	Ambiguous bool

	// versions lists older ones that have the same fields.
	versions []string
	// reads lists the other kinds that its prediction needs.
	reads []cluster.Kind
	// sole marks a kind whose one object is named cluster.
	sole bool
	// partial marks a type that has only the fields that are read, so that no key is unknown.
	partial bool
	// merged marks a kind whose controller stores the object, laid over the one that the cluster holds.
	merged bool
	// decode, if set, takes the place of decoding into the kind's type.
	decode func(*Object)
}

// howToGate is the Gate of a kind that MCO renders like any other.
const howToGate = "Judge it with `flightgate pre -f`, which names the pools. Give each with --pool to `flightgate gate close`, apply it with oc, and give the same to `flightgate rollout`."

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

func judged(kind cluster.Kind, by *controller) *Kind { return judgedAs(kind, by, Kind{}) }

func judgedAs(resource cluster.Kind, by *controller, kind Kind) *Kind {
	kind.Group, kind.Name, kind.Resource, kind.controller = resource.Info().Group, resource.Info().Kind, resource, by
	return &kind
}

// configResource declares a kind of config.openshift.io. The ID leaves the usual one to a plug-in's Custom kind.
func configResource[T any](id, kind, resource string) cluster.Of[T] {
	return cluster.Typed[T](cluster.KindInfo{ID: id, Group: configGroup, Version: "v1", Kind: kind, Resource: resource})
}

// Claims reports whether an object is of a judged kind by its apiVersion and its place, as well as by the kind's name.
func (k *Kind) Claims(object *unstructured.Unstructured) bool {
	if !k.Judged() || object.GetKind() != k.Name {
		return false
	}
	info, given, namespace := k.Resource.Info(), object.GroupVersionKind(), object.GetNamespace()
	// A Secret with no namespace is more often another one's pull-secret than the cluster's.
	placed := info.OnlyNamespace == "" || namespace == info.OnlyNamespace || namespace == "" && k.Only == nil
	return placed && k.admits(object, namespace) && given.Group == k.Group && (given.Version == info.Version || slices.Contains(k.versions, given.Version))
}

// Inputs lists what the prediction of a judged kind reads. Secrets are never read.
func (k *Kind) Inputs() []cluster.Kind {
	if k.Name == "Secret" {
		return k.reads
	}
	return append([]cluster.Kind{k.Resource}, k.reads...)
}

// Judged reports whether flightgate predicts what the kind's objects do.
func (k *Kind) Judged() bool { return k.Resource != nil }

// APIVersion is that of a judged kind.
func (k *Kind) APIVersion() string {
	return k.Resource.Info().GroupVersionKind().GroupVersion().String()
}

// JudgedKinds lists the kinds that are judged.
func JudgedKinds() []*Kind { return judgedKinds }

// JudgedKind returns nil for the name of any other kind. Two kinds are named Node, which [JudgedKindOf] tells apart.
func JudgedKind(name string) *Kind { return JudgedKindOf(cluster.Ref{Kind: name}, "") }

// JudgedKindOf is JudgedKind for an object. The apiVersion may be "".
func JudgedKindOf(ref cluster.Ref, apiVersion string) (found *Kind) {
	for _, kind := range judgedKinds {
		fits := kind.Group == GroupOf(apiVersion)
		if apiVersion == "" {
			fits = kind.sole && ref.Name == soleName
		}
		if kind.Name == ref.Kind && (found == nil || fits) {
			found = kind
		}
	}
	return found
}

// Inputs lists what the prediction reads for the kinds that rollout applies, beside the essential kinds.
func Inputs() []cluster.Kind { return inputsOf(func(kind *Kind) bool { return kind.Gate == "" }) }

// AllInputs is Inputs for every judged kind.
func AllInputs() []cluster.Kind { return inputsOf(func(*Kind) bool { return true }) }

func inputsOf(wanted func(*Kind) bool) []cluster.Kind {
	inputs := []cluster.Kind{cluster.MachineConfigurations}
	for _, kind := range judgedKinds {
		for _, input := range kind.Inputs() {
			if wanted(kind) && !slices.Contains(inputs, input) && !slices.Contains(cluster.Essentials(), input) {
				inputs = append(inputs, input)
			}
		}
	}
	return inputs
}

// UnjudgedKinds names the kinds that a policy may leave to somebody else: all that rollout does not apply.
func UnjudgedKinds() []string {
	names := slices.Clone(Wrappers)
	for _, kind := range Kinds {
		if !kind.Judged() || kind.Gate != "" {
			names = append(names, kind.Name)
		}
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
