package cluster

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

func replica(t *testing.T, name, cpu string) *corev1.Pod {
	var pod corev1.Pod
	require.NoError(t, yaml.UnmarshalStrict(fmt.Appendf(nil, `
metadata:
  name: %[1]s
  labels: {app: web}
  annotations: {kubectl.kubernetes.io/last-applied-configuration: hunter2, k8s.ovn.org/pod-networks: %[1]s}
  managedFields: [{manager: hunter2}]
spec:
  priority: %[2]s
  volumes: [{name: kube-api-access-%[1]s, projected: {}}, {name: data, emptyDir: {}}]
  containers:
  - name: web
    command: [hunter2]
    env: [{name: PASSWORD, value: hunter2}, {name: A, valueFrom: {secretKeyRef: {name: hunter2}}}, {name: B, valueFrom: {configMapKeyRef: {name: keys}}}]
    envFrom: [{secretRef: {name: hunter2}}, {configMapRef: {name: settings}}]
    readinessProbe: {httpGet: {port: 80, httpHeaders: [{name: Authorization, value: hunter2}]}}
    lifecycle: {preStop: {exec: {command: [hunter2]}}}
    resources: {requests: {cpu: %[2]s}}
    volumeMounts: [{name: kube-api-access-%[1]s, mountPath: /token}]
status:
  conditions: [{type: Initialized, status: "True"}, {type: ContainersReady, status: "False"}, {type: Ready, status: "False"}]
`, name, cpu), &pod))
	return &pod
}

func TestTrimmingDropsWhatCanHoldAPasswordAndTwiceIsOnce(t *testing.T) {
	pod := replica(t, "a", "1")
	Trim(pod)
	text, err := json.Marshal(pod)
	require.NoError(t, err)
	assert.NotRegexp(t, "hunter2|kube-api-access|Initialized", string(text))
	assert.Regexp(t, "emptyDir.*settings.*keys.*ContainersReady", string(text))

	again := pod.DeepCopy()
	Trim(again)
	assert.Equal(t, pod, again)
}

func TestReplicasShareOnlyWhatIsEqual(t *testing.T) {
	builder := NewBuilder()
	var want []*corev1.Pod
	for i, cpu := range []string{"1", "1", "2"} {
		pod := replica(t, fmt.Sprint("web-", i), cpu)
		want = append(want, pod.DeepCopy())
		Trim(want[i])
		builder.Add(Pods, pod)
	}
	pods := Pods.All(builder.Build("", time.Time{}))
	assert.Same(t, &pods[0].Spec.Containers[0], &pods[1].Spec.Containers[0])
	assert.Same(t, pods[0].Spec.Containers[0].ReadinessProbe, pods[2].Spec.Containers[0].ReadinessProbe)
	got, err := json.Marshal(pods)
	require.NoError(t, err)
	wanted, err := json.Marshal(want)
	require.NoError(t, err)
	assert.JSONEq(t, string(wanted), string(got))
}

func TestAProxysLoginIsNotKept(t *testing.T) {
	proxy := &configv1.Proxy{}
	proxy.Spec.HTTPProxy, proxy.Spec.HTTPSProxy, proxy.Status.HTTPSProxy = "http://plain.example", "http://me:a/b@hunter2@proxy.example:3128", "http://me:hunter2@proxy.example"
	for range 2 {
		Trim(proxy)
		assert.Equal(t, &configv1.Proxy{Spec: configv1.ProxySpec{HTTPProxy: "http://plain.example", HTTPSProxy: "@proxy.example:3128"}}, proxy)
	}
}
