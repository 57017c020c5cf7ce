package lab

import (
	"context"
	"crypto/md5"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

const (
	mco               = "machineconfiguration.openshift.io/"
	releaseAnnotation = mco + "release-image-version"
	generatedLabel    = "lab.flightgate/generated"
)

// generators are the kinds from which MCO makes a MachineConfig, 99-POOL-generated-SUFFIX, for each pool that they select.
var generators = []struct {
	resource schema.GroupVersionResource
	suffix   string
}{
	{mcfgv1.GroupVersion.WithResource("kubeletconfigs"), "kubelet"},
	{mcfgv1.GroupVersion.WithResource("containerruntimeconfigs"), "containerruntime"},
	{configv1.GroupVersion.WithResource("imagedigestmirrorsets"), "registries"},
	{configv1.GroupVersion.WithResource("imagetagmirrorsets"), "registries"},
	{schema.GroupVersionResource{Group: "operator.openshift.io", Version: "v1alpha1", Resource: "imagecontentsourcepolicies"}, "registries"},
}

// generate stands in for the kubelet and container runtime controllers.
func (o *operators) generate(ctx context.Context) error {
	pools, err := o.MachineConfig.MachineconfigurationV1().MachineConfigPools().List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	wanted := map[string]*mcfgv1.MachineConfig{}
	var verdicts []func() error
	for _, generator := range generators {
		list, err := o.Dynamic.Resource(generator.resource).List(ctx, metav1.ListOptions{})
		if err != nil {
			return err
		}
		for _, source := range list.Items {
			reached := poolsOfSource(&source, generator.suffix, pools.Items)
			for _, pool := range reached {
				name := fmt.Sprintf("99-%s-generated-%s", pool, generator.suffix)
				if wanted[name] == nil {
					wanted[name] = &mcfgv1.MachineConfig{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{mco + "role": pool, generatedLabel: ""}}}
				}
				digest := fmt.Sprintf("lab.source=%x", md5.Sum(fmt.Append(nil, source.Object["spec"])))
				wanted[name].Spec.KernelArguments = append(wanted[name].Spec.KernelArguments, digest)
			}
			if generator.suffix != "registries" {
				verdicts = append(verdicts, func() error { return o.acknowledge(ctx, generator.resource, &source, len(reached) > 0) })
			}
		}
	}
	err = o.replaceGenerated(ctx, wanted)
	for _, verdict := range verdicts {
		err = errors.Join(err, verdict())
	}
	return err
}

// poolsOfSource gives mirror sets to the built-in pools; custom ones inherit them from worker.
func poolsOfSource(source *unstructured.Unstructured, suffix string, pools []mcfgv1.MachineConfigPool) (names []string) {
	if suffix == "registries" {
		return []string{"master", "worker"}
	}
	var selector *metav1.LabelSelector
	if raw, ok, _ := unstructured.NestedMap(source.Object, "spec", "machineConfigPoolSelector"); ok {
		_ = runtime.DefaultUnstructuredConverter.FromUnstructured(raw, &selector)
	}
	for _, pool := range pools {
		if selects(selector, pool.Labels) {
			names = append(names, pool.Name)
		}
	}
	return names
}

func (o *operators) replaceGenerated(ctx context.Context, wanted map[string]*mcfgv1.MachineConfig) error {
	client := o.MachineConfig.MachineconfigurationV1().MachineConfigs()
	existing, err := client.List(ctx, metav1.ListOptions{LabelSelector: generatedLabel})
	if err != nil {
		return err
	}
	for _, config := range existing.Items {
		if want := wanted[config.Name]; want == nil {
			err = client.Delete(ctx, config.Name, metav1.DeleteOptions{})
		} else {
			config.Spec = want.Spec
			_, err = client.Update(ctx, &config, metav1.UpdateOptions{})
		}
		if err != nil {
			return err
		}
		delete(wanted, config.Name)
	}
	for _, config := range wanted {
		if _, err := client.Create(ctx, config, metav1.CreateOptions{}); err != nil {
			return err
		}
	}
	return nil
}

func (o *operators) acknowledge(ctx context.Context, resource schema.GroupVersionResource, source *unstructured.Unstructured, accepted bool) error {
	if observed, _, _ := unstructured.NestedInt64(source.Object, "status", "observedGeneration"); observed == source.GetGeneration() {
		return nil
	}
	condition := `{"type":"Success","status":"True","message":"Success"}`
	if !accepted {
		condition = `{"type":"Failure","status":"False","message":"Error: could not find any MachineConfigPool"}`
	}
	patch := fmt.Appendf(nil, `{"status":{"observedGeneration":%d,"conditions":[%s]}}`, source.GetGeneration(), condition)
	_, err := o.Dynamic.Resource(resource).Patch(ctx, source.GetName(), types.MergePatchType, patch, metav1.PatchOptions{}, "status")
	return ignoreNotFound(err)
}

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
	configs, err := client.MachineConfigs().List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, pool := range pools.Items {
		updated, renderErr := o.renderPool(ctx, pool.DeepCopy(), configs.Items, version.Status.Desired.Version)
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

// renderPool updates the whole pool even when nothing has changed, as MCO does. A refusal is a failed render.
func (o *operators) renderPool(ctx context.Context, pool *mcfgv1.MachineConfigPool, configs []mcfgv1.MachineConfig, version string) (*mcfgv1.MachineConfigPool, error) {
	client := o.MachineConfig.MachineconfigurationV1()
	rendered := &mcfgv1.MachineConfig{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{releaseAnnotation: version}}}
	var content []string
	pool.Spec.Configuration.Source = nil
	for _, config := range configs {
		if !selects(pool.Spec.MachineConfigSelector, config.Labels) {
			continue
		}
		if slices.Contains(config.Spec.KernelArguments, FaultRender) {
			return nil, fmt.Errorf("parsing Ignition config of %s failed", config.Name)
		}
		if spec, _ := json.Marshal(config.Spec); !equality.Semantic.DeepEqual(config.Spec, mcfgv1.MachineConfigSpec{}) {
			content = append(content, string(spec))
		}
		rendered.Spec.KernelArguments = append(rendered.Spec.KernelArguments, config.Spec.KernelArguments...)
		pool.Spec.Configuration.Source = append(pool.Spec.Configuration.Source,
			corev1.ObjectReference{APIVersion: mcfgv1.GroupVersion.String(), Kind: "MachineConfig", Name: config.Name})
	}
	rendered.Name = renderedName(pool.Name, version, content)
	if !slices.ContainsFunc(configs, func(c mcfgv1.MachineConfig) bool { return c.Name == rendered.Name }) {
		if _, err := client.MachineConfigs().Create(ctx, rendered, metav1.CreateOptions{}); err != nil && !apierrors.IsAlreadyExists(err) {
			return nil, err
		}
	}
	pool.Spec.Configuration.Name = rendered.Name
	return client.MachineConfigPools().Update(ctx, pool, metav1.UpdateOptions{})
}

// renderedName depends on content alone, so that a revert leads back to the earlier name.
func renderedName(pool, version string, content []string) string {
	return fmt.Sprintf("rendered-%s-%x", pool, md5.Sum([]byte(version+strings.Join(content, "\n"))))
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
