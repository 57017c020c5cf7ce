package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/test/lab"
)

func TestAChangeIsJudgedBeforeAnythingIsWritten(t *testing.T) {
	l := healthyCluster(t)
	l.Install(t, "rbac", "")
	l.Apply(t, `{apiVersion: v1, kind: ServiceAccount, metadata: {name: reviewer, namespace: flightgate}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: reviewer},
 roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: flightgate-read}, subjects: [{kind: ServiceAccount, name: reviewer, namespace: flightgate}]}`)
	pre := fmt.Sprintf("flightgate pre --kubeconfig %s -f ", l.KubeconfigFor(t, "flightgate", "reviewer"))
	w := newWorkdir(t, l)
	w.write(t, "sound.yaml", exampleChange(t))
	w.write(t, "faulty.yaml", strings.Replace(exampleChange(t), "0644", "644", 1))
	l.ForgetRequests(t)

	sound := w.sh(t, pre+"sound.yaml --diff").Require(t, 0).Stdout
	require.Contains(t, sound, "Pool worker: 3 nodes, drain and reboot")
	require.Contains(t, sound, "+pool ntp.example.com iburst")
	require.Contains(t, w.sh(t, pre+"faulty.yaml").Require(t, 1).Stdout, "faulty.yaml:14: the mode of /etc/chrony.conf")
	require.Empty(t, l.Writes(t))

	for _, flag := range []string{"--dry-run", ""} {
		require.Contains(t, w.sh(t, "flightgate rollout --pool worker -f faulty.yaml "+flag).Require(t, 1).Stdout, "machineconfig/InvalidMode")
	}
	l.OC(t, "get", "machineconfig", "50-chrony").Require(t, 1)
}

func exampleChange(t *testing.T) string {
	return (&workdir{dir: lab.Root(t)}).read(t, "examples/change/50-chrony.yaml")
}
