package apis

import (
	"slices"
	"strings"

	apiserverv1 "github.com/openshift/api/apiserver/v1"
)

type caller struct{ user, agent string }

// platformUsers are replaced by the update itself. An entry that ends in a colon is a prefix.
var platformUsers = []string{
	"system:apiserver", "system:kube-controller-manager", "system:kube-scheduler", "system:node:",
	"system:serviceaccount:kube-system:generic-garbage-collector",
	"system:serviceaccount:kube-system:namespace-controller",
	"system:serviceaccount:kube-system:resourcequota-controller",
	"system:serviceaccount:openshift-apiserver:",
	"system:serviceaccount:openshift-cluster-version:",
	"system:serviceaccount:openshift-controller-manager:",
	"system:serviceaccount:openshift-infra:",
	"system:serviceaccount:openshift-kube-apiserver-operator:",
	"system:serviceaccount:openshift-kube-controller-manager:",
	"system:serviceaccount:openshift-kube-storage-version-migrator:",
	"system:serviceaccount:openshift-monitoring:kube-state-metrics",
	"system:serviceaccount:openshift-oauth-apiserver:",
}

func (c caller) platform() bool {
	return strings.HasPrefix(c.agent, "kube-controller-manager/") || strings.HasPrefix(c.agent, "cluster-policy-controller/") ||
		slices.ContainsFunc(platformUsers, func(user string) bool {
			return c.user == user || strings.HasSuffix(user, ":") && strings.HasPrefix(c.user, user)
		})
}

// interactive reports whether the caller is a person, whose client finds the API's successor by discovery.
func (c caller) interactive() bool {
	program, _, _ := strings.Cut(c.agent, "/")
	return !strings.HasPrefix(c.user, "system:serviceaccount:") &&
		slices.Contains([]string{"oc", "kubectl", "Mozilla"}, strings.TrimSuffix(program, ".exe"))
}

// callsTo counts the requests of each caller outside the platform. recorded says whether any caller at all is on record.
func callsTo(api *apiserverv1.APIRequestCount) (calls map[caller]int64, recorded bool) {
	count := func(hours ...apiserverv1.PerResourceAPIRequestLog) map[caller]int64 {
		counts := map[caller]int64{}
		for _, hour := range hours {
			for _, node := range hour.ByNode {
				for _, user := range node.ByUser {
					recorded = true
					if c := (caller{user.UserName, user.UserAgent}); !c.platform() {
						counts[c] += user.RequestCount
					}
				}
			}
		}
		return counts
	}
	// The current hour is normally one of the 24.
	calls = count(api.Status.Last24h...)
	for c, requests := range count(api.Status.CurrentHour) {
		calls[c] = max(calls[c], requests)
	}
	return calls, recorded
}
