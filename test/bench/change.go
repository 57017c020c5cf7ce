package main

import (
	"context"
	"fmt"
	"os"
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
func (b *bench) change(ctx context.Context) error {
	const limit = 1.1
	d, err := writeDump(production(b.size), jsonList)
	if err != nil {
		return err
	}
	defer d.remove()
	change := d.path + "-change.yaml"
	if err := os.WriteFile(change, []byte(fmt.Sprintf(everyPool, "master")+fmt.Sprintf(everyPool, "worker")), 0o600); err != nil {
		return err
	}
	defer func() { _ = os.Remove(change) }()
	var runs [2][]measurement
	for range turns {
		for i, args := range [][]string{nil, {"-f", change}} {
			m, err := b.preFrom(ctx, d, args...)
			if err != nil {
				return err
			}
			runs[i] = append(runs[i], m)
		}
	}
	without, with := typical(runs[0]), typical(runs[1])
	what, times := fmt.Sprintf("%d nodes with `-f`", b.size), ratio(with.cpu, without.cpu)
	b.record(what+", from JSON", with)
	b.goal(what+": CPU time against none", fmt.Sprintf("under %.1f times", limit), fmt.Sprintf("%.2f times", times), seconds(with.bare), times < limit)
	return nil
}
