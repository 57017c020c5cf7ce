package rehearsal

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

var (
	virtualMachines = cluster.Custom(cluster.KindInfo{Group: "kubevirt.io", Version: "v1", Kind: "VirtualMachineInstance", Resource: "virtualmachineinstances", Namespaced: true}).
			Reading("spec.evictionStrategy", "status.conditions")
	kubeVirts = cluster.Custom(cluster.KindInfo{Group: "kubevirt.io", Version: "v1", Kind: "KubeVirt", Resource: "kubevirts", Namespaced: true}).
			Reading("spec.configuration.evictionStrategy")
)

// virtualMachine keeps a launcher pod. KubeVirt's webhook answers an eviction by starting a live migration, for which
// a second launcher must run beside the first. With the strategy LiveMigrate it refuses a machine that cannot migrate.
type virtualMachine struct {
	kept
	strategy string
	// immovable says why it cannot migrate, or is "".
	immovable string
}

func kubeVirt(m *model, r *resident) keeper {
	if !controlledBy(r, "kubevirt.io", "VirtualMachineInstance") {
		return nil
	}
	vm := &virtualMachine{kept: kept{r.owner.ref}}
	if !m.pass.Need(virtualMachines, r.Namespace) {
		// Its budget is at zero by design, and proves nothing.
		return vm
	}
	instance := virtualMachines.Get(m.snapshot, r.Namespace, vm.ref.Name)
	if instance == nil {
		return nil
	}
	vm.strategy, vm.immovable = text(instance, "spec", "evictionStrategy"), whyImmovable(instance)
	if vm.strategy == "" && m.pass.Need(kubeVirts) {
		for _, installation := range kubeVirts.All(m.snapshot) {
			vm.strategy = text(installation, "spec", "configuration", "evictionStrategy")
		}
	}
	if vm.strategy == "LiveMigrateIfPossible" && vm.immovable == "" {
		vm.strategy = "LiveMigrate"
	}
	if vm.strategy != "LiveMigrate" && vm.strategy != "External" {
		return nil
	}
	return vm
}

func whyImmovable(instance *unstructured.Unstructured) string {
	conditions, _, _ := unstructured.NestedFieldNoCopy(instance.Object, "status", "conditions")
	list, _ := conditions.([]any)
	for _, entry := range list {
		fields, _ := entry.(map[string]any)
		if condition := (&unstructured.Unstructured{Object: fields}); text(condition, "type") == "LiveMigratable" && text(condition, "status") == "False" {
			return cmp.Or(strings.Trim(text(condition, "reason")+": "+text(condition, "message"), ": "), "LiveMigratable is False")
		}
	}
	return ""
}

func (vm *virtualMachine) decide(p *play, x *pod) answer {
	switch {
	case vm.strategy == "":
		return granted
	case vm.strategy == "External" || vm.immovable != "":
		return refused
	case !x.succeeded:
		p.replace(x)
	}
	if p.current[x.origin.index].state == ready {
		return granted
	}
	return waits
}

func (vm *virtualMachine) explain(p *play, x *pod) Obstacle {
	stop := checks.Command("virtctl", "stop", vm.ref.Name, "-n", vm.ref.Namespace)
	switch {
	case vm.strategy == "External":
		return Obstacle{
			Cause: OperatorHolds, Why: vm.ref.String() + " leaves its eviction to an external controller",
			Advice: "Make sure that the controller runs, or stop the machine for the rollout", Command: stop, Doubt: "that controller may move it",
		}
	case vm.immovable != "":
		return Obstacle{
			Cause: VMCannotMigrate, Why: fmt.Sprintf("%s must live-migrate and cannot (%s)", vm.ref, vm.immovable),
			Advice: "Set its evictionStrategy to LiveMigrateIfPossible and restart it, or stop it for the rollout", Command: stop,
		}
	}
	obstacle := p.whyNotReady(p.current[x.origin.index])
	obstacle.Cause = VMCannotMigrate
	obstacle.Why = fmt.Sprintf("%s must live-migrate, and %s", vm.ref, strings.Replace(obstacle.Why, "the replacement", "its second launcher", 1))
	fixes := append(obstacle.Fixes(), Fix{Advice: "Stop the machine for the rollout", Command: stop})
	for i := range fixes {
		if fixes[i].Command == "" {
			fixes[i].Advice, fixes[i].Command = fixes[i].Advice+"; or stop the machine for the rollout", stop
		}
	}
	obstacle.setFixes(fixes)
	return obstacle
}
