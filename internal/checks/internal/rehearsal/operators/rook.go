package operators

import (
	"fmt"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/checks/internal/ceph"
	"example.com/flightgate/internal/checks/internal/rehearsal/eviction"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

const (
	osdApp = ceph.OSD
	// recoverySeconds is how long Ceph is taken to need to copy what was written while a node was away. Nothing records it.
	recoverySeconds = 300
)

// osd is the hook of a Ceph OSD. One budget allows one OSD down. Once one is, Rook replaces that budget with one that
// allows nothing for each other failure domain, so that the rest of the node can go. It changes back when Ceph is clean.
type osd struct {
	baseHook
	peers []*model.PodInfo
	// recovery is the zero budget that covers it today, if any. overdue is set when that budget is older than a reboot takes.
	recovery *model.Budget
	overdue  bool
	health   ceph.Health
}

func rook(f *finder, info *model.PodInfo) eviction.Hook {
	if info.Labels["app"] != osdApp || !slices.ContainsFunc(info.Class.Budgets, func(b *model.Budget) bool { return strings.HasPrefix(b.Name, osdApp) }) {
		return nil
	}
	if f.osds == nil {
		f.osds = map[string][]*model.PodInfo{}
		for _, peer := range f.model.Pods {
			if peer.Labels["app"] == osdApp && peer.Health != model.Finished && peer.DeletionTimestamp == nil {
				f.osds[peer.Namespace] = append(f.osds[peer.Namespace], peer)
			}
		}
	}
	o := &osd{baseHook: baseHook{info.Class.Budgets[0].Ref}, peers: f.osds[info.Namespace]}
	info.RecoverySeconds = recoverySeconds
	f.model.Pass.Need(ceph.Clusters, info.Namespace)
	for _, object := range ceph.Clusters.In(f.model.Snapshot, info.Namespace) {
		o.health = ceph.HealthOf(object)
	}
	for _, b := range info.Class.Budgets {
		if strings.HasPrefix(b.Name, osdApp+"-") {
			o.ref, o.recovery = b.Ref, b
			o.overdue = f.model.Snapshot.Age(b.CreationTimestamp.Time) > f.model.Pass.Settings.RebootGrace
		}
	}
	return o
}

func (o *osd) Decide(api *eviction.API, pod *model.Pod) eviction.Answer {
	switch {
	case o.overdue, o.awaitsRecovery(api, pod):
		return eviction.Refused
	case o.downElsewhere(api, pod) == nil:
		return eviction.Granted
	}
	return eviction.Wait
}

// awaitsRecovery reports whether Rook waits for a Ceph that will not become clean. It begins to once an OSD has stopped.
func (o *osd) awaitsRecovery(api *eviction.API, pod *model.Pod) bool {
	return o.health.CannotRecover() && (o.recovery != nil || slices.ContainsFunc(o.peers, func(info *model.PodInfo) bool {
		return info.Node != pod.Info.Node && !api.State.Current[info.Index].Original
	}))
}

// downElsewhere returns an OSD that is down on another node. It ignores those that are down today if Rook does: once
// Ceph is clean, Rook widens the budget by their number.
func (o *osd) downElsewhere(api *eviction.API, pod *model.Pod) *model.Pod {
	overlooked := o.recovery == nil && pod.Budgets[0].Status.DisruptionsAllowed > 0
	for _, info := range o.peers {
		peer := api.State.Current[info.Index]
		if peer.State != model.PodReady && info.Node != pod.Info.Node && (info.Health == model.Healthy || !overlooked) {
			return peer
		}
	}
	return nil
}

func (o *osd) Explain(api *eviction.API, pod *model.Pod) model.Obstacle {
	obstacle := model.Obstacle{
		Cause: model.OperatorHolds, Advice: "Bring Ceph back to health, with every placement group clean",
		Command: ceph.Inspect(o.ref.Namespace),
	}
	if o.awaitsRecovery(api, pod) {
		obstacle.Object = o.health.Ref
		obstacle.Why = fmt.Sprintf("once an OSD has stopped Rook holds the others until Ceph is clean, and Ceph is in %s", o.health)
	} else if o.overdue {
		obstacle.Why = fmt.Sprintf("Rook has held budget %s at zero for %s, as it does until Ceph has recovered", o.ref.Path(), checks.Duration(api.Model.Snapshot.Age(o.recovery.CreationTimestamp.Time)))
	} else {
		obstacle.Why = fmt.Sprintf("Rook holds budget %s shut while an OSD of another node is down, and %s", o.ref.Path(), api.Controllers.WhyNotReady(o.downElsewhere(api, pod)).Why)
	}
	return obstacle
}

func (o *osd) TemporaryHold() string {
	if o.recovery == nil {
		return ""
	}
	return "Ceph is recovering"
}
