package gate

import (
	"context"
	"errors"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Policies says whether the admission policies of manifests/policy back the gates.
type Policies string

// The answers.
const (
	Enforced        Policies = "enforced"
	Absent          Policies = "absent"
	Unsupported     Policies = "unsupported"
	PoliciesUnknown Policies = "unknown"
)

func (c *Client) policies(ctx context.Context) Policies {
	client := c.kube.Typed.AdmissionregistrationV1()
	for _, name := range []string{"flightgate-pools", "flightgate-clusterversion"} {
		_, err := client.ValidatingAdmissionPolicies().Get(ctx, name, metav1.GetOptions{})
		var binding *admissionv1.ValidatingAdmissionPolicyBinding
		if err == nil {
			binding, err = client.ValidatingAdmissionPolicyBindings().Get(ctx, name, metav1.GetOptions{})
		}
		var status *apierrors.StatusError
		switch {
		case apierrors.IsNotFound(err) && errors.As(err, &status):
			// Only a server that has the API names the object that it lacks.
			details := status.Status().Details
			if details == nil || details.Name == "" || apierrors.IsUnexpectedServerError(err) {
				return Unsupported
			}
			return Absent
		case err != nil:
			return PoliciesUnknown
		case binding.Spec.PolicyName != name || !slices.Contains(binding.Spec.ValidationActions, admissionv1.Deny):
			return Absent
		}
	}
	return Enforced
}

func (p Policies) explain() string {
	const weak = "a closed gate pauses its pool, but nothing refuses an unpause or an upgrade"
	switch p {
	case Enforced:
		return "the admission policies are enforced"
	case Absent:
		return "the admission policies are absent: " + weak + "; install them with `oc apply -k manifests/policy`"
	case Unsupported:
		return "the admission policies are absent, since they need OpenShift 4.17: " + weak
	}
	return "the admission policies could not be read: grant get on validatingadmissionpolicies and validatingadmissionpolicybindings"
}
