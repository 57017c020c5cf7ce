package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vincent-petithory/dataurl"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/test/lab"
)

// "Complete" rests on what MCO has really rendered, and on nothing else.

func mirrorsOfApp(name, mirrors string) string {
	return fmt.Sprintf(`{apiVersion: config.openshift.io/v1, kind: ImageDigestMirrorSet, metadata: {name: %s}, spec: {imageDigestMirrors: [{source: registry.example.com/app, mirrors: [%s]}]}}`, name, mirrors)
}

// fileOf returns the content of a file in a MachineConfig.
func (g gatedLab) fileOf(config, path string) string {
	file, _ := g.entriesOf(config)[path].(map[string]any)
	source, _, _ := unstructured.NestedString(file, "contents", "source")
	decoded, err := dataurl.DecodeString(source)
	require.NoError(g.t, err, path)
	return string(decoded.Data)
}

func TestARemovalIsNotCompleteBeforeMCOHasRenderedIt(t *testing.T) {
	g := oneMaster(t, 1)
	roll := []string{"rollout", "--pool", "worker", "-f"}
	g.run(0, append(roll, g.file(mirrorsOfApp("app", "alpha.example.com, zulu.example.com"), forWorkers("KubeletConfig", "pods", "kubeletConfig: {maxPods: 300}")))...)

	for said, edit := range map[string]string{
		"has the mirrors [alpha.example.com zulu.example.com]":       mirrorsOfApp("app", "alpha.example.com"),
		"the status of KubeletConfig pods is of generation 1, not 2": forWorkers("KubeletConfig", "pods", "kubeletConfig: {}"),
	} {
		resume, reboots, file := g.StopRendering(), g.Reboots()["worker-0"], g.file(edit)
		require.Contains(t, g.run(3, append(roll, file, "--render-timeout=1s")...).Message, said)
		require.Equal(t, "closed paused", g.gate("worker"))
		resume()
		require.Equal(t, "the rollout is complete", g.run(0, append(roll, file)...).Message)
		require.Equal(t, reboots+1, g.Reboots()["worker-0"])
	}
	g.requireNoTrace()
}

func TestWhatThePredictionDoesNotModelStillFinishes(t *testing.T) {
	g := oneMaster(t, 1)
	rendered := func(path string) string { return g.fileOf(g.pool("worker").Status.Configuration.Name, path) }
	roll := func(manifests ...string) {
		t.Helper()
		require.Equal(t, "the rollout is complete", g.run(0, "rollout", "--pool", "worker", "-f", g.file(manifests...)).Message)
	}
	tls := forWorkers("KubeletConfig", "tls", "tlsSecurityProfile: {type: Custom, custom: {minTLSVersion: VersionTLS12, ciphers: [ECDHE-RSA-AES128-GCM-SHA256]}}")
	roll(tls,
		forWorkers("ContainerRuntimeConfig", "stores", "containerRuntimeConfig: {additionalImageStores: [{path: /var/lib/images}], additionalArtifactStores: [{path: /var/lib/artifacts}]}"),
		mirrorsOfApp("a-first", "alpha.example.com, zulu.example.com"), mirrorsOfApp("b-second", "zulu.example.com, alpha.example.com"))
	assert.Contains(t, rendered("/etc/kubernetes/kubelet.conf"), "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256")
	assert.Contains(t, rendered("/etc/containers/storage.conf"), "additionalimagestores")
	assert.Regexp(t, "(?s)alpha.*zulu", rendered("/etc/containers/registries.conf"))

	// The pool's own kubelet.conf takes the profile, and the KubeletConfig's does not.
	pods := forWorkers("KubeletConfig", "tls", "kubeletConfig: {maxPods: 300}")
	roll(pods)
	g.Apply(t, `{apiVersion: config.openshift.io/v1, kind: Node, metadata: {name: cluster}, spec: {workerLatencyProfile: MediumUpdateAverageReaction}}`)
	lab.Until(t, func() bool {
		return strings.Contains(g.fileOf("98-worker-generated-kubelet", "/etc/kubernetes/kubelet.conf"), "20s")
	})
	roll(pods, lab.MachineConfig("50-quiet", "worker", "quiet"))
	assert.NotContains(t, rendered("/etc/kubernetes/kubelet.conf"), "20s")
	g.requireNoTrace()
}

func TestRolloutRefusesAChangeThatItWouldApplyInPart(t *testing.T) {
	g := oneMaster(t, 1)
	whole := ignitionConfig("50-motd", "worker", motd("one"))
	for said, files := range map[string]map[string]string{
		"remote base":        {"motd.yaml": whole, "kustomization.yaml": "resources: [motd.yaml, 'https://git.invalid/base']"},
		"butane":             {"motd.yaml": whole, "chrony.bu": "variant: openshift\nversion: 4.18.0\nmetadata: {name: 50-chrony}"},
		"Proxy":              {"motd.yaml": whole, "proxy.yaml": "{apiVersion: config.openshift.io/v1, kind: Proxy, metadata: {name: cluster}, spec: {noProxy: example.com}}"},
		"PerformanceProfile": {"motd.yaml": whole, "profile.yaml": "{apiVersion: performance.openshift.io/v2, kind: PerformanceProfile, metadata: {name: fast}}"},
	} {
		folder := t.TempDir()
		for name, text := range files {
			require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
		}
		refused := g.Background(t, "env", "PATH=/nowhere", lab.Binary(t), "rollout", "--pool", "worker", "-f", folder).Result(t)
		assert.Equal(t, 2, refused.Code, refused)
		assert.Contains(t, refused.Stderr, said)
	}
	require.Empty(t, g.Writes(t))
}
