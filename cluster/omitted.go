package cluster

import (
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// podSpecPaths says where a kind has its pod's spec.
var podSpecPaths = map[string]string{
	"Pod": "spec", "Deployment": "spec.template.spec", "ReplicaSet": "spec.template.spec", "StatefulSet": "spec.template.spec",
	"DaemonSet": "spec.template.spec", "Job": "spec.template.spec", "ReplicationController": "spec.template.spec",
	"DeploymentConfig": "spec.template.spec", "CronJob": "spec.jobTemplate.spec.template.spec",
}

// omittedByKind is written as the shell writes alternatives.
var omittedByKind = map[string][]string{
	"Pod": {
		"metadata.annotations.{" + strings.Join(networkAnnotations, ",") + "}",
		"status.{initContainerStatuses,containerStatuses,ephemeralContainerStatuses}.{imageID,containerID,volumeMounts,user}",
	},
	"Node":                           {"status.images"},
	"DeploymentConfig":               {"spec.strategy.{customParams,rollingParams.pre,rollingParams.post}", "spec.strategy.recreateParams.{pre,mid,post}"},
	"ValidatingWebhookConfiguration": {"webhooks.clientConfig.caBundle"},
	"MutatingWebhookConfiguration":   {"webhooks.clientConfig.caBundle"},
	"Proxy":                          {"spec.readinessEndpoints", "status"},
	"APIRequestCount":                {"status.{currentHour,last24h}"},
}

// Omitted lists the fields that a snapshot may leave out of a kind, as dotted paths in which lists are transparent,
// such as "spec.containers.env". Their absence from an object says nothing of the cluster, and one that is there may be cut short.
//
// Beside these, a typed pod lacks its service account's token volume, and the conditions Initialized,
// PodReadyToStartContainers and ContainersReady once they are True. A [Custom] kind lacks the value of every entry in
// any list named "env".
func Omitted(kind Kind) []string {
	name := kind.Info().Kind
	_, untyped := kind.New().(*unstructured.Unstructured)
	patterns := []string{"metadata.managedFields", "metadata.annotations.{" + strings.Join(copyAnnotations, ",") + "}"}
	if name == MachineConfigs.info.Kind {
		patterns = append(patterns, "spec.config")
	}
	if spec, runsPods := podSpecPaths[name]; runsPods {
		containers := spec + ".{initContainers,containers,ephemeralContainers}."
		if untyped {
			patterns = append(patterns, containers+"env.value")
		} else {
			patterns = append(patterns, containers+"{env,envFrom,command,args}",
				containers+"{startupProbe,readinessProbe,livenessProbe,lifecycle.postStart,lifecycle.preStop}.{exec.command,httpGet.httpHeaders}")
		}
	}
	if !untyped {
		patterns = append(patterns, omittedByKind[name]...)
	}
	var paths []string
	for _, pattern := range patterns {
		paths = append(paths, expandBraces(pattern)...)
	}
	return paths
}

func expandBraces(pattern string) []string {
	before, rest, found := strings.Cut(pattern, "{")
	if !found {
		return []string{pattern}
	}
	choices, after, _ := strings.Cut(rest, "}")
	var expanded []string
	for choice := range strings.SplitSeq(choices, ",") {
		expanded = append(expanded, expandBraces(before+choice+after)...)
	}
	return expanded
}
