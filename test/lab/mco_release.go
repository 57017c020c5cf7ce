package lab

import (
	"encoding/json"
	"fmt"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/vincent-petithory/dataurl"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	kubeletv1beta1 "k8s.io/kubelet/config/v1beta1"
)

const (
	mco                  = "machineconfiguration.openshift.io/"
	roleLabel            = mco + "role"
	releaseAnnotation    = mco + "release-image-version"
	controllerAnnotation = mco + "generated-by-controller-version"
)

const (
	kubeletConfPath    = "/etc/kubernetes/kubelet.conf"
	nodeSizingPath     = "/etc/node-sizing-enabled.env"
	registriesConfPath = "/etc/containers/registries.conf"
	storageConfPath    = "/etc/containers/storage.conf"
	crioDropInsPath    = "/etc/crio/crio.conf.d/"
)

// The release's own files, cut down to a few lines each. Like the real one, kubelet.conf has a feature gate that only OpenShift knows.
const (
	releaseKubeletConf = `kind: KubeletConfiguration
apiVersion: kubelet.config.k8s.io/v1beta1
cgroupDriver: systemd
cgroupRoot: /
clusterDomain: cluster.local
featureGates: {MachineConfigNodes: true, RotateKubeletServerCertificate: true}
maxPods: 250
podPidsLimit: 4096
protectKernelDefaults: true
rotateCertificates: true
serverTLSBootstrap: true
staticPodPath: /etc/kubernetes/manifests
systemCgroups: /system.slice
`
	releaseKubeletUnit = `[Unit]
Requires=crio.service
[Service]
ExecStart=/usr/bin/kubelet --config=/etc/kubernetes/kubelet.conf
[Install]
WantedBy=multi-user.target
`
	releaseCRIOConf       = "[crio.runtime]\nlog_level = \"info\"\ndefault_runtime = \"crun\"\n[crio.network]\nnetwork_dir = \"/etc/kubernetes/cni/net.d/\"\n"
	releaseRegistriesConf = "unqualified-search-registries = [\"registry.example.com\"]\n"
	releaseStorageConf    = "[storage]\ndriver = \"overlay\"\ngraphroot = \"/var/lib/containers/storage\"\n"
	releasePullSecret     = `{"auths": {"registry.example.com": {"auth": "bGFiOmxhYg=="}}}`
)

// releaseConfigs are the MachineConfigs that a built-in pool has in a new cluster.
func releaseConfigs(pool string) []mcfgv1.MachineConfig {
	kubelet := types.Config{
		Storage: types.Storage{Files: []types.File{newFile(kubeletConfPath, releaseKubeletConf)}},
		Systemd: types.Systemd{Units: []types.Unit{{Name: "kubelet.service", Enabled: new(true), Contents: new(releaseKubeletUnit)}}},
	}
	return []mcfgv1.MachineConfig{
		*generatedConfig("00-"+pool, pool, withFiles(
			newFile("/var/lib/kubelet/config.json", releasePullSecret), newFile(storageConfPath, releaseStorageConf), sizingFile(false, nil))),
		*generatedConfig("01-"+pool+"-container-runtime", pool, withFiles(
			newFile(registriesConfPath, releaseRegistriesConf), newFile(crioDropInsPath+"00-default", releaseCRIOConf))),
		*generatedConfig("01-"+pool+"-kubelet", pool, kubelet),
		*poolKubeletConfig(pool, releaseKubeletSettings()),
		*registriesConfig(pool),
	}
}

// poolKubeletConfig is the kubelet.conf that MCO gives every pool. It keeps the workers' KubeletConfigs from reaching a custom pool.
func poolKubeletConfig(pool string, settings *kubeletv1beta1.KubeletConfiguration) *mcfgv1.MachineConfig {
	return generatedConfig("98-"+pool+"-generated-kubelet", pool, withFiles(kubeletConfFile(settings)))
}

func registriesConfig(pool string, files ...types.File) *mcfgv1.MachineConfig {
	return generatedConfig("99-"+pool+"-generated-registries", pool, withFiles(files...))
}

func releaseOSImage(version string) string {
	return fmt.Sprintf("registry.example.com/os@sha256:%064x", version)
}

func generatedConfig(name, pool string, content types.Config) *mcfgv1.MachineConfig {
	return &mcfgv1.MachineConfig{
		TypeMeta:   metav1.TypeMeta{APIVersion: mcfgv1.GroupVersion.String(), Kind: "MachineConfig"},
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{roleLabel: pool}, Annotations: map[string]string{controllerAnnotation: "lab"}},
		Spec:       mcfgv1.MachineConfigSpec{Config: encodeIgnition(content)},
	}
}

func encodeIgnition(content types.Config) runtime.RawExtension {
	content.Ignition.Version = types.MaxVersion.String()
	raw, _ := json.Marshal(content) // Plain structs always encode.
	return runtime.RawExtension{Raw: raw}
}

func withFiles(files ...types.File) types.Config {
	return types.Config{Storage: types.Storage{Files: files}}
}

func newFile(path, content string) types.File {
	return types.File{
		Node:          types.Node{Path: path, Overwrite: new(true)},
		FileEmbedded1: types.FileEmbedded1{Mode: new(0o644), Contents: types.Resource{Source: new(dataurl.EncodeBytes([]byte(content))), Compression: new("")}},
	}
}
