package remediate

import (
	"context"
	"fmt"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

var scalable = []cluster.Kind{cluster.Deployments, cluster.StatefulSets, cluster.ReplicaSets, cluster.ReplicationControllers, cluster.DeploymentConfigs}

var addReplica = &action{
	name: checks.AddReplica, kinds: scalable,
	temporary: true, edit: editScale(),
	propose: func(e evidence, change *Change) error {
		wanted, err := strconv.ParseInt(change.Argument, 10, 32)
		if err != nil {
			return refuse("%q is no number of replicas", change.Argument)
		}
		current, set := specOf(e.object)["replicas"].(int64)
		if !set {
			current = 1
		}
		change.Summary = fmt.Sprintf("scale %s to %d", change.Object, wanted)
		change.Before, change.After = Values{"replicas": current}, Values{"replicas": wanted}
		if current >= wanted {
			return alreadyDone("it has " + checks.Count(int(current), "replica"))
		}
		if err := refuseOperatorOwned(e); err != nil {
			return err
		}
		if shared := e.SharedStorage(change.Object); shared != "" {
			return refuse("another replica would share %s", shared)
		}
		change.Caveat = "The application must be able to run so many copies at once"
		if stateful, ok := e.object.(*appsv1.StatefulSet); ok && len(stateful.Spec.VolumeClaimTemplates) > 0 {
			change.Caveat += ". The new pod gets its own volumes, which the undo does not delete"
		}
		if e.need(cluster.Autoscalers, "") != nil {
			change.Caveat += ". Autoscalers were not read, and one would take the replica away again"
		}
		return refuseAutoscaled(e, change.Object)
	},
	arrived: func(ctx context.Context, w *writer, made entry) bool {
		for _, kind := range scalable {
			if kind.Info().Kind != made.Object.Kind {
				continue
			}
			if workload, err := w.resource(kind, made.Object.Namespace).Get(ctx, made.Object.Name, latest); err == nil {
				ready, _, _ := unstructured.NestedInt64(workload.Object, "status", "readyReplicas")
				wanted, _, _ := unstructured.NestedInt64(workload.Object, "spec", "replicas")
				return ready >= wanted
			}
		}
		return false
	},
}

// editScale writes through the scale subresource, which needs no right to change the workload's pods.
func editScale() *edit {
	scale := editFields("replicas")
	scale.subresource = []string{"scale"}
	return scale
}

func refuseAutoscaled(e evidence, workload cluster.Ref) error {
	if autoscaler := e.AutoscalerOf(workload); autoscaler != nil {
		return refuse("%s sets its number of replicas; raise minReplicas there", cluster.Autoscalers.Ref(autoscaler))
	}
	return nil
}
