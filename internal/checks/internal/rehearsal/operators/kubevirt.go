package operators

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/eviction"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

var (
	VirtualMachines = cluster.Custom(cluster.KindInfo{Group: "kubevirt.io", Version: "v1", Kind: "VirtualMachineInstance", Resource: "virtualmachineinstances", Namespaced: true}).
			Reading("spec.evictionStrategy", "spec.domain.{cpu.model,memory.guest,resources.requests.memory}", "status.{conditions,memory.guestCurrent}", migrationState)
	KubeVirts = cluster.Custom(cluster.KindInfo{Group: "kubevirt.io", Version: "v1", Kind: "KubeVirt", Resource: "kubevirts", Namespaced: true}).
			Reading("spec.configuration.{evictionStrategy,cpuModel}", "spec.configuration.migrations.{parallelMigrationsPerCluster,parallelOutboundMigrationsPerNode,bandwidthPerMigration}")
)

// virtualMachine is the hook of a launcher pod. KubeVirt's webhook answers an eviction by starting a live migration, for
// which a second launcher must run beside the first. With the strategy LiveMigrate it refuses a machine that cannot
// migrate.
type virtualMachine struct {
	baseHook
	strategy string
	// immovable says why it cannot migrate, or is "".
	immovable string
	instance  *unstructured.Unstructured
}

func (vm *virtualMachine) migrates() bool { return vm.strategy == "LiveMigrate" && vm.immovable == "" }

func kubeVirt(f *finder, info *model.PodInfo) eviction.Hook {
	vm := f.machineOf(info)
	if vm == nil {
		return nil
	}
	if vm.migrates() {
		if f.model.Migrations == nil {
			f.model.Migrations = f.migrationRules()
		}
		info.MigrationBytes = max(1, memoryOf(vm.instance, info.Pod))
	}
	return vm
}

// machineOf returns nil for a pod that is no launcher, or whose machine simply shuts down.
func (f *finder) machineOf(info *model.PodInfo) *virtualMachine {
	if !controlledBy(info, "kubevirt.io", "VirtualMachineInstance") {
		return nil
	}
	vm := &virtualMachine{baseHook: baseHook{info.Owner.Ref}}
	if !f.model.Pass.Need(VirtualMachines, info.Namespace) {
		// Its budget is at zero by design, and proves nothing.
		return vm
	}
	instance := VirtualMachines.Get(f.model.Snapshot, info.Namespace, vm.ref.Name)
	if instance == nil {
		return nil
	}
	vm.instance, vm.strategy, vm.immovable = instance, text(instance, "spec", "evictionStrategy"), whyImmovable(instance)
	if vm.strategy == "" && f.model.Pass.Need(KubeVirts) {
		vm.strategy = f.setting("evictionStrategy")
	}
	if vm.strategy == "LiveMigrateIfPossible" && vm.immovable == "" {
		vm.strategy = "LiveMigrate"
	}
	if vm.strategy != "LiveMigrate" && vm.strategy != "External" {
		return nil
	}
	return vm
}

// setting returns a field of KubeVirt's configuration as text, or "".
func (f *finder) setting(path ...string) string {
	installations := KubeVirts.All(f.model.Snapshot)
	if len(installations) == 0 {
		return ""
	}
	return scalar(installations[0], append([]string{"spec", "configuration"}, path...)...)
}

func whyImmovable(instance *unstructured.Unstructured) string {
	conditions, _, _ := unstructured.NestedFieldNoCopy(instance.Object, "status", "conditions")
	list, _ := conditions.([]any)
	for _, entry := range list {
		fields, _ := entry.(map[string]any)
		condition := (&unstructured.Unstructured{Object: fields})
		if text(condition, "type") == "LiveMigratable" && text(condition, "status") == "False" {
			return cmp.Or(strings.Trim(text(condition, "reason")+": "+text(condition, "message"), ": "), "LiveMigratable is False")
		}
	}
	return ""
}

func (vm *virtualMachine) Decide(api *eviction.API, pod *model.Pod) eviction.Answer {
	switch {
	case vm.strategy == "":
		return eviction.Granted
	case vm.strategy == "External" || vm.immovable != "":
		return eviction.Refused
	case !pod.Replaced:
		api.Controllers.Replace(pod)
	}
	if api.State.Current[pod.Info.Index].State == model.PodReady {
		return eviction.Granted
	}
	return eviction.Wait
}

func (vm *virtualMachine) Explain(api *eviction.API, pod *model.Pod) model.Obstacle {
	stop := checks.Command("virtctl", "stop", vm.ref.Name, "-n", vm.ref.Namespace)
	switch {
	case vm.strategy == "External":
		return model.Obstacle{
			Cause: model.OperatorHolds, Why: vm.ref.String() + " leaves its eviction to an external controller",
			Advice: "Make sure that the controller runs, or stop the machine for the rollout", Command: stop, Doubt: "that controller may move it",
		}
	case vm.immovable != "":
		return model.Obstacle{
			Cause: model.VMCannotMigrate, Why: fmt.Sprintf("%s must live-migrate and cannot (%s)", vm.ref, vm.immovable),
			Advice: "Set its evictionStrategy to LiveMigrateIfPossible and restart it, or stop it for the rollout", Command: stop,
		}
	}
	obstacle := api.Controllers.WhyNotReady(api.State.Current[pod.Info.Index])
	obstacle.Cause = model.VMCannotMigrate
	obstacle.Why = fmt.Sprintf("%s must live-migrate, and %s", vm.ref, strings.Replace(obstacle.Why, "the replacement", "its second launcher", 1))
	fixes := append(obstacle.Fixes(), model.Fix{Advice: "Stop the machine for the rollout", Command: stop})
	if cpu, alone := narrowedByCPU(api.Model, pod); alone {
		obstacle.Why = fmt.Sprintf("%s must live-migrate, and no other node that it may run on has %s", vm.ref, cpu)
		fixes = []model.Fix{{Advice: "Give it a CPU model that other nodes have and restart it, or stop it for the rollout", Command: stop}}
	} else if cpu != "" {
		obstacle.Why += ". It can move only to a node that has " + cpu
	}
	for i := range fixes {
		if fixes[i].Command == "" {
			fixes[i].Advice, fixes[i].Command = fixes[i].Advice+"; or stop the machine for the rollout", stop
		}
	}
	obstacle.SetFixes(fixes)
	return obstacle
}
