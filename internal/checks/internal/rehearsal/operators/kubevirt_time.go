package operators

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	resourcehelper "k8s.io/component-helpers/resource"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/rolloutplan"
)

const (
	migrationState = "status.migrationState.{startTimestamp,endTimestamp,completed,failed}"
	// The first two are KubeVirt's defaults. The last is 10 Gbit/s.
	defaultPerNode, defaultPerCluster = 2, 5
	defaultBytesPerSecond             = 1_250_000_000
)

// Migrations are the past ones. KubeVirt keeps the last few of each machine.
var Migrations = cluster.Custom(cluster.KindInfo{
	Group: "kubevirt.io", Version: "v1", Kind: "VirtualMachineInstanceMigration", Resource: "virtualmachineinstancemigrations", Namespaced: true,
}).Reading("spec.vmiName", "status.{phase,phaseTransitionTimestamps}", migrationState)

// migrationRules takes the rate from past migrations, else from KubeVirt's limit, else the default.
func (f *finder) migrationRules() *rolloutplan.Migrations {
	// Only a window makes a verdict of the time.
	if f.model.Pass.Scope.WindowSeconds > 0 {
		f.model.Pass.Need(KubeVirts)
		f.model.Pass.Need(Migrations)
	}
	rules := &rolloutplan.Migrations{
		PerNode:        int(cmp.Or(amount(f.setting("migrations", "parallelOutboundMigrationsPerNode")), defaultPerNode)),
		PerCluster:     int(cmp.Or(amount(f.setting("migrations", "parallelMigrationsPerCluster")), defaultPerCluster)),
		BytesPerSecond: defaultBytesPerSecond, Source: rolloutplan.FromDefault,
	}
	if rates := f.pastRates(); len(rates) > 0 {
		rules.BytesPerSecond, rules.Source = rates[(len(rates)-1)/2], rolloutplan.FromPastMigrations
	} else if limit := amount(f.setting("migrations", "bandwidthPerMigration")); limit > 0 {
		rules.BytesPerSecond, rules.Source = limit, rolloutplan.FromBandwidthLimit
	}
	return rules
}

// pastRates lists, slowest first, the bytes of memory a second of each migration that succeeded.
func (f *finder) pastRates() (rates []int64) {
	snapshot, recorded := f.model.Snapshot, map[*unstructured.Unstructured]bool{}
	add := func(instance *unstructured.Unstructured, took time.Duration) {
		if bytes := memoryOf(instance, nil); took >= time.Second && bytes > 0 {
			rates, recorded[instance] = append(rates, max(1, bytes/int64(took.Seconds()))), true
		}
	}
	for _, migration := range Migrations.All(snapshot) {
		instance := VirtualMachines.Get(snapshot, migration.GetNamespace(), text(migration, "spec", "vmiName"))
		if instance != nil && text(migration, "status", "phase") == "Succeeded" {
			add(instance, cmp.Or(lengthOfState(migration), lengthOfPhases(migration)))
		}
	}
	// A machine keeps the state of its last migration after that object has gone.
	for _, instance := range VirtualMachines.All(snapshot) {
		if !recorded[instance] && scalar(instance, "status", "migrationState", "completed") == "true" {
			add(instance, lengthOfState(instance))
		}
	}
	slices.Sort(rates)
	return rates
}

func lengthOfState(object *unstructured.Unstructured) time.Duration {
	field := func(name string) string { return scalar(object, "status", "migrationState", name) }
	if field("failed") == "true" {
		return 0
	}
	return between(field("startTimestamp"), field("endTimestamp"))
}

func lengthOfPhases(migration *unstructured.Unstructured) time.Duration {
	transitions, _, _ := unstructured.NestedFieldNoCopy(migration.Object, "status", "phaseTransitionTimestamps")
	list, _ := transitions.([]any)
	entered := map[string]string{}
	for _, entry := range list {
		fields, _ := entry.(map[string]any)
		transition := &unstructured.Unstructured{Object: fields}
		entered[text(transition, "phase")] = text(transition, "phaseTransitionTimestamp")
	}
	return between(entered["Running"], entered["Succeeded"])
}

// between is 0 unless both are times.
func between(start, end string) time.Duration {
	from, startErr := time.Parse(time.RFC3339, start)
	to, endErr := time.Parse(time.RFC3339, end)
	if startErr != nil || endErr != nil {
		return 0
	}
	return to.Sub(from)
}

// memoryOf is the guest's memory. The launcher, if it is given, stands in for a machine that does not say.
func memoryOf(instance *unstructured.Unstructured, launcher *corev1.Pod) int64 {
	bytes := cmp.Or(
		amount(scalar(instance, "status", "memory", "guestCurrent")),
		amount(scalar(instance, "spec", "domain", "memory", "guest")),
		amount(scalar(instance, "spec", "domain", "resources", "requests", "memory")),
	)
	if bytes == 0 && launcher != nil {
		requests := resourcehelper.PodRequests(launcher, resourcehelper.PodResourcesOptions{})
		return requests.Memory().Value()
	}
	return bytes
}

// amount is 0 for anything but a positive quantity.
func amount(text string) int64 {
	quantity, err := resource.ParseQuantity(text)
	if err != nil {
		return 0
	}
	return max(0, quantity.Value())
}
