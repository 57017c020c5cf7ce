package cluster

import (
	"encoding/json"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// MachineOSConfig is what flightgate reads of a pool's on-cluster layering. Of a Containerfile only a digest is kept.
type MachineOSConfig struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		MachineConfigPool     mcfgv1.MachineConfigPoolReference `json:"machineConfigPool"`
		RenderedImagePushSpec string                            `json:"renderedImagePushSpec,omitempty"`
		ContainerFile         []struct {
			Arch    string   `json:"containerfileArch,omitempty"`
			Content digested `json:"content"`
		} `json:"containerFile,omitempty"`
	} `json:"spec"`
	Status struct {
		CurrentImagePullSpec string `json:"currentImagePullSpec,omitempty"`
		// MachineOSBuild is the build that made that image.
		MachineOSBuild struct {
			Name string `json:"name"`
		} `json:"machineOSBuild,omitzero"`
	} `json:"status"`
}

// digested is a text that is only compared.
type digested string

// UnmarshalJSON keeps a digest as it is.
func (d *digested) UnmarshalJSON(data []byte) error {
	const mark = "flightgate-digest:"
	var text string
	err := json.Unmarshal(data, &text)
	if !strings.HasPrefix(text, mark) {
		text = mark + nodefile.Digest(text)
	}
	*d = digested(text)
	return err
}

// MachineOSConfigs say which layered image each pool is to run.
var MachineOSConfigs = Typed[MachineOSConfig](KindInfo{
	ID: "machineosconfigs", Group: mcfgv1.GroupName, Version: "v1", Kind: "MachineOSConfig", Resource: "machineosconfigs",
})

// layering is the image that a pool's nodes are to boot. The zero value is that of a pool without layering.
type layering struct {
	config *MachineOSConfig
	// image is "" for the release's own.
	image string
	// outdated is set when no node has been given the next image, so that every node is pending.
	outdated bool
	// none is set once no node was seen to have an image.
	none bool
}

// MachineOSConfigOf returns the MachineOSConfig of the named pool, or nil.
func (s *Snapshot) MachineOSConfigOf(pool string) *MachineOSConfig {
	for _, config := range MachineOSConfigs.All(s) {
		if config.Spec.MachineConfigPool.Name == pool {
			return config
		}
	}
	return nil
}

// Layered reports whether the pool's nodes boot a layered image, or are to.
func (p *Pool) Layered() bool {
	return p.layering.config != nil || !p.layering.none && slices.ContainsFunc(p.Nodes, func(node *corev1.Node) bool {
		config := ConfigOf(node)
		return config.CurrentImage != "" || config.DesiredImage != ""
	})
}

// TargetImage is the layered image that the pool's MachineOSConfig last built, or "".
func (p *Pool) TargetImage() string {
	if p.layering.config == nil {
		return ""
	}
	return p.layering.config.Status.CurrentImagePullSpec
}

// Building reports whether the pool's next layered image has yet to be built.
func (p *Pool) Building() bool {
	return p.layering.config != nil && p.layering.config.building()
}

func (c *MachineOSConfig) building() bool {
	started, finished := c.Annotations[mcoPrefix+"current-machine-os-build"], c.Status.MachineOSBuild.Name
	return c.Status.CurrentImagePullSpec == "" || started != "" && finished != "" && started != finished
}

// layeringOf falls back on the nodes and the pool's counts when the MachineOSConfig was deleted or not collected.
func (s *Snapshot) layeringOf(pool *Pool) layering {
	if config := s.MachineOSConfigOf(pool.Name); config != nil {
		return layering{config: config, image: config.Status.CurrentImagePullSpec, outdated: config.building()}
	}
	if !pool.Layered() {
		return layering{none: true}
	}
	var settled []*corev1.Node
	nodesOn := map[string]int32{}
	for _, node := range pool.Nodes {
		config := ConfigOf(node)
		if config.Desired != pool.Target() {
			continue
		}
		if config.CurrentImage != config.DesiredImage {
			return layering{image: config.DesiredImage}
		}
		settled = append(settled, node)
		nodesOn[config.CurrentImage]++
	}
	status := pool.Config.Status
	noneUpdated := status.MachineCount > 0 && status.UpdatedMachineCount == 0 && status.Configuration.Name == pool.Target() &&
		pool.Condition(mcfgv1.MachineConfigPoolUpdated).Status == corev1.ConditionFalse
	if noneUpdated || len(settled) == 0 {
		return layering{outdated: true}
	}
	// The new image is on as many nodes as MCO counts as updated. Failing that, it is on the node that rebooted last.
	slices.SortStableFunc(settled, func(a, b *corev1.Node) int {
		return NodeCondition(b, corev1.NodeReady).LastTransitionTime.Compare(NodeCondition(a, corev1.NodeReady).LastTransitionTime.Time)
	})
	counted := slices.IndexFunc(settled, func(node *corev1.Node) bool {
		return nodesOn[ConfigOf(node).CurrentImage] == status.UpdatedMachineCount
	})
	return layering{image: ConfigOf(settled[max(0, counted)]).CurrentImage}
}
