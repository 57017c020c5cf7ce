package machineconfig

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
)

func setting(kind, spec string) string {
	return fmt.Sprintf("{apiVersion: config.openshift.io/v1, kind: %s, metadata: {name: cluster}, spec: {%s}}", kind, spec)
}

func registries(lists string) string { return setting("Image", "registrySources: {"+lists+"}") }

func signed(scope string) string {
	return "{kind: ClusterImagePolicy, metadata: {name: site}, spec: {scopes: [" + scope + "], policy: {rootOfTrust: {policyType: PublicKey, publicKey: {keyData: a2V5}}}}}"
}

func mirrored(source string) string {
	return "{kind: ImageDigestMirrorSet, metadata: {name: site}, spec: {imageDigestMirrors: [{source: '" + source + "', mirrors: [mirror.example/ocp]}]}}"
}

func pool(name, nodes, roles string) string {
	return fmt.Sprintf("{kind: MachineConfigPool, metadata: {name: %s, labels: {pool: %[1]s}}, spec: {nodeSelector: {matchLabels: {%s}}, "+
		"machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [%s]}]}}}", name, nodes, roles)
}

func kubeletFor(name, pools string) string {
	return fmt.Sprintf("{kind: KubeletConfig, metadata: {name: %s}, spec: {machineConfigPoolSelector: {matchExpressions: [{key: pool, operator: In, values: [%s]}]}, kubeletConfig: {maxPods: %d}}}", name, pools, 100+len(name))
}

func profile(spec string) string {
	return "{kind: PerformanceProfile, metadata: {name: fast}, spec: {nodeSelector: {role: infra}, machineConfigLabel: {machineconfiguration.openshift.io/role: infra}, " + spec + "}}"
}

func tunedFor(priority int, data string) string {
	return fmt.Sprintf("{kind: Tuned, metadata: {name: site}, spec: {profile: [{name: site, data: %q}], recommend: [{profile: site, priority: %d, machineConfigLabels: {machineconfiguration.openshift.io/role: infra}}]}}", data, priority)
}

func pullSecretOf(config string) string {
	return "{apiVersion: v1, kind: Secret, metadata: {name: pull-secret, namespace: openshift-config}, data: {.dockerconfigjson: " + base64.StdEncoding.EncodeToString([]byte(config)) + "}}"
}

func disruption(actions string) string {
	return "{kind: MachineConfiguration, metadata: {name: cluster}, spec: {nodeDisruptionPolicy: {files: [{path: /etc/site.conf, actions: [" + actions + "]}]}}}"
}

// settled is the cluster once MCO has rendered a change and the nodes run it.
func settled(t *testing.T, snapshot *cluster.Snapshot, texts ...string) *cluster.Snapshot {
	t.Helper()
	if len(texts) == 0 {
		return snapshot
	}
	after := with(snapshot, manifests(t, texts...))
	fork := after.Fork()
	for _, pool := range after.Pools() {
		rendered, config := cluster.MachineConfigs.Get(after, "", pool.Target()).DeepCopy(), pool.Config.DeepCopy()
		rendered.Name = "rendered-" + pool.Name + "-settled" + pool.Name
		config.Spec.Configuration.Name = rendered.Name
		fork.Adopt(cluster.MachineConfigs, rendered)
		fork.Adopt(cluster.MachineConfigPools, config)
		for _, node := range pool.Nodes {
			node = node.DeepCopy()
			node.Annotations["machineconfiguration.openshift.io/currentConfig"], node.Annotations["machineconfiguration.openshift.io/desiredConfig"] = rendered.Name, rendered.Name
			fork.Adopt(cluster.Nodes, node)
		}
	}
	return fork.Build(after.Source, after.Time)
}

func said(report *checks.Report) (lines []string) {
	for _, finding := range report.Checks[0].Findings {
		if finding.Severity != checks.Info {
			lines = append(lines, fmt.Sprintf("%s %s %s: %s", finding.Severity, finding.Reason, finding.Object, finding.Message))
		}
	}
	for _, gap := range report.Checks[0].Gaps {
		lines = append(lines, "gap "+gap.Cause)
	}
	return lines
}

func requireMatches(t *testing.T, patterns, lines []string) {
	t.Helper()
	require.Len(t, lines, len(patterns), strings.Join(lines, "\n"))
	for i, pattern := range patterns {
		assert.Regexp(t, pattern, lines[i])
	}
}

func TestEachKindThatRollsNodes(t *testing.T) {
	type list = []string
	const (
		cpus    = "cpu: {reserved: 0-1, isolated: 2-7}"
		medium  = "workerLatencyProfile: MediumUpdateAverageReaction"
		kubelet = "changed /etc/kubernetes/kubelet.conf"
		policy  = "added /etc/containers/policy.json"
		routes  = "changed /etc/containers/registries.conf"
		image   = "{kind: MachineOSConfig, metadata: {name: infra}, spec: {machineConfigPool: {name: infra}, containerFile: [{content: FROM %s}]}}"
	)
	both := func(line string) list {
		return list{"^infra: " + regexp.QuoteMeta(line) + "$", "^worker: " + regexp.QuoteMeta(line) + "$"}
	}
	siteFile := machineConfig("50-site", "worker", "kernelArguments: [quiet], "+ignitionOf(`storage: {files: [{path: /etc/site.conf, contents: {source: "data:,b"}}]}`))
	onWorker := "kubernetes.io/hostname: worker-0"
	for name, test := range map[string]struct {
		// held is what the cluster has rolled out before.
		held, apply list
		remove      string
		// pools and says are patterns, of the summary and of the findings that count.
		pools, says list
		// again marks a change that cannot be told from the one that the cluster has.
		again bool
	}{
		"a new pool":            {apply: list{pool("gpu", onWorker, "worker, gpu")}, pools: list{"^gpu:$"}},
		"with its own config":   {apply: list{pool("gpu", onWorker, "worker, gpu"), kubeletFor("gpu", "gpu")}, pools: list{"^gpu: drain reboot " + kubelet + "$"}},
		"without the workers'":  {apply: list{pool("gpu", onWorker, "gpu")}, pools: list{"^gpu: drain reboot"}, says: list{"block BreaksNodes MachineConfigPool gpu.*role worker"}},
		"over another pool":     {apply: list{pool("gpu", "role: infra", "worker, gpu")}, pools: list{"^gpu:$"}, says: list{"block BreaksNodes.*gpu and infra would both select infra-0"}},
		"a width":               {apply: list{"{kind: MachineConfigPool, metadata: {name: worker}, spec: {maxUnavailable: 2}}"}},
		"a width in quotes":     {apply: list{"{kind: MachineConfigPool, metadata: {name: worker}, spec: {maxUnavailable: '2'}}"}, says: list{"block ObjectRefused.*maxUnavailable"}},
		"a label that attracts": {held: list{kubeletFor("a", "worker, big")}, apply: list{"{kind: MachineConfigPool, metadata: {name: infra, labels: {pool: big}}}"}, pools: list{"^infra: drain reboot " + kubelet}, says: list{"warn SideEffect.*KubeletConfig a select it"}},
		"a pool in use goes":    {held: list{pool("gpu", onWorker, "worker, gpu")}, remove: "MachineConfigPool/gpu", pools: list{"^worker:"}, says: list{"block BreaksNodes.*worker-0"}},
		"an empty pool goes":    {held: list{pool("gpu", "role: gpu", "worker, gpu")}, remove: "MachineConfigPool/gpu"},
		"a node's role":         {held: list{kubeletFor("a", "infra")}, apply: list{"{apiVersion: v1, kind: Node, metadata: {name: worker-0, labels: {role: infra}}}"}, pools: list{"^infra: drain reboot " + kubelet + "$"}},
		"a node with no role":   {apply: list{"{apiVersion: v1, kind: Node, metadata: {name: worker-0, labels: {role: null}}}"}, says: list{"warn SideEffect.*no pool would select worker-0"}},
		"a node that is not":    {apply: list{"{apiVersion: v1, kind: Node, metadata: {name: worker-9}}"}, says: list{"warn NoEffect"}},
		"a taint that evicts":   {apply: list{"{apiVersion: v1, kind: Node, metadata: {name: worker-0}, spec: {taints: [{key: a, effect: NoExecute}]}}"}, says: list{"gap Node worker-0.*NoExecute"}},

		"a disruption policy": {apply: list{disruption("{type: None}"), siteFile}, pools: both("changed /etc/site.conf")},
		"its end":             {held: list{disruption("{type: None}")}, apply: list{siteFile}, remove: "MachineConfiguration/cluster", pools: both("drain reboot changed /etc/site.conf")},
		"a faulty one":        {apply: list{disruption("{type: Restart}")}, says: list{"block ObjectRefused.*restart.serviceName"}},

		"one suffix for two pools": {held: list{kubeletFor("a", "worker")}, apply: list{kubeletFor("both", "worker, infra")}, pools: both("drain reboot " + kubelet), says: list{"block BreaksNodes.*99-worker-generated-kubelet of KubeletConfig a"}},
		"both in one change":       {apply: list{kubeletFor("both", "worker, infra"), kubeletFor("w", "worker")}, pools: both("drain reboot " + kubelet), says: list{"block BreaksNodes KubeletConfig both.*KubeletConfig w:"}},
		"two free pools":           {apply: list{kubeletFor("both", "worker, infra")}, pools: both("drain reboot " + kubelet)},

		"insecure":                 {apply: list{registries("insecureRegistries: [a.example]")}, pools: both("drain " + routes)},
		"blocked":                  {apply: list{registries("blockedRegistries: [a.example]")}, pools: both("drain " + policy + " " + routes)},
		"unblocked":                {held: list{registries("blockedRegistries: [a.example]")}, remove: "Image/cluster", pools: both("drain removed /etc/containers/policy.json " + routes)},
		"allowed":                  {apply: list{registries("allowedRegistries: [quay.io]")}, pools: both(policy)},
		"searched":                 {apply: list{registries("containerRuntimeSearchRegistries: [a.example]")}, pools: both("drain reboot added /etc/containers/registries.conf.d/01-image-searchRegistries.conf")},
		"other image settings":     {held: list{registries("blockedRegistries: [a.example]")}, apply: list{setting("Image", "additionalTrustedCA: {name: a}, registrySources: {blockedRegistries: [a.example]}")}},
		"both lists":               {apply: list{registries("allowedRegistries: [quay.io], blockedRegistries: [a.example]")}, pools: list{"^infra", "^worker"}, says: list{"block ObjectRefused.*both"}},
		"the release's registry":   {apply: list{registries("blockedRegistries: [quay.io]")}, says: list{"warn NoEffect.*does not block quay.io"}},
		"a wildcard over a scope":  {held: list{mirrored("*.example")}, apply: list{registries("insecureRegistries: [a.example]")}, pools: list{"^infra", "^worker"}, says: list{`block ObjectRefused.*\*.example`}},
		"a signature":              {apply: list{signed("a.example/app")}, pools: both(policy + " added /etc/containers/registries.d/sigstore-registries.yaml")},
		"a mirror of what is":      {held: list{signed("a.example/app")}, apply: list{mirrored("a.example")}, pools: both(routes + " changed /etc/containers/registries.d/sigstore-registries.yaml")},
		"one that is not allowed":  {held: list{registries("allowedRegistries: [quay.io]")}, apply: list{signed("a.example/app")}, pools: list{"^infra", "^worker"}, says: list{"block ObjectRefused ClusterImagePolicy site.*outside"}},
		"one for the release":      {apply: list{signed("quay.io")}, pools: list{"^infra", "^worker"}, says: list{"warn SideEffect.*release's own"}},
		"an Image of another name": {apply: list{"{kind: Image, metadata: {name: site}, spec: {registrySources: {blockedRegistries: [a.example]}}}"}, says: list{"warn NoEffect.*named cluster"}},

		"a latency profile":      {apply: list{setting("Node", medium)}, pools: list{"^worker: drain reboot " + kubelet + "$"}},
		"under a KubeletConfig":  {held: list{kubeletFor("a", "worker")}, apply: list{setting("Node", medium)}, says: list{"warn NoEffect.*KubeletConfig a"}},
		"with a KubeletConfig":   {apply: list{kubeletFor("a", "worker"), setting("Node", medium)}, pools: list{"^worker: drain reboot"}, again: true},
		"two latencies at once":  {held: list{setting("Node", "cgroupMode: v2")}, apply: list{setting("Node", "workerLatencyProfile: LowUpdateSlowReaction")}, says: list{"block ObjectRefused.*straight"}},
		"cgroup v1":              {apply: list{setting("Node", "cgroupMode: v1")}, says: list{"block ObjectRefused.*cgroup"}},
		"a TLS profile":          {apply: list{setting("APIServer", "tlsSecurityProfile: {type: Old}")}, pools: both("drain reboot " + kubelet + " added /etc/kubernetes/manifests/criometricsproxy.yaml")},
		"the usual TLS profile":  {apply: list{setting("APIServer", "audit: {profile: Default}, tlsSecurityProfile: {type: Intermediate}")}},
		"tech preview":           {apply: list{setting("FeatureGate", "featureSet: TechPreviewNoUpgrade")}, pools: both("drain reboot " + kubelet), says: list{"warn SideEffect.*cannot be taken back"}},
		"and back":               {held: list{setting("FeatureGate", "featureSet: TechPreviewNoUpgrade")}, apply: list{setting("FeatureGate", "")}, says: list{"block ObjectRefused"}},
		"a proxy":                {apply: list{setting("Proxy", "httpsProxy: 'http://proxy.example'")}, pools: both("drain reboot added /etc/mco/proxy.env")},
		"its password":           {held: list{setting("Proxy", "httpsProxy: 'http://me:a@proxy.example'")}, apply: list{setting("Proxy", "httpsProxy: 'http://me:b@proxy.example', noProxy: a")}, pools: both("drain reboot changed /etc/mco/proxy.env")},
		"the usual trust bundle": {apply: list{setting("Proxy", "trustedCA: {name: user-ca-bundle}")}},
		"a pull secret":          {apply: list{pullSecretOf(`{"auths": {"quay.io": {"auth": "a"}}}`)}, pools: both("added /var/lib/kubelet/config.json")},
		"an empty one":           {apply: list{pullSecretOf(`{"auths": {}}`)}, pools: list{"^infra", "^worker"}, says: list{"block BreaksNodes.*no credentials"}},
		"an encrypted one":       {apply: list{pullSecretOf("ENC")}, pools: list{"^infra", "^worker"}, says: list{"gap Secret pull-secret.*encrypted"}},
		"a layered image":        {apply: list{fmt.Sprintf(image, "a")}, pools: list{"^infra: drain reboot changed the layered OS image$"}},
		"another Containerfile":  {held: list{fmt.Sprintf(image, "a")}, apply: list{fmt.Sprintf(image, "b")}, pools: list{"^infra: drain reboot"}},

		"a profile":           {apply: list{profile(cpus + ", realTimeKernel: {enabled: true}, additionalKernelArgs: [audit=0]")}, pools: list{"^infra: drain reboot .*kubelet.conf.* added audit=0 .*isolcpus=managed_irq,2-7.*kernelType: realtime"}},
		"more pages":          {held: list{profile(cpus + ", hugepages: {pages: [{size: 1G, count: 1}]}")}, apply: list{profile(cpus + ", hugepages: {pages: [{size: 1G, count: 2}]}")}, pools: list{"^infra: drain reboot removed hugepages=1 added hugepages=2$"}},
		"its live settings":   {held: list{profile(cpus)}, apply: list{profile(cpus + ", net: {userLevelNetworking: true}")}},
		"a profile goes":      {held: list{profile(cpus)}, remove: "PerformanceProfile/fast", pools: list{"^infra: drain reboot removed .*99-runtimes.conf " + kubelet + ".*removed isolcpus"}},
		"CPUs in two lists":   {apply: list{profile("cpu: {reserved: 0-2, isolated: 2-7}")}, says: list{"block ObjectRefused.*CPUs 2 "}},
		"endless CPUs":        {apply: list{profile("cpu: {reserved: 0-1, isolated: 2-99999999999}")}, says: list{"block ObjectRefused.*cpu.isolated"}},
		"CPUs that are not":   {apply: list{profile("cpu: {reserved: '0,32', isolated: 2-7}")}, pools: list{"^infra"}, says: list{"block BreaksNodes.*CPU 32, and infra-0 has 8"}},
		"all of the memory":   {apply: list{profile(cpus + ", hugepages: {pages: [{size: 1G, count: 32}]}")}, pools: list{"^infra"}, says: list{"block BreaksNodes.*all of the 32Gi"}},
		"TuneD's arguments":   {apply: list{tunedFor(20, "[main]\ninclude=openshift-node\n[bootloader]\ncmdline_a=+mitigations=off")}, pools: list{"^infra: drain reboot added mitigations=off$"}},
		"TuneD's sysctls":     {apply: list{tunedFor(20, "[sysctl]\nvm.swappiness=1")}},
		"TuneD on a profile":  {held: list{profile(cpus)}, apply: list{tunedFor(10, "[main]\ninclude=openshift-node-performance-fast\n[bootloader]\ncmdline_a=-nosoftlockup")}, pools: list{"^infra: drain reboot removed nosoftlockup$"}},
		"TuneD that loses":    {held: list{profile(cpus)}, apply: list{tunedFor(30, "[bootloader]\ncmdline_a=quiet")}},
		"TuneD's own profile": {apply: list{tunedFor(20, "[main]\ninclude=realtime")}, says: list{"gap Tuned site.*realtime are not known"}},
	} {
		t.Run(name, func(t *testing.T) {
			fixture := checktest.Load(t, "testdata/cluster/two-pools.yaml", Check.Kinds()...)
			fixture.Snapshot, fixture.Change = settled(t, fixture.Snapshot, test.held...), manifests(t, test.apply...)
			if kind, name, removes := strings.Cut(test.remove, "/"); removes {
				fixture.Change.Delete = []cluster.Ref{{Kind: kind, Name: name}}
			}
			whole := fixture.Snapshot
			reduced, err := whole.Reduced()
			require.NoError(t, err)
			for _, fixture.Snapshot = range []*cluster.Snapshot{whole, saved(t, reduced)} {
				report := fixture.Judge(t, Check)
				requireMatches(t, test.pools, summary(report.Change))
				requireMatches(t, test.says, said(report))
			}
			if len(test.says) == 0 && !test.again {
				for _, pool := range change.Predict(with(whole, fixture.Change), fixture.Change).Pools {
					assert.Nil(t, pool.Rendered, "pool %s would be rendered again", pool.Name)
				}
			}
		})
	}
}

func TestLintJudgesTheKindsThatRollNodes(t *testing.T) {
	for want, texts := range map[string][]string{
		"block BreaksNodes.*role worker":        {pool("gpu", "role: gpu", "gpu")},
		"block ReleaseShutOut.*ocp-v4.0":        {registries("allowedRegistries: [mirror.example]")},
		"block ReleaseShutOut.*art-dev":         {registries("blockedRegistries: [quay.io]"), mirrored("quay.io/openshift-release-dev")},
		"block ObjectRefused.*cpu.isolated":     {profile("cpu: {reserved: 0-1}")},
		"block KubeletRefuses.*topologyManager": {profile("cpu: {reserved: 0-1, isolated: 2-3}, numa: {topologyPolicy: tight}")},
	} {
		requireMatches(t, []string{want}, said(linted(t, manifests(t, texts...), "")))
	}
	for _, text := range []string{
		pool("gpu", "role: gpu", "worker, gpu"), "{kind: MachineConfigPool, metadata: {name: infra}, spec: {paused: true}}",
		"{apiVersion: v1, kind: Node, metadata: {name: a, labels: {role: infra}}}",
		registries("allowedRegistries: ['*.io']"), registries("allowedRegistries: [quay.io/okd]"), registries("blockedRegistries: [quay.io]"),
		setting("Node", "workerLatencyProfile: LowUpdateSlowReaction"), setting("FeatureGate", "featureSet: TechPreviewNoUpgrade"), setting("Proxy", "noProxy: a"),
		pullSecretOf("placeholder"), tunedFor(20, "[main]\ninclude=realtime"), profile("cpu: {reserved: 0-1, isolated: 2-63}, numa: {topologyPolicy: single-numa-node}, hugepages: {pages: [{size: 1G, count: 4, node: 0}]}"),
	} {
		assert.Empty(t, said(linted(t, manifests(t, text), "")), text)
	}
}

func TestHugePagesOfOneNUMANodeShrinkTheNode(t *testing.T) {
	before := checktest.Load(t, "testdata/cluster/two-pools.yaml", Check.Kinds()...).Snapshot
	after := with(before, manifests(t, profile("cpu: {reserved: 0-1, isolated: 2-7}, hugepages: {pages: [{size: 1G, count: 2}, {size: 1G, count: 3, node: 1}]}")))
	allocatable := after.ResizedNodes()["infra-0"].Allocatable
	assert.Equal(t, "5Gi", new(allocatable["hugepages-1Gi"]).String())
	assert.Less(t, allocatable.Cpu().MilliValue(), int64(7000))
}

func TestThePullSecretsContentGoesNoFurther(t *testing.T) {
	text := pullSecretOf(`{"auths": {"private.example": {"auth": "hunter2"}}}`)
	snapshot := checktest.Load(t, "testdata/cluster/two-pools.yaml", Check.Kinds()...).Snapshot
	prediction := change.Predict(snapshot, manifests(t, text))
	after := prediction.Apply(snapshot)
	all, err := json.Marshal([]any{prediction.Objects[0].Object, prediction.Objects[0].Typed, cluster.MachineConfigs.All(after), change.Summarize(after, prediction, true)})
	require.NoError(t, err)
	assert.Contains(t, string(all), "config.json")
	assert.NotRegexp(t, "hunter2|private.example|eyJ", string(all))
}

func TestMCOsEvidenceOfAPoolAndOfTheImageConfig(t *testing.T) {
	start := checktest.Load(t, "testdata/cluster/two-pools.yaml", Check.Kinds()...).Snapshot
	missing := func(snapshot *cluster.Snapshot, pool, text string) string {
		return change.ProgressOf(snapshot, snapshot.Pool(pool), change.Applied{Set: manifests(t, text)}).Missing
	}
	lists := []string{"insecureRegistries: [a.example]", "blockedRegistries: [a.example]", "allowedRegistries: [quay.io]", "allowedRegistries: [quay.io, a.example]", "containerRuntimeSearchRegistries: [a.example]"}
	for _, rendered := range lists {
		snapshot := with(start, manifests(t, registries(rendered)))
		for _, applied := range append(lists, "") {
			assert.Equal(t, applied == rendered, missing(snapshot, "worker", registries(applied)) == "", "%s is rendered, and %s applied", rendered, applied)
		}
	}

	text := pool("gpu", "kubernetes.io/hostname: worker-0", "worker, gpu")
	made := with(start, manifests(t, text))
	seen := func(generation int64, nodes int32) string {
		pool, fork := made.Pool("gpu").Config.DeepCopy(), made.Fork()
		pool.Generation, pool.Status.ObservedGeneration, pool.Status.MachineCount = 2, generation, nodes
		fork.Adopt(cluster.MachineConfigPools, pool)
		return missing(fork.Build(made.Source, made.Time), "gpu", text)
	}
	assert.Contains(t, seen(1, 1), "of generation 1, not 2")
	assert.Contains(t, seen(2, 0), "counts 0 nodes")
	assert.Empty(t, seen(2, 1))
}

func TestOnlyWhatTheBaseHadIsRemoved(t *testing.T) {
	const tls, node = "tlsSecurityProfile: {type: Old}", "{apiVersion: v1, kind: Node, metadata: {name: worker-0, labels: {%s}}}"
	fixture := checktest.Load(t, "testdata/cluster/two-pools.yaml", Check.Kinds()...)
	fixture.Snapshot = settled(t, fixture.Snapshot, setting("APIServer", tls), setting("Proxy", "httpsProxy: 'http://me:a@proxy.example'"), pool("gpu", "gpu: a", "worker, gpu"), fmt.Sprintf(node, "gpu: a, role: null"))
	for _, test := range []struct {
		earlier, text string
		pools         int
	}{
		{setting("APIServer", "audit: {profile: Default}"), setting("APIServer", ""), 0},
		{setting("APIServer", tls), setting("APIServer", ""), 3},
		{setting("Proxy", ""), setting("Proxy", "trustedCA: {name: user-ca-bundle}"), 0},
		{fmt.Sprintf(node, ""), fmt.Sprintf(node, "role: worker"), 0},
		{fmt.Sprintf(node, "gpu: a"), fmt.Sprintf(node, "role: worker"), 1},
	} {
		both := manifests(t, test.earlier, test.text).Apply
		fixture.Change.Apply = []change.Manifest{both[1].Following(both[0].Unstructured)}
		report := fixture.Judge(t, Check)
		assert.Len(t, report.Change.Pools, test.pools, test)
		assert.Empty(t, said(report), test)
	}
}
