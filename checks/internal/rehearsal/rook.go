package rehearsal

import (
	"fmt"
	"slices"
	"strings"

	"example.com/flightgate/checks"
)

const osdApp = "rook-ceph-osd"

// osd keeps a Ceph OSD. One budget allows one OSD down. Once one is, Rook replaces that budget with one that allows
// nothing for each other failure domain, so that the rest of the node can go. It changes back when Ceph is clean.
type osd struct {
	kept
	peers []*resident
	// recovery is the zero budget that stands over it today, if there is one, and lasting is set when that is old.
	recovery *budget
	lasting  bool
}

func rook(m *model, r *resident) keeper {
	if r.Labels["app"] != osdApp || !slices.ContainsFunc(r.shape.budgets, func(b *budget) bool { return strings.HasPrefix(b.Name, osdApp) }) {
		return nil
	}
	if m.memo.osds == nil {
		m.memo.osds = map[string][]*resident{}
		for _, peer := range m.residents {
			if peer.Labels["app"] == osdApp && peer.health != finished && peer.DeletionTimestamp == nil {
				m.memo.osds[peer.Namespace] = append(m.memo.osds[peer.Namespace], peer)
			}
		}
	}
	o := &osd{kept: kept{r.shape.budgets[0].ref}, peers: m.memo.osds[r.Namespace]}
	for _, b := range r.shape.budgets {
		if strings.HasPrefix(b.Name, osdApp+"-") {
			o.ref, o.recovery = b.ref, b
			o.lasting = m.snapshot.Age(b.CreationTimestamp.Time) > m.pass.Settings.RebootGrace
		}
	}
	return o
}

func (o *osd) decide(p *play, x *pod) answer {
	switch {
	case o.lasting:
		return refused
	case o.downElsewhere(p, x) == nil:
		return granted
	}
	return waits
}

// downElsewhere overlooks the OSDs that are down today if Rook does: it widens the one budget by them once Ceph is clean.
func (o *osd) downElsewhere(p *play, x *pod) *pod {
	overlooked := o.recovery == nil && x.budgets[0].Status.DisruptionsAllowed > 0
	for _, r := range o.peers {
		if peer := p.current[r.index]; peer.state != ready && r.node != x.origin.node && (r.health == healthy || !overlooked) {
			return peer
		}
	}
	return nil
}

func (o *osd) explain(p *play, x *pod) Obstacle {
	obstacle := Obstacle{
		Cause: OperatorHolds, Advice: "Bring Ceph back to health, with every placement group clean",
		Command: checks.Command("oc", "get", "cephcluster", "-n", o.ref.Namespace, "-o", "jsonpath={.items[*].status.ceph}"),
	}
	if o.lasting {
		obstacle.Why = fmt.Sprintf("Rook has held budget %s at zero for %s, as it does until Ceph has recovered", o.ref.Path(), checks.Duration(p.snapshot.Age(o.recovery.CreationTimestamp.Time)))
	} else {
		obstacle.Why = fmt.Sprintf("Rook holds budget %s shut while an OSD of another node is down, and %s", o.ref.Path(), p.whyNotReady(o.downElsewhere(p, x)).Why)
	}
	return obstacle
}

func (o *osd) passing() string {
	if o.recovery == nil {
		return ""
	}
	return "Ceph is recovering"
}
