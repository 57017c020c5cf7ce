# missing: pods
# run: pre --pool all
# status: unknown
kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: PodDisruptionBudget # want: warn BudgetExhausted
metadata: {namespace: shop, name: exact}
spec: {minAvailable: 2, selector: {matchLabels: {app: x}}}
status: {expectedPods: 2, currentHealthy: 2, desiredHealthy: 2, disruptionsAllowed: 0}
