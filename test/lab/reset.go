package lab

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/metadata"
)

var builtInNamespaces = []string{"default", "kube-system", "kube-public", "kube-node-lease"}

// stored is an object of any kind.
type stored struct {
	resource schema.GroupVersionResource
	metav1.ObjectMeta
}

func (s stored) key() string { return s.resource.Resource + "/" + s.Namespace + "/" + s.Name }

// Reset deletes everything that was made since the lab started, and forgets the audited requests.
// It does the deleting itself: the namespace controller waits seconds before it begins.
func (l *Lab) Reset(t testing.TB) {
	t.Helper()
	ctx := t.Context()
	l.stopOperators()
	if l.apiServer.Exited() {
		l.RestartAPIServer(t)
	}
	Eventually(t, func() error { return l.sweep(ctx) })
	namespaces, err := l.Kube.CoreV1().Namespaces().List(ctx, metav1.ListOptions{})
	require.NoError(t, err)
	for _, namespace := range namespaces.Items {
		if namespace.DeletionTimestamp != nil {
			namespace.Spec.Finalizers, namespace.ResourceVersion = nil, ""
			_, err := l.Kube.CoreV1().Namespaces().Finalize(ctx, &namespace, metav1.UpdateOptions{})
			require.NoError(t, ignoreNotFound(err))
		}
	}
	l.mapper.Reset()
	l.ForgetRequests(t)
}

// sweep deletes what it finds, and fails unless there was nothing but emptied namespaces.
func (l *Lab) sweep(ctx context.Context) error {
	objects, err := l.listAll(ctx)
	if err != nil {
		return err
	}
	client := metadata.NewForConfigOrDie(l.Config)
	var left error
	for _, object := range objects {
		if l.isBuiltIn(object) || object.resource.Resource == "namespaces" && object.DeletionTimestamp != nil {
			continue
		}
		if object.resource.Resource != "events" {
			left = fmt.Errorf("%s is still there", object.key())
		}
		// Whatever fails here is met again in the next sweep.
		resource := client.Resource(object.resource).Namespace(object.Namespace)
		if len(object.Finalizers) > 0 && object.resource.Resource != "customresourcedefinitions" {
			_, _ = resource.Patch(ctx, object.Name, types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`), metav1.PatchOptions{})
		}
		_ = resource.Delete(ctx, object.Name, metav1.DeleteOptions{GracePeriodSeconds: new(int64(0)), PropagationPolicy: new(metav1.DeletePropagationBackground)})
	}
	return left
}

func (l *Lab) isBuiltIn(object stored) bool {
	madeByControllers := object.Name == "default" && object.resource.Resource == "serviceaccounts" ||
		object.Name == "kube-root-ca.crt" || strings.HasPrefix(object.Name, "kube-apiserver-") || strings.HasPrefix(object.Name, "apiserver-")
	return l.builtIn.Has(object.key()) || madeByControllers && slices.Contains(builtInNamespaces, object.Namespace) ||
		object.resource.Resource == "nodes" && slices.Contains(l.options.RealNodes, object.Name)
}

func (l *Lab) rememberBuiltIns(ctx context.Context) error {
	l.builtIn = sets.New("services/default/kubernetes", "configmaps/kube-system/extension-apiserver-authentication")
	for _, namespace := range builtInNamespaces {
		l.builtIn.Insert("namespaces//" + namespace)
	}
	objects, err := l.listAll(ctx)
	for _, object := range objects {
		l.builtIn.Insert(object.key())
	}
	return err
}

// listAll puts first what could refuse a deletion, then the namespaces, which stop their controllers from refilling them.
func (l *Lab) listAll(ctx context.Context) ([]stored, error) {
	lists, err := l.Kube.Discovery().ServerPreferredResources()
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return nil, err
	}
	resources, err := discovery.GroupVersionResources(discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "delete"}}, lists))
	if err != nil {
		return nil, err
	}
	client := metadata.NewForConfigOrDie(l.Config)
	var admission, namespaces, others []stored
	for resource := range resources {
		group := &others
		switch {
		case slices.Contains([]string{"events.k8s.io", "apiregistration.k8s.io", "flowcontrol.apiserver.k8s.io"}, resource.Group),
			resource.Resource == "ipaddresses", resource.Resource == "servicecidrs":
			continue // The API server keeps these itself.
		case resource.Group == "admissionregistration.k8s.io":
			group = &admission
		case resource.Resource == "namespaces":
			group = &namespaces
		}
		list, err := client.Resource(resource).List(ctx, metav1.ListOptions{})
		if err != nil {
			return nil, err
		}
		for _, item := range list.Items {
			*group = append(*group, stored{resource, item.ObjectMeta})
		}
	}
	return slices.Concat(admission, namespaces, others), nil
}

func ignoreNotFound(err error) error {
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}
