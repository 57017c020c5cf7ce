package change

import (
	"slices"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/cluster"
)

// Generator is a KubeletConfig or a ContainerRuntimeConfig, from which MCO generates a MachineConfig. MCO renders nothing
// for a pool until it has accepted each one that selects it.
type Generator struct {
	*metav1.ObjectMeta
	Kind     string
	Selector *metav1.LabelSelector
	// ObservedGeneration is 0 for a KubeletConfig before OpenShift 4.14.
	ObservedGeneration int64
	// Last is the last condition, or nil.
	Last *metav1.Condition
}

// Generators lists those of a cluster.
func Generators(snapshot *cluster.Snapshot) (generators []*Generator) {
	for _, object := range slices.Concat(snapshot.Objects(cluster.KubeletConfigs), snapshot.Objects(cluster.ContainerRuntimeConfigs)) {
		generators = append(generators, generatorOf(object))
	}
	return generators
}

// generatorOf returns nil for an object of another kind.
func generatorOf(object cluster.Object) (g *Generator) {
	switch config := object.(type) {
	case *mcfgv1.KubeletConfig:
		g = &Generator{&config.ObjectMeta, "KubeletConfig", config.Spec.MachineConfigPoolSelector, config.Status.ObservedGeneration, nil}
		for _, c := range config.Status.Conditions {
			g.Last = &metav1.Condition{Type: string(c.Type), Status: metav1.ConditionStatus(c.Status), Message: c.Message, LastTransitionTime: c.LastTransitionTime}
		}
	case *mcfgv1.ContainerRuntimeConfig:
		g = &Generator{&config.ObjectMeta, "ContainerRuntimeConfig", config.Spec.MachineConfigPoolSelector, config.Status.ObservedGeneration, nil}
		for _, c := range config.Status.Conditions {
			g.Last = &metav1.Condition{Type: string(c.Type), Status: metav1.ConditionStatus(c.Status), Message: c.Message, LastTransitionTime: c.LastTransitionTime}
		}
	}
	return g
}

// Ref names the object.
func (g *Generator) Ref() cluster.Ref { return cluster.Ref{Kind: g.Kind, Name: g.Name} }

// Refusal reads the last condition, as MCO does. A Failure counts whatever its status, which differs between releases.
func (g *Generator) Refusal() (message string, refused bool) {
	if g.Last == nil {
		return "", false
	}
	return g.Last.Message, g.Last.Type != "Success" && (g.Last.Type != "Accepted" || g.Last.Status != "True")
}

// Unprocessed reports whether MCO has yet to say anything of the present generation.
func (g *Generator) Unprocessed() bool {
	return g.Last == nil || g.ObservedGeneration != 0 && g.ObservedGeneration < g.Generation
}

// statusPredates goes by the time, for an MCO that dates its status and names no generation.
func (g *Generator) statusPredates(written time.Time) bool {
	return g.ObservedGeneration == 0 && g.Generation > 1 && g.Last != nil && !g.Last.LastTransitionTime.IsZero() && g.Last.LastTransitionTime.Time.Before(written)
}

// Stops follows MCO's render controller, to which an empty selector matches every pool, and so does a malformed one.
func (g *Generator) Stops(pool *cluster.Pool) bool {
	selector, err := metav1.LabelSelectorAsSelector(g.Selector)
	return pool.Config != nil && (err != nil || selector.Matches(labels.Set(pool.Config.Labels)))
}
