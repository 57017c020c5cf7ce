package realsystemd

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// bootTargets stand in for the operating system's, so that only systemd's default dependencies are on trial.
var bootTargets = map[string]string{
	"local-fs.target":       "DefaultDependencies=no",
	"remote-fs.target":      "DefaultDependencies=no",
	"timers.target":         "DefaultDependencies=no",
	"sysinit.target":        "Wants=local-fs.target\nAfter=local-fs.target",
	"basic.target":          "Wants=sysinit.target timers.target\nAfter=sysinit.target",
	"network-online.target": "After=basic.target",
	"multi-user.target":     "Wants=basic.target remote-fs.target network-online.target\nAfter=basic.target",
}

func TestSystemdFindsTheSameOrderingCycles(t *testing.T) {
	if testing.Short() {
		t.Skip("needs systemd-analyze")
	}
	cycles, boots := 0, 40**seeds
	for seed := range boots {
		dir, units, texts := t.TempDir(), map[string]nodefile.BootUnit{}, randomBoot(rand.New(rand.NewPCG(uint64(seed), 0)))
		for name, text := range texts {
			part := nodefile.InspectUnit(name, text).Unit
			units[name] = nodefile.BootUnit{File: part, Enabled: true}
			require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
			for _, target := range part.Links.WantedBy {
				wants := filepath.Join(dir, target+".wants")
				require.NoError(t, os.MkdirAll(wants, 0o755))
				require.NoError(t, os.Symlink(filepath.Join(dir, name), filepath.Join(wants, name)))
			}
		}
		cmd := analyze(t)
		cmd.Args = append(cmd.Args, "verify", "--man=no", filepath.Join(dir, "multi-user.target"))
		cmd.Env = append(cmd.Env, "SYSTEMD_UNIT_PATH="+dir, "SYSTEMD_LOG_TARGET=console")
		output, _ := cmd.CombinedOutput() // It succeeds also when it has broken a cycle.

		boot := nodefile.NewBoot(units)
		found := slices.ContainsFunc(slices.Collect(maps.Keys(units)), func(name string) bool { return boot.Cycle(name) != nil })
		assert.Equal(t, strings.Contains(string(output), "ordering cycle"), found, "seed %d: %q\n%s", seed, texts, output)
		if found {
			cycles++
		}
	}
	t.Logf("%d of %d boots have a cycle", cycles, boots)
	assert.Positive(t, cycles)
	assert.Less(t, cycles, boots)
}

func randomBoot(random *rand.Rand) map[string]string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	own, targets := []string{"a.service", "b.service", "c.timer", "srv-d.mount"}, slices.Sorted(maps.Keys(bootTargets))
	bodies := []string{
		"[Service]\nExecStart=/bin/true", "[Service]\nExecStart=/bin/true", "[Timer]\nOnBootSec=1h",
		"[Mount]\nWhat=none\nWhere=/srv/d\n" + pick("Type=tmpfs", "Type=nfs", "Options=nofail", "Options=_netdev"),
	}
	texts := map[string]string{"c.service": "[Service]\nExecStart=/bin/true\n"}
	for name, settings := range bootTargets {
		texts[name] = "[Unit]\n" + settings + "\n"
	}
	for i, name := range own {
		other := pick(slices.Concat(own[:i], own[i+1:], targets)...)
		texts[name] = fmt.Sprintf("[Unit]\n%s\n%s=%s\n%s\n[Install]\nWantedBy=%s\n",
			pick("", "", "DefaultDependencies=no"), pick("After", "After", "Before", "Wants"), other, bodies[i], pick(append(targets, "rescue.target")...))
	}
	return texts
}
