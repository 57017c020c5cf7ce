package remediate

import (
	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// A MachineHealthCheck is paused by an annotation, and a NodeHealthCheck by a field.
const pausedAnnotation, pauseRequests = "cluster.x-k8s.io/paused", "pauseRequests"

var editPause = editFields(pausedAnnotation, pauseRequests)

var pauseHealthCheck = &action{
	name: checks.PauseHealthCheck, kinds: []cluster.Kind{cluster.MachineHealthChecks, cluster.NodeHealthChecks},
	temporary: true, edit: editPause,
	propose: func(e evidence, change *Change) error {
		change.Summary = "pause " + change.Object.String()
		change.Before, change.After = editPause.read(specOf(e.object), ""), Values{pausedAnnotation: ""}
		if change.Object.Kind == cluster.NodeHealthChecks.Info().Kind {
			change.After = Values{pauseRequests: []any{"flightgate"}}
		}
		if requests, _ := change.Before[pauseRequests].([]any); len(requests) > 0 || change.Before[pausedAnnotation] != nil {
			return alreadyDone("it is paused")
		}
		change.Caveat = "Meanwhile no node that it watches is replaced, whatever happens to it"
		return nil
	},
}
