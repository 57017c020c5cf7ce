package render

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/mco/nodefile"
)

// Applied is a change that has been written, or taken back.
type Applied struct {
	Objects []Manifest
	// Altered names the objects that were written, as KIND/NAME. The others were so already.
	Altered []string
	// Mirrors says that a mirror set is among the objects, or has been deleted.
	Mirrors bool
}

// Lacking says what a pool's rendered config has yet to show of a change, or returns "". The cluster holds the objects.
//
// It predicts no generated file. It looks for each object in the MachineConfig that MCO has really made of it, and for the
// pool's MachineConfigs in its rendered config. Whether MCO has accepted a generation is for the object's status to say.
func Lacking(cluster Cluster, pool *mcfgv1.MachineConfigPool, change Applied) string {
	p := newPredictor(cluster, nil)
	for _, manifest := range change.Objects {
		object := decode(manifest)
		altered := slices.Contains(change.Altered, object.GetKind()+"/"+object.GetName())
		var lacks string
		switch typed := object.Typed.(type) {
		case *mcfgv1.MachineConfig:
			p.put(object, typed)
		case *mcfgv1.KubeletConfig:
			lacks = p.lackingCarrier(pool, object, altered, typed.Spec.MachineConfigPoolSelector)
		case *mcfgv1.ContainerRuntimeConfig:
			lacks = cmp.Or(p.lackingCarrier(pool, object, altered, typed.Spec.MachineConfigPoolSelector), p.lackingRuntimeSetting(pool, object, typed))
		}
		if lacks != "" {
			return lacks
		}
	}
	if change.Mirrors {
		if lacks := p.lackingMirrors(pool); lacks != "" {
			return lacks
		}
	}
	return p.lackingSource(pool)
}

// carriers returns the pool's MachineConfigs that MCO has generated from an object.
func (p *predictor) carriers(pool *mcfgv1.MachineConfigPool, object *Object) []*mcfgv1.MachineConfig {
	return without(p.sources(pool, p.before), func(config *mcfgv1.MachineConfig) bool { return !ownedBy(config, object) })
}

func ownedBy(config *mcfgv1.MachineConfig, object *Object) bool {
	return slices.ContainsFunc(config.OwnerReferences, func(owner metav1.OwnerReference) bool {
		return owner.Kind == object.GetKind() && owner.Name == object.GetName()
	})
}

// lackingCarrier covers two things that a status of Success hides: another object can take over the generated MachineConfig,
// and MCO leaves it behind in a pool that is no longer selected.
func (p *predictor) lackingCarrier(pool *mcfgv1.MachineConfigPool, object *Object, altered bool, selector *metav1.LabelSelector) string {
	carriers := p.carriers(pool, object)
	own := slices.IndexFunc(carriers, func(config *mcfgv1.MachineConfig) bool {
		return config.Labels[mcfgv1.MachineConfigRoleLabelKey] == pool.Name
	})
	switch selected := mco.Selects(selector, pool.Labels); {
	case selected && own < 0:
		return fmt.Sprintf("pool %s has no MachineConfig that is generated from %s %s", pool.Name, object.GetKind(), object.GetName())
	case !selected && own >= 0 && altered:
		return fmt.Sprintf("%s %s no longer selects pool %s, and MCO leaves MachineConfig %s there until that is deleted", object.GetKind(), object.GetName(), pool.Name, carriers[own].Name)
	}
	return ""
}

// lackingRuntimeSetting is needed because MCO reports Success for a setting of storage.conf before it writes the MachineConfig.
func (p *predictor) lackingRuntimeSetting(pool *mcfgv1.MachineConfigPool, object *Object, config *mcfgv1.ContainerRuntimeConfig) string {
	if !mco.Selects(config.Spec.MachineConfigPoolSelector, pool.Labels) {
		return ""
	}
	settings := cmp.Or(config.Spec.ContainerRuntimeConfig, &mcfgv1.ContainerRuntimeConfiguration{})
	var values []string
	if size := settings.OverlaySize; size != nil && !size.IsZero() {
		values = append(values, strconv.Quote(size.String()))
	}
	for _, store := range settings.AdditionalImageStores {
		values = append(values, string(store.Path))
	}
	for _, store := range settings.AdditionalLayerStores {
		values = append(values, string(store.Path))
	}
	for _, carrier := range p.carriers(pool, object) {
		storage := textOf(ignition.Of(carrier).File(nodefile.StorageConf), "")
		if i := slices.IndexFunc(values, func(value string) bool { return !bytes.Contains(storage, []byte(value)) }); i >= 0 {
			return fmt.Sprintf("%s in MachineConfig %s lacks %s", nodefile.StorageConf, carrier.Name, values[i])
		}
	}
	return ""
}

// lackingSource compares the rendered config with the merge of the MachineConfigs that are there.
func (p *predictor) lackingSource(pool *mcfgv1.MachineConfigPool) string {
	outcome := p.render(pool)
	if outcome.Current == nil || ignition.Of(outcome.Current).Unreadable {
		return fmt.Sprintf("the rendered config of pool %s cannot be read", pool.Name)
	}
	if outcome.Rendered == nil {
		return ""
	}
	diff := mco.Diff(outcome.Current, outcome.Rendered)
	differences := slices.Concat(mco.Names(diff.Files), mco.Names(diff.Units), diff.Host, diff.Fixed)
	if diff.Users {
		differences = append(differences, "passwd.users")
	}
	if len(differences) == 0 {
		differences = []string{"the order of its files"}
	}
	const mostNamed = 5
	return fmt.Sprintf("the rendered config of pool %s does not show the whole change: it differs in %s", pool.Name, strings.Join(differences[:min(len(differences), mostNamed)], ", "))
}

// KubeletShows reports whether each MachineConfig that MCO has generated from a KubeletConfig is the predicted one. That proves
// the object processed. The opposite proves nothing.
func KubeletShows(cluster Cluster, manifest Manifest) bool {
	prediction := Predict(cluster, []Manifest{manifest})
	for name, predicted := range prediction.Configs {
		i := slices.IndexFunc(cluster.Configs, func(config *mcfgv1.MachineConfig) bool { return config.Name == name })
		if i < 0 || len(mco.Diff(cluster.Configs[i], predicted).Files) > 0 {
			return false
		}
	}
	return true
}
