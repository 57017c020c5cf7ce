package cluster

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Trials are the API server's answers to --trial. The kind is Missing unless that was asked for, and Partial if some went unanswered.
var Trials = declare[Trial](KindInfo{ID: "trials", Group: "flightgate", Version: "v1", Kind: "Trial", Resource: "trials", Namespaced: true, Gathered: true})

// Trial is the answer to a dry run of the next pod of one controller. With no Refusal and no Spec, only a full quota
// kept the pod out, which is the last thing that admission looks at.
type Trial struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	// Refusal is the API server's message.
	Refusal string `json:"refusal,omitempty"`
	// SCC admitted the pod, and Spec has what bears on its placement and its security context.
	SCC  string          `json:"scc,omitempty"`
	Spec *corev1.PodSpec `json:"spec,omitempty"`
}

// TrialName names the trial of a pod's controller, in the controller's namespace.
func TrialName(controller Ref) string {
	return strings.ToLower(controller.Kind) + "." + controller.Name
}
