package webhooks

import (
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/checks"
)

func reviveOrRemove(hook *webhook, b backends) string {
	look := checks.Command("oc", "get", "services,endpointslices,pods", "-n", b.service.Namespace)
	if len(b.selector) > 0 {
		look = checks.Command("oc", "describe", "pods", "-n", b.service.Namespace, "-l", labels.Set(b.selector).String())
	}
	return checks.Advise("Find out why it has no backend:", look,
		checks.Advise("If it is left over from something uninstalled: "+checks.CommandOn("delete", hook.configuration)))
}

func exemptOwnNamespace(hook *webhook, namespace string) string {
	return checks.Advise("Exempt its own namespace, here or in whatever manages it:", exempting(hook, namespace))
}

func exempting(hook *webhook, namespaces ...string) string {
	selector := &metav1.LabelSelector{}
	if hook.namespaces != nil {
		selector = hook.namespaces.DeepCopy()
	}
	selector.MatchExpressions = append(selector.MatchExpressions,
		metav1.LabelSelectorRequirement{Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpNotIn, Values: namespaces})
	path := fmt.Sprintf("/webhooks/%d/", hook.index)
	patch, _ := json.Marshal([]map[string]any{
		{"op": "test", "path": path + "name", "value": hook.name},
		{"op": "add", "path": path + "namespaceSelector", "value": selector},
	})
	return checks.CommandOn("patch", hook.configuration, "--type=json", "-p", string(patch))
}
