package probe

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	"k8s.io/utils/ptr"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig/content"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

const defaultMode = 0o644

// unvalidated files are rewritten by the daemon outside of any update, so it does not compare them.
var unvalidated = []string{
	"/etc/kubernetes/kubelet-ca.crt",
	"/etc/kubernetes/static-pod-resources/configmaps/cloud-config/ca-bundle.pem",
	"/etc/mco/internal-registry-pull-secret.json",
}

// appliedConfig compares the disk with the daemon's own copy of its config, as the daemon does before an update.
// So no content has to travel, in either direction.
func (h *host) appliedConfig() (setFacts, error) {
	text, err := h.read(mco.CurrentConfigFile)
	if absent(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	// The daemon has validated it, and doing so again would double the probe's heap.
	var config struct {
		Metadata struct{ Name string }
		Spec     struct {
			OSImageURL, KernelType      string
			Extensions, KernelArguments []string
			Config                      types.Config
		}
	}
	// The parser's own message could quote content.
	if json.Unmarshal(text, &config) != nil || config.Metadata.Name == "" || strings.HasPrefix(config.Spec.Config.Ignition.Version, "2.") {
		return nil, fmt.Errorf("%s is not a MachineConfig with Ignition 3", mco.CurrentConfigFile)
	}
	layered, err := h.text("/etc/machine-config-daemon/currentimage")
	c := &comparison{tree: h.tree, failures: err}
	for _, file := range config.Spec.Config.Storage.Files {
		c.file(&file)
	}
	linked, err := h.linkedUnits()
	c.failures = errors.Join(c.failures, err)
	for _, unit := range config.Spec.Config.Systemd.Units {
		c.unit(&unit, linked)
	}
	applied := &cluster.AppliedConfig{
		Name: config.Metadata.Name, Image: cmp.Or(strings.TrimSpace(layered), config.Spec.OSImageURL),
		Extensions: config.Spec.Extensions, KernelType: config.Spec.KernelType, Drift: c.drift,
	}
	if booted, _ := h.booted(); booted != nil {
		for _, argument := range kernelArgument.FindAllString(strings.Join(config.Spec.KernelArguments, " "), -1) {
			if !strings.Contains(" "+booted.options+" ", " "+argument+" ") {
				applied.MissingKernelArguments = append(applied.MissingKernelArguments, argument)
			}
		}
	}
	return func(facts *cluster.HostFacts) { facts.Config = applied }, c.failures
}

// comparison collects what differs, and what could not be compared.
type comparison struct {
	tree
	drift    []cluster.Drift
	failures error
}

func (c *comparison) file(file *types.File) {
	if slices.Contains(unvalidated, file.Path) {
		return
	}
	want, err := content.Read(content.File(ptr.Deref(file.Contents.Source, ""), ptr.Deref(file.Contents.Compression, "")))
	if err != nil {
		c.failures = errors.Join(c.failures, fmt.Errorf("%s: %w", file.Path, err))
		return
	}
	c.compare(file.Path, want, ptr.Deref(file.Mode, defaultMode))
}

func (c *comparison) compare(name string, want []byte, mode int) {
	drift := cluster.Drift{Path: name, Want: fmt.Sprintf("%04o", mode)}
	info, err := c.lstat(name)
	var have []byte
	if err == nil && info.Mode().IsRegular() && info.Size() == int64(len(want)) {
		have, err = c.read(name)
	}
	switch {
	case absent(err):
		drift.Kind = cluster.DriftMissing
	case err != nil:
		c.failures = errors.Join(c.failures, err)
		return
	case !info.Mode().IsRegular():
		drift.Kind = cluster.DriftType
	case info.Size() != int64(len(want)) || !bytes.Equal(have, want):
		drift.Kind = cluster.DriftContent
	case unixMode(info.Mode()) != mode && info.Mode() != fs.FileMode(mode).Perm():
		drift.Kind, drift.Have = cluster.DriftMode, fmt.Sprintf("%04o", unixMode(info.Mode()))
	default:
		return
	}
	c.drift = append(c.drift, drift)
}

func unixMode(mode fs.FileMode) int {
	bits := int(mode.Perm())
	for flag, bit := range map[fs.FileMode]int{fs.ModeSetuid: 0o4000, fs.ModeSetgid: 0o2000, fs.ModeSticky: 0o1000} {
		if mode&flag != 0 {
			bits |= bit
		}
	}
	return bits
}

func (c *comparison) unit(unit *types.Unit, linked map[string][]string) {
	name := nodefile.SystemdUnits + unit.Name
	for _, dropIn := range unit.Dropins {
		// An empty drop-in may be absent.
		if file, text := path.Join(name+".d", dropIn.Name), ptr.Deref(dropIn.Contents, ""); text != "" || c.exists(file) {
			c.compare(file, []byte(text), defaultMode)
		}
	}
	text := ptr.Deref(unit.Contents, "")
	if text == "" {
		return
	}
	if ptr.Deref(unit.Mask, false) {
		if c.realPath(name) != os.DevNull {
			c.drift = append(c.drift, cluster.Drift{Path: name, Kind: cluster.DriftMask})
		}
		return
	}
	c.compare(name, []byte(text), defaultMode)

	// systemd calls a unit that nothing can enable static, and a template with instances indirect. The daemon accepts both.
	install, enabled := nodefile.UnitSettings(unit.Name, text), len(linked[unit.Name]) > 0
	installable := install["Install.WantedBy"]+install["Install.RequiredBy"]+install["Install.Alias"] != ""
	if unit.Enabled != nil && *unit.Enabled != enabled && installable && !strings.Contains(unit.Name, "@.") {
		states := map[bool]string{true: "enabled", false: "disabled"}
		c.drift = append(c.drift, cluster.Drift{Path: name, Kind: cluster.DriftEnabled, Want: states[*unit.Enabled], Have: states[enabled]})
	}
}

// linkedUnits maps each unit that is enabled to the directories of its links, such as multi-user.target.wants.
func (t tree) linkedUnits() (map[string][]string, error) {
	linked := map[string][]string{}
	for _, base := range []string{nodefile.SystemdUnits, "/run/systemd/system/"} {
		entries, err := at(t, base, os.ReadDir)
		if err != nil && !absent(err) {
			return nil, err
		}
		for _, entry := range entries {
			if entry.Type()&fs.ModeSymlink != 0 {
				// An alias.
				if target := path.Base(t.realPath(base + entry.Name())); target != entry.Name() {
					linked[target] = append(linked[target], "")
				}
			}
			if !slices.Contains([]string{".wants", ".requires", ".upholds"}, path.Ext(entry.Name())) {
				continue
			}
			units, err := t.files(base + entry.Name())
			if err != nil {
				return nil, err
			}
			for _, unit := range units {
				linked[unit] = append(linked[unit], entry.Name())
			}
		}
	}
	return linked, nil
}
