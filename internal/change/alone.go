package change

import (
	"maps"
	"slices"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// PredictAlone renders manifests with no cluster. Each role that they name is a pool whose config is empty, and so is each
// selector of a KubeletConfig or ContainerRuntimeConfig.
func PredictAlone(release mco.Release, manifests []Manifest) *Prediction {
	const role = mcfgv1.MachineConfigRoleLabelKey
	roles := map[string]bool{"worker": true}
	var objects []*Object
	for _, manifest := range manifests {
		object := Decode(manifest)
		objects = append(objects, object)
		// The pool's label stands for any selector, so that objects with the same selector meet.
		own := func(selector **metav1.LabelSelector) {
			if *selector != nil && len((*selector).MatchLabels)+len((*selector).MatchExpressions) > 0 {
				name := "selector-" + nodefile.Digest(*selector)
				roles[name], *selector = true, &metav1.LabelSelector{MatchLabels: map[string]string{role: name}}
			}
		}
		switch typed := object.Typed.(type) {
		case *mcfgv1.MachineConfig:
			roles[typed.Labels[role]] = true
		case *mcfgv1.KubeletConfig:
			own(&typed.Spec.MachineConfigPoolSelector)
		case *mcfgv1.ContainerRuntimeConfig:
			own(&typed.Spec.MachineConfigPoolSelector)
		case *performanceProfile:
			roles[typed.configLabels()[role]] = true
		case *tuned:
			for _, entry := range typed.Spec.Recommend {
				roles[entry.MachineConfigLabels[role]] = true
			}
		}
	}
	delete(roles, "")
	empty := &mcfgv1.MachineConfig{ObjectMeta: metav1.ObjectMeta{Name: "rendered-empty"}}
	made := cluster.NewBuilder()
	made.Adopt(cluster.MachineConfigs, empty)
	for _, name := range slices.Sorted(maps.Keys(roles)) {
		pool := &mcfgv1.MachineConfigPool{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{role: name}}}
		pool.Spec.MachineConfigSelector = &metav1.LabelSelector{MatchLabels: pool.Labels}
		pool.Spec.Configuration.Name = empty.Name
		made.Adopt(cluster.MachineConfigPools, pool)
	}
	p := newPredictor(made.Build("", time.Time{}), release)
	p.Objects, p.alone = objects, true
	return p.predict()
}
