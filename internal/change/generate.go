package change

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
)

// MaxSuffix is the highest number that MCO appends to the name of a generated MachineConfig.
const MaxSuffix = 9

// generatingController is the one of a kind that selects pools by label. It makes, for each, a MachineConfig in that pool's role.
func generatingController[T cluster.Object](purpose string, accept func(T), files func(*predictor, *mcfgv1.MachineConfigPool, T) []nodeconfig.File, lacking func(T, *nodeconfig.Config) string) *controller {
	return &controller{
		accept: func(object cluster.Object) { accept(object.(T)) },
		render: func(p *predictor, objects []*Object) {
			// MCO may take them in any order. In this one, an object for several pools meets the names of the others.
			objects = slices.Clone(objects)
			slices.SortStableFunc(objects, func(a, b *Object) int { return cmp.Compare(max(1, len(p.selectedBy(a))), max(1, len(p.selectedBy(b)))) })
			for _, object := range objects {
				if object.Deleted {
					p.removeGenerated(object)
					continue
				}
				p.generate(object, purpose, func(pool *mcfgv1.MachineConfigPool) []nodeconfig.File { return files(p, pool, object.Typed.(T)) })
			}
		},
		lacking: func(p *predictor, pool *mcfgv1.MachineConfigPool, objects []*Object) (lacks string) {
			for _, object := range objects {
				lacks = cmp.Or(lacks, p.lackingCarrier(pool, object, func(carrier *nodeconfig.Config) string { return lacking(object.Typed.(T), carrier) }))
			}
			return lacks
		},
	}
}

func (p *predictor) selectedBy(object *Object) []*mcfgv1.MachineConfigPool {
	return without(p.pools, func(pool *mcfgv1.MachineConfigPool) bool {
		return object.Deleted || !mco.Selects(generatorOf(object.Typed).Selector, pool.Labels)
	})
}

func (p *predictor) generate(object *Object, purpose string, files func(*mcfgv1.MachineConfigPool) []nodeconfig.File) {
	pools := p.selectedBy(object)
	stem := func(pool *mcfgv1.MachineConfigPool) string {
		return fmt.Sprintf("99-%s-generated-%s", pool.Name, purpose)
	}
	suffix, collides := p.collidingSuffix(object, pools, stem)
	for _, pool := range pools {
		name := p.generatedName(object, stem(pool))
		if collides {
			name = stem(pool) + suffix
		}
		config := p.generated(name, pool, files(pool))
		config.OwnerReferences = []metav1.OwnerReference{{Kind: object.GetKind(), Name: object.GetName()}}
		p.put(object, config)
	}
}

func (p *predictor) removeGenerated(object *Object) {
	for _, config := range cluster.MachineConfigs.All(p.snapshot) {
		if ownedBy(config, object) {
			p.remove(object, config.Name)
		}
	}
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

// lackingCarrier covers what a status of Success hides: another object can take over the generated MachineConfig,
// MCO leaves it behind in a pool that is no longer selected, and it can be written after the status.
func (p *predictor) lackingCarrier(pool *mcfgv1.MachineConfigPool, object *Object, lacking func(*nodeconfig.Config) string) string {
	carriers := p.carriers(pool, object)
	if object.Deleted {
		if len(carriers) == 0 {
			return ""
		}
		return fmt.Sprintf("MachineConfig %s, of the deleted %s, is still there", carriers[0].Name, object.Ref())
	}
	own := slices.IndexFunc(carriers, func(config *mcfgv1.MachineConfig) bool {
		return config.Labels[mcfgv1.MachineConfigRoleLabelKey] == pool.Name
	})
	switch selected := mco.Selects(generatorOf(object.Typed).Selector, pool.Labels); {
	case selected && own < 0:
		return fmt.Sprintf("pool %s has no MachineConfig that is generated from %s", pool.Name, object.Ref())
	case selected:
		if lacks := lacking(nodeconfig.Of(carriers[own])); lacks != "" {
			return fmt.Sprintf("MachineConfig %s lacks %s", carriers[own].Name, lacks)
		}
	case own >= 0 && !object.unaltered:
		return fmt.Sprintf("%s no longer selects pool %s, and MCO leaves MachineConfig %s there until that is deleted", object.Ref(), pool.Name, carriers[own].Name)
	}
	return ""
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
func (p *predictor) generated(name string, pool *mcfgv1.MachineConfigPool, files []nodeconfig.File) *mcfgv1.MachineConfig {
	for i, file := range files {
		for _, earlier := range []*mcfgv1.MachineConfig{p.before[name], p.before[pool.Spec.Configuration.Name]} {
			if earlier == nil {
				continue
			}
			if held := nodeconfig.Of(earlier).File(file.Path); held != nil && equivalent(held, &file) {
				files[i] = *held
				break
			}
		}
	}
	return &mcfgv1.MachineConfig{
		ObjectMeta: metav1.ObjectMeta{
			Name: name, Labels: map[string]string{mcfgv1.MachineConfigRoleLabelKey: pool.Name},
			Annotations: map[string]string{mco.ControllerAnnotation: "flightgate"},
		},
		Spec: mcfgv1.MachineConfigSpec{Config: nodeconfig.Sealed(&nodeconfig.Config{Files: files})},
	}
}

func equivalent(a, b *nodeconfig.File) bool {
	meaning := a.Facts().Meaning
	return a.Text.Sum() == b.Text.Sum() || meaning != "" && meaning == b.Facts().Meaning
}

// stock returns a file as the release has it, before any administrator's object. Failing that it returns the file that the
// pool runs, and failing that nil.
func (p *predictor) stock(pool *mcfgv1.MachineConfigPool, path string) *nodeconfig.File {
	for _, source := range slices.Backward(p.sources(pool, p.before)) {
		if file := nodeconfig.Of(source).File(path); file != nil && mco.FromRelease(source) {
			return file
		}
	}
	if current := p.before[pool.Spec.Configuration.Name]; current != nil {
		return nodeconfig.Of(current).File(path)
	}
	return nil
}
