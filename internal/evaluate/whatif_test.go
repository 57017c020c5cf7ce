package evaluate

import (
	"testing"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

func TestAPoolThatThePreFlightHeldCountsAsArrivedOnlyWhilePaused(t *testing.T) {
	builder := cluster.NewBuilder()
	for name, paused := range map[string]bool{"worker": true, "infra": false} {
		builder.Add(cluster.MachineConfigPools, &mcfgv1.MachineConfigPool{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: mcfgv1.MachineConfigPoolSpec{Paused: paused}})
	}
	snapshot := builder.Build("", time.Time{})
	assert.Equal(t, []string{"worker"}, heldPools(snapshot, &checks.Report{Scope: checks.Scope{HoldWorkers: true, Held: []string{"infra", "worker"}}}))
	assert.Empty(t, heldPools(snapshot, &checks.Report{}))
}
