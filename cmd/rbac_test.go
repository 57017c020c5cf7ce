package cmd

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

const (
	readRolePath   = "../manifests/rbac/read/role.yaml"
	renewReadRole  = "UPDATE_GOLDEN=1 go test ./cmd -run TestReadRole"
	readRoleHeader = "# Written from the checks by: " + renewReadRole + `
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: flightgate-read
  labels: {app.kubernetes.io/name: flightgate}
rules:
`
	// readRoleFooter is what is read beside the snapshot.
	readRoleFooter = `# The policy that is kept in the cluster.
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [flightgate-policy]
  verbs: [get]
# What --release-manifests holds against the release's schemas.
- apiGroups: [config.openshift.io]
  resources: [authentications, builds, consoles, dnses, imagecontentpolicies, imagepolicies, ingresses, insightsdatagathers, oauths, operatorhubs, projects]
  verbs: [list]
# Alerts: the querier's route, its certificate authority, and the right to query.
- apiGroups: [route.openshift.io]
  resources: [routes]
  resourceNames: [thanos-querier]
  verbs: [get]
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [default-ingress-cert]
  verbs: [get]
- apiGroups: [monitoring.coreos.com]
  resources: [prometheuses/api]
  resourceNames: [k8s]
  verbs: [get]
# On 4.14 the querier admits whoever may get every namespace.
- apiGroups: [""]
  resources: [namespaces]
  verbs: [get]
`
)

func TestReadRoleCoversExactlyWhatTheChecksNeed(t *testing.T) {
	listed, named := map[string][]string{}, map[[2]string][]string{}
	for _, kind := range (&checks.Runner{Checks: builtInChecks()}).Kinds() {
		switch info := kind.Info(); {
		case info.Gathered:
		case info.ID == "configmaps/release-signatures":
			// A ClusterRole cannot be held to one namespace, so manifests/rbac/signatures grants it.
		case info.OnlyName != "":
			key := [2]string{info.Group, info.Resource}
			named[key] = append(named[key], info.OnlyName)
		case info.ID == cluster.ConfigMapNames.Info().ID:
			// RBAC has no verb for names alone.
			listed[info.Group] = append(listed[info.Group], info.Resource)
		default:
			require.NotContains(t, []string{"secrets", "configmaps"}, info.Resource, "the role would let its holder read every one")
			listed[info.Group] = append(listed[info.Group], info.Resource)
		}
	}
	list := func(items []string) string {
		return strings.Join(slices.Compact(slices.Sorted(slices.Values(items))), ", ")
	}
	var role strings.Builder
	for _, group := range slices.Sorted(maps.Keys(listed)) {
		fmt.Fprintf(&role, "- apiGroups: [%q]\n  resources: [%s]\n  verbs: [list, watch]\n", group, list(listed[group]))
	}
	for _, key := range slices.SortedFunc(maps.Keys(named), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		fmt.Fprintf(&role, "- apiGroups: [%q]\n  resources: [%s]\n  resourceNames: [%s]\n  verbs: [get]\n", key[0], key[1], list(named[key]))
	}
	want := readRoleHeader + role.String() + readRoleFooter

	if os.Getenv("UPDATE_GOLDEN") != "" {
		require.NoError(t, os.WriteFile(readRolePath, []byte(want), 0o644))
	}
	shipped, err := os.ReadFile(readRolePath)
	require.NoError(t, err)
	require.Equal(t, want, string(shipped), "the read role no longer fits the checks; run: "+renewReadRole)
}
