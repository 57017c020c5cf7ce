package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/dynamic"
)

// Apply creates each object of a YAML stream, or merges it into the one that exists. A status is written too.
func (l *Lab) Apply(t testing.TB, manifests string) {
	t.Helper()
	require.NoError(t, l.ApplyContext(t.Context(), manifests))
}

// ApplyContext is Apply outside a test.
func (l *Lab) ApplyContext(ctx context.Context, manifests string) error {
	objects, err := decode(manifests)
	if err != nil {
		return err
	}
	for _, object := range objects {
		// A new namespace gets its default service account a moment later.
		var err error
		_ = until(ctx, func() error {
			if err = l.apply(ctx, object); apierrors.IsForbidden(err) && strings.Contains(err.Error(), `serviceaccount "default" not found`) {
				return err
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("%s %s: %w", object.GetKind(), object.GetName(), err)
		}
	}
	return nil
}

func (l *Lab) apply(ctx context.Context, object *unstructured.Unstructured) error {
	client, err := l.clientFor(object)
	if err != nil {
		return err
	}
	patch, err := object.MarshalJSON()
	if err != nil {
		return err
	}
	options := metav1.PatchOptions{FieldValidation: metav1.FieldValidationStrict}
	_, err = client.Patch(ctx, object.GetName(), types.MergePatchType, patch, options)
	if apierrors.IsNotFound(err) {
		_, err = client.Create(ctx, object, metav1.CreateOptions{FieldValidation: metav1.FieldValidationStrict})
	}
	if status, _ := object.Object["status"].(map[string]any); err != nil || len(status) == 0 {
		return err
	}
	_, err = client.Patch(ctx, object.GetName(), types.MergePatchType, patch, options, "status")
	return err
}

// SetTaint adds or removes one taint of a node, and leaves the others as they are.
func (l *Lab) SetTaint(t testing.TB, name string, taint corev1.Taint, present bool) {
	t.Helper()
	Eventually(t, func() error {
		node, err := l.Kube.CoreV1().Nodes().Get(t.Context(), name, metav1.GetOptions{})
		if err == nil && setTaint(node, taint, present) {
			_, err = l.Kube.CoreV1().Nodes().Update(t.Context(), node, metav1.UpdateOptions{})
		}
		return err
	})
}

// Delete deletes the objects of a YAML stream, without waiting for them to go.
func (l *Lab) Delete(t testing.TB, manifests string) {
	t.Helper()
	objects, err := decode(manifests)
	require.NoError(t, err)
	for _, object := range objects {
		client, err := l.clientFor(object)
		require.NoError(t, err)
		require.NoError(t, client.Delete(t.Context(), object.GetName(), metav1.DeleteOptions{}))
	}
}

func (l *Lab) clientFor(object *unstructured.Unstructured) (dynamic.ResourceInterface, error) {
	kind := object.GroupVersionKind()
	mapping, err := l.mapper.RESTMapping(schema.GroupKind{Group: kind.Group, Kind: kind.Kind}, kind.Version)
	if meta.IsNoMatchError(err) {
		l.mapper.Reset()
		mapping, err = l.mapper.RESTMapping(kind.GroupKind(), kind.Version)
	}
	if err != nil {
		return nil, err
	}
	if mapping.Scope.Name() == meta.RESTScopeNameRoot {
		return l.Dynamic.Resource(mapping.Resource), nil
	}
	if object.GetNamespace() == "" {
		object.SetNamespace(metav1.NamespaceDefault)
	}
	return l.Dynamic.Resource(mapping.Resource).Namespace(object.GetNamespace()), nil
}

func decode(manifests string) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	for decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(manifests)); ; {
		var raw runtime.RawExtension
		if err := decoder.Decode(&raw); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, err
		}
		if len(raw.Raw) == 0 {
			continue
		}
		object := &unstructured.Unstructured{}
		if err := object.UnmarshalJSON(raw.Raw); err != nil {
			return nil, err
		}
		objects = append(objects, object)
	}
}
