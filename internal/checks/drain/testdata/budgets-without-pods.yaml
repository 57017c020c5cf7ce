# missing: pods
kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: PodDisruptionBudget # want: block BudgetExhausted "shop/exact needs 2 of 2 pods.*-l app=x"
metadata: {namespace: shop, name: exact}
spec: {minAvailable: 2, selector: {matchLabels: {app: x}}}
status: {expectedPods: 2, currentHealthy: 2, desiredHealthy: 2, disruptionsAllowed: 0}
---
kind: PodDisruptionBudget # want: block PodsUnhealthy "has 2"
metadata: {namespace: shop, name: unready}
spec: {minAvailable: 2, selector: {matchLabels: {app: x}}}
status: {expectedPods: 3, currentHealthy: 2, desiredHealthy: 2, disruptionsAllowed: 0, conditions: [{type: DisruptionAllowed, status: "False", reason: InsufficientPods, message: "", lastTransitionTime: "2020-01-01T00:00:00Z"}]}
---
kind: PodDisruptionBudget # want: warn BudgetBrieflyShut
metadata: {namespace: shop, name: deploying}
spec: {minAvailable: 2, selector: {matchLabels: {app: x}}}
status: {expectedPods: 3, currentHealthy: 2, desiredHealthy: 2, disruptionsAllowed: 0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: generous}
spec: {minAvailable: 2, selector: {matchLabels: {app: x}}}
status: {expectedPods: 3, currentHealthy: 3, desiredHealthy: 2, disruptionsAllowed: 1}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: selects-nothing}
spec: {minAvailable: 1, selector: {matchLabels: {app: x}}}
status: {expectedPods: 0, currentHealthy: 0, desiredHealthy: 1, disruptionsAllowed: 0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: primary}
spec: {minAvailable: 1, selector: {matchLabels: {cnpg.io/instanceRole: primary}}}
status: {expectedPods: 1, currentHealthy: 1, desiredHealthy: 1, disruptionsAllowed: 0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: stale, generation: 2}
spec: {minAvailable: 2, selector: {matchLabels: {app: x}}}
status: {expectedPods: 2, currentHealthy: 2, desiredHealthy: 2, disruptionsAllowed: 0}
---
kind: PodDisruptionBudget
metadata: {namespace: shop, name: agents}
spec: {minAvailable: 2, selector: {matchLabels: {app: agent}}}
status: {expectedPods: 2, currentHealthy: 2, desiredHealthy: 2, disruptionsAllowed: 0}
---
kind: DaemonSet
metadata: {namespace: shop, name: agent}
spec: {template: {metadata: {labels: {app: agent}}}}
