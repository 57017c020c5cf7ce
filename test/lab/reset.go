package lab

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
)

const eventKeys = keyPrefix + "events/"

// controlPlaneKey matches what the control plane makes for itself, some of it only after the lab has started.
var controlPlaneKey = regexp.MustCompile(`^` + keyPrefix + `(` + strings.Join([]string{
	`(apiregistration.k8s.io|flowschemas|prioritylevelconfigurations|ipaddresses|servicecidrs|ranges|masterleases|peerserverleases)/.*`,
	`namespaces/` + builtInNamespace,
	`serviceaccounts/` + builtInNamespace + `/default`,
	`configmaps/` + builtInNamespace + `/(kube-root-ca.crt|extension-apiserver-authentication|kube-apiserver-.*)`,
	`leases/kube-system/apiserver-.*`,
	`services/specs/default/kubernetes`,
}, "|") + `)$`)

const builtInNamespace = `(default|kube-system|kube-public|kube-node-lease)`

// Reset deletes everything that was made since the lab started, and forgets the audited requests.
// It deletes in etcd, where no finalizer, webhook or namespace controller is in the way.
func (l *Lab) Reset(t testing.TB) {
	t.Helper()
	require.NoError(t, l.stopOperators())
	if l.apiServer.Exited() {
		l.RestartAPIServer(t)
	}
	// A controller that has not yet seen a deletion may make one more object.
	Eventually(t, func() error { return l.sweep(t.Context()) })
	require.NoError(t, l.deleteKeys(t.Context(), keysUnder(eventKeys)))
	l.mapper.Reset()
	l.ForgetRequests(t)
}

// sweep deletes what it finds, and fails unless there was nothing but Events.
func (l *Lab) sweep(ctx context.Context) error {
	keys, err := l.listKeys(ctx)
	if err != nil {
		return err
	}
	keys = slices.DeleteFunc(keys, func(key string) bool {
		return l.builtIn.Has(key) || controlPlaneKey.MatchString(key) || strings.HasPrefix(key, eventKeys)
	})
	slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(deletionOrder(a), deletionOrder(b)) })
	if len(keys) == 0 {
		return nil
	}
	var ranges []keyRange
	for _, key := range keys {
		ranges = append(ranges, keyRange{Key: []byte(key)})
	}
	return cmp.Or(l.deleteKeys(ctx, ranges...), fmt.Errorf("%s is still there", keys[0]))
}

// deletionOrder puts namespaces first and owners before what they own, so that the controllers have little to put back.
func deletionOrder(key string) int {
	resource, _, _ := strings.Cut(strings.TrimPrefix(key, keyPrefix), "/")
	order := []string{"namespaces", "cronjobs", "deployments", "daemonsets", "statefulsets", "jobs", "replicasets", "pods"}
	if i := slices.Index(order, resource); i >= 0 {
		return i
	}
	return len(order)
}

func (l *Lab) rememberBuiltIns(ctx context.Context) error {
	keys, err := l.listKeys(ctx)
	l.builtIn = sets.New(keys...)
	for _, node := range l.options.RealNodes {
		l.builtIn.Insert(keyPrefix + "minions/" + node)
	}
	return err
}

func ignoreNotFound(err error) error {
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}
