package nodefile

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

// kubeletRule is one thing that the kubelet checks before it starts. A rule holds in each of Kubernetes 1.27 to 1.35
// that has the setting, unless it says otherwise. Whatever depends on the machine has no rule.
type kubeletRule struct {
	key string
	// must completes "which must".
	must string
	// broken returns the dotted settings at fault.
	broken func(*kubeletConfig) []string
	// since and until are those of its problems.
	since, until int
}

// during keeps a rule to the releases from 4.since to before 4.until.
func (r kubeletRule) during(since, until int) kubeletRule {
	r.since, r.until = since, until
	return r
}

// newerSettings maps a setting that Kubernetes 1.27 lacks to its [Problem.Since].
var newerSettings = map[string]int{
	"imageMaximumGCAge": 16, "containerLogMaxWorkers": 17, "containerLogMonitorInterval": 17, "podLogsDir": 17,
	"crashLoopBackOff.maxContainerRestartPeriod": 19, "imagePullCredentialsVerificationPolicy": 20,
	"preloadedImagesVerificationAllowlist": 20, "userNamespaces.idsPerPod": 20,
}

func brokenRules(config *kubeletConfig, rules []kubeletRule) (problems []Problem) {
	for _, rule := range rules {
		for _, key := range rule.broken(config) {
			problems = append(problems, Problem{
				Kind: KubeletRefuses, Key: key, Message: "misconfigures " + key + ", which must " + rule.must, Since: max(rule.since, newerSettings[key]), Until: rule.until,
			})
		}
	}
	return problems
}

func refuse(key, must string, when func(*kubeletConfig) bool) kubeletRule {
	return kubeletRule{key: key, must: must, broken: func(c *kubeletConfig) []string {
		if when(c) {
			return []string{key}
		}
		return nil
	}}
}

// refuseEntries judges each entry of a map.
func refuseEntries(key, must string, get func(*kubeletConfig) map[string]string, when func(c *kubeletConfig, name, value string) bool) kubeletRule {
	return kubeletRule{key: key, must: must, broken: func(c *kubeletConfig) (keys []string) {
		entries := get(c)
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			if when(c, name, entries[name]) {
				keys = append(keys, key+"."+name)
			}
		}
		return keys
	}}
}

// between, like atLeast, lets a setting be nil.
func between(key string, low, high int32, get func(*kubeletConfig) *int32) kubeletRule {
	return refuse(key, fmt.Sprintf("be from %d to %d", low, high), func(c *kubeletConfig) bool {
		value := get(c)
		return value != nil && (*value < low || *value > high)
	})
}

func atLeast(key string, low int32, get func(*kubeletConfig) *int32) kubeletRule {
	rule := between(key, low, math.MaxInt32, get)
	rule.must = fmt.Sprintf("be %d or more", low)
	return rule
}

// keyword lets a setting be empty.
func keyword(key string, get func(*kubeletConfig) string, allowed ...string) kubeletRule {
	return refuse(key, "be "+oneOf(allowed), func(c *kubeletConfig) bool { return get(c) != "" && !slices.Contains(allowed, get(c)) })
}
