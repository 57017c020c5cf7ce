package operators

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/eviction"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// postgresBuilds names CloudNativePG and its vendors' builds by API group. They differ in that and in the domain of their labels.
var postgresBuilds = map[string]string{
	"postgresql.cnpg.io":             "CloudNativePG",
	"postgresql.k8s.enterprisedb.io": "EDB Postgres",
	"pg.ibm.com":                     "IBM CloudNativePG",
}

// postgres is the hook of a CloudNativePG instance. The primary has a budget that allows nothing. When its node is
// cordoned the operator promotes a ready standby on a schedulable node, and the old primary leaves as a standby.
type postgres struct {
	baseHook
	group     string
	instances []*model.PodInfo
}

func cloudNativePG(_ *finder, info *model.PodInfo) eviction.Hook {
	group := postgresGroup(info.Pod)
	if group == "" {
		return nil
	}
	return &postgres{baseHook{info.Owner.Ref}, group, info.Owner.Pods}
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

func guardsPrimary(b *model.Budget) bool {
	for key, value := range b.Spec.Selector.MatchLabels {
		if marksPrimary(key, value) {
			return true
		}
	}
	return false
}

func (pg *postgres) Decide(api *eviction.API, pod *model.Pod) eviction.Answer {
	if !slices.ContainsFunc(pod.Budgets, guardsPrimary) {
		return eviction.Deferred
	}
	for _, info := range pg.instances {
		standby := api.State.Current[info.Index]
		if standby != pod && standby.State == model.PodReady && !api.State.Cordoned.Has(standby.Node.Index) {
			api.SwapBudgets(pod, standby)
			return eviction.Deferred
		}
	}
	return eviction.Wait
}

func (pg *postgres) Explain(api *eviction.API, pod *model.Pod) model.Obstacle {
	guard := pod.Budgets[slices.IndexFunc(pod.Budgets, guardsPrimary)]
	obstacle := pg.whyNoStandby(api, pod)
	obstacle.Cause, obstacle.Object = model.OperatorHolds, cmp.Or(obstacle.Object, guard.Ref)
	obstacle.Why = fmt.Sprintf("%s holds the primary of %s with budget %s until a standby can take over, and %s",
		cmp.Or(postgresBuilds[pg.group], pg.group), pg.ref.Path(), guard.Name, obstacle.Why)
	obstacle.SetFixes(append(obstacle.Fixes(), model.Fix{Advice: "Accept the downtime, and set this back afterwards", Command: pg.patch(`"enablePDB":false`)}))
	return obstacle
}

func (pg *postgres) whyNoStandby(api *eviction.API, pod *model.Pod) model.Obstacle {
	for _, info := range pg.instances {
		standby := api.State.Current[info.Index]
		if standby != pod && info.Health != model.Finished && standby.State != model.PodReady {
			return api.Controllers.WhyNotReady(standby)
		}
	}
	why := "it has none"
	if slices.ContainsFunc(pg.instances, func(info *model.PodInfo) bool { return info != pod.Info && info.Health != model.Finished }) {
		why = "each is on a cordoned node"
	}
	return model.Obstacle{
		Why: why, Advice: "Add a standby, or accept the downtime by setting spec.enablePDB to false",
		Command: pg.patch(fmt.Sprintf(`"instances":%d`, len(pg.instances)+1)), Edit: addingStandby(pod.Info.Pod, metav1.NewTime(api.Model.Snapshot.Time)),
	}
}

func (pg *postgres) patch(field string) string {
	database := cluster.Ref{Kind: "clusters." + pg.group, Namespace: pg.ref.Namespace, Name: pg.ref.Name}
	return checks.CommandOn("patch", database, "--type=merge", "-p", `{"spec":{`+field+`}}`)
}

// addingStandby adds an instance like another, with no node yet. The operator gives it volumes of its own.
func addingStandby(like *corev1.Pod, now metav1.Time) model.Edit {
	return model.Changing(cluster.Pods, like, func(pod *corev1.Pod) {
		pod.Name, pod.CreationTimestamp = pod.Name+"-standby", now
		pod.Spec.NodeName, pod.Spec.Volumes, pod.Status = "", nil, corev1.PodStatus{Phase: corev1.PodPending}
		for key, value := range pod.Labels {
			if marksPrimary(key, value) {
				pod.Labels[key] = "replica"
			}
		}
	})
}
