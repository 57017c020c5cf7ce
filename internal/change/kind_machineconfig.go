package change

import (
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/cluster"
)

// A MachineConfig is rendered as it is, so the pool's rendered config is all the evidence of it.
var machineConfigKind = judged(cluster.MachineConfigs, &controller{render: func(p *predictor, objects []*Object) {
	for _, object := range objects {
		if object.Deleted {
			p.remove(object, object.GetName())
		} else {
			p.put(object, object.Typed.(*mcfgv1.MachineConfig))
		}
	}
}})
