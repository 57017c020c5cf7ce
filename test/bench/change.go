package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// everyPool gives both pools a reboot, so that the runs with and without it rehearse the same nodes.
const everyPool = `apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata: {name: 50-chrony-%[1]s, labels: {machineconfiguration.openshift.io/role: %[1]s}}
spec:
  config:
    ignition: {version: 3.4.0}
    storage: {files: [{path: /etc/chrony.conf, mode: 0644, contents: {source: "data:,iburst"}}]}
---
`

// change compares the CPU time of a pre-flight with and without -f. The two take turns.
func (b bench) change(ctx context.Context) error {
	folder, err := os.MkdirTemp("", "flightgate-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	dump, err := os.Create(filepath.Join(folder, "cluster.yaml"))
	if err != nil {
		return err
	}
	change := filepath.Join(folder, "change.yaml")
	text := fmt.Sprintf(everyPool, "master") + fmt.Sprintf(everyPool, "worker")
	if err := cmp.Or(writeList(dump, newCluster(b.size, roomy)), dump.Close(), os.WriteFile(change, []byte(text), 0o600)); err != nil {
		return err
	}
	var cpu [2][]time.Duration
	for range smallRuns {
		for i, more := range [][]string{nil, {"-f", change}} {
			took, err := measurePre(ctx, b.binary, b.size, roomy, append([]string{"--from", dump.Name(), "--complete"}, more...)...)
			if err != nil {
				return err
			}
			cpu[i] = append(cpu[i], took.cpu)
		}
	}
	slices.Sort(cpu[0])
	slices.Sort(cpu[1])
	without, with := cpu[0][smallRuns/2].Seconds(), cpu[1][smallRuns/2].Seconds()
	fmt.Printf("| Nodes | CPU time of `pre` | With `-f` | Times |\n|---|---|---|---|\n| %d | %.2f s | %.2f s | %.2f |\n\n", b.size, without, with, with/without)
	return nil
}
