package policy

import (
	"context"
	"errors"
	"fmt"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
)

// The ConfigMap that a live run looks for in the state namespace, and the key that holds the policy.
const (
	ConfigMapName = "flightgate-policy"
	ConfigMapKey  = "policy.yaml"
)

// GetConfigMap fetches one ConfigMap, and retries after a transient error.
func GetConfigMap(ctx context.Context, config *rest.Config, namespace, name string) (*corev1.ConfigMap, error) {
	const attempts, patience, pause = 4, 15 * time.Second, 200 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	client, err := corev1client.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	for attempt := 1; ; attempt++ {
		found, err := client.ConfigMaps(namespace).Get(ctx, name, metav1.GetOptions{})
		final := apierrors.IsNotFound(err) || apierrors.IsForbidden(err) || errors.Is(err, syscall.ECONNREFUSED)
		if err == nil || final || attempt == attempts {
			return found, err
		}
		select {
		case <-ctx.Done():
			return nil, err
		case <-time.After(time.Duration(attempt) * pause):
		}
	}
}

// FromConfigMap takes the policy out of a ConfigMap. `oc create configmap` files one that was saved as UTF-16 under binaryData.
func FromConfigMap(configMap *corev1.ConfigMap, allowed []string) (Source, error) {
	source := Source{Name: fmt.Sprintf("configmap/%s/%s", configMap.Namespace, configMap.Name), Text: configMap.BinaryData[ConfigMapKey], Allowed: allowed}
	if text, found := configMap.Data[ConfigMapKey]; found {
		source.Text = []byte(text)
	} else if source.Text == nil {
		return source, fmt.Errorf("%s has no key %s", source.Name, ConfigMapKey)
	}
	return source, nil
}
