package drain

import (
	"example.com/flightgate/checks"
	"example.com/flightgate/internal/checks/internal/rehearsal"
)

var (
	unknownFinalizer = checks.Reason{
		Name: "UnknownFinalizer", Severity: checks.Warn,
		Doc: "A pod has a finalizer whose controller flightgate does not know. The drain waits until that controller removes it.",
		Fix: "Make sure that the controller runs, and that it can while this node drains.",
	}
	longGracePeriod = checks.Reason{
		Name: "LongGracePeriod", Severity: checks.Warn,
		Doc: "A pod may take an hour or more to stop. MCO marks a node Degraded when its drain lasts an hour.",
		Fix: "Stop the workload beforehand, or shorten terminationGracePeriodSeconds.",
	}
	slowMigrations = checks.Reason{
		Name: "SlowMigrations", Severity: checks.Warn,
		Doc: "A node's virtual machines are estimated to take an hour or more to migrate. MCO marks a node Degraded when its drain lasts an hour.",
		Fix: "Migrate some machines beforehand, or give migrations more bandwidth.",
	}
	windowExceeded = checks.Reason{
		Name: "WindowExceeded", Severity: checks.Block,
		Doc: "The rollout is estimated to take longer than `--window`, even if nothing stalls.",
		Fix: "Ask for a longer window, or split the rollout over several. No safe value of maxUnavailable is known to make it fit.",
	}
	inheritorStalls = checks.Reason{
		Name: "InheritingPoolStalls", Severity: checks.Warn,
		Doc: "A pool that `--pool` leaves out selects the MachineConfigs of a pool that it names, so a change for that role rolls it too. Its drain would stall.",
		Fix: "Check that pool too, or pause it for this rollout.",
	}
	heldPoolStalls = checks.Reason{
		Name: "HeldPoolStalls", Severity: checks.Warn,
		Doc: "`--hold-workers` keeps a pool back, and its drain would stall once it is let go.",
		Fix: "Fix it before the workers' turn.",
	}
	notModelled = checks.Reason{
		Name: string(rehearsal.NotModelled), Severity: checks.Info,
		Doc: "A pod under a PodDisruptionBudget uses another scheduler or resource claims, so the rehearsal cannot tell whether its replacement starts. " +
			"It warns when the drain stalls if it does not.",
		Fix: "Delete one such pod and see that its replacement starts on another node.",
	}
)

var reasons = []checks.Reason{
	{
		Name: string(rehearsal.BudgetExhausted), Severity: checks.Block,
		Doc: "A PodDisruptionBudget allows no eviction even with every pod ready. Percentages round up, so minAvailable 80% of three pods is three.",
		Fix: "Add a replica if it would share no claim, or relax the budget for the rollout.",
	},
	{
		Name: string(rehearsal.BudgetUncountable), Severity: checks.Block,
		Doc: "A PodDisruptionBudget with maxUnavailable or a percentage selects pods whose controller has no scale, such as bare pods or a Job's. It allows nothing.",
		Fix: "Give the budget a whole number in minAvailable, or narrow its selector.",
	},
	{
		Name: string(rehearsal.BudgetsOverlap), Severity: checks.Block,
		Doc: "Two PodDisruptionBudgets select one pod. The API refuses to evict it, however generous they are.",
		Fix: "Delete one budget, or narrow its selector.",
	},
	{
		Name: string(rehearsal.PodsUnhealthy), Severity: checks.Block,
		Doc: "A PodDisruptionBudget is used up by pods that are not ready and will not become so.",
		Fix: "Fix the pods, or set the budget's unhealthyPodEvictionPolicy to AlwaysAllow.",
	},
	{
		Name: string(rehearsal.NotReplaced), Severity: checks.Block,
		Doc: "Nothing replaces an evicted pod, so its PodDisruptionBudget never recovers and holds the next.",
		Fix: "Give the pods a controller, or relax the budget.",
	},
	{
		Name: string(rehearsal.ReplacementRefused), Severity: checks.Block,
		Doc: "Admission will refuse an evicted pod's replacement, for a quota, Pod Security, SCCs, an admission policy, its project's node selector, " +
			"or a PriorityClass or ServiceAccount that was deleted; or the API server refused it in a trial. " +
			"Its PodDisruptionBudget never recovers and holds the next pod.",
		Fix: "Raise the quota, restore what was deleted, or make the pod comply.",
	},
	{
		Name: string(rehearsal.ReplacementUnschedulable), Severity: checks.Block,
		Doc: "An evicted pod's replacement fits on no node, so its PodDisruptionBudget holds the next pod, and the node that would make room cannot finish.",
		Fix: "Make room or add a node, loosen the pod's constraints, or relax the budget for the rollout.",
	},
	{
		Name: string(rehearsal.ReplacementCannotStart), Severity: checks.Block,
		Doc: "An evicted pod's replacement gets a node and never starts: a ConfigMap or a Secret that it needs is gone, or its image can no longer be pulled. " +
			"Its PodDisruptionBudget holds the next pod.",
		Fix: "Restore what is gone while the old pods still run. Do not relax the budget: it is all that keeps the workload up.",
	},
	{
		Name: string(rehearsal.StuckTerminating), Severity: checks.Block,
		Doc: "A pod has outlasted its deletion time. The drain waits until it has gone.",
		Fix: "Find what holds it: a finalizer, a hung mount or the runtime. Force-delete it only when its containers have stopped.",
	},
	{
		Name: string(rehearsal.VMCannotMigrate), Severity: checks.Block,
		Doc: "A KubeVirt machine must live-migrate, and is not migratable, or no node has its CPU model and room for its second launcher.",
		Fix: "Make room, stop the machine, or set its evictionStrategy to LiveMigrateIfPossible.",
	},
	{
		Name: string(rehearsal.OperatorHolds), Severity: checks.Block,
		Doc: "An operator will not release a pod: a CloudNativePG primary with no standby, Longhorn's last replica of a volume, " +
			"Ceph that has not recovered, or Kafka under a PodDisruptionBudget of zero with no Drain Cleaner.",
		Fix: "Fix it through the operator. It would revert a change to its budget.",
	},
	{
		Name: string(rehearsal.BudgetBrieflyShut), Severity: checks.Warn,
		Doc: "A PodDisruptionBudget allows nothing now because a deployment, a pod's start or Ceph's recovery is under way.",
		Fix: "Wait for it to finish, and check again.",
	},
	notModelled, unknownFinalizer, longGracePeriod, slowMigrations, windowExceeded, inheritorStalls, heldPoolStalls,
}
