package rollout

import (
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/mco"
)

// generatorState reads what MCO says of the KubeletConfigs and ContainerRuntimeConfigs that select a pool, whoever made them.
// It renders nothing for the pool until the last condition of each is a success, for the object's present generation.
func generatorState(pool *cluster.Pool, objects []*unstructured.Unstructured) (state machine.RenderState) {
	for _, object := range objects {
		if !mco.Selects(poolSelector(object), pool.Config.Labels) || object.GetDeletionTimestamp() != nil {
			continue
		}
		last, observed := lastCondition(object), observedGeneration(object)
		switch {
		case last == nil:
			state.Missing = machine.RefOf(object).String() + " has no status"
		case observed != 0 && observed < object.GetGeneration():
			state.Missing = fmt.Sprintf("the status of %s is of generation %d, not %d", machine.RefOf(object), observed, object.GetGeneration())
		case last["type"] == "Failure" || last["type"] == "Accepted" && last["status"] == "False":
			state.Failure = fmt.Sprintf("MCO refused %s, and renders nothing for pool %s until that is corrected or deleted: %v", machine.RefOf(object), pool.Name, last["message"])
		}
	}
	return state
}

func lastCondition(object *unstructured.Unstructured) map[string]any {
	conditions, _, _ := unstructured.NestedSlice(object.Object, "status", "conditions")
	if len(conditions) == 0 {
		return nil
	}
	last, _ := conditions[len(conditions)-1].(map[string]any)
	return last
}

// observedGeneration is 0 for a KubeletConfig before OpenShift 4.14.
func observedGeneration(object *unstructured.Unstructured) int64 {
	observed, _, _ := unstructured.NestedInt64(object.Object, "status", "observedGeneration")
	return observed
}

// statusIsOlderThanSpec goes by the times, for an MCO that dates its status and names no generation.
func statusIsOlderThanSpec(object *unstructured.Unstructured) bool {
	said, err := time.Parse(time.RFC3339, fmt.Sprint(lastCondition(object)["lastTransitionTime"]))
	written := lastSpecWriter(object).Time
	return observedGeneration(object) == 0 && object.GetGeneration() > 1 && err == nil && written != nil && said.Before(written.Time)
}
