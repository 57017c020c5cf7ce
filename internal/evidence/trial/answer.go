package trial

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	securityv1 "github.com/openshift/api/security/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/redact"
)

const (
	webhookDown    = "failed calling webhook"
	longestRefusal = 2000
	// shortestSecret keeps values such as "true" and "80" from blotting out a message.
	shortestSecret = 6
)

var (
	webhookDenied = regexp.MustCompile(`^admission webhook "[^"]*" denied the request`)
	notAuthorized = regexp.MustCompile(`is forbidden: User "[^"]*" cannot (impersonate|create) resource`)
	overQuota     = regexp.MustCompile(`^pods( "[^"]*")? is forbidden: exceeded quota: `)
	// podName is made up anew for each request.
	podName = regexp.MustCompile(`^(pods|Pod) "[^"]*" is (forbidden: )?`)
	// calledURL can have a token in its path.
	calledURL = regexp.MustCompile(`Post "[^"]*": `)
)

// answerOf tells admission's word on a pod from a failure to get it.
func answerOf(controller cluster.Ref, sent, admitted *corev1.Pod, err error) (*cluster.Trial, error) {
	answer := &cluster.Trial{ObjectMeta: metav1.ObjectMeta{Namespace: controller.Namespace, Name: cluster.TrialName(controller)}}
	if err == nil {
		answer.SCC, answer.Spec = admitted.Annotations[securityv1.ValidatedSCCAnnotation], recorded(&admitted.Spec)
		return answer, nil
	}
	status, answered := errors.AsType[*apierrors.StatusError](err)
	if !answered || apierrors.IsUnexpectedServerError(err) {
		return nil, err
	}
	// A webhook chooses its own code.
	switch message := status.ErrStatus.Message; {
	case webhookDenied.MatchString(message), strings.Contains(message, webhookDown):
	case notAuthorized.MatchString(message):
		return nil, fmt.Errorf("%w: %w", errUnauthorized, err)
	case overQuota.MatchString(message), apierrors.IsAlreadyExists(err):
		// Both come after every other step. The rehearsal knows what quota an eviction frees.
		return answer, nil
	case strings.Contains(message, "ValidatingAdmissionPolicy '"):
	case strings.Contains(message, "status unknown for quota"), strings.Contains(message, "not yet ready to handle request"),
		!apierrors.IsForbidden(err) && !apierrors.IsInvalid(err):
		return nil, err
	}
	answer.Refusal = cmp.Or(withoutSecrets(status.ErrStatus.Message, sent), "no reason is given")
	return answer, nil
}

// withoutSecrets takes out of a message what it may quote of a pod's environment and commands.
func withoutSecrets(message string, pod *corev1.Pod) string {
	var values []string
	for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		values = slices.Concat(values, container.Command, container.Args)
		for _, variable := range container.Env {
			values = append(values, variable.Value)
		}
	}
	// The name of the webhook or policy stays, even if it is some variable's value.
	message = calledURL.ReplaceAllString(podName.ReplaceAllString(message, ""), "")
	at := len(refuser.FindString(message))
	name, quoted := message[:at], message[at:]
	slices.SortFunc(values, func(a, b string) int { return len(b) - len(a) })
	for _, value := range values {
		if len(value) >= shortestSecret {
			quoted = strings.ReplaceAll(quoted, value, redact.Mark)
		}
	}
	message = strings.Join(strings.Fields(redact.Text(name+quoted)), " ")
	return strings.ToValidUTF8(message[:min(len(message), longestRefusal)], "")
}

var refuser = regexp.MustCompile(`^(admission webhook "[^"]*" denied the request|Internal error occurred: failed calling webhook "[^"]*"|ValidatingAdmissionPolicy '[^']*')`)

// recorded is what the rehearsal reads of a pod that came back.
func recorded(spec *corev1.PodSpec) *corev1.PodSpec {
	containers := func(list []corev1.Container) (kept []corev1.Container) {
		for _, c := range list {
			kept = append(kept, corev1.Container{Name: c.Name, Image: c.Image, Resources: c.Resources, Ports: c.Ports, RestartPolicy: c.RestartPolicy, SecurityContext: c.SecurityContext})
		}
		return kept
	}
	return &corev1.PodSpec{
		InitContainers: containers(spec.InitContainers), Containers: containers(spec.Containers),
		NodeSelector: spec.NodeSelector, Affinity: spec.Affinity, Tolerations: spec.Tolerations, TopologySpreadConstraints: spec.TopologySpreadConstraints,
		Priority: spec.Priority, PreemptionPolicy: spec.PreemptionPolicy, SchedulerName: spec.SchedulerName,
		Overhead: spec.Overhead, Resources: spec.Resources, SecurityContext: spec.SecurityContext,
	}
}
