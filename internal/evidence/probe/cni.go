package probe

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/flightgate/cluster"
)

const (
	multusConfigDir = "/run/multus/cni/net.d"
	multusFile      = "00-multus.conf"
)

// usualFiles tells the name of a deleted configuration from the plugin that is installed. Multus comes first, as its file does.
var usualFiles = []struct{ plugin, file string }{
	{"multus-shim", multusFile},
	{"multus", multusFile},
	{"ovn-k8s-cni-overlay", "10-ovn-kubernetes.conf"},
	{"openshift-sdn", "80-openshift-network.conf"},
	{"cilium-cni", "05-cilium.conflist"},
	{"calico", "10-calico.conflist"},
	{"flannel", "10-flannel.conflist"},
}

// cniDirectories examines the runtime's directory, and the one that Multus takes the cluster network from.
func (t tree) cniDirectories() ([]cluster.CNIDirectory, error) {
	runtime, err := t.runtime()
	if err != nil {
		return nil, err
	}
	first, winner, err := t.examine(runtime)
	if err != nil {
		return nil, err
	}
	delegate, ok := t.delegateOf(runtime, winner)
	if !ok {
		return []cluster.CNIDirectory{first}, nil
	}
	second, _, err := t.examine(delegate)
	return []cluster.CNIDirectory{first, second}, err
}

// delegateOf says where Multus reads, if that is a second directory that pods depend on.
func (t tree) delegateOf(runtime reader, winner *config) (reader, bool) {
	delegate := reader{name: multus, dir: multusConfigDir, pluginDirs: runtime.pluginDirs}
	if winner == nil {
		// Multus writes its own file only once the cluster network has written one here, so the cause may lie here.
		return delegate, runtime.dir != multusConfigDir && t.exists(multusConfigDir) && t.usualFile(runtime) == multusFile
	}
	if winner.plugins[0].Network.Type != "multus" && winner.plugins[0].Network.Type != "multus-shim" {
		return reader{}, false
	}
	var settings struct{ ClusterNetwork, ReadinessIndicatorFile, BinDir string }
	_ = json.Unmarshal(winner.plugins[0].Bytes, &settings) // A setting of another type is as good as absent.
	named := settings.ClusterNetwork
	if !path.IsAbs(named) {
		named = settings.ReadinessIndicatorFile
	}
	if !isConfig(named) {
		return reader{}, false
	}
	// Multus's daemon writes paths as its own container sees them.
	if onNode, ok := strings.CutPrefix(named, "/host/"); ok {
		named = "/" + onNode
	}
	delegate.dir, delegate.file = path.Dir(named), path.Base(named)
	if delegate.dir == defaultConfigDir {
		delegate.dir = runtime.dir
	}
	if settings.BinDir != "" && !slices.Contains(delegate.pluginDirs, settings.BinDir) {
		delegate.pluginDirs = append([]string{settings.BinDir}, delegate.pluginDirs...)
	}
	return delegate, true
}

// examine reads a directory as its reader does. It also returns the winner, if there is one.
func (t tree) examine(r reader) (cluster.CNIDirectory, *config, error) {
	dir := cluster.CNIDirectory{Path: r.dir, Reader: r.name, PluginDirs: r.pluginDirs}
	names, err := t.files(r.dir)
	if err != nil {
		return dir, nil, err
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		return !isConfig(name) || r.name == multus && (strings.HasPrefix(name, "00-multus") || path.Ext(name) == ".json")
	})
	if expected := t.expectedFile(r, names); expected != "" && !slices.Contains(names, expected) {
		names = append(names, expected)
		slices.Sort(names)
	}
	var configs []*config
	for _, name := range names {
		configs = append(configs, t.readConfig(r, name))
		dir.Files = append(dir.Files, configs[len(configs)-1].CNIFile)
	}

	chosen := r.choose(configs)
	switch {
	case chosen == nil && r.network != "":
		dir.Fault, dir.Detail = cluster.CNIMissing, fmt.Sprintf("%s holds no configuration of the default network %q", r.dir, r.network)
	case chosen == nil:
		dir.Fault, dir.Detail = cluster.CNIMissing, r.dir+" holds no configuration file"
	case chosen.Fault != "":
		dir.Fault, dir.Detail = chosen.Fault, chosen.Detail
	default:
		dir.Winner = chosen.Name
		return dir, chosen, nil
	}
	return dir, nil, nil
}

// choose returns the configuration that the reader ends up with or, failing that, the one that it should have had.
func (r reader) choose(configs []*config) *config {
	var fallback *config
	for _, c := range configs {
		if r.file != "" && c.Name != r.file || r.network != "" && c.Network != "" && c.Network != r.network {
			continue
		}
		// CRI-O alone passes over a file that it cannot load. One that the probe could not read may well load.
		if c.Fault != cluster.CNIMissing && r.name != crio || c.loads || c.Fault == cluster.CNIUnreadable {
			return c
		}
		fallback = cmp.Or(fallback, c)
	}
	return fallback
}

// expectedFile names the configuration that ought to be among those present, or returns "".
func (t tree) expectedFile(r reader, present []string) string {
	switch {
	case r.file != "":
		return r.file
	case len(present) == 0:
		return t.usualFile(r)
	case r.name == multus || r.dir == multusConfigDir || slices.ContainsFunc(present, func(name string) bool { return strings.HasPrefix(name, "00-multus") }):
		return ""
	}
	// A cluster network that waits for Multus: whatever wins here instead is the wrong network.
	if waiting, _ := t.files(multusConfigDir); slices.ContainsFunc(waiting, isConfig) {
		return multusFile
	}
	return ""
}

func (t tree) usualFile(r reader) string {
	for _, usual := range usualFiles {
		installed, _ := t.hasProgram(r.pluginDirs, usual.plugin)
		if installed && (r.name != multus || usual.file != multusFile) {
			return usual.file
		}
	}
	return ""
}

func isConfig(name string) bool {
	return slices.Contains([]string{".conf", ".conflist", ".json"}, path.Ext(name))
}
