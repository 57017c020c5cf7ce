package pull

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/internal/mco/ignition"
)

// OSNames lists the names that releases have given to the OS image, the preferred first.
var OSNames = []string{"rhel-coreos", "stream-coreos", "rhel-coreos-8", "centos-stream-coreos-9", "fedora-coreos", "machine-os-content"}

// BootNames lists the images of a release without which no node finishes its update.
var BootNames = []string{"pod", "machine-config-operator"}

const imageName = `[A-Za-z0-9][\w.:-]*/[\w./:@-]+`

var (
	pauseImage     = regexp.MustCompile(`(?m)^\s*pause_image\s*=\s*["'](` + imageName + `)["']`)
	staticPodImage = regexp.MustCompile(`(?m)^[\s-]*image:\s*["']?(` + imageName + `)["']?\s*$`)
	// A unit's text has no field for an image. MCO's units name theirs by digest, which nothing else looks like.
	pinnedImage = regexp.MustCompile(imageName + `@sha256:[0-9a-f]{64}`)
)

// ImagesOf lists a rendered config's OS image, then the images that a node runs before or beside its kubelet:
// the pause image, and those of static pods and enabled units.
func ImagesOf(config *mcfgv1.MachineConfig) (images []Image) {
	if config.Spec.OSImageURL != "" {
		images = append(images, Image{Name: config.Spec.OSImageURL, OS: true})
	}
	var names []string
	var pause, pauseFile string
	content := ignition.Of(config)
	for i := range content.Storage.Files {
		file := &content.Storage.Files[i]
		crio := strings.HasPrefix(file.Path, "/etc/crio/crio.conf")
		if !crio && path.Dir(file.Path) != "/etc/kubernetes/manifests" {
			continue
		}
		// A saved snapshot has no content, and then names no image.
		text, _ := ignition.Content(file)
		if found := pauseImage.FindSubmatch(text); crio && found != nil && file.Path > pauseFile {
			pause, pauseFile = string(found[1]), file.Path
		}
		for _, found := range staticPodImage.FindAllSubmatch(text, -1) {
			names = append(names, string(found[1]))
		}
	}
	for _, unit := range content.Systemd.Units {
		text, _ := ignition.UnitText(unit.Contents)
		// The units that wait for this file run at a node's first boot only.
		if unit.Enabled == nil || !*unit.Enabled || strings.Contains(text, "ConditionPathExists=/etc/ignition-machine-config-encapsulated.json") {
			continue
		}
		for line := range strings.Lines(text) {
			if !strings.HasPrefix(strings.TrimSpace(line), "#") {
				names = append(names, pinnedImage.FindAllString(line, -1)...)
			}
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(append(names, pause)))) {
		if name != "" && !strings.HasPrefix(name, "localhost/") {
			images = append(images, Image{Name: name})
		}
	}
	return images
}

// RegistriesOf returns the registries.conf and drop-ins of a rendered config.
func RegistriesOf(config *mcfgv1.MachineConfig) (Registries, error) {
	files := Registries{}
	content := ignition.Of(config)
	for i := range content.Storage.Files {
		file := &content.Storage.Files[i]
		if !IsRegistriesFile(file.Path) {
			continue
		}
		text, err := ignition.Content(file)
		if err == nil {
			files[file.Path], err = Parse(text)
		}
		if err != nil {
			return nil, fmt.Errorf("%s of %s: %w", file.Path, config.Name, err)
		}
	}
	return files, nil
}
