package rehearsal

import (
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// broker keeps a Kafka or ZooKeeper pod of Strimzi. The Drain Cleaner's webhook answers an eviction by marking the
// pod, and the operator then restarts it, whatever its budget says, when the others are ready.
type broker struct {
	kept
	peers   []*resident
	cleaner *drainCleaner
}

type drainCleaner struct {
	// running is also set when the webhooks were not collected.
	installed, running bool
}

func strimzi(m *model, r *resident) keeper {
	name := r.Labels["strimzi.io/name"]
	if r.Labels["strimzi.io/kind"] != "Kafka" || !strings.HasSuffix(name, "-kafka") && !strings.HasSuffix(name, "-zookeeper") || len(r.shape.budgets) == 0 {
		return nil
	}
	if m.memo.drainCleaner == nil {
		m.memo.drainCleaner = m.findDrainCleaner()
	}
	b := r.shape.budgets[0]
	if !m.memo.drainCleaner.running && !b.exhausted {
		return nil
	}
	return &broker{kept{b.ref}, b.residents, m.memo.drainCleaner}
}

func (m *model) findDrainCleaner() *drainCleaner {
	cleaner := &drainCleaner{running: !m.pass.Need(cluster.ValidatingWebhooks)}
	for _, configuration := range cluster.ValidatingWebhooks.All(m.snapshot) {
		for _, webhook := range configuration.Webhooks {
			if !strings.Contains(configuration.Name+webhook.Name, "drain-cleaner") {
				continue
			}
			service := webhook.ClientConfig.Service
			cleaner.installed = true
			cleaner.running = cleaner.running || service == nil || !m.pass.Need(cluster.Pods, service.Namespace) ||
				slices.ContainsFunc(m.residents, func(r *resident) bool {
					return r.Namespace == service.Namespace && strings.Contains(r.Name, "drain-cleaner") && (r.health == healthy || r.health == settling)
				})
		}
	}
	return cleaner
}

func (b *broker) decide(p *play, x *pod) answer {
	switch {
	case !b.cleaner.running:
		return refused
	case b.unreadyPeer(p, x) != nil:
		return waits
	}
	return granted
}

func (b *broker) unreadyPeer(p *play, x *pod) *pod {
	for _, r := range b.peers {
		if peer := p.current[r.index]; peer != x && peer.state != ready && r.health != finished && x.state == ready {
			return peer
		}
	}
	return nil
}

func (b *broker) explain(p *play, x *pod) Obstacle {
	if b.cleaner.running {
		obstacle := p.whyNotReady(b.unreadyPeer(p, x))
		obstacle.Cause, obstacle.Why = OperatorHolds, "Strimzi restarts one pod of "+b.ref.Path()+" at a time, and "+obstacle.Why
		obstacle.Doubt = "Strimzi goes on if every partition keeps enough replicas in sync"
		return obstacle
	}
	state := "is not installed"
	if b.cleaner.installed {
		state = "has no ready pod"
	}
	kafka := cluster.Ref{Kind: "kafkas.kafka.strimzi.io", Namespace: b.ref.Namespace, Name: x.origin.Labels["strimzi.io/cluster"]}
	component := b.peers[0].Labels["strimzi.io/name"]
	patch := `{"spec":{"` + component[strings.LastIndex(component, "-")+1:] + `":{"template":{"podDisruptionBudget":{"maxUnavailable":1}}}}}`
	return Obstacle{
		Cause: OperatorHolds, Why: "budget " + b.ref.Path() + " allows nothing, leaving evictions to the Strimzi Drain Cleaner, which " + state,
		Advice: "Run the Drain Cleaner, or let the budget allow one pod", Command: checks.CommandOn("patch", kafka, "--type=merge", "-p", patch),
	}
}
