package machineconfig

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/suggest"
)

var (
	notSelected = checks.Reason{
		Name: "NotSelected", Severity: checks.Warn,
		Doc: "No pool selects the MachineConfig, so it does nothing.",
		Fix: "Give it the role label of a pool.",
	}
	reachesNoNode = checks.Reason{
		Name: "ReachesNoNode", Severity: checks.Warn,
		Doc: "The object changes only pools that have no node, as a worker's MachineConfig does on a compact cluster. It is quiet where the change gives other nodes the same.",
		Fix: "Give it the role, or the selector, of the pool that the nodes are in.",
	}
	selectsNoPool = checks.Reason{
		Name: "SelectsNoPool", Severity: checks.Block,
		Doc: "A KubeletConfig or ContainerRuntimeConfig selects no pool, or is one too many for its pool. MCO refuses it.",
		Fix: "Select a label that the pool has.",
	}
)

const poolLabelPrefix = "pools.operator.machineconfiguration.openshift.io/"

func checkSelection(o *object) {
	switch typed := o.Typed.(type) {
	case *mcfgv1.MachineConfig:
		o.checkRole(typed)
	case *mcfgv1.KubeletConfig:
		o.checkSelector(typed.Spec.MachineConfigPoolSelector)
	case *mcfgv1.ContainerRuntimeConfig:
		o.checkSelector(typed.Spec.MachineConfigPoolSelector)
	}
}

func checkReach(o *object) {
	if o.offline || len(o.Configs) == 0 || o.reachesANode(o.Object) || !o.Snapshot.Coverage(cluster.Nodes).Whole() {
		return
	}
	changes := slices.ContainsFunc(o.Pools, func(name string) bool { return o.Prediction.Pool(name).Rendered != nil })
	if !changes || slices.ContainsFunc(o.Prediction.Objects, func(other *change.Object) bool { return o.reachesANode(other) && sameSettings(o.Object, other) }) {
		return
	}
	f := problem{reason: reachesNoNode, message: "it reaches no node, since there is none in pool " + checks.List(o.Pools)}
	// Nodes are usually labelled once their pool is there.
	if !slices.ContainsFunc(o.Pools, func(name string) bool { return !o.Prediction.Pool(name).New }) {
		f.severity, f.advice = checks.Info, "Give its nodes the labels that the new pool selects."
	}
	var populated []string
	for _, pool := range o.Snapshot.Pools() {
		if pool.Config != nil && len(pool.Nodes) > 0 {
			populated = append(populated, pool.Name)
		}
	}
	if len(populated) > 0 {
		f.message += "; the nodes are in " + checks.List(populated)
	}
	path := []string{"spec", "machineConfigPoolSelector"}
	if o.machineConfig() != nil {
		path = []string{"metadata", "labels", mcfgv1.MachineConfigRoleLabelKey}
	}
	o.reportAt(path, f)
}

func (c configCheck) reachesANode(proposed *change.Object) bool {
	return slices.ContainsFunc(proposed.Pools, func(name string) bool { return len(c.Snapshot.Pool(name).Nodes) > 0 })
}

// sameSettings recognises the copies of one config that are kept for each role.
func sameSettings(a, b *change.Object) bool {
	settings := func(proposed *change.Object) map[string]any {
		spec, _ := proposed.Object["spec"].(map[string]any)
		spec = maps.Clone(spec)
		delete(spec, "machineConfigPoolSelector")
		return spec
	}
	return a.GetKind() == b.GetKind() && reflect.DeepEqual(settings(a), settings(b))
}

func (o *object) poolsKnown() bool {
	return o.offline || o.Snapshot.Coverage(cluster.MachineConfigPools).Whole()
}

func (o *object) checkRole(config *mcfgv1.MachineConfig) {
	const key = mcfgv1.MachineConfigRoleLabelKey
	if len(o.Pools) > 0 || !o.poolsKnown() {
		return
	}
	found := "it has no label " + key
	if role, labelled := config.Labels[key]; labelled {
		found = fmt.Sprintf("its role is %q", role)
	} else if len(config.Labels) > 0 {
		found += ", only " + labels.Set(config.Labels).String()
	}
	f := problem{reason: notSelected, message: "no pool selects it, so it does nothing: " + found}
	var roles []string
	for _, pool := range cluster.MachineConfigPools.All(o.Snapshot) {
		if mco.Selects(pool.Spec.MachineConfigSelector, map[string]string{key: pool.Name}) {
			roles = append(roles, pool.Name)
		}
	}
	if len(roles) > 0 {
		f.message += "; the roles here are " + strings.Join(roles, ", ")
	}
	f.advice = fmt.Sprintf("Label it %s: %s.", key, cmp.Or(suggest.Close(config.Labels[key], roles), "ROLE"))
	o.reportAt([]string{"metadata", "labels", key}, f)
}

func (o *object) checkSelector(selector *metav1.LabelSelector) {
	path := []string{"spec", "machineConfigPoolSelector"}
	if slices.ContainsFunc(o.Configs, func(name string) bool { return change.Suffix(name) > change.MaxSuffix }) {
		o.reportAt(path, problem{
			reason: selectsNoPool, message: fmt.Sprintf("MCO would refuse it: its pool has used up the %d names for objects of this kind", change.MaxSuffix+1),
			advice: "Put the settings in the pool's newest " + o.GetKind() + ".",
		})
	}
	if len(o.Configs) > 0 || !o.poolsKnown() {
		return
	}
	f := problem{reason: selectsNoPool, message: "MCO would refuse it, since it has no machineConfigPoolSelector", advice: fmt.Sprintf(`Select a pool's label, such as %sworker: "".`, poolLabelPrefix)}
	if selector != nil && len(selector.MatchLabels)+len(selector.MatchExpressions) > 0 {
		f.message = "MCO would refuse it, since no pool has the labels " + metav1.FormatLabelSelector(selector)
	}
	var offered []string
	for _, pool := range cluster.MachineConfigPools.All(o.Snapshot) {
		for _, key := range slices.Sorted(maps.Keys(pool.Labels)) {
			if !strings.Contains(key, "openshift.io/") || strings.HasPrefix(key, poolLabelPrefix) {
				offered = append(offered, key+"="+pool.Labels[key])
			}
		}
	}
	if len(offered) > 0 {
		f.advice = "Select a label that a pool has: " + checks.List(offered) + "."
	}
	o.reportAt(path, f)
}
