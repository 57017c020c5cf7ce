package operators

import (
	"fmt"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/checks/internal/rehearsal/eviction"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

const osdApp = "rook-ceph-osd"

// osd is the hook of a Ceph OSD. One budget allows one OSD down. Once one is, Rook replaces that budget with one that
// allows nothing for each other failure domain, so that the rest of the node can go. It changes back when Ceph is clean.
type osd struct {
	baseHook
	peers []*model.PodInfo
	// recovery is the zero budget that covers it today, if any. overdue is set when that budget is older than a reboot takes.
	recovery *model.Budget
	overdue  bool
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
	case o.overdue:
		return eviction.Refused
	case o.downElsewhere(api, pod) == nil:
		return eviction.Granted
	}
	return eviction.Wait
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
		Command: checks.Command("oc", "get", "cephcluster", "-n", o.ref.Namespace, "-o", "jsonpath={.items[*].status.ceph}"),
	}
	if o.overdue {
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
