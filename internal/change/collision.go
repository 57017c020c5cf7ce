package change

import (
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/cluster"
)

// collidingSuffix finds a suffix under which MCO would write an object's MachineConfig over another object's, and remarks on it.
// MCO gives an object one suffix for good, the next free one in whichever of its pools it looks at first.
func (p *predictor) collidingSuffix(object *Object, pools []*mcfgv1.MachineConfigPool, stem func(*mcfgv1.MachineConfigPool) string) (suffix string, found bool) {
	var suffixes []string
	for _, pool := range p.pools {
		for _, config := range p.carriers(pool, object) {
			if suffix, own := strings.CutPrefix(config.Name, stem(pool)); own {
				suffixes = append(suffixes, suffix)
			}
		}
	}
	unnamed := len(suffixes) == 0
	for _, pool := range pools {
		if unnamed {
			suffixes = append(suffixes, strings.TrimPrefix(p.generatedName(object, stem(pool)), stem(pool)))
		}
	}
	for _, pool := range pools {
		if p.isSettled(object, pool) {
			continue
		}
		for _, suffix := range suffixes {
			taken := p.after[stem(pool)+suffix]
			if taken == nil || len(taken.OwnerReferences) == 0 || ownedBy(taken, object) {
				continue
			}
			owner := cluster.Ref{Kind: taken.OwnerReferences[0].Kind, Name: taken.OwnerReferences[0].Name}
			object.remark(BreaksNodes, "spec.machineConfigPoolSelector", "Give each pool a new "+object.GetKind()+" of its own, or add the settings to "+owner.String()+".",
				"MCO gives it one name suffix in all its pools, so it can overwrite MachineConfig %s of %s: pool %s loses those settings, and both report Success",
				taken.Name, owner, pool.Name)
			return suffix, true
		}
	}
	return "", false
}

// isSettled reports whether an object has its name in a pool already, or has met there whatever it will meet.
func (p *predictor) isSettled(object *Object, pool *mcfgv1.MachineConfigPool) bool {
	owns := slices.ContainsFunc(p.carriers(pool, object), func(config *mcfgv1.MachineConfig) bool {
		return config.Labels[mcfgv1.MachineConfigRoleLabelKey] == pool.Name
	})
	return owns || sameSpec(p.snapshot, object) && p.selectedToday(generatorOf(object.Typed), pool)
}
