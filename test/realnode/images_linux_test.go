package realnode

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/test/lab"
	"example.com/flightgate/test/lab/mirror"
)

func TestAMirrorThatLacksOneImageBlocksTheUpgrade(t *testing.T) {
	n, registry := realNode(t), mirror.StartRegistry(t, "")
	writeFile(t, registriesDropIn, blockedRegistry+fmt.Sprintf("[[registry.mirror]]\nlocation = %q\n", registry.Address+"/mirror"), 0o644)
	t.Cleanup(func() { writeFile(t, registriesDropIn, blockedRegistry, 0o644) })
	replaceFile(t, "/etc/docker/certs.d/"+registry.Address+"/ca.crt", string(registry.Authority))
	replaceFile(t, "/var/lib/kubelet/config.json", mirror.PullSecret(mirror.Password, registry.Address))

	images := map[string]mirror.Image{}
	for _, name := range []string{"rhel-coreos", "pod", "machine-config-operator", "console", "etcd"} {
		if images[name] = mirror.NewImage("name", name); name != "etcd" {
			registry.Push(t, "mirror/content", images[name])
		}
	}
	target := n.OC(t, "get", "clusterversion", "version", "-o=jsonpath={.status.availableUpdates[0].version}").Require(t, 0).Stdout
	release := mirror.NewRelease(target, "registry.example.com/content", images)
	registry.Push(t, "mirror/release", release)
	upgrade := []string{"--to=" + target, "--to-image=" + release.Digest}

	report := n.probe(t, 1, upgrade...)
	var blocking []checks.Finding
	for _, finding := range report.Findings() {
		if finding.Severity == checks.Block {
			blocking = append(blocking, *finding)
		}
	}
	require.Len(t, blocking, 1)
	assert.Equal(t, "NotMirrored", blocking[0].Reason)
	assert.Contains(t, blocking[0].Message, "etcd (registry.example.com/content@"+images["etcd"].Digest+")")

	off := n.probe(t, 0, slices.Concat(upgrade, []string{"--skip=images"})...)
	assert.Empty(t, off.Inventory.Nodes[nodeName].Facts.Pulled, "the registry was asked with the check switched off")

	t.Run("also from a playbook, by a pod and without", func(t *testing.T) {
		n.play(t, "testdata/probe.yml", "target="+target, "digest="+release.Digest, "image="+testImage, "flightgate="+lab.Binary(t))
	})

	registry.Push(t, "mirror/content", images["etcd"])
	report = n.probe(t, 0, upgrade...)
	assert.Equal(t, checks.StatusPass, report.Result("images").Status, "%+v", report.Result("images"))
	assert.Contains(t, report.Inventory.Nodes[nodeName].Facts.Pulled, "registry.example.com/content with rpm-ostree")
}

// play runs a playbook on the node itself, with the collection from the source tree. The playbook makes its own assertions.
func (n *node) play(t *testing.T, playbook string, variables ...string) {
	home := t.TempDir()
	collection := filepath.Join(home, "ansible_collections/flightgate/openshift")
	require.NoError(t, os.CopyFS(collection, os.DirFS(filepath.Join(lab.Root(t), "ansible"))))
	command := exec.CommandContext(t.Context(), os.Getenv(ansibleVariable), playbook)
	for _, variable := range variables {
		command.Args = append(command.Args, "-e", variable)
	}
	command.Env = append(n.Env(), "LC_ALL=C.UTF-8", "ANSIBLE_HOME="+home, "ANSIBLE_REMOTE_TEMP="+home, "ANSIBLE_COLLECTIONS_PATH="+home,
		"ANSIBLE_INTERNAL_POLL_INTERVAL=0.02")
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s", output)
}

// replaceFile puts back at the end of the test what was there.
func replaceFile(t *testing.T, path, content string) {
	before, absent := os.ReadFile(path)
	writeFile(t, path, content, 0o600)
	t.Cleanup(func() {
		if absent != nil {
			assert.NoError(t, os.Remove(path))
		} else {
			writeFile(t, path, string(before), 0o600)
		}
	})
}
