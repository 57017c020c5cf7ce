package render

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/mco/ignition"
)

// MaxSuffix is the highest number that MCO appends to the name of a generated MachineConfig.
const MaxSuffix = 9

// generate makes, for each pool that a KubeletConfig or a ContainerRuntimeConfig selects, a MachineConfig in that pool's role.
func (p *predictor) generate(object *Object, purpose string, selector *metav1.LabelSelector, files func(*mcfgv1.MachineConfigPool) []types.File) {
	for _, pool := range p.cluster.Pools {
		if !mco.Selects(selector, pool.Labels) {
			continue
		}
		config := p.generated(p.generatedName(object, fmt.Sprintf("99-%s-generated-%s", pool.Name, purpose)), pool, files(pool))
		config.OwnerReferences = []metav1.OwnerReference{{Kind: object.GetKind(), Name: object.GetName()}}
		p.put(object, config)
	}
}

// generatedName keeps the name of an object that MCO has seen. A new one sorts after the others, and so wins over them.
func (p *predictor) generatedName(object *Object, stem string) string {
	next := 0
	for name, config := range p.after {
		if name != stem && !strings.HasPrefix(name, stem+"-") {
			continue
		}
		if ownedBy(config, object) {
			return name
		}
		next = max(next, Suffix(name)+1)
	}
	if next == 0 {
		return stem
	}
	return fmt.Sprintf("%s-%d", stem, next)
}

// Suffix is the number at the end of a generated MachineConfig's name, or 0.
func Suffix(name string) int {
	number, _ := strconv.Atoi(name[strings.LastIndex(name, "-")+1:])
	return number
}

// generated keeps each file that says the same as the one that it replaces, since only MCO knows its exact bytes.
func (p *predictor) generated(name string, pool *mcfgv1.MachineConfigPool, files []types.File) *mcfgv1.MachineConfig {
	for i, file := range files {
		for _, earlier := range []*mcfgv1.MachineConfig{p.before[name], p.before[pool.Spec.Configuration.Name]} {
			if earlier == nil {
				continue
			}
			if held := ignition.Of(earlier).File(file.Path); held != nil && equivalent(held, &file) {
				files[i] = *held
				break
			}
		}
	}
	content := &ignition.Config{}
	content.Storage.Files = files
	return &mcfgv1.MachineConfig{
		ObjectMeta: metav1.ObjectMeta{
			Name: name, Labels: map[string]string{mcfgv1.MachineConfigRoleLabelKey: pool.Name},
			Annotations: map[string]string{mco.ControllerAnnotation: "flightgate"},
		},
		Spec: mcfgv1.MachineConfigSpec{Config: ignition.Sealed(content)},
	}
}

func equivalent(a, b *types.File) bool {
	first, firstErr := ignition.Content(a)
	second, secondErr := ignition.Content(b)
	if firstErr != nil || secondErr != nil {
		return ignition.Sum(a.Contents.Source) == ignition.Sum(b.Contents.Source)
	}
	return bytes.Equal(canonical(a.Path, first), canonical(a.Path, second))
}

// stock returns a file as the release has it, before any administrator's object. Failing that it returns the file that the
// pool runs, and failing that nil.
func (p *predictor) stock(pool *mcfgv1.MachineConfigPool, path string) *types.File {
	for _, source := range slices.Backward(p.sources(pool, p.before)) {
		if file := ignition.Of(source).File(path); file != nil && mco.FromRelease(source) {
			return file
		}
	}
	if current := p.before[pool.Spec.Configuration.Name]; current != nil {
		return ignition.Of(current).File(path)
	}
	return nil
}

// textOf returns a file's content, or the fallback where the file or its content is not at hand.
func textOf(file *types.File, fallback string) []byte {
	if file != nil {
		if content, err := ignition.Content(file); err == nil && len(content) > 0 {
			return content
		}
	}
	return []byte(fallback)
}
