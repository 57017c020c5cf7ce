package trial

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/redact"
)

var sent = &corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{
	{Name: "app", Args: []string{"planted-argument"}, Env: []corev1.EnvVar{{Name: "A", Value: "planted-value"}, {Name: "B", Value: "example.com"}, {Name: "C", Value: "on"}}},
}}}

func TestOnlyAdmissionsWordIsARefusal(t *testing.T) {
	const unanswered, unauthorized = "unanswered", "unauthorized"
	for _, test := range []struct {
		code          int32
		message, want string
	}{
		{429, `admission webhook "a.example.com" denied the request: no planted-value on planted-argument`, `admission webhook "a.example.com" denied the request: no ` + redact.Mark + " on " + redact.Mark},
		{500, `Internal error occurred: failed calling webhook "a": Post "https://a/token?timeout=10s": EOF`, `Internal error occurred: failed calling webhook "a": EOF`},
		{403, `pods "web-x7k2p" is forbidden: violates PodSecurity`, "violates PodSecurity"},
		{403, `pods "web-x7k2p" is forbidden: failed quota: q: must specify cpu`, "failed quota: q: must specify cpu"},
		{401, `pods "web-x7k2p" is forbidden: ValidatingAdmissionPolicy 'p' denied request`, "ValidatingAdmissionPolicy 'p' denied request"},
		{403, `pods "web-x7k2p" is forbidden: exceeded quota: q, requested: pods=1`, ""},
		{403, `pods "web-x7k2p" is forbidden: status unknown for quota: q`, unanswered},
		{400, `admission webhook "a" does not support dry run`, unanswered},
		{503, "etcd is down", unanswered},
		{403, `serviceaccounts "job-controller" is forbidden: User "a" cannot impersonate resource "serviceaccounts"`, unauthorized},
	} {
		answer, err := answerOf(cluster.Ref{}, sent, nil, &apierrors.StatusError{ErrStatus: metav1.Status{Code: test.code, Message: test.message}})
		switch {
		case errors.Is(err, errUnauthorized):
			assert.Equal(t, test.want, unauthorized, test.message)
		case err != nil:
			assert.Equal(t, test.want, unanswered, test.message)
		default:
			assert.Equal(t, test.want, answer.Refusal)
		}
	}
}

func TestAnAnswerKeepsNoEnvironmentOrCommand(t *testing.T) {
	answer, err := answerOf(cluster.Ref{}, sent, sent, nil)
	require.NoError(t, err)
	assert.Equal(t, []corev1.Container{{Name: "app"}}, answer.Spec.Containers)
}
