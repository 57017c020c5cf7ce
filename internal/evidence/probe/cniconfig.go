package probe

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/containernetworking/cni/libcni"

	"example.com/flightgate/cluster"
)

// config is one CNI configuration file.
type config struct {
	cluster.CNIFile
	plugins []*libcni.PluginConfig
	// loads says that CRI-O accepts it. CRI-O looks for each plugin's binary, but not for that of its IPAM.
	loads bool
}

func (t tree) readConfig(r reader, name string) *config {
	c, place := &config{CNIFile: cluster.CNIFile{Name: name}}, path.Join(r.dir, name)
	fail := func(fault cluster.CNIFault, format string, args ...any) *config {
		c.Fault, c.Detail = fault, place+" "+fmt.Sprintf(format, args...)
		return c
	}
	text, err := t.read(place)
	switch {
	case absent(err):
		return fail(cluster.CNIMissing, "is missing")
	case errors.Is(err, errNotAFile):
		return fail(cluster.CNIInvalid, "is invalid: %v", errNotAFile)
	case err != nil:
		return fail(cluster.CNIUnreadable, "could not be read: %v", errors.Unwrap(err))
	}
	c.SHA256 = fmt.Sprintf("%x", sha256.Sum256(text))
	// A file that was being written at a power cut comes back as zeros.
	if len(bytes.Trim(text, " \t\r\n\x00")) == 0 {
		return fail(cluster.CNIEmpty, "is empty")
	}
	if c.Network, c.plugins, err = t.parseConfig(place, text); err != nil {
		return fail(cluster.CNIInvalid, "is invalid: %v", err)
	}
	if err := t.findPlugins(c, r.pluginDirs); err != nil {
		return fail(cluster.CNIUnreadable, "names a plugin that could not be looked for: %v", err)
	}
	if len(c.MissingPlugins) > 0 {
		return fail(cluster.CNIPluginMissing, "names a plugin with no binary in %s: %s", strings.Join(r.pluginDirs, " or "), strings.Join(c.MissingPlugins, ", "))
	}
	return c
}

// parseConfig goes by the extension, as the runtimes do.
func (t tree) parseConfig(place string, text []byte) (network string, plugins []*libcni.PluginConfig, err error) {
	if path.Ext(place) != ".conflist" {
		plugin, err := libcni.NetworkPluginConfFromBytes(text)
		if err != nil {
			return "", nil, err
		}
		return plugin.Network.Name, []*libcni.PluginConfig{plugin}, nil
	}
	list, err := libcni.NetworkConfFromBytes(text)
	if err != nil {
		return "", nil, err
	}
	if len(list.Plugins) == 0 {
		// Since CNI 1.1 a list may keep its plugins in a directory named after the network.
		list.Plugins, err = at(t, path.Join(path.Dir(place), list.Name), func(dir string) ([]*libcni.PluginConfig, error) {
			return libcni.NetworkPluginConfsFromFiles(dir, "")
		})
	}
	if err == nil && len(list.Plugins) == 0 {
		err = errors.New("it lists no plugins")
	}
	return list.Name, list.Plugins, err
}

func (t tree) findPlugins(c *config, dirs []string) error {
	for _, plugin := range c.plugins {
		for _, name := range []string{plugin.Network.Type, plugin.Network.IPAM.Type} {
			if name == "" || slices.Contains(c.Plugins, name) {
				continue
			}
			c.Plugins = append(c.Plugins, name)
			installed, err := t.hasProgram(dirs, name)
			if err != nil {
				return err
			}
			if !installed || strings.Contains(name, "/") {
				c.MissingPlugins = append(c.MissingPlugins, name)
			}
		}
	}
	c.loads = !slices.ContainsFunc(c.plugins, func(plugin *libcni.PluginConfig) bool {
		return slices.Contains(c.MissingPlugins, plugin.Network.Type)
	})
	return nil
}
