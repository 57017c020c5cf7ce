package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// buildImage does the build controller's part: it gives the workers a layered image, and returns its pull spec.
func (g gatedLab) buildImage(digit string) string {
	image := "registry.example.com/os/worker@sha256:" + strings.Repeat(digit, 64)
	g.Apply(g.t, fmt.Sprintf(`apiVersion: machineconfiguration.openshift.io/v1
kind: MachineOSConfig
metadata: {name: worker}
spec:
  machineConfigPool: {name: worker}
  imageBuilder: {imageBuilderType: Job}
  renderedImagePushSecret: {name: push}
  renderedImagePushSpec: registry.example.com/os/worker:latest
status: {currentImagePullSpec: %q}`, image))
	return image
}

func TestALayeredImageAloneIsAPendingChange(t *testing.T) {
	g := oneMaster(t, 2)
	g.installPolicies()
	g.run(0, "gate", "close", "--pool", "worker")
	g.buildImage("a")
	require.Contains(t, g.run(1, "gate", "release", "--pool", "worker").Message, "2 nodes of pool worker will reboot")
	require.Contains(t, g.Flightgate(t, "post", "--pool", "worker").Require(t, 1).Stdout, "NotArrived")
	g.requireUntouched()
	g.run(0, "rollout", "--pool", "worker", "--step")
	require.Equal(t, map[string]int{"worker-0": 1, "worker-1": 1}, g.Reboots())
	g.run(0, "gate", "release", "--pool", "worker")

	g.OC(t, "label", "mcp", "worker", "flightgate/guard=true").Require(t, 0)
	guard, _ := g.guard()
	g.awaitGate("worker", "closed paused")
	image := g.buildImage("b")
	g.awaitLog(guard, "the rollout is complete")
	require.Equal(t, map[string]int{"worker-0": 2, "worker-1": 2}, g.Reboots())
	require.Contains(t, g.OC(t, "get", "node", "worker-1", "-o", "yaml").Require(t, 0).Stdout, "currentImage: "+image)
}
