package lab

import (
	"context"
	"fmt"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
)

// render stands in for the render controller.
func (o *operators) render(ctx context.Context) error {
	client := o.MachineConfig.MachineconfigurationV1()
	version, err := o.OpenShift.ConfigV1().ClusterVersions().Get(ctx, "version", metav1.GetOptions{})
	if err != nil {
		return ignoreNotFound(err)
	}
	pools, err := client.MachineConfigPools().List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	// These are read first, so that the MachineConfigs are at least as new as their conditions.
	var owners []unstructured.Unstructured
	for _, kind := range generators {
		list, err := o.Dynamic.Resource(kind.resource).List(ctx, metav1.ListOptions{})
		if err != nil {
			return err
		}
		owners = append(owners, list.Items...)
	}
	list, err := client.MachineConfigs().List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	configs := slices.DeleteFunc(list.Items, func(config mcfgv1.MachineConfig) bool {
		return annotated(&config, Ignored) || orphaned(&config, owners)
	})
	for _, pool := range pools.Items {
		// A new pool gets its own kubelet.conf before its first render.
		if name := "98-" + pool.Name + "-generated-kubelet"; configNamed(configs, name) == nil {
			created, err := client.MachineConfigs().Create(ctx, poolKubeletConfig(pool.Name, releaseKubeletSettings()), metav1.CreateOptions{})
			if err != nil {
				return err
			}
			configs = append(configs, *created)
		}
		if awaitsGenerator(&pool, owners) {
			continue
		}
		updated, renderErr := o.renderPool(ctx, pool.DeepCopy(), configs, version.Status.Desired.Version)
		if apierrors.IsConflict(renderErr) {
			return renderErr
		}
		message := ""
		if renderErr != nil {
			updated, message = &pool, fmt.Sprintf("Failed to render configuration for pool %s: %v", pool.Name, renderErr)
		}
		if setPoolCondition(updated, mcfgv1.MachineConfigPoolRenderDegraded, renderErr != nil, message) {
			if _, err := client.MachineConfigPools().UpdateStatus(ctx, updated, metav1.UpdateOptions{}); err != nil {
				return err
			}
		}
	}
	return nil
}

// awaitsGenerator reports whether a KubeletConfig or a ContainerRuntimeConfig of the pool is refused or not yet handled.
// MCO then renders nothing for the pool, and sets no condition on it.
func awaitsGenerator(pool *mcfgv1.MachineConfigPool, sources []unstructured.Unstructured) bool {
	return slices.ContainsFunc(sources, func(source unstructured.Unstructured) bool {
		return selects(poolSelector(&source), pool.Labels) && currentCondition(&source)["type"] != "Success"
	})
}

// renderPool updates the whole pool even when nothing has changed, as MCO does. A refused update is a failed render.
func (o *operators) renderPool(ctx context.Context, pool *mcfgv1.MachineConfigPool, configs []mcfgv1.MachineConfig, version string) (*mcfgv1.MachineConfigPool, error) {
	client := o.MachineConfig.MachineconfigurationV1()
	sources := slices.DeleteFunc(slices.Clone(configs), func(config mcfgv1.MachineConfig) bool {
		return !selects(pool.Spec.MachineConfigSelector, config.Labels)
	})
	rendered, err := mergeConfigs(pool.Name, version, sources)
	if err != nil {
		return nil, err
	}
	if current := configNamed(configs, pool.Spec.Configuration.Name); current != nil && current.Name != rendered.Name {
		if err := reconcilable(current, rendered); err != nil {
			return nil, fmt.Errorf("the new config is not reconcilable against %s: %w", current.Name, err)
		}
	}
	if configNamed(configs, rendered.Name) == nil {
		rendered.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(pool, mcfgv1.GroupVersion.WithKind("MachineConfigPool"))}
		if _, err := client.MachineConfigs().Create(ctx, rendered, metav1.CreateOptions{}); err != nil && !apierrors.IsAlreadyExists(err) {
			return nil, err
		}
	}
	pool.Spec.Configuration = configurationOf(rendered, sources)
	return client.MachineConfigPools().Update(ctx, pool, metav1.UpdateOptions{})
}

func configurationOf(rendered *mcfgv1.MachineConfig, sources []mcfgv1.MachineConfig) (configuration mcfgv1.MachineConfigPoolStatusConfiguration) {
	configuration.Name = rendered.Name
	for _, source := range sources {
		configuration.Source = append(configuration.Source, corev1.ObjectReference{APIVersion: mcfgv1.GroupVersion.String(), Kind: "MachineConfig", Name: source.Name})
	}
	return configuration
}

// selects follows MCO: an empty selector matches nothing.
func selects(selector *metav1.LabelSelector, set map[string]string) bool {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return err == nil && !parsed.Empty() && parsed.Matches(labels.Set(set))
}

// MachineConfig is the YAML of a MachineConfig that gives a pool some kernel arguments, such as a fault.
func MachineConfig(name, pool string, kernelArguments ...string) string {
	return fmt.Sprintf(`apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: %s
  labels: {machineconfiguration.openshift.io/role: %s}
spec:
  kernelArguments: [%s]
`, name, pool, strings.Join(kernelArguments, ", "))
}
