package cluster

import (
	"maps"
	"slices"
	"strings"

	apiserverv1 "github.com/openshift/api/apiserver/v1"
	openshiftappsv1 "github.com/openshift/api/apps/v1"
	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"example.com/flightgate/internal/nodeconfig"
)

// copyAnnotations hold a copy of the whole object, environment values included. So does any "last-applied" one.
var copyAnnotations = []string{
	corev1.LastAppliedConfigAnnotation, "openshift.io/encoded-deployment-config", "kapp.k14s.io/original", "objectset.rio.cattle.io/applied",
}

// networkAnnotations are large, differ in every pod, and repeat its addresses.
var networkAnnotations = []string{"k8s.ovn.org/pod-networks", "k8s.v1.cni.cncf.io/network-status", "k8s.v1.cni.cncf.io/networks-status"}

// startupSteps are conditions that say something only while they are not True. They are a tenth of a snapshot.
var startupSteps = []corev1.PodConditionType{corev1.PodReadyToStartContainers, corev1.PodInitialized, corev1.ContainersReady}

// TokenVolumePrefix starts the random name of the volume that admission adds to every pod.
const TokenVolumePrefix = "kube-api-access-" //nolint:gosec // It is no credential.

// Trim drops what no check reads and what must not reach a support ticket, as [Builder.Add] does. [Omitted] lists it.
// Trimming twice changes nothing more, and writes to no part of a pod's spec that other pods may share by then.
func Trim(object Object) {
	object.SetManagedFields(nil)
	if annotations := object.GetAnnotations(); len(annotations) > 0 {
		object.SetAnnotations(withoutCopies(annotations))
	}
	if untyped, ok := object.(*unstructured.Unstructured); ok {
		trimUntyped(untyped)
		return
	}
	// Protobuf leaves the kind out and a file does not. A check must not see the difference.
	if typed, ok := object.(runtime.Object); ok {
		typed.GetObjectKind().SetGroupVersionKind(schema.GroupVersionKind{})
	}
	if template := templateOf(object); template != nil {
		template.Annotations = withoutCopies(template.Annotations)
		trimPodSpec(&template.Spec)
	}
	trimByKind(object)
}

func trimByKind(object Object) {
	switch object := object.(type) {
	case *corev1.Pod:
		trimPod(object)
	case *corev1.Node:
		trimImages(&object.Status)
	case *configv1.Proxy:
		object.Spec.HTTPProxy, object.Spec.HTTPSProxy = withoutLogin(object.Spec.HTTPProxy), withoutLogin(object.Spec.HTTPSProxy)
		object.Spec.ReadinessEndpoints, object.Status = nil, configv1.ProxyStatus{}
	case *mcfgv1.MachineConfig:
		nodeconfig.Seal(object)
	case *openshiftappsv1.DeploymentConfig:
		trimStrategy(&object.Spec.Strategy)
	case *admissionv1.ValidatingWebhookConfiguration:
		for i := range object.Webhooks {
			object.Webhooks[i].ClientConfig.CABundle = nil
		}
	case *admissionv1.MutatingWebhookConfiguration:
		for i := range object.Webhooks {
			object.Webhooks[i].ClientConfig.CABundle = nil
		}
	case *apiserverv1.APIRequestCount:
		if object.Status.RemovedInRelease == "" {
			object.Status.CurrentHour, object.Status.Last24h = apiserverv1.PerResourceAPIRequestLog{}, nil
		}
	}
}

// trimImages keeps the names of the workloads' images that a node has.
func trimImages(status *corev1.NodeStatus) {
	var kept []corev1.ContainerImage
	for _, image := range status.Images {
		if !slices.ContainsFunc(image.Names, OfRelease) {
			kept = append(kept, corev1.ContainerImage{Names: image.Names})
		}
	}
	status.Images = kept
}

// withoutLogin keeps of a URL that has a login only that it had one, and the host. A password may hold any character.
func withoutLogin(url string) string { return url[max(0, strings.LastIndexByte(url, '@')):] }

func withoutCopies(annotations map[string]string) map[string]string {
	maps.DeleteFunc(annotations, func(key, _ string) bool {
		return slices.Contains(copyAnnotations, key) || strings.Contains(key, "last-applied")
	})
	if len(annotations) == 0 {
		return nil
	}
	return annotations
}

// templateOf returns a workload's pod template, or nil.
func templateOf(object Object) *corev1.PodTemplateSpec {
	switch object := object.(type) {
	case *appsv1.Deployment:
		return &object.Spec.Template
	case *appsv1.ReplicaSet:
		return &object.Spec.Template
	case *appsv1.StatefulSet:
		return &object.Spec.Template
	case *appsv1.DaemonSet:
		return &object.Spec.Template
	case *batchv1.Job:
		return &object.Spec.Template
	case *corev1.ReplicationController:
		return object.Spec.Template
	case *openshiftappsv1.DeploymentConfig:
		return object.Spec.Template
	}
	return nil
}

func trimPod(pod *corev1.Pod) {
	for _, key := range networkAnnotations {
		delete(pod.Annotations, key)
	}
	trimPodSpec(&pod.Spec)
	pod.Spec.Volumes = slices.DeleteFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool {
		if volume.Projected == nil || !strings.HasPrefix(volume.Name, TokenVolumePrefix) {
			return false
		}
		eachContainer(&pod.Spec, func(container *corev1.Container) {
			container.VolumeMounts = slices.DeleteFunc(container.VolumeMounts, func(mount corev1.VolumeMount) bool { return mount.Name == volume.Name })
		})
		return true
	})
	if len(pod.Spec.Volumes) == 0 {
		pod.Spec.Volumes = nil
	}
	pod.Status.Conditions = slices.DeleteFunc(pod.Status.Conditions, func(condition corev1.PodCondition) bool {
		return condition.Status == corev1.ConditionTrue && slices.Contains(startupSteps, condition.Type)
	})
	for _, statuses := range [][]corev1.ContainerStatus{pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses, pod.Status.EphemeralContainerStatuses} {
		for i := range statuses {
			status := &statuses[i]
			status.ImageID, status.ContainerID, status.VolumeMounts, status.User = "", "", nil, nil
		}
	}
}

func eachContainer(spec *corev1.PodSpec, visit func(*corev1.Container)) {
	for i := range spec.InitContainers {
		visit(&spec.InitContainers[i])
	}
	for i := range spec.Containers {
		visit(&spec.Containers[i])
	}
	for i := range spec.EphemeralContainers {
		visit((*corev1.Container)(&spec.EphemeralContainers[i].EphemeralContainerCommon))
	}
}

// trimPodSpec drops whatever can spell out a password. Pod Security admission reads the hosts of probes and hooks.
func trimPodSpec(spec *corev1.PodSpec) {
	eachContainer(spec, func(container *corev1.Container) {
		trimEnvironment(container)
		drop(&container.Command)
		drop(&container.Args)
	})
	eachHandler(spec, trimHandler)
}

// eachHandler visits what each probe and hook does.
func eachHandler(spec *corev1.PodSpec, visit func(*corev1.ExecAction, *corev1.HTTPGetAction)) {
	eachContainer(spec, func(container *corev1.Container) {
		for _, probe := range []*corev1.Probe{container.StartupProbe, container.ReadinessProbe, container.LivenessProbe} {
			if probe != nil {
				visit(probe.Exec, probe.HTTPGet)
			}
		}
		if container.Lifecycle == nil {
			return
		}
		for _, hook := range []*corev1.LifecycleHandler{container.Lifecycle.PostStart, container.Lifecycle.PreStop} {
			if hook != nil {
				visit(hook.Exec, hook.HTTPGet)
			}
		}
	})
}

func trimHandler(exec *corev1.ExecAction, get *corev1.HTTPGetAction) {
	if exec != nil {
		drop(&exec.Command)
	}
	if get != nil {
		drop(&get.HTTPHeaders)
	}
}

// drop writes only if there is something to drop.
func drop[T any](list *[]T) {
	if *list != nil {
		*list = nil
	}
}

func trimStrategy(strategy *openshiftappsv1.DeploymentStrategy) {
	strategy.CustomParams = nil
	if rolling := strategy.RollingParams; rolling != nil {
		rolling.Pre, rolling.Post = nil, nil
	}
	if recreate := strategy.RecreateParams; recreate != nil {
		recreate.Pre, recreate.Mid, recreate.Post = nil, nil, nil
	}
}

// trimUntyped drops less, since somebody asked for this kind in order to read it.
func trimUntyped(object *unstructured.Unstructured) {
	if object.GetKind() == MachineConfigs.info.Kind {
		unstructured.RemoveNestedField(object.Object, "spec", "config")
	}
	dropEnvValues(object.Object)
}

func dropEnvValues(value any) {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			dropEnvValues(element)
		}
	case map[string]any:
		variables, _ := value["env"].([]any)
		for _, variable := range variables {
			if fields, ok := variable.(map[string]any); ok {
				delete(fields, "value")
			}
		}
		for _, field := range value {
			dropEnvValues(field)
		}
	}
}
