package cluster

import (
	"cmp"
	"crypto/rand"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/redact"
)

// A new password in a MachineConfig reboots a pool. So in a saved snapshot its secrets become digests that can still be
// compared, with each other and with a change. All other secrets become one mark.

func redacted(object Object, digester *redact.Digester) Object {
	config, ok := object.(*mcfgv1.MachineConfig)
	if !ok {
		return redact.Value(object)
	}
	saved := *redact.Value(config)
	saved.Spec.KernelArguments = redact.Map(config.Spec.KernelArguments, digester.Text)
	if config.Spec.Config.Object != nil {
		saved.Spec.Config = nodeconfig.Sealed(nodeconfig.Of(config).Salted(digester))
	}
	return &saved
}

// salt is the same for all snapshots of a cluster, so that they can be read together.
func (s *Snapshot) salt() string {
	return cmp.Or(nodeconfig.SaltOf(MachineConfigs.All(s)), redact.Salt(cmp.Or(s.ID(), rand.Text())))
}
