package change

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"dario.cat/mergo"
	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	kubeletv1beta1 "k8s.io/kubelet/config/v1beta1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

var kubeletConfigKind = judged(cluster.KubeletConfigs, generatingController("kubelet",
	func(config *mcfgv1.KubeletConfig) {
		config.Status = mcfgv1.KubeletConfigStatus{Conditions: []mcfgv1.KubeletConfigCondition{{Type: "Success", Status: corev1.ConditionTrue}}}
	},
	(*predictor).kubeletFiles,
	// MCO writes the MachineConfig before the status.
	func(*mcfgv1.KubeletConfig, *nodeconfig.Config) string { return "" },
))

// usualKubeletConf stands in for the release's kubelet.conf where that is not at hand. It has the values that every release sets.
const usualKubeletConf = `{"kind": "KubeletConfiguration", "apiVersion": "kubelet.config.k8s.io/v1beta1", "cgroupDriver": "systemd", "cgroupRoot": "/",
"systemCgroups": "/system.slice", "maxPods": 250, "podPidsLimit": 4096, "serializeImagePulls": false, "containerLogMaxSize": "50Mi",
"rotateCertificates": true, "serverTLSBootstrap": true, "protectKernelDefaults": true, "enableSystemLogQuery": true}`

// KubeletSettings decodes a KubeletConfig's kubeletConfig as MCO does.
func KubeletSettings(config *mcfgv1.KubeletConfig) (*kubeletv1beta1.KubeletConfiguration, error) {
	settings := &kubeletv1beta1.KubeletConfiguration{}
	if config.Spec.KubeletConfig == nil || config.Spec.KubeletConfig.Raw == nil {
		return settings, nil
	}
	return settings, json.Unmarshal(config.Spec.KubeletConfig.Raw, settings)
}

// kubeletFiles starts from the release's kubelet.conf, so a KubeletConfig takes nothing over from an earlier one.
func (p *predictor) kubeletFiles(pool *mcfgv1.MachineConfigPool, config *mcfgv1.KubeletConfig) (files []nodeconfig.File) {
	settings, err := KubeletSettings(config)
	if err != nil {
		return nil
	}
	if sizing := sizingFile(settings, config.Spec.AutoSizingReserved); sizing != nil {
		files = append(files, nodeconfig.NewFile(nodefile.NodeSizing, sizing))
	}
	if level := config.Spec.LogLevel; level != nil {
		files = append(files, nodeconfig.NewFile(nodefile.KubeletLogLevel, fmt.Appendf(nil, "[Service]\nEnvironment=\"KUBELET_LOG_LEVEL=%d\"\n", *level)))
	}
	stock := p.stock(pool, nodefile.KubeletConf)
	merged := cmp.Or(stock.Facts().KubeletConf, p.usualKubeletConf()).DeepCopy()
	before, _ := yaml.Marshal(merged)
	p.overrideKubelet(merged, settings, config)
	after, _ := yaml.Marshal(merged)
	if stock != nil && bytes.Equal(before, after) {
		return append(files, *stock)
	}
	return append(files, nodeconfig.NewFile(nodefile.KubeletConf, after))
}

func (p *predictor) usualKubeletConf() *kubeletv1beta1.KubeletConfiguration {
	config := nodefile.Inspect(nodefile.KubeletConf, []byte(usualKubeletConf)).KubeletConf
	if p.Release.Since(22) {
		config.SystemReservedCgroup, config.EnforceNodeAllocatable = config.SystemCgroups, []string{"pods", "system-reserved-compressible"}
	}
	return config
}

// sizingFile moves systemReserved out of the settings. A script on the node passes it to the kubelet.
func sizingFile(settings *kubeletv1beta1.KubeletConfiguration, auto *bool) []byte {
	reserved := map[string]string{}
	for name := range nodefile.SizingVariables {
		if amount, set := settings.SystemReserved[name]; set {
			reserved[name] = amount
			delete(settings.SystemReserved, name)
		}
	}
	if len(reserved) == 0 && auto == nil {
		return nil
	}
	return fmt.Appendf(nil, "NODE_SIZING_ENABLED=%t\nSYSTEM_RESERVED_MEMORY=%s\nSYSTEM_RESERVED_CPU=%s\nSYSTEM_RESERVED_ES=%s\n",
		len(reserved) == 0 && ptr.Deref(auto, false),
		cmp.Or(reserved["memory"], "1Gi"), cmp.Or(reserved["cpu"], "500m"), cmp.Or(reserved["ephemeral-storage"], "1Gi"))
}

// overrideKubelet merges as MCO does, which takes no zero value from the administrator but protectKernelDefaults: false.
func (p *predictor) overrideKubelet(merged, settings *kubeletv1beta1.KubeletConfiguration, config *mcfgv1.KubeletConfig) {
	if profile := config.Spec.TLSSecurityProfile; profile != nil {
		merged.TLSMinVersion, merged.TLSCipherSuites = tlsSettings(profile, merged)
	}
	// MCO writes the kind and the version itself.
	settings.TypeMeta, settings.FeatureGates = merged.TypeMeta, nil
	if raw := config.Spec.KubeletConfig; raw != nil && bytes.Contains(raw.Raw, []byte(`"protectKernelDefaults":false`)) {
		merged.ProtectKernelDefaults = false
	}
	_ = mergo.Merge(merged, settings, mergo.WithOverride) // It fails only on two different types.

	enforcesSystem := func(key string) bool { return strings.HasPrefix(key, "system-reserved") }
	if enforced := settings.EnforceNodeAllocatable; len(enforced) > 0 && settings.SystemReservedCgroup == "" && !slices.ContainsFunc(enforced, enforcesSystem) {
		merged.SystemReservedCgroup = ""
	}
	if merged.ReservedSystemCPUs != "" && (p.Release.Since(22) || merged.SystemReservedCgroup != settings.SystemReservedCgroup) {
		merged.SystemReservedCgroup = ""
		merged.EnforceNodeAllocatable = slices.DeleteFunc(merged.EnforceNodeAllocatable, enforcesSystem)
	}
}

// tlsSettings keeps the release's cipher suites: a profile lists them under OpenSSL's names, which MCO translates.
func tlsSettings(profile *configv1.TLSSecurityProfile, current *kubeletv1beta1.KubeletConfiguration) (minVersion string, suites []string) {
	spec := configv1.TLSProfiles[profile.Type]
	if profile.Type == configv1.TLSProfileCustomType && profile.Custom != nil {
		spec = &profile.Custom.TLSProfileSpec
	}
	if spec == nil {
		return current.TLSMinVersion, current.TLSCipherSuites
	}
	if profile.Type == configv1.TLSProfileCustomType {
		// Leaving them out makes the file differ, as MCO's will.
		return string(spec.MinTLSVersion), nil
	}
	return string(spec.MinTLSVersion), current.TLSCipherSuites
}
