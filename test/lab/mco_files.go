package lab

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"dario.cat/mergo"
	"github.com/coreos/ignition/v2/config/v3_5/types"
	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	kubeletv1beta1 "k8s.io/kubelet/config/v1beta1"
	"sigs.k8s.io/yaml"
)

// kubeletFiles returns the files that MCO makes of a KubeletConfig, or why it refuses it.
// Like MCO, it drops unknown keys and passes values that the kubelet would refuse.
func kubeletFiles(source *unstructured.Unstructured, merged *kubeletv1beta1.KubeletConfiguration) (files []types.File, err error) {
	var config mcfgv1.KubeletConfig
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(source.Object, &config); err != nil {
		return nil, err
	}
	spec := config.Spec
	if spec.TLSSecurityProfile != nil {
		merged.TLSMinVersion, merged.TLSCipherSuites = tlsSettings(spec.TLSSecurityProfile)
	}
	var settings kubeletv1beta1.KubeletConfiguration
	if spec.KubeletConfig != nil {
		if err := json.Unmarshal(spec.KubeletConfig.Raw, &settings); err != nil {
			return nil, fmt.Errorf("kubeletConfig cannot be decoded: %w", err)
		}
		// The only zero value that overrides the release's.
		if bytes.Contains(spec.KubeletConfig.Raw, []byte(`"protectKernelDefaults":false`)) {
			merged.ProtectKernelDefaults = false
		}
	}
	if err := validateKubelet(&spec, &settings); err != nil {
		return nil, err
	}
	reserved := maps.Clone(settings.SystemReserved)
	maps.DeleteFunc(settings.SystemReserved, func(name, _ string) bool { return name == "memory" || name == "cpu" || name == "ephemeral-storage" })
	switch {
	case len(reserved) > len(settings.SystemReserved):
		files = append(files, sizingFile(false, reserved))
	case spec.AutoSizingReserved != nil:
		files = append(files, sizingFile(*spec.AutoSizingReserved, nil))
	}
	if spec.LogLevel != nil {
		files = append(files, newFile("/etc/systemd/system/kubelet.service.d/20-logging.conf", fmt.Sprintf("[Service]\nEnvironment=\"KUBELET_LOG_LEVEL=%d\"\n", *spec.LogLevel)))
	}
	if err := mergo.Merge(merged, &settings, mergo.WithOverride); err != nil {
		return nil, err
	}
	return append(files, kubeletConfFile(merged)), nil
}

// tlsSettings gives the suites their IANA names, and drops those that Go does not have.
func tlsSettings(profile *configv1.TLSSecurityProfile) (minVersion string, suites []string) {
	spec := cmp.Or(configv1.TLSProfiles[profile.Type], configv1.TLSProfiles[configv1.TLSProfileIntermediateType])
	if profile.Custom != nil {
		spec = &profile.Custom.TLSProfileSpec
	}
	known := slices.Concat(tls.CipherSuites(), tls.InsecureCipherSuites())
	asOpenSSL := strings.NewReplacer("TLS_RSA_WITH_", "", "TLS_", "", "_WITH", "", "AES_", "AES", "3DES_EDE_CBC", "DES-CBC3", "_CBC", "", "_POLY1305_SHA256", "-POLY1305", "_", "-")
	for _, name := range spec.Ciphers {
		if i := slices.IndexFunc(known, func(suite *tls.CipherSuite) bool { return suite.Name == name || asOpenSSL.Replace(suite.Name) == name }); i >= 0 {
			suites = append(suites, known[i].Name)
		}
	}
	return string(spec.MinTLSVersion), suites
}

func validateKubelet(spec *mcfgv1.KubeletConfigSpec, settings *kubeletv1beta1.KubeletConfiguration) error {
	owned := map[string]bool{
		"cgroupDriver": settings.CgroupDriver != "", "clusterDNS": len(settings.ClusterDNS) > 0, "clusterDomain": settings.ClusterDomain != "",
		"featureGates": len(settings.FeatureGates) > 0, "failSwapOn": settings.FailSwapOn != nil, "swapBehavior": settings.MemorySwap.SwapBehavior != "",
	}
	for _, key := range slices.Sorted(maps.Keys(owned)) {
		if owned[key] {
			return fmt.Errorf("%s may not be set", key)
		}
	}
	if spec.LogLevel != nil && (*spec.LogLevel < 0 || *spec.LogLevel > 10) {
		return errors.New("logLevel must be from 0 to 10")
	}
	if len(settings.SystemReserved) > 0 && spec.AutoSizingReserved != nil && *spec.AutoSizingReserved {
		return errors.New("autoSizingReserved and systemReserved exclude each other")
	}
	return nil
}

func releaseKubeletSettings() *kubeletv1beta1.KubeletConfiguration {
	settings := &kubeletv1beta1.KubeletConfiguration{}
	if err := yaml.UnmarshalStrict([]byte(releaseKubeletConf), settings); err != nil {
		panic(err)
	}
	return settings
}

func kubeletConfFile(settings *kubeletv1beta1.KubeletConfiguration) types.File {
	text, _ := yaml.Marshal(settings) // It was decoded from text.
	return newFile(kubeletConfPath, string(text))
}

func sizingFile(automatic bool, reserved map[string]string) types.File {
	return newFile(nodeSizingPath, fmt.Sprintf("NODE_SIZING_ENABLED=%t\nSYSTEM_RESERVED_MEMORY=%s\nSYSTEM_RESERVED_CPU=%s\nSYSTEM_RESERVED_ES=%s\n",
		automatic, cmp.Or(reserved["memory"], "1Gi"), cmp.Or(reserved["cpu"], "500m"), cmp.Or(reserved["ephemeral-storage"], "1Gi")))
}

// runtimeFiles returns the files that MCO makes of a ContainerRuntimeConfig, or why it refuses it.
func runtimeFiles(source *unstructured.Unstructured, _ *kubeletv1beta1.KubeletConfiguration) (files []types.File, err error) {
	var config mcfgv1.ContainerRuntimeConfig
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(source.Object, &config); err != nil {
		return nil, err
	}
	settings := cmp.Or(config.Spec.ContainerRuntimeConfig, &mcfgv1.ContainerRuntimeConfiguration{})
	dropIn := func(name, key string, value any) {
		files = append(files, newFile(crioDropInsPath+"01-ctrcfg-"+name, fmt.Sprintf("[crio.runtime]\n%s = %#v\n", key, value)))
	}
	if size := settings.OverlaySize; size != nil && size.Sign() < 0 {
		return nil, errors.New("overlaySize is negative")
	}
	if options := storageOptions(settings); options != "" {
		files = append(files, newFile(storageConfPath, releaseStorageConf+"[storage.options]\n"+options))
	}
	var artifactStores []string
	for _, store := range settings.AdditionalArtifactStores {
		artifactStores = append(artifactStores, string(store.Path))
	}
	if len(artifactStores) > 0 {
		files = append(files, newFile(crioDropInsPath+"01-ctrcfg-additionalArtifactStores", "[crio.runtime]\n"+tomlList("additional_artifact_stores", artifactStores)))
	}
	if level := settings.LogLevel; level != "" {
		if !slices.Contains([]string{"fatal", "panic", "error", "warn", "info", "debug", "trace"}, level) {
			return nil, fmt.Errorf("logLevel %q is unknown", level)
		}
		dropIn("logLevel", "log_level", level)
	}
	if limit := settings.PidsLimit; limit != nil {
		if *limit != 0 && *limit < 20 {
			return nil, errors.New("pidsLimit is below 20")
		}
		dropIn("pidsLimit", "pids_limit", *limit)
	}
	if size := settings.LogSizeMax; size != nil && !size.IsZero() {
		if size.Value() > 0 && size.Value() <= 8192 {
			return nil, errors.New("logSizeMax is 8 KiB or less")
		}
		dropIn("logSizeMax", "log_size_max", size.Value())
	}
	if settings.DefaultRuntime != "" {
		dropIn("defaultRuntime", "default_runtime", string(settings.DefaultRuntime))
	}
	return files, nil
}

func storageOptions(settings *mcfgv1.ContainerRuntimeConfiguration) (options string) {
	if size := settings.OverlaySize; size != nil && !size.IsZero() {
		options = fmt.Sprintf("size = %q\n", size)
	}
	var images, layers []string
	for _, store := range settings.AdditionalImageStores {
		images = append(images, string(store.Path))
	}
	for _, store := range settings.AdditionalLayerStores {
		layers = append(layers, strings.TrimSuffix(string(store.Path), ":ref")+":ref")
	}
	return options + tomlList("additionalimagestores", images) + tomlList("additionallayerstores", layers)
}

func tomlList(key string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	list, _ := json.Marshal(items) // They are strings.
	return fmt.Sprintf("%s = %s\n", key, list)
}
