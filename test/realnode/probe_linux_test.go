package realnode

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/test/lab"
)

// probe runs the pre-flight of the real node's pool.
func (n *node) probe(t *testing.T, code int, args ...string) *checks.Report {
	t.Helper()
	result := n.Flightgate(t, append([]string{"pre", "--pool=master", "--probe", "--probe-image=" + testImage, "--probe-timeout=3m", "-o=json"}, args...)...).Require(t, code)
	var report checks.Report
	require.NoError(t, json.Unmarshal([]byte(result.Stdout), &report))
	left, err := n.Kube.CoreV1().Pods("flightgate-probe").List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	assert.Empty(t, left.Items, "probe pods are left")
	return &report
}

func TestProbeNamesTheNodeTheFileAndTheFault(t *testing.T) {
	n := realNode(t)
	restore := func() { writeFile(t, cniFile, cniConfig, 0o600) }
	t.Cleanup(restore)

	for _, fault := range []struct {
		name, want string
		cause      func()
		ready      corev1.ConditionStatus
	}{
		{"deleted", " is missing", func() { require.NoError(t, os.Remove(cniFile)) }, corev1.ConditionFalse},
		{"emptied", " is empty", func() { writeFile(t, cniFile, "", 0o600) }, corev1.ConditionFalse},
		{"corrupted", " is invalid", func() { writeFile(t, cniFile, cniConfig[:40], 0o600) }, corev1.ConditionFalse},
		// containerd does not look for a plugin until a pod needs it, so here the API shows nothing at all.
		{"naming a missing plugin", " names a plugin with no binary in /var/lib/cni/bin: gone", func() {
			writeFile(t, cniFile, strings.Replace(cniConfig, "ovn-k8s-cni-overlay", "gone", 1), 0o600)
		}, corev1.ConditionTrue},
	} {
		t.Run(fault.name, func(t *testing.T) {
			fault.cause()
			n.awaitReady(t, fault.ready)
			cni := n.probe(t, 1).Result("cni")
			assert.True(t, slices.ContainsFunc(cni.Findings, func(f checks.Finding) bool {
				return f.Severity == checks.Block && f.Node == nodeName && strings.Contains(f.Message, cniFile+fault.want)
			}), "%+v", cni)
		})
	}

	restore()
	n.awaitReady(t, corev1.ConditionTrue)
	cni := n.probe(t, 0).Result("cni")
	assert.Equal(t, checks.StatusPass, cni.Status, "%+v", cni)
}

func TestProbePodFindsDriftAndAnswersForTheChange(t *testing.T) {
	n := realNode(t)
	// The node's /etc and /var/lib are its own.
	const dir, daemon = "/var/lib/flightgate-test", "/etc/machine-config-daemon"
	for _, made := range []string{dir, daemon} {
		require.NoError(t, os.MkdirAll(made, 0o700))
		t.Cleanup(func() { assert.NoError(t, os.RemoveAll(made)) })
	}
	node, err := n.Kube.CoreV1().Nodes().Get(t.Context(), nodeName, metav1.GetOptions{})
	require.NoError(t, err)
	writeFile(t, "/etc/hostname", nodeName, 0o644)
	writeFile(t, daemon+"/currentconfig", fmt.Sprintf(`{"metadata": {"name": %q}, "spec": {"config": {"ignition": {"version": "3.4.0"},
		"storage": {"files": [{"path": "%s/file", "mode": 384, "contents": {"source": "data:,managed"}}]}}}}`, cmp.Or(cluster.ConfigOf(node).Current, "rendered"), dir), 0o600)
	writeFile(t, dir+"/file", "managed", 0o600)
	change := filepath.Join(t.TempDir(), "change.yaml")
	writeFile(t, change, `apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata: {name: 50-app, labels: {machineconfiguration.openshift.io/role: master}}
spec: {config: {ignition: {version: 3.4.0}, storage: {files: [{path: `+dir+`/file/app.conf, contents: {source: "data:,a"}}]}}}
`, 0o600)

	sound := n.probe(t, 0, "--only=host").Result("host")
	assert.Equal(t, checks.StatusPass, sound.Status, "%+v", sound)

	writeFile(t, dir+"/file", "changed", 0o600)
	findings := n.probe(t, 1, "--only=host", "-f", change).Result("host").Findings
	require.Len(t, findings, 2)
	assert.Contains(t, findings[0].Message, "content mismatch: "+dir+"/file")
	assert.Contains(t, findings[1].Message, dir+"/file is not a directory")
}

func TestProbeAnswersThroughItsLogWhenTheFactsAreMany(t *testing.T) {
	n := realNode(t)
	// Checksums do not compress, so these overflow the termination message.
	for i := range 150 {
		spare := fmt.Sprintf("%s.%03d.conf", cniFile, i)
		writeFile(t, spare, cniConfig+strings.Repeat("\n", i), 0o600)
		t.Cleanup(func() { assert.NoError(t, os.Remove(spare)) })
	}
	n.ForgetRequests(t)
	n.probe(t, 0, "--only=cni")
	assert.True(t, slices.ContainsFunc(n.Requests(t), func(r lab.Request) bool { return r.Subresource == "log" }), "the log was not read")
}

func TestProbeDoesNotHangOnADeadMount(t *testing.T) {
	n, root := realNode(t), t.TempDir()
	// A FUSE mount that nobody serves blocks every access, as a hard NFS mount of a dead server does.
	device, err := os.OpenFile("/dev/fuse", os.O_RDWR, 0)
	require.NoError(t, err)
	dead := filepath.Join(root, "etc/cni/net.d")
	require.NoError(t, mount("fuse", dead, fmt.Sprintf("fd=%d,rootmode=40000,user_id=0,group_id=0", device.Fd())))
	t.Cleanup(func() {
		assert.NoError(t, device.Close())
		assert.NoError(t, syscall.Unmount(dead, syscall.MNT_DETACH))
	})

	n.probe(t, 0, "--only=cni")

	var facts cluster.Facts
	require.NoError(t, json.Unmarshal([]byte(n.Flightgate(t, "probe", "--root", root, "--timeout=500ms").Require(t, 0).Stdout), &facts))
	assert.Equal(t, cluster.CNIUnreadable, facts.CNI[0].Fault)
}
