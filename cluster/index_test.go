package cluster_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
)

func TestPodsLabelledSelectsAsAServiceDoes(t *testing.T) {
	type set = map[string]string
	builder := cluster.NewBuilder()
	for name, labels := range map[string]set{"a": {"app": "web", "tier": ""}, "b": {"app": "web"}, "c": {"tier": ""}} {
		for _, namespace := range []string{"shop", "other"} {
			builder.Add(cluster.Pods, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: labels}})
		}
	}
	snapshot := builder.Build("", time.Time{})
	for want, selectors := range map[string][]set{"ab": {{"app": "web"}}, "ac": {{"tier": ""}}, "a": {{"app": "web", "tier": ""}}, "": {nil, {"app": "web", "tier": "db"}}} {
		for _, selector := range selectors {
			got := ""
			for _, pod := range snapshot.PodsLabelled("shop", selector) {
				got += pod.Name
			}
			assert.Equal(t, want, got, selector)
		}
	}
}
