package pull

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// OSNames lists the names that releases have given to the OS image, the preferred first.
var OSNames = []string{"rhel-coreos", "stream-coreos", "rhel-coreos-8", "centos-stream-coreos-9", "fedora-coreos", "machine-os-content"}

// BootNames lists the images of a release without which no node finishes its update.
var BootNames = []string{"pod", "machine-config-operator"}

// firstBoot is the file for which the units wait that run at a node's first boot only.
const firstBoot = "/etc/ignition-machine-config-encapsulated.json"

// ImagesOf lists a rendered config's OS image, then the images that a node runs before or beside its kubelet:
// the pause image, and those of static pods and enabled units.
func ImagesOf(config *mcfgv1.MachineConfig) (images []Image) {
	if config.Spec.OSImageURL != "" {
		images = append(images, Image{Name: config.Spec.OSImageURL, OS: true})
	}
	content, names := nodeconfig.Of(config), []string{nodeconfig.RuntimeOf(config).PauseImage}
	for _, file := range content.Files {
		if path.Dir(file.Path) == "/etc/kubernetes/manifests" {
			names = append(names, file.Facts().Images...)
		}
	}
	for _, unit := range content.Units {
		if facts := unit.Text.Facts(); ptr.Deref(unit.Enabled, false) && facts.Unit != nil && !slices.Contains(facts.Unit.Conditions, firstBoot) {
			names = append(names, facts.Images...)
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if name != "" && !strings.HasPrefix(name, "localhost/") {
			images = append(images, Image{Name: name})
		}
	}
	return images
}

// RegistriesOf returns the registries.conf and drop-ins of a rendered config.
func RegistriesOf(config *mcfgv1.MachineConfig) (Registries, error) {
	files := Registries{}
	for _, file := range nodeconfig.Of(config).Files {
		if !nodefile.IsRegistriesFile(file.Path) {
			continue
		}
		if files[file.Path] = file.Facts().Registries; files[file.Path] == nil {
			return nil, fmt.Errorf("%s of %s: %s", file.Path, config.Name, cmp.Or(nodeconfig.Of(config).Lacks, "it cannot be read"))
		}
	}
	return files, nil
}
