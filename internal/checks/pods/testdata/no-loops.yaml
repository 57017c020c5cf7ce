kind: Node
metadata: {name: worker-0}
---
kind: DaemonSet
metadata: {namespace: shop, name: rolling-out}
status: {desiredNumberScheduled: 500}
---
{kind: Event, metadata: {namespace: shop, name: e13}, involvedObject: {kind: DaemonSet, name: rolling-out},
  reason: SuccessfulCreate, count: 480, firstTimestamp: 20m ago, lastTimestamp: 1m ago}
---
{kind: Event, metadata: {namespace: shop, name: e14}, involvedObject: {kind: DaemonSet, name: rolling-out},
  reason: SuccessfulDelete, count: 480, firstTimestamp: 20m ago, lastTimestamp: 1m ago}
---
kind: DaemonSet
metadata: {namespace: shop, name: autoscaled}
status: {desiredNumberScheduled: 3}
---
{kind: Event, metadata: {namespace: shop, name: e15}, involvedObject: {kind: DaemonSet, name: autoscaled},
  reason: SuccessfulCreate, count: 300, firstTimestamp: 5h ago, lastTimestamp: 1m ago}
---
{kind: Event, metadata: {namespace: shop, name: e16}, involvedObject: {kind: Pod, name: autoscaled-aaaa0},
  reason: Scheduled, lastTimestamp: 2m ago, message: "Successfully assigned shop/autoscaled-aaaa0 to new-0"}
---
{kind: Event, metadata: {namespace: shop, name: e17}, involvedObject: {kind: Pod, name: autoscaled-aaaa1},
  reason: Scheduled, lastTimestamp: 2m ago, message: "Successfully assigned shop/autoscaled-aaaa1 to new-1"}
---
{kind: Event, metadata: {namespace: shop, name: e18}, involvedObject: {kind: Pod, name: autoscaled-aaaa2},
  reason: Scheduled, lastTimestamp: 2m ago, message: "Successfully assigned shop/autoscaled-aaaa2 to new-2"}
---
kind: DaemonSet
metadata: {namespace: shop, name: edited-twice}
status: {desiredNumberScheduled: 3}
---
{kind: Event, metadata: {namespace: shop, name: e19}, involvedObject: {kind: Pod, name: edited-twice-aaaa0},
  reason: Scheduled, lastTimestamp: 2m ago, message: "Successfully assigned shop/edited-twice-aaaa0 to worker-0"}
---
{kind: Event, metadata: {namespace: shop, name: e20}, involvedObject: {kind: Pod, name: edited-twice-aaaa1},
  reason: Scheduled, lastTimestamp: 2m ago, message: "Successfully assigned shop/edited-twice-aaaa1 to worker-0"}
---
{kind: Event, metadata: {namespace: shop, name: e21}, involvedObject: {kind: Pod, name: edited-twice-aaaa2},
  reason: Scheduled, lastTimestamp: 2m ago, message: "Successfully assigned shop/edited-twice-aaaa2 to worker-0"}
---
kind: DaemonSet
metadata: {namespace: shop, name: over}
status: {desiredNumberScheduled: 3}
---
{kind: Event, metadata: {namespace: shop, name: e22}, involvedObject: {kind: DaemonSet, name: over},
  reason: SuccessfulCreate, count: 900, firstTimestamp: 2h ago, lastTimestamp: 40m ago}
---
{kind: Event, metadata: {namespace: shop, name: e23}, involvedObject: {kind: DaemonSet, name: over},
  reason: SuccessfulDelete, count: 900, firstTimestamp: 2h ago, lastTimestamp: 40m ago}
---
{kind: Event, metadata: {namespace: shop, name: e24}, involvedObject: {kind: Pod, name: over-aaaa0},
  reason: Scheduled, lastTimestamp: 40m ago, message: "Successfully assigned shop/over-aaaa0 to worker-0"}
---
{kind: Event, metadata: {namespace: shop, name: e25}, involvedObject: {kind: Pod, name: over-aaaa1},
  reason: Scheduled, lastTimestamp: 40m ago, message: "Successfully assigned shop/over-aaaa1 to worker-0"}
---
{kind: Event, metadata: {namespace: shop, name: e26}, involvedObject: {kind: Pod, name: over-aaaa2},
  reason: Scheduled, lastTimestamp: 40m ago, message: "Successfully assigned shop/over-aaaa2 to worker-0"}
---
{kind: Event, metadata: {namespace: shop, name: e27}, involvedObject: {kind: Pod, name: over-aaaa3},
  reason: Scheduled, lastTimestamp: 40m ago, message: "Successfully assigned shop/over-aaaa3 to worker-0"}
---
{kind: Event, metadata: {namespace: shop, name: e28}, involvedObject: {kind: Pod, name: over-aaaa4},
  reason: Scheduled, lastTimestamp: 40m ago, message: "Successfully assigned shop/over-aaaa4 to worker-0"}
