kind: Node
metadata: {name: worker-0}
---
kind: DaemonSet
# want: warn DaemonSetLoop "on worker-0, 900 in 60m. FailedMount: secret tls not found"
metadata: {namespace: shop, name: mounts}
status: {desiredNumberScheduled: 3}
---
{kind: Event, metadata: {namespace: shop, name: e1}, involvedObject: {kind: DaemonSet, name: mounts},
  reason: SuccessfulCreate, count: 900, firstTimestamp: 1h ago, lastTimestamp: 1m ago}
---
{kind: Event, metadata: {namespace: shop, name: e2}, involvedObject: {kind: Pod, name: mounts-aaaa0},
  reason: Scheduled, lastTimestamp: 1m ago, message: "Successfully assigned shop/mounts-aaaa0 to worker-0"}
---
{kind: Event, metadata: {namespace: shop, name: e3}, involvedObject: {kind: Pod, name: mounts-aaaa1},
  reason: Scheduled, lastTimestamp: 1m ago, message: "Successfully assigned shop/mounts-aaaa1 to worker-0"}
---
{kind: Event, metadata: {namespace: shop, name: e4}, involvedObject: {kind: Pod, name: mounts-aaaa2},
  reason: Scheduled, lastTimestamp: 1m ago, message: "Successfully assigned shop/mounts-aaaa2 to worker-0"}
---
{kind: Event, metadata: {namespace: shop, name: e5}, involvedObject: {kind: Pod, name: mounts-aaaa0},
  reason: FailedMount, type: Warning, lastTimestamp: 1m ago, message: "secret tls not found"}
---
kind: DaemonSet
# want: warn DaemonSetLoop "on worker-0"
metadata: {namespace: shop, name: uncounted}
status: {desiredNumberScheduled: 3}
---
{kind: Event, metadata: {namespace: shop, name: e6}, involvedObject: {kind: Pod, name: uncounted-aaaa0},
  reason: Scheduled, lastTimestamp: 1m ago, message: "Successfully assigned shop/uncounted-aaaa0 to worker-0"}
---
{kind: Event, metadata: {namespace: shop, name: e7}, involvedObject: {kind: Pod, name: uncounted-aaaa1},
  reason: Scheduled, lastTimestamp: 2m ago, message: "Successfully assigned shop/uncounted-aaaa1 to worker-0"}
---
{kind: Event, metadata: {namespace: shop, name: e8}, involvedObject: {kind: Pod, name: uncounted-aaaa2},
  reason: Scheduled, lastTimestamp: 3m ago, message: "Successfully assigned shop/uncounted-aaaa2 to worker-0"}
---
{kind: Event, metadata: {namespace: shop, name: e9}, involvedObject: {kind: Pod, name: uncounted-aaaa3},
  reason: Scheduled, lastTimestamp: 4m ago, message: "Successfully assigned shop/uncounted-aaaa3 to worker-0"}
---
{kind: Event, metadata: {namespace: shop, name: e10}, involvedObject: {kind: Pod, name: uncounted-aaaa4},
  reason: Scheduled, lastTimestamp: 5m ago, message: "Successfully assigned shop/uncounted-aaaa4 to worker-0"}
---
kind: DaemonSet
# want: warn DaemonSetLoop
metadata: {namespace: shop, name: nodeless}
status: {desiredNumberScheduled: 3}
---
{kind: Event, metadata: {namespace: shop, name: e11}, involvedObject: {kind: DaemonSet, name: nodeless},
  reason: SuccessfulCreate, count: 900, firstTimestamp: 1h ago, lastTimestamp: 1m ago}
---
{kind: Event, metadata: {namespace: shop, name: e12}, involvedObject: {kind: DaemonSet, name: nodeless},
  reason: SuccessfulDelete, count: 899, firstTimestamp: 1h ago, lastTimestamp: 1m ago}
