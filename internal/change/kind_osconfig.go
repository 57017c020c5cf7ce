package change

import (
	"cmp"
	"reflect"

	"example.com/flightgate/cluster"
)

var osConfigKind = judgedAs(cluster.MachineOSConfigs, &controller{render: (*predictor).rebuild}, Kind{
	Effect: "boot a pool into another OS image", Gate: howToGate, Ambiguous: true, partial: true, merged: true,
})

// rebuild notes the pools that get another image. What a Containerfile does is not known before it is built.
func (p *predictor) rebuild(objects []*Object) {
	const field = "spec.machineConfigPool.name"
	for _, object := range objects {
		held := cluster.MachineOSConfigs.Get(p.snapshot, "", object.GetName())
		if object.Deleted {
			if held != nil {
				pool := held.Spec.MachineConfigPool.Name
				object.leaves, p.rebuilt = append(object.leaves, pool), append(p.rebuilt, pool)
			}
			continue
		}
		config := *object.Typed.(*cluster.MachineOSConfig)
		pool := config.Spec.MachineConfigPool.Name
		object.enters = append(object.enters, pool)
		switch {
		case held != nil && reflect.DeepEqual(held.Spec, config.Spec):
			continue
		case p.alone:
		case p.pool(pool) == nil:
			object.remark(NoEffect, field, "Name a pool of the cluster.", "there is no pool %q, so nothing is built", pool)
			continue
		case held == nil && pool != config.Name && p.Release.Since(20):
			object.remark(Refused, "metadata.name", "Name it "+pool+".", "the API server takes a new MachineOSConfig only under the name of its pool")
		}
		object.remark(NotChecked, "spec.containerFile", "", "the Containerfile")
		// The cluster is judged as it is once the image has been built.
		config.Status.CurrentImagePullSpec = cmp.Or(config.Spec.RenderedImagePushSpec, "the image of "+object.Ref().String())
		p.rebuilt = append(p.rebuilt, pool)
		p.store(cluster.MachineOSConfigs, &config)
	}
}
