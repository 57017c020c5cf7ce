package realnode

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/test/lab"
	"example.com/flightgate/tools/image"
)

const (
	imageTag  = "test"
	testImage = image.Name + ":" + imageTag
	// builtImage is the line of a kustomization that names it.
	builtImage = "images: [{name: " + image.Name + ", newTag: " + imageTag + "}]\n"

	// The node is laid out as OpenShift's is without Multus. The bridge plugin does the work, under the name of OVN's.
	pluginDir = "/var/lib/cni/bin"
	cniFile   = "/etc/kubernetes/cni/net.d/10-ovn-kubernetes.conf"
	cniConfig = `{"cniVersion": "0.4.0", "name": "ovn-kubernetes", "type": "ovn-k8s-cni-overlay", "isDefaultGateway": true,
 "ipam": {"type": "host-local", "subnet": "10.88.0.0/24"}}`

	// The lab's images are named after this registry. The block keeps the probe from looking for it.
	registriesDropIn = "/etc/containers/registries.conf.d/50-lab.conf"
	blockedRegistry  = "[[registry]]\nlocation = \"registry.example.com\"\nblocked = true\n"
)

// node is an OpenShift whose only master is real. Its three workers are stand-ins, and the pool that rolls.
type node struct {
	*lab.Lab
	ready bool
}

var shared node

// realNode starts the node at first use. The end of the namespaces stops it.
func realNode(t *testing.T) *node {
	t.Helper()
	if os.Geteuid() != 0 {
		t.Skip("the real node needs root")
	}
	if shared.Lab == nil {
		shared.start(t)
	}
	require.True(t, shared.ready, "the real node did not start")
	return &shared
}

func (n *node) start(t *testing.T) {
	var err error
	n.Lab, err = lab.Start(context.Background(), lab.Options{
		OneCore: true, RealNodes: []string{nodeName}, APIServerArgs: []string{"--kubelet-preferred-address-types=InternalIP"},
	})
	require.NoError(t, err)
	forward(t, net.JoinHostPort(serviceAddress, "443"), strings.TrimPrefix(n.Config.Host, "https://"))

	writeFile(t, cniFile, cniConfig, 0o600)
	writeFile(t, registriesDropIn, blockedRegistry, 0o644)
	for name, plugin := range map[string]string{"ovn-k8s-cni-overlay": "bridge", "host-local": "host-local", "loopback": "loopback"} {
		copyFile(t, filepath.Join(os.Getenv(pluginsVariable), plugin), filepath.Join(pluginDir, name))
	}
	copyFile(t, "testdata/containerd.toml", "/etc/containerd/config.toml")
	daemon(t, "containerd")
	n.loadImages(t)
	daemon(t, "kubelet", "--config=testdata/kubelet.yaml", "--kubeconfig="+n.AdminKubeconfig, "--node-ip="+nodeAddress)
	n.awaitReady(t, corev1.ConditionTrue)

	// The node is shared, so its operators must outlive the test that happens to start it.
	require.NoError(t, n.SeedContext(context.WithoutCancel(t.Context()), lab.Cluster{Masters: 1}))
	// Whichever test probes first would otherwise make the namespace, and oc would warn when it applies the manifests.
	n.Install(t, "rbac/probe", "")
	n.ready = true
}

// loadImages gives the node flightgate's image, as `make image` packs it, and an idle one under every name that the lab uses.
func (n *node) loadImages(t *testing.T) {
	idle := filepath.Join(t.TempDir(), "idle")
	require.NoError(t, runIn(t.Context(), ".", "go", "build", "-buildvcs=false", "-o", idle, "./testdata/idle"))
	lab.Eventually(t, func() error { return ctr(t, "version") })
	for tag, binary := range map[string]string{"idle": idle, imageTag: lab.Binary(t)} {
		archive, err := os.Create(filepath.Join(t.TempDir(), "image.tar"))
		require.NoError(t, err)
		_, err = image.Write(archive, tag, binary)
		require.NoError(t, err)
		require.NoError(t, archive.Close())
		require.NoError(t, ctr(t, "images", "import", archive.Name()))
	}
	for _, name := range []string{"machine-config-daemon", "multus", "ovnkube-node"} {
		require.NoError(t, ctr(t, "images", "tag", image.Name+":idle", "registry.example.com/"+name+":1"))
	}
}

func (n *node) awaitReady(t *testing.T, want corev1.ConditionStatus) {
	t.Helper()
	lab.Eventually(t, func() error {
		found, err := n.Kube.CoreV1().Nodes().Get(t.Context(), nodeName, metav1.GetOptions{})
		if err != nil {
			return err
		}
		if ready := cluster.NodeCondition(found, corev1.NodeReady); ready.Status != want {
			return fmt.Errorf("the node has Ready=%s: %s", ready.Status, ready.Message)
		}
		return nil
	})
}

func (n *node) showLogs() {
	for _, program := range []string{"containerd", "kubelet"} {
		log, _ := os.ReadFile(logOf(program))
		fmt.Printf("--- the end of %s's log\n%s\n", program, log[max(0, len(log)-6000):])
	}
}

func logOf(program string) string { return "/var/log/" + program + ".log" }

func daemon(t *testing.T, program string, args ...string) {
	log, err := os.Create(logOf(program))
	require.NoError(t, err)
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = log, log
	_, err = lab.Spawn(cmd)
	require.NoError(t, err)
	require.NoError(t, log.Close())
}

func ctr(t *testing.T, args ...string) error {
	return runIn(t.Context(), ".", "ctr", append([]string{"--namespace=k8s.io"}, args...)...)
}

// forward stands in for the Service proxy.
func forward(t *testing.T, from, to string) {
	listener, err := net.Listen("tcp", from)
	require.NoError(t, err)
	relay := func(sink, source net.Conn) {
		_, _ = io.Copy(sink, source)
		_ = sink.Close()
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			server, err := net.Dial("tcp", to)
			if err != nil {
				_ = client.Close()
				continue
			}
			go relay(client, server)
			go relay(server, client)
		}
	}()
}

func writeFile(t *testing.T, path, content string, mode os.FileMode) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(content), mode))
}

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	content, err := os.ReadFile(from)
	require.NoError(t, err)
	writeFile(t, to, string(content), 0o755)
}
