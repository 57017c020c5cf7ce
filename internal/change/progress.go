package change

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
)

// Applied is a change that has been written, or taken back.
type Applied struct {
	Set
	// Altered names the objects that were written. The others were so already.
	Altered []cluster.Ref
	// Written says when an object's spec was last written, where that is known.
	Written map[cluster.Ref]time.Time
	// Release, if set, is the one that the pools must be rendered for.
	Release string
}

// Progress says how far MCO is with a change in one pool. With both empty, the pool's rendered config shows it all.
type Progress struct {
	// Missing is what MCO has yet to do, and Failure why it will not.
	Missing, Failure string
}

// ProgressOf goes by MCO's own evidence, and predicts no generated file. A pool's status does not say: it stays healthy
// when a refused KubeletConfig stops all rendering, and when a mirror set is dropped. The snapshot must hold the Inputs.
func ProgressOf(snapshot *cluster.Snapshot, pool *cluster.Pool, applied Applied) (progress Progress) {
	for _, generator := range Generators(snapshot) {
		switch message, refused := generator.Refusal(); {
		case !generator.Stops(pool) || generator.DeletionTimestamp != nil:
		case generator.Last == nil:
			progress.Missing = generator.Ref().String() + " has no status"
		case generator.Unprocessed():
			progress.Missing = fmt.Sprintf("the status of %s is of generation %d, not %d", generator.Ref(), generator.ObservedGeneration, generator.Generation)
		case refused:
			progress.Failure = fmt.Sprintf("MCO refused %s, and renders nothing for pool %s until that is corrected or deleted: %s", generator.Ref(), pool.Name, message)
		case generator.statusPredates(applied.Written[generator.Ref()]) && !isGenerated(snapshot, applied, generator.Ref()):
			progress.Missing = "the status of " + generator.Ref().String() + " is older than its spec"
		}
	}
	if failure := pool.Condition(mcfgv1.MachineConfigPoolRenderDegraded); failure.Status == corev1.ConditionTrue {
		progress.Failure = fmt.Sprintf("pool %s failed to render: %s", pool.Name, failure.Message)
	}
	progress.Missing = cmp.Or(progress.Missing, oddSource(snapshot, pool.Config), otherRelease(snapshot, pool, applied.Release), lacking(snapshot, pool.Config, applied))
	return progress
}

// isGenerated reports whether each MachineConfig that MCO has generated from an object is the predicted one. That proves the
// object processed. The opposite proves nothing.
func isGenerated(snapshot *cluster.Snapshot, applied Applied, ref cluster.Ref) bool {
	alone := Set{Apply: without(applied.Apply, func(manifest Manifest) bool { return manifest.Ref() != ref })}
	for name, predicted := range Predict(snapshot, alone).Configs {
		if held := cluster.MachineConfigs.Get(snapshot, "", name); held == nil || len(nodeconfig.Diff(held, predicted).Files) > 0 {
			return false
		}
	}
	return true
}

// oddSource names a MachineConfig that the pool selects but has not rendered, or has rendered but no longer selects.
func oddSource(snapshot *cluster.Snapshot, pool *mcfgv1.MachineConfigPool) string {
	selected, rendered := sets.New[string](), sets.New[string]()
	for _, config := range Sources(mco.Release{}, pool, cluster.MachineConfigs.All(snapshot)) {
		selected.Insert(config.Name)
	}
	for _, source := range pool.Spec.Configuration.Source {
		rendered.Insert(source.Name)
	}
	if odd := sets.List(selected.SymmetricDifference(rendered)); len(odd) > 0 {
		return fmt.Sprintf("the sources of pool %s do not match MachineConfig %s", pool.Name, odd[0])
	}
	return ""
}

func otherRelease(snapshot *cluster.Snapshot, pool *cluster.Pool, wanted string) string {
	if config := cluster.MachineConfigs.Get(snapshot, "", pool.Target()); config != nil && wanted != "" {
		if release := config.Annotations[mco.ReleaseAnnotation]; release != "" && release != wanted {
			return fmt.Sprintf("pool %s is still rendered for %s", pool.Name, release)
		}
	}
	return ""
}

// lacking looks for each object in the MachineConfig that MCO has really made of it, and for the pool's MachineConfigs in
// its rendered config.
func lacking(snapshot *cluster.Snapshot, pool *mcfgv1.MachineConfigPool, applied Applied) string {
	if applied.Empty() {
		return ""
	}
	p := newPredictor(snapshot, mco.ReleaseOf(snapshot.Version()))
	p.add(applied.Apply, applied.Delete)
	for _, object := range p.Objects {
		object.unaltered = !slices.Contains(applied.Altered, object.Ref())
	}
	for controller, objects := range p.byController() {
		if controller.lacking == nil {
			controller.render(p, objects)
		} else if lacks := controller.lacking(p, pool, objects); lacks != "" {
			return lacks
		}
	}
	return p.lackingSource(pool)
}

// lackingSource compares the rendered config with the merge of the MachineConfigs that are there.
func (p *predictor) lackingSource(pool *mcfgv1.MachineConfigPool) string {
	outcome := p.render(pool)
	if outcome.Current == nil || nodeconfig.Of(outcome.Current).Unreadable {
		return fmt.Sprintf("the rendered config of pool %s cannot be read", pool.Name)
	}
	if outcome.Rendered == nil {
		return ""
	}
	diff := nodeconfig.Diff(outcome.Current, outcome.Rendered)
	differences := slices.Concat(nodeconfig.Names(diff.Files), nodeconfig.Names(diff.Units), diff.Host, diff.Fixed)
	if diff.Users {
		differences = append(differences, "passwd.users")
	}
	if len(differences) == 0 {
		differences = []string{"the order of its files"}
	}
	const mostNamed = 5
	return fmt.Sprintf("the rendered config of pool %s does not show the whole change: it differs in %s", pool.Name, strings.Join(differences[:min(len(differences), mostNamed)], ", "))
}
