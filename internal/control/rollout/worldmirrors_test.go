package rollout

import (
	"fmt"
	"sync"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// mirrorStages says whether a mirror has been removed from its set, from the MachineConfig that MCO generates, and from the rendered config.
type mirrorStages struct{ set, generated, rendered bool }

// lackingMirror holds what the real comparison says at each stage of a change that only removes.
var lackingMirror = sync.OnceValue(func() map[mirrorStages]string {
	mirrors := func(removed bool) []string {
		if removed {
			return []string{"near.example.com"}
		}
		return []string{"near.example.com", "far.example.com"}
	}
	config := func(name string, labels map[string]string, removed bool) *mcfgv1.MachineConfig {
		text := "[[registry]]\nlocation = \"registry.example.com\"\n"
		for _, mirror := range mirrors(removed) {
			text += fmt.Sprintf("[[registry.mirror]]\nlocation = %q\n", mirror)
		}
		content := &nodeconfig.Config{}
		content.Files = append(content.Files, nodeconfig.NewFile(nodefile.RegistriesConf, []byte(text)))
		return &mcfgv1.MachineConfig{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels}, Spec: mcfgv1.MachineConfigSpec{Config: nodeconfig.Sealed(content)}}
	}
	role, pool := map[string]string{mcfgv1.MachineConfigRoleLabelKey: "worker"}, &mcfgv1.MachineConfigPool{ObjectMeta: metav1.ObjectMeta{Name: "worker"}}
	pool.Spec.MachineConfigSelector, pool.Spec.Configuration.Name = &metav1.LabelSelector{MatchLabels: role}, "rendered"
	pool.Spec.Configuration.Source = []corev1.ObjectReference{{Name: "00-worker"}, {Name: "99-worker-generated-registries"}}
	said := map[mirrorStages]string{}
	for i := range 8 {
		at := mirrorStages{i&1 != 0, i&2 != 0, i&4 != 0}
		set, built := change.JudgedKind("ImageDigestMirrorSet").Resource, cluster.NewBuilder()
		rule := configv1.ImageDigestMirrors{Source: "registry.example.com"}
		for _, mirror := range mirrors(at.set) {
			rule.Mirrors = append(rule.Mirrors, configv1.ImageMirror(mirror))
		}
		built.Adopt(set, &configv1.ImageDigestMirrorSet{Spec: configv1.ImageDigestMirrorSetSpec{ImageDigestMirrors: []configv1.ImageDigestMirrors{rule}}})
		built.Adopt(cluster.MachineConfigPools, pool)
		built.Adopt(cluster.MachineConfigs, config("00-worker", role, false), config("99-worker-generated-registries", role, at.generated), config("rendered", nil, at.rendered))
		snapshot, deleted := built.Build("", time.Time{}), cluster.Ref{Kind: "ImageDigestMirrorSet", Name: "far"}
		said[at] = change.ProgressOf(snapshot, snapshot.Pool("worker"), change.Applied{Set: change.Set{Delete: []cluster.Ref{deleted}}}).Missing
	}
	return said
})
