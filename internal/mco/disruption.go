package mco

import (
	"path"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	operatorv1 "github.com/openshift/api/operator/v1"

	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// Disruption is what a change costs a node, mildest first.
type Disruption int

// The disruptions.
const (
	InPlace Disruption = iota
	// drainIfUnsafe is the policy of registries.conf. It comes to InPlace or Drain.
	drainIfUnsafe
	Drain
	Reboot
)

// DisruptionPolicy says which changes MCO applies without a reboot.
type DisruptionPolicy struct {
	files, units map[string]Disruption
	users        Disruption
}

// inPlaceSince gives the first release in which a file, or a directory's files, take neither a drain nor a reboot.
var inPlaceSince = map[string]int{
	"/etc/pki/ca-trust/source/anchors/openshift-config-user-ca-bundle.crt": 14,

	"/etc/containers/registries.d": 16,
	"/etc/nmstate/openshift":       16,
	"/etc/crio/policies":           18,

	"/etc/kubernetes/credential-providers":                                                 22,
	"/etc/systemd/system/kubelet.service.d/40-kubelet-crio-image-credential-provider.conf": 22,
	"/etc/iri-registry":                                22,
	"/usr/local/bin/load-registry-image.sh":            22,
	"/etc/pki/ca-trust/source/anchors/iri-root-ca.crt": 22,
}

// NewDisruptionPolicy is the cluster's node disruption policy on top of what MCO has built in. The settings may be nil.
func NewDisruptionPolicy(release Release, settings *operatorv1.MachineConfiguration) DisruptionPolicy {
	policy := DisruptionPolicy{units: map[string]Disruption{}, files: map[string]Disruption{
		nodefile.PullSecret:              InPlace,
		nodefile.PolicyJSON:              InPlace,
		nodefile.RegistriesConf:          drainIfUnsafe,
		"/etc/kubernetes/kubelet-ca.crt": InPlace,
		"/etc/machine-config-daemon/no-reboot/containers-gpg.pub": InPlace,
	}}
	for file, since := range inPlaceSince {
		if release.Since(since) {
			policy.files[file] = InPlace
		}
	}
	if release.Since(14) && !release.Since(16) {
		policy.files["/etc/mco/internal-registry-pull-secret.json"] = InPlace
	}
	if release.Since(22) {
		policy.units["iri-registry.service"] = InPlace
	}
	if settings == nil {
		return policy
	}
	// The status is what the daemons act on. They wait for it to catch up with the spec, so the spec has the last word.
	status, spec := settings.Status.NodeDisruptionPolicyStatus.ClusterPolicies, settings.Spec.NodeDisruptionPolicy
	if len(status.Files) > 0 {
		clear(policy.files)
	}
	inStatus := func(action operatorv1.NodeDisruptionPolicyStatusAction) string { return string(action.Type) }
	inSpec := func(action operatorv1.NodeDisruptionPolicySpecAction) string { return string(action.Type) }
	for _, file := range status.Files {
		policy.files[path.Clean(file.Path)] = worstOf(file.Actions, inStatus)
	}
	for _, file := range spec.Files {
		policy.files[path.Clean(file.Path)] = worstOf(file.Actions, inSpec)
	}
	for _, unit := range status.Units {
		policy.units[string(unit.Name)] = worstOf(unit.Actions, inStatus)
	}
	for _, unit := range spec.Units {
		policy.units[string(unit.Name)] = worstOf(unit.Actions, inSpec)
	}
	policy.users = max(worstOf(status.SSHKey.Actions, inStatus), worstOf(spec.SSHKey.Actions, inSpec))
	return policy
}

func worstOf[A any](actions []A, typeOf func(A) string) Disruption {
	worst := InPlace
	for _, action := range actions {
		switch typeOf(action) {
		case "None", "Reload", "Restart", "DaemonReload":
		case "Special":
			worst = max(worst, drainIfUnsafe)
		case "Drain":
			worst = max(worst, Drain)
		default:
			worst = Reboot
		}
	}
	return worst
}

// Cost is what it takes to apply the files, units and keys in which two rendered configs differ.
func (p DisruptionPolicy) Cost(diff nodeconfig.Difference, from, to *mcfgv1.MachineConfig) Disruption {
	worst := InPlace
	if diff.Users {
		worst = p.users
	}
	for _, file := range diff.Files {
		worst = max(worst, p.forFile(file.Name))
	}
	for _, unit := range diff.Units {
		needed, listed := p.units[unit.Name]
		if !listed {
			return Reboot
		}
		worst = max(worst, needed)
	}
	if worst != drainIfUnsafe {
		return worst
	}
	registries := func(config *mcfgv1.MachineConfig) *nodefile.Routes {
		return nodeconfig.Of(config).File(nodefile.RegistriesConf).Facts().Routes
	}
	if safeRegistriesEdit(registries(from), registries(to)) {
		return InPlace
	}
	return Drain
}

// forFile takes the policy of the file itself, or else of the nearest directory above it.
func (p DisruptionPolicy) forFile(file string) Disruption {
	for {
		if needed, listed := p.files[file]; listed {
			return needed
		}
		parent := path.Dir(file)
		if parent == file {
			return Reboot
		}
		file = parent
	}
}
