package pools

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

// generator is a KubeletConfig or a ContainerRuntimeConfig, from which MCO generates a MachineConfig.
type generator struct {
	metav1.ObjectMeta
	kind               string
	selector           *metav1.LabelSelector
	observedGeneration int64
	// last is the last condition, or nil.
	last *metav1.Condition
}

func generatorsOf(snapshot *cluster.Snapshot) (generators []*generator) {
	for _, config := range cluster.KubeletConfigs.All(snapshot) {
		g := &generator{config.ObjectMeta, "KubeletConfig", config.Spec.MachineConfigPoolSelector, config.Status.ObservedGeneration, nil}
		for _, condition := range config.Status.Conditions {
			g.last = &metav1.Condition{Type: string(condition.Type), Status: metav1.ConditionStatus(condition.Status), Message: condition.Message}
		}
		generators = append(generators, g)
	}
	for _, config := range cluster.ContainerRuntimeConfigs.All(snapshot) {
		g := &generator{config.ObjectMeta, "ContainerRuntimeConfig", config.Spec.MachineConfigPoolSelector, config.Status.ObservedGeneration, nil}
		for _, condition := range config.Status.Conditions {
			g.last = &metav1.Condition{Type: string(condition.Type), Status: metav1.ConditionStatus(condition.Status), Message: condition.Message}
		}
		generators = append(generators, g)
	}
	return generators
}

// refusal reads the last condition, as MCO does. A Failure counts whatever its status, which differs between releases.
func (g *generator) refusal() (message string, refused bool) {
	if g.last == nil {
		return "", false
	}
	last := g.last
	return last.Message, last.Type != "Success" && (last.Type != "Accepted" || last.Status != "True")
}

func (g *generator) unprocessed() bool {
	return g.last == nil || g.observedGeneration != 0 && g.observedGeneration < g.Generation
}

// stops follows MCO's render controller, to which an empty selector matches every pool, and so does a malformed one.
func (g *generator) stops(pool *cluster.Pool) bool {
	selector, err := metav1.LabelSelectorAsSelector(g.selector)
	return pool.Config != nil && (err != nil || selector.Matches(labels.Set(pool.Config.Labels)))
}

func checkGenerators(pass *checks.Pass) {
	pass.Need(cluster.KubeletConfigs)
	pass.Need(cluster.ContainerRuntimeConfigs)
	for _, object := range generatorsOf(pass.Snapshot) {
		checkGenerator(pass, cluster.Ref{Kind: object.kind, Name: object.Name}, object)
	}
}

func checkGenerator(pass *checks.Pass, ref cluster.Ref, object *generator) {
	why, refused := object.refusal()
	if !refused && !object.unprocessed() {
		return
	}
	finding := checks.Finding{Object: ref, Severity: checks.Info}
	var stopped []string
	for _, pool := range pass.Snapshot.Pools() {
		if !object.stops(pool) {
			continue
		}
		stopped = append(stopped, pool.Name)
		finding.Related = append(finding.Related, cluster.MachineConfigPools.Ref(pool.Config))
		if finding.Severity != checks.Block {
			finding.Severity = checks.Warn
		}
		if len(pool.Nodes) > 0 && pass.RollsPool(pool) {
			finding.Severity = checks.Block
		}
	}
	effect := "so it renders no change and no release for pool " + checks.List(stopped)
	if len(stopped) == 0 {
		effect = "which selects no pool"
	}
	if refused {
		finding.Message = nodestate.Join(fmt.Sprintf("MCO refused %s %s, %s", ref.Kind, ref.Name, effect), why)
		finding.Fix = checks.Advise(configRefused.Fix, checks.CommandOn("edit", ref))
		pass.Report(configRefused, finding)
		return
	}
	// An edit has no timestamp, so only an object that never had a status is known to have waited too long.
	overdue := object.last == nil && pass.Snapshot.Age(object.CreationTimestamp.Time) > pass.Settings.NotReadyGrace
	if finding.Severity == checks.Block && !overdue && pass.Scope.Phase == checks.Pre {
		finding.Severity = checks.Warn
	}
	finding.Message = fmt.Sprintf("MCO has yet to process %s %s, %s", ref.Kind, ref.Name, effect)
	finding.Fix = checks.Advise(configUnprocessed.Fix, controllerLog)
	pass.Report(configUnprocessed, finding)
}
