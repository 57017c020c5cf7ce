package rollout

import (
	"fmt"
	"sync"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/mco/nodefile"
	"example.com/flightgate/internal/mco/render"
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
		content := &ignition.Config{}
		content.Storage.Files = append(content.Storage.Files, ignition.NewFile(nodefile.RegistriesConf, []byte(text)))
		content.Storage.Files[0].Overwrite = new(true)
		return &mcfgv1.MachineConfig{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels}, Spec: mcfgv1.MachineConfigSpec{Config: ignition.Sealed(content)}}
	}
	role, pool := map[string]string{roleLabel: "worker"}, &mcfgv1.MachineConfigPool{ObjectMeta: metav1.ObjectMeta{Name: "worker"}}
	pool.Spec.MachineConfigSelector, pool.Spec.Configuration.Name = &metav1.LabelSelector{MatchLabels: role}, "rendered"
	said := map[mirrorStages]string{}
	for i := range 8 {
		at := mirrorStages{i&1 != 0, i&2 != 0, i&4 != 0}
		said[at] = render.Lacking(render.Cluster{
			Release: mco.ReleaseOf(oldVersion), Pools: []*mcfgv1.MachineConfigPool{pool},
			Configs:    []*mcfgv1.MachineConfig{config("00-worker", role, false), config("99-worker-generated-registries", role, at.generated), config("rendered", nil, at.rendered)},
			MirrorSets: []render.MirrorSet{{Kind: "ImageDigestMirrorSet", Name: "mirrors", Rules: []render.MirrorRule{{Source: "registry.example.com", Mirrors: mirrors(at.set)}}}},
		}, pool, render.Applied{Mirrors: true})
	}
	return said
})
