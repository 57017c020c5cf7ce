package e2e

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/test/lab"
)

func TestLabRunsPodsAndEnforcesBudgets(t *testing.T) {
	l := oneMaster(t, 3).Lab
	l.Apply(t, lab.Workload("shop", "web", 3, 3))
	l.Settle(t)
	refused := l.OC(t, "adm", "drain", "-l", "node-role.kubernetes.io/worker", "--ignore-daemonsets", "--timeout=1s").Require(t, 1)
	require.Contains(t, refused.Stderr, "shop")
	lab.Eventually(t, func() error {
		node, err := l.Kube.CoreV1().Nodes().Get(t.Context(), "worker-0", metav1.GetOptions{})
		if err == nil && len(node.Spec.Taints) == 0 {
			return errors.New("the cordon has no taint")
		}
		return err
	})

	l.Reset(t)
	left := l.OC(t, "get", "nodes,pods,pdb,mcp,namespaces", "-A", "-o", "name").Require(t, 0)
	require.Equal(t, []string{"namespace/default", "namespace/kube-node-lease", "namespace/kube-public", "namespace/kube-system"}, strings.Fields(left.Stdout))
}

func TestLabAuditsWritesAndAppliesRBAC(t *testing.T) {
	l := emptyCluster(t)
	l.Apply(t, `{apiVersion: v1, kind: ServiceAccount, metadata: {name: nobody}}`)
	oc := lab.Tool(t, "oc")
	denied := l.Background(t, oc, "--kubeconfig", l.KubeconfigFor(t, "default", "nobody"), "get", "nodes").Result(t).Require(t, 1)
	require.Contains(t, denied.Stderr, "system:serviceaccount:default:nobody")
	require.Empty(t, l.Writes(t))

	l.Background(t, oc, "create", "configmap", "written").Result(t).Require(t, 0)
	writes := l.Writes(t)
	require.Len(t, writes, 1)
	require.Equal(t, []string{lab.User, "create", "configmaps"}, []string{writes[0].User, writes[0].Verb, writes[0].Resource})
}

// The gate's tests mean something only if MCO, left alone, would have rebooted the nodes.
func TestLabRollsAnUngatedChangeInOrder(t *testing.T) {
	l := oneMaster(t, 3).Lab
	order := make(chan string, 6)
	l.OnReboot(func(node string) { order <- node })
	l.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
	awaitRolled(t, l, "worker", "50-quiet")
	require.Equal(t, []string{"worker-0", "worker-1", "worker-2"}, []string{<-order, <-order, <-order})
	require.Empty(t, order)
}

// awaitRolled waits until every node of a pool runs a MachineConfig.
func awaitRolled(t *testing.T, l *lab.Lab, name, config string) {
	t.Helper()
	lab.Eventually(t, func() error {
		pool, err := l.MachineConfig.MachineconfigurationV1().MachineConfigPools().Get(t.Context(), name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		for _, source := range pool.Status.Configuration.Source {
			if source.Name == config {
				return nil
			}
		}
		return fmt.Errorf("pool %s does not run %s: %+v", name, config, pool.Status)
	})
}
