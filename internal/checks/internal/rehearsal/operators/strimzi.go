package operators

import (
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/eviction"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// broker is the hook of a Kafka or ZooKeeper pod of Strimzi. The Drain Cleaner's webhook answers an eviction by marking
// the pod. The operator then restarts it, whatever its budget says, when the others are ready.
type broker struct {
	baseHook
	peers   []*model.PodInfo
	cleaner *drainCleaner
}

type drainCleaner struct {
	// running is also set when the webhooks were not collected.
	installed, running bool
}

func strimzi(f *finder, info *model.PodInfo) eviction.Hook {
	name := info.Labels["strimzi.io/name"]
	if info.Labels["strimzi.io/kind"] != "Kafka" || !strings.HasSuffix(name, "-kafka") && !strings.HasSuffix(name, "-zookeeper") || len(info.Class.Budgets) == 0 {
		return nil
	}
	if f.drainCleaner == nil {
		f.drainCleaner = f.findDrainCleaner()
	}
	b := info.Class.Budgets[0]
	if !f.drainCleaner.running && !b.Exhausted {
		return nil
	}
	return &broker{baseHook{b.Ref}, b.Pods, f.drainCleaner}
}

func (f *finder) findDrainCleaner() *drainCleaner {
	cleaner := &drainCleaner{running: !f.model.Pass.Need(cluster.ValidatingWebhooks)}
	for _, configuration := range cluster.ValidatingWebhooks.All(f.model.Snapshot) {
		for _, webhook := range configuration.Webhooks {
			if !strings.Contains(configuration.Name+webhook.Name, "drain-cleaner") {
				continue
			}
			service := webhook.ClientConfig.Service
			cleaner.installed = true
			cleaner.running = cleaner.running || service == nil || !f.model.Pass.Need(cluster.Pods, service.Namespace) ||
				slices.ContainsFunc(f.model.Pods, func(info *model.PodInfo) bool {
					return info.Namespace == service.Namespace && strings.Contains(info.Name, "drain-cleaner") && (info.Health == model.Healthy || info.Health == model.Starting)
				})
		}
	}
	return cleaner
}

func (b *broker) Decide(api *eviction.API, pod *model.Pod) eviction.Answer {
	switch {
	case !b.cleaner.running:
		return eviction.Refused
	case b.unreadyPeer(api, pod) != nil:
		return eviction.Wait
	}
	return eviction.Granted
}

func (b *broker) unreadyPeer(api *eviction.API, pod *model.Pod) *model.Pod {
	for _, info := range b.peers {
		peer := api.State.Current[info.Index]
		if peer != pod && peer.State != model.PodReady && info.Health != model.Finished && pod.State == model.PodReady {
			return peer
		}
	}
	return nil
}

func (b *broker) Explain(api *eviction.API, pod *model.Pod) model.Obstacle {
	if b.cleaner.running {
		obstacle := api.Controllers.WhyNotReady(b.unreadyPeer(api, pod))
		obstacle.Cause, obstacle.Why = model.OperatorHolds, "Strimzi restarts one pod of "+b.ref.Path()+" at a time, and "+obstacle.Why
		obstacle.Doubt = "Strimzi goes on if every partition keeps enough replicas in sync"
		return obstacle
	}
	state := "is not installed"
	if b.cleaner.installed {
		state = "has no ready pod"
	}
	kafka := cluster.Ref{Kind: "kafkas.kafka.strimzi.io", Namespace: b.ref.Namespace, Name: pod.Info.Labels["strimzi.io/cluster"]}
	component := b.peers[0].Labels["strimzi.io/name"]
	patch := `{"spec":{"` + component[strings.LastIndex(component, "-")+1:] + `":{"template":{"podDisruptionBudget":{"maxUnavailable":1}}}}}`
	return model.Obstacle{
		Cause: model.OperatorHolds, Why: "budget " + b.ref.Path() + " allows nothing, leaving evictions to the Strimzi Drain Cleaner, which " + state,
		Advice: "Run the Drain Cleaner, or let the budget allow one pod", Command: checks.CommandOn("patch", kafka, "--type=merge", "-p", patch),
	}
}
