package probe

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/BurntSushi/toml"

	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// The programs that read CNI configurations.
const (
	crio       = "cri-o"
	containerd = "containerd"
	multus     = "multus"
)

const (
	openShiftConfigDir = "/etc/kubernetes/cni/net.d"
	defaultConfigDir   = "/etc/cni/net.d"
	defaultPluginDir   = "/opt/cni/bin"
)

// reader is a program that picks one CNI configuration from a directory.
type reader struct {
	name       string
	dir        string
	pluginDirs []string
	// network and file, when set, name the only configuration that it will take.
	network, file string
}

// runtime finds the container runtime, by its process or else by its files, and reads its network settings.
func (t tree) runtime() (reader, error) {
	switch {
	case t.process("crio") != "":
		return t.crio()
	case t.process("containerd") != "":
		return t.containerd()
	case t.exists("/etc/crio") || t.exists(openShiftConfigDir):
		return t.crio()
	}
	return t.containerd()
}

func (t tree) crio() (reader, error) {
	var config nodefile.CRIOConfig
	settings := &config.Crio.Network
	settings.Dir, settings.PluginDirs = defaultConfigDir, []string{defaultPluginDir}
	if !t.exists("/etc/crio") && t.exists(openShiftConfigDir) {
		settings.Dir, settings.PluginDirs = openShiftConfigDir, []string{"/var/lib/cni/bin", "/usr/libexec/cni"}
	}
	dropIns, err := t.glob(nodefile.CRIODropIns + "*")
	if err != nil {
		return reader{}, err
	}
	if err := t.decodeTOML(&config, append([]string{nodefile.CRIOConf}, dropIns...)...); err != nil {
		return reader{}, err
	}
	if settings.PluginDir != "" {
		settings.PluginDirs = append(settings.PluginDirs, settings.PluginDir)
	}
	return reader{name: crio, dir: path.Clean(settings.Dir), pluginDirs: settings.PluginDirs, network: settings.Default}, nil
}

func (t tree) containerd() (reader, error) {
	type criPlugin struct {
		CNI struct {
			Dir        string   `toml:"conf_dir"`
			PluginDir  string   `toml:"bin_dir"`
			PluginDirs []string `toml:"bin_dirs"`
		}
	}
	var config struct {
		Imports []string
		// Each version of the format has its own name for the plugin.
		Plugins struct {
			V1 criPlugin `toml:"cri"`
			V2 criPlugin `toml:"io.containerd.grpc.v1.cri"`
			V3 criPlugin `toml:"io.containerd.cri.v1.runtime"`
		}
	}
	if err := t.decodeTOML(&config, "/etc/containerd/config.toml"); err != nil {
		return reader{}, err
	}
	for _, pattern := range slices.Clone(config.Imports) {
		if !path.IsAbs(pattern) {
			pattern = path.Join("/etc/containerd", pattern)
		}
		imports, err := t.glob(pattern)
		if err == nil {
			err = t.decodeTOML(&config, imports...)
		}
		if err != nil {
			return reader{}, err
		}
	}
	found := reader{name: containerd, dir: defaultConfigDir, pluginDirs: []string{defaultPluginDir}}
	for _, plugin := range []criPlugin{config.Plugins.V1, config.Plugins.V2, config.Plugins.V3} {
		found.dir = path.Clean(cmp.Or(plugin.CNI.Dir, found.dir))
		if plugin.CNI.PluginDir != "" {
			found.pluginDirs = []string{plugin.CNI.PluginDir}
		} else if len(plugin.CNI.PluginDirs) > 0 {
			found.pluginDirs = plugin.CNI.PluginDirs
		}
	}
	return found, nil
}

// decodeTOML lays each file that exists over the ones before.
func (t tree) decodeTOML(config any, names ...string) error {
	for _, name := range names {
		text, err := t.read(name)
		if err != nil && !absent(err) {
			return err
		}
		if err := toml.Unmarshal(text, config); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// glob takes wildcards in the last element only.
func (t tree) glob(pattern string) ([]string, error) {
	names, err := t.files(path.Dir(pattern))
	var matches []string
	for _, name := range names {
		if ok, _ := path.Match(path.Base(pattern), name); ok {
			matches = append(matches, path.Join(path.Dir(pattern), name))
		}
	}
	return matches, err
}
