package change

import (
	"testing"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/cluster"
)

func TestMustHaveAddsToTheClustersSettings(t *testing.T) {
	held := &configv1.Image{ObjectMeta: metav1.ObjectMeta{Name: soleName}}
	held.Spec.RegistrySources = configv1.RegistrySources{AllowedRegistries: []string{"a.example.com"}, InsecureRegistries: []string{"lab.example.com"}}
	builder := cluster.NewBuilder()
	builder.Adopt(imageConfigs, held)
	manifest := Manifest{Adds: true, Unstructured: &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": configGroup + "/v1", "kind": "Image", "metadata": map[string]any{"name": soleName},
		"spec": map[string]any{"registrySources": map[string]any{"allowedRegistries": []any{"b.example.com", "a.example.com"}}},
	}}}
	predicted := Predict(builder.Build("", time.Time{}), Set{Apply: []Manifest{manifest}}).Objects[0].Typed.(*configv1.Image)
	assert.Equal(t, configv1.RegistrySources{AllowedRegistries: []string{"a.example.com", "b.example.com"}, InsecureRegistries: []string{"lab.example.com"}}, predicted.Spec.RegistrySources)
}
