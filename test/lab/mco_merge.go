package lab

import (
	"cmp"
	"crypto/md5"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/coreos/ignition/v2/config/v3_5"
	"github.com/coreos/ignition/v2/config/v3_5/types"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var supportedExtensions = []string{"ipsec", "kerberos", "kernel-devel", "sandboxed-containers", "sysstat", "two-node-ha", "usbguard"}

// mergeConfigs renders a pool's MachineConfigs: those of the role worker by name, and then the others by name.
// The result is named by its content, so that a revert leads back to the earlier name.
func mergeConfigs(pool, version string, sources []mcfgv1.MachineConfig) (*mcfgv1.MachineConfig, error) {
	order := func(config mcfgv1.MachineConfig) string {
		if config.Labels[roleLabel] == "worker" {
			return "0" + config.Name
		}
		return "1" + config.Name
	}
	sources = slices.SortedFunc(slices.Values(sources), func(a, b mcfgv1.MachineConfig) int { return cmp.Compare(order(a), order(b)) })
	spec := mcfgv1.MachineConfigSpec{KernelType: "default", OSImageURL: releaseOSImage(version)}
	var merged types.Config
	for _, source := range sources {
		content, err := parseIgnition(&source)
		if err == nil {
			err = validateConfig(&source.Spec, &content)
		}
		if err != nil {
			return nil, fmt.Errorf("parsing Ignition config of %s failed: %w", source.Name, err)
		}
		merged = v3_5.Merge(merged, content)
		spec.FIPS = spec.FIPS || source.Spec.FIPS
		spec.OSImageURL = cmp.Or(source.Spec.OSImageURL, spec.OSImageURL)
		spec.KernelArguments = append(spec.KernelArguments, source.Spec.KernelArguments...)
		spec.Extensions = append(spec.Extensions, source.Spec.Extensions...)
		if source.Spec.KernelType != "default" {
			spec.KernelType = cmp.Or(source.Spec.KernelType, spec.KernelType)
		}
	}
	if spec.KernelType != "default" && slices.Contains(spec.Extensions, "kernel-devel") {
		return nil, errors.New("the extension kernel-devel needs the default kernel")
	}
	for i, file := range merged.Storage.Files {
		merged.Storage.Files[i].Overwrite = cmp.Or(file.Overwrite, new(true))
	}
	spec.Config = encodeIgnition(merged)
	text, _ := json.Marshal(spec) // Plain structs always encode.
	return &mcfgv1.MachineConfig{
		TypeMeta: metav1.TypeMeta{APIVersion: mcfgv1.GroupVersion.String(), Kind: "MachineConfig"},
		ObjectMeta: metav1.ObjectMeta{
			Name:        fmt.Sprintf("rendered-%s-%x", pool, md5.Sum(append(text, version...))),
			Annotations: map[string]string{releaseAnnotation: version, controllerAnnotation: "lab"},
		},
		Spec: spec,
	}, nil
}

// parsedIgnition maps the text of a valid config to its content, since every render parses the same ones again.
var parsedIgnition sync.Map

// parseIgnition drops unknown keys, as MCO does.
func parseIgnition(config *mcfgv1.MachineConfig) (types.Config, error) {
	if config.Spec.Config.Raw == nil {
		return types.Config{}, nil
	}
	if known, ok := parsedIgnition.Load(string(config.Spec.Config.Raw)); ok {
		return known.(types.Config), nil
	}
	content, report, err := v3_5.ParseCompatibleVersion(config.Spec.Config.Raw)
	if err != nil {
		return content, fmt.Errorf("%w\n%s", err, report.String())
	}
	// A plain file must not inherit the compression of one that it overrides.
	for i, file := range content.Storage.Files {
		content.Storage.Files[i].Contents.Compression = cmp.Or(file.Contents.Compression, new(""))
	}
	parsedIgnition.Store(string(config.Spec.Config.Raw), content)
	return content, nil
}

func validateConfig(spec *mcfgv1.MachineConfigSpec, content *types.Config) error {
	if slices.Contains(spec.KernelArguments, FaultRender) {
		return errors.New(FaultRender)
	}
	if !slices.Contains([]string{"", "default", "realtime", "64k-pages"}, spec.KernelType) {
		return fmt.Errorf("kernelType %s is unknown", spec.KernelType)
	}
	for _, extension := range spec.Extensions {
		if !slices.Contains(supportedExtensions, extension) {
			return fmt.Errorf("the extension %s is unknown", extension)
		}
	}
	for _, file := range content.Storage.Files {
		if file.Mode != nil && *file.Mode > 0o777 {
			return fmt.Errorf("the mode %#o of %s is above 0777", *file.Mode, file.Path)
		}
	}
	return nil
}

// reconcilable says why a running node could not go from one rendered config to the next, or returns nil.
func reconcilable(current, next *mcfgv1.MachineConfig) error {
	was, wasErr := parseIgnition(current)
	is, isErr := parseIgnition(next)
	if err := errors.Join(wasErr, isErr); err != nil {
		return err
	}
	fixed := []struct {
		name    string
		was, is any
	}{
		{"fips", current.Spec.FIPS, next.Spec.FIPS},
		{"kernelArguments in the Ignition config", was.KernelArguments, is.KernelArguments},
		{"passwd.groups", was.Passwd.Groups, is.Passwd.Groups},
		{"storage.disks", was.Storage.Disks, is.Storage.Disks},
		{"storage.filesystems", was.Storage.Filesystems, is.Storage.Filesystems},
		{"storage.raid", was.Storage.Raid, is.Storage.Raid},
		{"storage.directories", was.Storage.Directories, is.Storage.Directories},
	}
	for _, section := range fixed {
		if !reflect.DeepEqual(section.was, section.is) {
			return fmt.Errorf("%s cannot change", section.name)
		}
	}
	if len(is.Storage.Links) > 0 && !reflect.DeepEqual(was.Storage.Links, is.Storage.Links) {
		return errors.New("storage.links cannot change")
	}
	for _, file := range is.Storage.Files {
		if len(file.Append) > 0 || file.Path == "/run/machine-config-daemon-force" {
			return fmt.Errorf("%s appends, or is the force file", file.Path)
		}
	}
	for _, user := range is.Passwd.Users {
		if !reflect.DeepEqual(user, types.PasswdUser{Name: "core", SSHAuthorizedKeys: user.SSHAuthorizedKeys, PasswordHash: user.PasswordHash}) {
			return errors.New("only the SSH keys and the password of the user core can change")
		}
	}
	return nil
}
