package dump

import (
	"fmt"
	"maps"
	"slices"

	configv1 "github.com/openshift/api/config/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
)

// identity notices when files come from different clusters.
type identity struct {
	// marks holds the first value seen of each identifier that never changes in a cluster.
	marks    map[string]mark
	conflict error
}

type mark struct{ value, file string }

func (i *identity) note(f *file, object cluster.Object) {
	switch object := object.(type) {
	case *configv1.ClusterVersion:
		i.noteID(f.name, string(object.Spec.ClusterID))
	case *configv1.Infrastructure:
		if name := object.Status.InfrastructureName; f.place.layout != insights && !masked(name) {
			i.compare("infrastructure name", mark{name, f.name})
		}
	case *corev1.Namespace:
		if object.Name == "kube-system" || object.Name == "default" {
			i.compare("UID of the namespace "+object.Name, mark{string(object.UID), f.name})
		}
	}
}

func (i *identity) noteID(file, id string) { i.compare("cluster ID", mark{id, file}) }

func (i *identity) compare(what string, next mark) {
	if i.marks == nil {
		i.marks = map[string]mark{}
	}
	switch first, seen := i.marks[what]; {
	case next.value == "":
	case !seen:
		i.marks[what] = next
	case first.value != next.value && i.conflict == nil:
		i.conflict = fmt.Errorf("%s and %s are from different clusters: the %s is %.64q in one and %.64q in the other",
			first.file, next.file, what, first.value, next.value)
	}
}

func (i *identity) check(records *records) error {
	for _, id := range slices.Sorted(maps.Keys(records.clusterIDs)) {
		i.noteID(records.clusterIDs[id], id)
	}
	return i.conflict
}
