package lab

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	apitypes "k8s.io/apimachinery/pkg/types"
	kubeletv1beta1 "k8s.io/kubelet/config/v1beta1"
)

// Annotations that make the stand-in MCO turn down an object that breaks none of its rules. No pool degrades.
const (
	// Refused makes a KubeletConfig or a ContainerRuntimeConfig fail, which stops all rendering for its pools.
	// On a mirror set it acts like a conflict: no change to any mirror set is rendered, and no status says so.
	Refused = "lab.flightgate/refused"
	// Ignored leaves a MachineConfig or a mirror set out, while the others are rendered.
	// A KubeletConfig or a ContainerRuntimeConfig gets no status, which stops all rendering for its pools.
	Ignored = "lab.flightgate/ignored"
)

const (
	suffixAnnotation = mco + "mc-name-suffix"
	maxSuffix        = 9
)

// generator is a kind from which MCO makes a MachineConfig, 99-POOL-generated-PURPOSE, for each pool that it selects.
type generator struct {
	resource schema.GroupVersionResource
	purpose  string
	// files is given the pool's kubelet settings to start from.
	files func(*unstructured.Unstructured, *kubeletv1beta1.KubeletConfiguration) ([]types.File, error)
}

var generators = []generator{
	{mcfgv1.GroupVersion.WithResource("kubeletconfigs"), "kubelet", kubeletFiles},
	{mcfgv1.GroupVersion.WithResource("containerruntimeconfigs"), "containerruntime", runtimeFiles},
}

var mirrorKinds = []struct {
	resource    schema.GroupVersionResource
	field, pull string
}{
	{configv1.GroupVersion.WithResource("imagedigestmirrorsets"), "imageDigestMirrors", "digest-only"},
	{schema.GroupVersionResource{Group: "operator.openshift.io", Version: "v1alpha1", Resource: "imagecontentsourcepolicies"}, "repositoryDigestMirrors", "digest-only"},
	{configv1.GroupVersion.WithResource("imagetagmirrorsets"), "imageTagMirrors", "tag-only"},
}

// generate stands in for the kubelet config and container runtime config controllers.
func (o *operators) generate(ctx context.Context) error {
	client := o.MachineConfig.MachineconfigurationV1()
	pools, err := client.MachineConfigPools().List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	configs, err := client.MachineConfigs().List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	if err := o.applyLatencyProfile(ctx, configs.Items); err != nil {
		return err
	}
	var owners []unstructured.Unstructured
	for _, kind := range generators {
		list, err := o.Dynamic.Resource(kind.resource).List(ctx, metav1.ListOptions{})
		if err != nil {
			return err
		}
		// MCO sees objects in the order in which they were written.
		slices.SortFunc(list.Items, func(a, b unstructured.Unstructured) int { return cmp.Compare(revision(&a), revision(&b)) })
		for i := range list.Items {
			if err := o.generateFrom(ctx, kind, &list.Items[i], list.Items, pools.Items, configs.Items); err != nil {
				return err
			}
		}
		owners = append(owners, list.Items...)
	}
	for _, config := range configs.Items {
		if orphaned(&config, owners) {
			err = errors.Join(err, ignoreNotFound(client.MachineConfigs().Delete(ctx, config.Name, metav1.DeleteOptions{})))
		}
	}
	return err
}

// applyLatencyProfile gives the workers' own kubelet.conf the profile of nodes.config. Until there is one, that is not read.
func (o *operators) applyLatencyProfile(ctx context.Context, configs []mcfgv1.MachineConfig) error {
	if !o.hasNodeConfig.Load() {
		return nil
	}
	node, err := o.OpenShift.ConfigV1().Nodes().Get(ctx, "cluster", metav1.GetOptions{})
	if err != nil {
		return ignoreNotFound(err)
	}
	o.statusFrequency = map[configv1.WorkerLatencyProfileType]time.Duration{
		configv1.MediumUpdateAverageReaction: configv1.MediumNodeStatusUpdateFrequency, configv1.LowUpdateSlowReaction: configv1.LowNodeStatusUpdateFrequency,
	}[node.Spec.WorkerLatencyProfile]
	return o.putConfig(ctx, poolKubeletConfig("worker", o.kubeletSettingsOf("worker")), configs)
}

func (o *operators) kubeletSettingsOf(pool string) *kubeletv1beta1.KubeletConfiguration {
	settings := releaseKubeletSettings()
	if pool == "worker" {
		settings.NodeStatusUpdateFrequency.Duration = o.statusFrequency
	}
	return settings
}

func revision(object metav1.Object) int {
	number, _ := strconv.Atoi(object.GetResourceVersion())
	return number
}

// orphaned reports whether a MachineConfig was generated from an object that is gone.
func orphaned(config *mcfgv1.MachineConfig, owners []unstructured.Unstructured) bool {
	owner := metav1.GetControllerOf(config)
	return owner != nil && (owner.Kind == "KubeletConfig" || owner.Kind == "ContainerRuntimeConfig") &&
		!slices.ContainsFunc(owners, func(source unstructured.Unstructured) bool { return source.GetUID() == owner.UID })
}

// generateFrom leaves the MachineConfigs of a refused object as they are, as MCO does.
func (o *operators) generateFrom(ctx context.Context, kind generator, source *unstructured.Unstructured, peers []unstructured.Unstructured,
	pools []mcfgv1.MachineConfigPool, configs []mcfgv1.MachineConfig,
) error {
	if annotated(source, Ignored) {
		return nil
	}
	pools = slices.DeleteFunc(slices.Clone(pools), func(pool mcfgv1.MachineConfigPool) bool { return !selects(poolSelector(source), pool.Labels) })
	suffix := suffixOf(source, peers, pools)
	_, refusal := kind.files(source, releaseKubeletSettings())
	switch {
	case annotated(source, Refused):
		refusal = errors.New("refused by the annotation " + Refused)
	case len(pools) == 0:
		refusal = errors.New("could not find any MachineConfigPool")
	case suffix > maxSuffix:
		refusal = fmt.Errorf("a pool can have %d objects of this kind", maxSuffix+1)
	}
	if refusal != nil {
		return o.acknowledge(ctx, kind, source, refusal)
	}
	ending := ""
	if suffix > 0 {
		ending = fmt.Sprintf("-%d", suffix)
	}
	if !annotated(source, suffixAnnotation) {
		patch := fmt.Appendf(nil, `{"metadata":{"annotations":{%q:%q}}}`, suffixAnnotation, strings.TrimPrefix(ending, "-"))
		patched, err := o.Dynamic.Resource(kind.resource).Patch(ctx, source.GetName(), apitypes.MergePatchType, patch, metav1.PatchOptions{})
		if err != nil {
			return err
		}
		source.SetAnnotations(patched.GetAnnotations())
	}
	for _, pool := range pools {
		name := fmt.Sprintf("99-%s-generated-%s%s", pool.Name, kind.purpose, ending)
		// A generation that has succeeded is not generated again, whatever has become of the pool's settings since.
		if configNamed(configs, name) != nil && currentCondition(source)["type"] == "Success" {
			continue
		}
		files, _ := kind.files(source, o.kubeletSettingsOf(pool.Name)) // It has just been accepted.
		config := generatedConfig(name, pool.Name, withFiles(files...))
		config.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(source, source.GroupVersionKind())}
		if err := o.putConfig(ctx, config, configs); err != nil {
			return err
		}
	}
	return o.acknowledge(ctx, kind, source, nil)
}

// suffixOf numbers an object after the others of its pools, so that the newest wins. It keeps a number that it has.
func suffixOf(source *unstructured.Unstructured, peers []unstructured.Unstructured, pools []mcfgv1.MachineConfigPool) (next int) {
	for _, peer := range peers {
		text, numbered := peer.GetAnnotations()[suffixAnnotation]
		number, _ := strconv.Atoi(text)
		if numbered && peer.GetName() == source.GetName() {
			return number
		}
		if numbered && slices.ContainsFunc(pools, func(pool mcfgv1.MachineConfigPool) bool { return selects(poolSelector(&peer), pool.Labels) }) {
			next = max(next, number+1)
		}
	}
	return next
}

func poolSelector(source *unstructured.Unstructured) *metav1.LabelSelector {
	selector := &metav1.LabelSelector{}
	raw, _, _ := unstructured.NestedMap(source.Object, "spec", "machineConfigPoolSelector")
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(raw, selector) // The API server has checked its shape.
	return selector
}

func annotated(object metav1.Object, key string) bool {
	_, ok := object.GetAnnotations()[key]
	return ok
}

// acknowledge writes the object's condition. One that a test wrote stands until the spec changes.
func (o *operators) acknowledge(ctx context.Context, kind generator, source *unstructured.Unstructured, refusal error) error {
	outcome, status, message := "Success", "True", "Success"
	if refusal != nil {
		outcome, status, message = "Failure", "False", "Error: "+refusal.Error()
	}
	if last := currentCondition(source); last != nil {
		said := fmt.Sprint(last["message"])
		if said == message || said != "Success" && !strings.HasPrefix(said, "Error: ") {
			return nil
		}
	}
	patch := fmt.Appendf(nil, `{"status":{"observedGeneration":%d,"conditions":[{"type":%q,"status":%q,"message":%q}]}}`, source.GetGeneration(), outcome, status, message)
	_, err := o.Dynamic.Resource(kind.resource).Patch(ctx, source.GetName(), apitypes.MergePatchType, patch, metav1.PatchOptions{}, "status")
	return ignoreNotFound(err)
}

// currentCondition returns an object's last condition, or nil if it has none for its present spec.
func currentCondition(source *unstructured.Unstructured) map[string]any {
	observed, _, _ := unstructured.NestedInt64(source.Object, "status", "observedGeneration")
	conditions, _, _ := unstructured.NestedSlice(source.Object, "status", "conditions")
	if observed != source.GetGeneration() || len(conditions) == 0 {
		return nil
	}
	last, _ := conditions[len(conditions)-1].(map[string]any)
	return last
}

// generateRegistries gives all mirror sets to the built-in pools; custom pools inherit the workers'. MCO only logs a refusal.
func (o *operators) generateRegistries(ctx context.Context) error {
	var rules []mirrorRule
	for _, kind := range mirrorKinds {
		list, err := o.Dynamic.Resource(kind.resource).List(ctx, metav1.ListOptions{})
		if err != nil {
			return err
		}
		for _, set := range list.Items {
			if annotated(&set, Ignored) {
				continue
			}
			if annotated(&set, Refused) {
				o.log(fmt.Errorf("%s is refused by the annotation %s", set.GetName(), Refused))
				return nil
			}
			entries, _, _ := unstructured.NestedSlice(set.Object, "spec", kind.field)
			for _, entry := range entries {
				text, _ := json.Marshal(entry) // It was decoded from JSON.
				rule := mirrorRule{pull: kind.pull}
				if err := json.Unmarshal(text, &rule); err != nil {
					return err
				}
				rules = append(rules, rule)
			}
		}
	}
	images, err := o.OpenShift.ConfigV1().Images().List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	var insecure []string
	for _, image := range images.Items {
		insecure = image.Spec.RegistrySources.InsecureRegistries
	}
	files, refusal := registriesFiles(rules, insecure)
	if refusal != nil {
		o.log(refusal)
		return nil
	}
	configs, err := o.MachineConfig.MachineconfigurationV1().MachineConfigs().List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	return errors.Join(o.putConfig(ctx, registriesConfig("master", files...), configs.Items), o.putConfig(ctx, registriesConfig("worker", files...), configs.Items))
}

// putConfig creates or replaces a generated MachineConfig. The API server drops an update that changes nothing.
func (o *operators) putConfig(ctx context.Context, config *mcfgv1.MachineConfig, existing []mcfgv1.MachineConfig) (err error) {
	client := o.MachineConfig.MachineconfigurationV1().MachineConfigs()
	if held := configNamed(existing, config.Name); held != nil {
		config.ResourceVersion = held.ResourceVersion
		_, err = client.Update(ctx, config, metav1.UpdateOptions{})
	} else {
		_, err = client.Create(ctx, config, metav1.CreateOptions{})
	}
	return err
}

func configNamed(configs []mcfgv1.MachineConfig, name string) *mcfgv1.MachineConfig {
	for i := range configs {
		if configs[i].Name == name {
			return &configs[i]
		}
	}
	return nil
}
