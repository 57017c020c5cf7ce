package cluster

import (
	"path"

	operatorv1 "github.com/openshift/api/operator/v1"
	"k8s.io/apimachinery/pkg/util/version"
)

// disruption is what a change costs a node, mildest first.
type disruption int

const (
	applyInPlace disruption = iota
	drainIfUnsafe
	drainNode
	rebootNode
)

// disruptionPolicy says which changes MCO applies without a reboot.
type disruptionPolicy struct {
	files, units map[string]disruption
	users        disruption
}

// disruptionPolicy is the cluster's node disruption policy on top of what MCO has built in.
func (s *Snapshot) disruptionPolicy() disruptionPolicy {
	policy := disruptionPolicy{units: map[string]disruption{}, files: map[string]disruption{
		"/var/lib/kubelet/config.json":                            applyInPlace,
		"/etc/kubernetes/kubelet-ca.crt":                          applyInPlace,
		"/etc/containers/policy.json":                             applyInPlace,
		"/etc/machine-config-daemon/no-reboot/containers-gpg.pub": applyInPlace,
		registriesPath: drainIfUnsafe,
	}}
	if release, err := version.ParseGeneric(s.Version()); err == nil && release.AtLeast(version.MajorMinor(4, 17)) {
		policy.files["/etc/containers/registries.d"] = applyInPlace
		policy.files["/etc/nmstate/openshift"] = applyInPlace
		policy.files["/etc/pki/ca-trust/source/anchors/openshift-config-user-ca-bundle.crt"] = applyInPlace
	}
	knobs := MachineConfigurations.Get(s, "", "cluster")
	if knobs == nil {
		return policy
	}
	// The status is what the daemons act on. They wait for it to catch up with the spec, so the spec has the last word.
	status, spec := knobs.Status.NodeDisruptionPolicyStatus.ClusterPolicies, knobs.Spec.NodeDisruptionPolicy
	if len(status.Files) > 0 {
		clear(policy.files)
	}
	inStatus := func(action operatorv1.NodeDisruptionPolicyStatusAction) string { return string(action.Type) }
	inSpec := func(action operatorv1.NodeDisruptionPolicySpecAction) string { return string(action.Type) }
	for _, file := range status.Files {
		policy.files[path.Clean(file.Path)] = gravest(file.Actions, inStatus)
	}
	for _, file := range spec.Files {
		policy.files[path.Clean(file.Path)] = gravest(file.Actions, inSpec)
	}
	for _, unit := range status.Units {
		policy.units[string(unit.Name)] = gravest(unit.Actions, inStatus)
	}
	for _, unit := range spec.Units {
		policy.units[string(unit.Name)] = gravest(unit.Actions, inSpec)
	}
	policy.users = max(gravest(status.SSHKey.Actions, inStatus), gravest(spec.SSHKey.Actions, inSpec))
	return policy
}

func gravest[A any](actions []A, typeOf func(A) string) disruption {
	worst := applyInPlace
	for _, action := range actions {
		switch typeOf(action) {
		case "None", "Reload", "Restart", "DaemonReload":
		case "Special":
			worst = max(worst, drainIfUnsafe)
		case "Drain":
			worst = max(worst, drainNode)
		default:
			worst = rebootNode
		}
	}
	return worst
}

func (p disruptionPolicy) judge(change ConfigChange, usersChange, registriesSafe bool) disruption {
	worst := applyInPlace
	if usersChange {
		worst = p.users
	}
	for _, file := range change.Files {
		worst = max(worst, p.forFile(file))
	}
	for _, unit := range change.Units {
		needed, listed := p.units[unit]
		if !listed {
			return rebootNode
		}
		worst = max(worst, needed)
	}
	if worst == drainIfUnsafe && !registriesSafe {
		return drainNode
	}
	return worst
}

// forFile takes the policy of the file itself, or else of the nearest directory above it.
func (p disruptionPolicy) forFile(file string) disruption {
	for {
		if needed, listed := p.files[file]; listed {
			return needed
		}
		parent := path.Dir(file)
		if parent == file {
			return rebootNode
		}
		file = parent
	}
}
