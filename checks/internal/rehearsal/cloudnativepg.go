package rehearsal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// postgresBuilds names CloudNativePG and its vendors' builds by API group. They differ in that and in the domain of their labels.
var postgresBuilds = map[string]string{
	"postgresql.cnpg.io":             "CloudNativePG",
	"postgresql.k8s.enterprisedb.io": "EDB Postgres",
	"pg.ibm.com":                     "IBM CloudNativePG",
}

// postgres keeps an instance of a CloudNativePG cluster. The primary has a budget that allows nothing. When its node
// is cordoned the operator promotes a ready standby on a schedulable node, and the old primary leaves as a standby.
type postgres struct {
	kept
	group     string
	instances []*resident
}

func cloudNativePG(_ *model, r *resident) keeper {
	group := postgresGroup(r.Pod)
	if group == "" {
		return nil
	}
	return &postgres{kept{r.owner.ref}, group, r.owner.residents}
}

// PostgresInstance reports whether a pod is an instance of CloudNativePG, under any vendor's name.
func PostgresInstance(pod *corev1.Pod) bool { return postgresGroup(pod) != "" }

// postgresGroup returns the API group of an instance's Cluster, or "". A build that is not listed is known by its labels.
func postgresGroup(pod *corev1.Pod) string {
	controller := metav1.GetControllerOfNoCopy(pod)
	if controller == nil || controller.Kind != "Cluster" {
		return ""
	}
	group, _, _ := strings.Cut(controller.APIVersion, "/")
	if postgresBuilds[group] != "" {
		return group
	}
	for key := range pod.Labels {
		domain, isRole := strings.CutSuffix(key, "/instanceRole")
		if isRole && pod.Labels[domain+"/cluster"] == controller.Name {
			return group
		}
	}
	return ""
}

func marksPrimary(key, value string) bool {
	return value == "primary" && (key == "role" || strings.HasSuffix(key, "/instanceRole"))
}

func guardsPrimary(b *budget) bool {
	for key, value := range b.Spec.Selector.MatchLabels {
		if marksPrimary(key, value) {
			return true
		}
	}
	return false
}

func (pg *postgres) decide(p *play, x *pod) answer {
	if !slices.ContainsFunc(x.budgets, guardsPrimary) {
		return deferred
	}
	for _, r := range pg.instances {
		if standby := p.current[r.index]; standby != x && standby.state == ready && !p.cordoned.has(standby.node.index) {
			p.swapBudgets(x, standby)
			return deferred
		}
	}
	return waits
}

// swapBudgets follows two pods that exchange their role labels.
func (p *play) swapBudgets(a, b *pod) {
	count := func(delta int) {
		for _, x := range []*pod{a, b} {
			p.enrol(x, delta)
			for _, budget := range x.budgets {
				if x.state == ready {
					p.budgetStates[budget.index].healthy += delta
				}
			}
		}
	}
	count(-1)
	a.budgets, b.budgets = b.budgets, a.budgets
	count(1)
}

func (pg *postgres) explain(p *play, x *pod) Obstacle {
	guard := x.budgets[slices.IndexFunc(x.budgets, guardsPrimary)]
	obstacle := pg.whyNoStandby(p, x)
	obstacle.Cause, obstacle.Object = OperatorHolds, cmp.Or(obstacle.Object, guard.ref)
	obstacle.Why = fmt.Sprintf("%s holds the primary of %s with budget %s until a standby can take over, and %s",
		cmp.Or(postgresBuilds[pg.group], pg.group), pg.ref.Path(), guard.Name, obstacle.Why)
	obstacle.setFixes(append(obstacle.Fixes(), Fix{Advice: "Accept the downtime, and set this back afterwards", Command: pg.patch(`"enablePDB":false`)}))
	return obstacle
}

func (pg *postgres) whyNoStandby(p *play, x *pod) Obstacle {
	for _, r := range pg.instances {
		if standby := p.current[r.index]; standby != x && r.health != finished && standby.state != ready {
			return p.whyNotReady(standby)
		}
	}
	why := "it has none"
	if slices.ContainsFunc(pg.instances, func(r *resident) bool { return r != x.origin && r.health != finished }) {
		why = "each is on a cordoned node"
	}
	return Obstacle{
		Why: why, Advice: "Add a standby, or accept the downtime by setting spec.enablePDB to false",
		Command: pg.patch(fmt.Sprintf(`"instances":%d`, len(pg.instances)+1)), edit: addingStandby(x.origin.Pod, metav1.NewTime(p.snapshot.Time)),
	}
}

func (pg *postgres) patch(field string) string {
	database := cluster.Ref{Kind: "clusters." + pg.group, Namespace: pg.ref.Namespace, Name: pg.ref.Name}
	return checks.CommandOn("patch", database, "--type=merge", "-p", `{"spec":{`+field+`}}`)
}

// addingStandby adds an instance like another, with no node yet. The operator gives it volumes of its own.
func addingStandby(like *corev1.Pod, now metav1.Time) Edit {
	return Changing(cluster.Pods, like, func(pod *corev1.Pod) {
		pod.Name, pod.CreationTimestamp = pod.Name+"-standby", now
		pod.Spec.NodeName, pod.Spec.Volumes, pod.Status = "", nil, corev1.PodStatus{Phase: corev1.PodPending}
		for key, value := range pod.Labels {
			if marksPrimary(key, value) {
				pod.Labels[key] = "replica"
			}
		}
	})
}
