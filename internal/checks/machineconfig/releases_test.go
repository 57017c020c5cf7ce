package machineconfig

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
)

func TestAKubeletConfigIsJudgedByItsRelease(t *testing.T) {
	for settings, blocksOn := range map[string][]string{
		"systemReservedCgroup: /system.slice":                     nil,
		"systemReservedCgroup: /a.slice":                          {"4.22", "5.0"},
		"systemCgroups: /a.slice":                                 {"4.22", "5.0"},
		"systemCgroups: /a.slice, enforceNodeAllocatable: [pods]": nil,
		"systemReservedCgroup: /a.slice, systemCgroups: /a.slice": nil,
		"systemReservedCgroup: /a.slice, reservedSystemCPUs: '0'": {"4.18", "4.21"},
		"staticPodPath: /etc/pods":                                {"4.18", "4.21", "4.22"},
		"crashLoopBackOff: {maxContainerRestartPeriod: 1m}":       {"4.21"},
	} {
		var blocked []string
		for _, release := range []string{"4.18", "4.21", "4.22", "5.0"} {
			if linted(t, manifests(t, generator("KubeletConfig", "kubeletConfig: {"+settings+"}")), release).Verdict == checks.NoGo {
				blocked = append(blocked, release)
			}
		}
		assert.Equal(t, blocksOn, blocked, settings)
	}
}

func TestAFileNeedsNoRebootFromItsRelease(t *testing.T) {
	for file, since := range map[string]int{
		"/etc/pki/ca-trust/source/anchors/openshift-config-user-ca-bundle.crt": 14,
		"/etc/nmstate/openshift/a.yml":                                         16,
		"/etc/containers/registries.d/a.yaml":                                  16,
		"/etc/crio/policies/a.json":                                            18,
		"/etc/kubernetes/credential-providers/a.yaml":                          22,
	} {
		for minor, want := range map[int]mco.Disruption{since - 1: mco.Reboot, since: mco.InPlace} {
			policy := mco.NewDisruptionPolicy(mco.ReleaseOf(fmt.Sprint("4.", minor)), nil)
			assert.Equal(t, want, policy.Cost(nodeconfig.Difference{Files: []nodeconfig.Entry{{Name: file}}}, nil, nil), "%s on 4.%d", file, minor)
		}
	}
}

func TestLintFindsAProgramInAnotherRoleOrInTheRelease(t *testing.T) {
	unit := func(program string) string {
		return machineConfig("50-unit", "infra", ignitionOf(`systemd: {units: [{name: a.service, contents: "[Service]\nExecStart=/usr/local/bin/`+program+`"}]}`))
	}
	script := machineConfig("50-script", "worker", ignitionOf(`storage: {files: [{path: /usr/local/bin/a, mode: 493, contents: {source: "data:,a"}}]}`))
	for program, findings := range map[string]int{"a": 0, "kubenswrapper": 0, "b": 1} {
		assert.Len(t, linted(t, manifests(t, script, unit(program)), "").Checks[0].Findings, findings, program)
	}
}

func TestASnapshotOfAPendingChangeKeepsWhatTheRulesRead(t *testing.T) {
	for _, name := range []string{"boot", "boot-mounts", "crio", "kubelet-dropins", "places"} {
		fixture := checktest.Load(t, "testdata/proposed-"+name+".yaml", Check.Kinds()...)
		fixture.Snapshot, fixture.Change = with(fixture.Snapshot, fixture.Change), change.Set{}
		live := fixture.Judge(t, Check).Checks[0].Findings
		fixture.Snapshot = saved(t, fixture.Snapshot)
		assert.Greater(t, len(live), 1, name)
		assert.Equal(t, live, fixture.Judge(t, Check).Checks[0].Findings, name)
	}
}
