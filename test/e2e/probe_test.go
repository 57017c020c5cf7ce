package e2e

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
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
	"example.com/flightgate/test/lab"
)

func cniResult(t *testing.T, run lab.Result) *checks.Result {
	t.Helper()
	var report checks.Report
	require.NoError(t, json.Unmarshal([]byte(run.Stdout), &report))
	return report.Result("cni")
}

// The stand-in kubelets never finish a pod, so here no node answers. test/realnode has one that does.
func TestProbePodsAreBoundedAndAlwaysDeleted(t *testing.T) {
	l := healthyCluster(t)
	probe := []string{"pre", "--pool=worker", "--only=cni", "-o=json", "--probe", "--probe-image=registry.example.com/flightgate:1"}
	pods := func() []corev1.Pod {
		list, err := l.Kube.CoreV1().Pods("flightgate-probe").List(t.Context(), metav1.ListOptions{})
		require.NoError(t, err)
		return list.Items
	}

	t.Run("after a signal", func(t *testing.T) {
		running := l.Background(t, lab.Binary(t), append(probe, "--probe-concurrency=2", "--probe-timeout=10m")...)
		lab.Eventually(t, func() error {
			if started := pods(); len(started) < 2 {
				return fmt.Errorf("%d pods: %s", len(started), running.Stderr())
			}
			return nil
		})
		assert.Len(t, pods(), 2)
		require.NoError(t, running.Signal(syscall.SIGTERM))
		running.Result(t).Require(t, 3)
		assert.Empty(t, pods())
	})
	t.Run("when a node does not answer", func(t *testing.T) {
		cni := cniResult(t, l.Flightgate(t, append(probe, "--probe-timeout=1s")...).Require(t, 3))
		assert.Equal(t, checks.StatusUnknown, cni.Status)
		assert.Contains(t, fmt.Sprint(cni.Gaps), "--probe-timeout 1s ran out")
		assert.Empty(t, pods())
	})
	t.Run("when Pod Security refuses them", func(t *testing.T) {
		l.Install(t, "rbac/store", "")
		cni := cniResult(t, l.Flightgate(t, append(probe, "--probe-namespace=flightgate")...).Require(t, 3))
		assert.Contains(t, fmt.Sprint(cni.Gaps), "violates PodSecurity")
	})
}

func TestNodeFactsGatheredByHandReachTheChecks(t *testing.T) {
	l, facts := healthyCluster(t), t.TempDir()
	mounts := ""
	gather := func(node, config string) {
		root := t.TempDir()
		for name, content := range map[string]string{"etc/cni/net.d/10-pods.conf": config, "opt/cni/bin/bridge": "program", "proc/1/mountinfo": mounts} {
			require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
			require.NoError(t, os.WriteFile(filepath.Join(root, name), []byte(content), 0o755))
		}
		printed := l.Flightgate(t, "probe", "--node", node, "--root", root, "--timeout=1m").Require(t, 0).Stdout
		require.NoError(t, os.WriteFile(filepath.Join(facts, node+".json"), []byte(printed), 0o644))
	}
	pre := func(code int) *checks.Result {
		return cniResult(t, l.Flightgate(t, "pre", "--pool=worker", "-o=json", "--node-facts", facts).Require(t, code))
	}
	const sound = `{"cniVersion": "1.0.0", "name": "pods", "type": "bridge"}`

	gather("worker-0", sound)
	gather("worker-1", sound)
	assert.Contains(t, fmt.Sprint(pre(3).Gaps), "worker-2")
	gather("worker-2", "")
	assert.True(t, slices.ContainsFunc(pre(1).Findings, func(f checks.Finding) bool { return f.Node == "worker-2" && f.Severity == checks.Block }))
	gather("worker-2", sound)
	assert.Equal(t, checks.StatusPass, pre(0).Status)

	baseline := filepath.Join(t.TempDir(), "pre.json")
	l.Flightgate(t, "pre", "--pool=worker", "--node-facts", facts, "--json", baseline).Require(t, 0)
	notNFS := httptest.NewUnstartedServer(nil)
	notNFS.Config.ConnState = func(connection net.Conn, _ http.ConnState) { _ = connection.Close() }
	notNFS.Start()
	defer notNFS.Close()
	mounts = fmt.Sprintf("90 25 0:70 / /mnt/a rw - nfs4 filer:/a rw,hard,addr=127.0.0.1,port=%d\n", notNFS.Listener.Addr().(*net.TCPAddr).Port)
	gather("worker-2", strings.Replace(sound, "pods", "stray", 1))
	post := l.Flightgate(t, "post", "--pool=worker", "-o=json", "--node-facts", facts, "--baseline", baseline).Require(t, 1).Stdout
	assert.Contains(t, post, "worker-2 has filer:/a mounted, and the server does not answer it")
	assert.Contains(t, post, "now uses 10-pods.conf (network stray")
	assert.Empty(t, l.Writes(t))

	for want, args := range map[string][]string{
		"--node-facts":        {"pre", "--node-facts", filepath.Join(facts, "absent.json")},
		"--probe-image":       {"pre", "--probe"},
		"--probe-concurrency": {"pre", "--probe", "--probe-image=image", "--probe-concurrency=0"},
		"the live cluster":    {"pre", "--probe", "--from", facts},
		"--root":              {"probe", "--root", filepath.Join(facts, "absent")},
	} {
		assert.Contains(t, l.Flightgate(t, args...).Require(t, 2).Stderr, want)
	}
}
