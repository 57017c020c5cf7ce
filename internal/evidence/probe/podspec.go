package probe

import (
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"

	"example.com/flightgate/internal/probeplan"
)

const hostMount = "/host"

var podLabels = map[string]string{"app.kubernetes.io/name": "flightgate", "app.kubernetes.io/component": "probe"}

// namespace is as manifests/rbac/probe ships it. A host network and a host path need the privileged level.
func (p Pods) namespace() *corev1.Namespace {
	return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		Name: p.Namespace,
		Labels: map[string]string{
			"app.kubernetes.io/name":                         "flightgate",
			"pod-security.kubernetes.io/enforce":             "privileged",
			"pod-security.kubernetes.io/audit":               "privileged",
			"pod-security.kubernetes.io/warn":                "privileged",
			"security.openshift.io/scc.podSecurityLabelSync": "false",
		},
		// The cluster's default node selector would keep the pods off masters and infra nodes.
		Annotations: map[string]string{"openshift.io/node-selector": ""},
	}}
}

// pod needs neither the scheduler nor a pod network, so it runs on a node that is not Ready.
// It requests nothing and has no priority: a full node still admits it, and nothing is preempted for it.
func (p Pods) pod(node string, request probeplan.Request) *corev1.Pod {
	capabilities := &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}}
	if request.Host.OthersFiles {
		capabilities.Add = []corev1.Capability{"DAC_READ_SEARCH"}
	}
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			// The name is chosen here, so that the pod can be deleted even if the answer to its creation is lost.
			Name: "flightgate-probe-" + rand.String(10), Namespace: p.Namespace, Labels: maps.Clone(podLabels),
			Annotations: map[string]string{"openshift.io/required-scc": "privileged"},
		},
		Spec: corev1.PodSpec{
			NodeName: node, HostNetwork: true, RestartPolicy: corev1.RestartPolicyNever,
			Tolerations:                  []corev1.Toleration{{Operator: corev1.TolerationOpExists}},
			ActiveDeadlineSeconds:        new(int64(p.Timeout/time.Second) + 1),
			AutomountServiceAccountToken: new(false), EnableServiceLinks: new(false),
			TerminationGracePeriodSeconds: new(int64(1)),
			Volumes:                       []corev1.Volume{{Name: "host", VolumeSource: corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/"}}}},
			Containers: []corev1.Container{{
				Name: "probe", Image: p.Image, ImagePullPolicy: corev1.PullIfNotPresent,
				Args: []string{"probe", "--node=" + node, "--root=" + hostMount, "--termination-log=" + corev1.TerminationMessagePathDefault},
				// A variable and not a flag, so that an image of an earlier release still answers.
				Env:                      []corev1.EnvVar{{Name: RequestVariable, Value: EncodeRequest(request)}},
				TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
				// Without propagation the pod would keep the node's volumes busy after their unmount.
				VolumeMounts: []corev1.VolumeMount{{Name: "host", MountPath: hostMount, ReadOnly: true, MountPropagation: new(corev1.MountPropagationHostToContainer)}},
				// The files carry the host's SELinux labels. Reading those that belong to root takes no capability.
				SecurityContext: &corev1.SecurityContext{
					RunAsUser: new(int64(0)), SELinuxOptions: &corev1.SELinuxOptions{Type: "spc_t"},
					AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true),
					Capabilities:   capabilities,
					SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
				},
			}},
		},
	}
}
