package rehearsal

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/cluster"
)

// keeper is an operator that holds a pod on purpose, and lets it go when that is safe.
type keeper interface {
	// subject names what the operator protects.
	subject() cluster.Ref
	decide(p *play, x *pod) answer
	// explain says why the pod is still held when nothing more will happen.
	explain(p *play, x *pod) Obstacle
	// passing names a hold that stands now and should lift by itself, or is "".
	passing() string
}

// keepers each return nil for a pod that is not their operator's.
var keepers = []func(*model, *resident) keeper{kubeVirt, cloudNativePG, longhorn, rook, strimzi}

// operatorMemo holds what the keepers work out once for the whole cluster.
type operatorMemo struct {
	lastReplicas map[string][]string
	osds         map[string][]*resident
	drainCleaner *drainCleaner
}

func (m *model) keeperOf(r *resident) keeper {
	// A standby that has no node yet can get one, be promoted, and be drained.
	if r.node == nil && r.health != finished {
		return cloudNativePG(m, r)
	}
	if !r.rolls() || r.stays || r.health == finished || m.undrained {
		return nil
	}
	for _, recognise := range keepers {
		if found := recognise(m, r); found != nil {
			return found
		}
	}
	return nil
}

// kept is the part of a keeper that most share.
type kept struct{ ref cluster.Ref }

func (k kept) subject() cluster.Ref { return k.ref }

func (kept) passing() string { return "" }

func controlledBy(r *resident, group, kind string) bool {
	controller := metav1.GetControllerOfNoCopy(r.Pod)
	return controller != nil && controller.Kind == kind && strings.HasPrefix(controller.APIVersion, group+"/")
}

func text(object *unstructured.Unstructured, path ...string) string {
	value, _, _ := unstructured.NestedString(object.Object, path...)
	return value
}
