kind: Node
metadata: {name: worker-0}
---
kind: Node
metadata: {name: worker-1}
---
kind: DaemonSet
metadata: {namespace: shop, name: just-rolled, generation: 6}
status: {desiredNumberScheduled: 2}
---
{kind: Event, metadata: {namespace: shop, name: just-rolled-0}, involvedObject: {kind: Pod, name: just-rolled-aaaa0}, source: {host: worker-0}, reason: Started, lastTimestamp: 5m ago}
---
{kind: Event, metadata: {namespace: shop, name: just-rolled-1}, involvedObject: {kind: Pod, name: just-rolled-aaaa1}, source: {host: worker-0}, reason: Started, lastTimestamp: 4m ago}
---
{kind: Event, metadata: {namespace: shop, name: just-rolled-2}, involvedObject: {kind: Pod, name: just-rolled-aaaa2}, source: {host: worker-0}, reason: Started, lastTimestamp: 3m ago}
---
{kind: Event, metadata: {namespace: shop, name: just-rolled-3}, involvedObject: {kind: Pod, name: just-rolled-aaaa3}, source: {host: worker-0}, reason: Started, lastTimestamp: 2m ago}
---
kind: Pod
metadata: {namespace: shop, name: just-rolled-live0, creationTimestamp: 30s ago, ownerReferences: [{kind: DaemonSet, name: just-rolled}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: just-rolled-live1, creationTimestamp: 10s ago, ownerReferences: [{kind: DaemonSet, name: just-rolled}]}
spec: {nodeName: worker-1}
---
kind: DaemonSet
metadata: {namespace: shop, name: loop-ended, generation: 1}
status: {desiredNumberScheduled: 1}
---
{kind: Event, metadata: {namespace: shop, name: loop-ended-0}, involvedObject: {kind: Pod, name: loop-ended-aaaa0}, source: {host: worker-0}, reason: Started, lastTimestamp: 16m ago}
---
{kind: Event, metadata: {namespace: shop, name: loop-ended-1}, involvedObject: {kind: Pod, name: loop-ended-aaaa1}, source: {host: worker-0}, reason: Started, lastTimestamp: 15m ago}
---
{kind: Event, metadata: {namespace: shop, name: loop-ended-2}, involvedObject: {kind: Pod, name: loop-ended-aaaa2}, source: {host: worker-0}, reason: Started, lastTimestamp: 14m ago}
---
{kind: Event, metadata: {namespace: shop, name: loop-ended-3}, involvedObject: {kind: Pod, name: loop-ended-aaaa3}, source: {host: worker-0}, reason: Started, lastTimestamp: 13m ago}
---
kind: Pod
metadata: {namespace: shop, name: loop-ended-live0, creationTimestamp: 12m ago, ownerReferences: [{kind: DaemonSet, name: loop-ended}]}
spec: {nodeName: worker-0}
---
kind: DaemonSet
metadata: {namespace: shop, name: large, generation: 7}
status: {desiredNumberScheduled: 100}
---
{kind: Event, metadata: {namespace: shop, name: large-create}, involvedObject: {kind: DaemonSet, name: large}, reason: SuccessfulCreate, count: 600, firstTimestamp: 50m ago, lastTimestamp: 1m ago}
---
{kind: Event, metadata: {namespace: shop, name: large-delete}, involvedObject: {kind: DaemonSet, name: large}, reason: SuccessfulDelete, count: 600, firstTimestamp: 50m ago, lastTimestamp: 1m ago}
---
# Its changes are old: the other node has kept its pod.
kind: DaemonSet # want: warn DaemonSetLoop "on worker-0"
metadata: {namespace: shop, name: one-node-loops, generation: 30}
status: {desiredNumberScheduled: 2}
---
{kind: Event, metadata: {namespace: shop, name: one-node-loops-0}, involvedObject: {kind: Pod, name: one-node-loops-aaaa0}, source: {host: worker-0}, reason: Started, lastTimestamp: 5m ago}
---
{kind: Event, metadata: {namespace: shop, name: one-node-loops-1}, involvedObject: {kind: Pod, name: one-node-loops-aaaa1}, source: {host: worker-0}, reason: Started, lastTimestamp: 4m ago}
---
{kind: Event, metadata: {namespace: shop, name: one-node-loops-2}, involvedObject: {kind: Pod, name: one-node-loops-aaaa2}, source: {host: worker-0}, reason: Started, lastTimestamp: 3m ago}
---
{kind: Event, metadata: {namespace: shop, name: one-node-loops-3}, involvedObject: {kind: Pod, name: one-node-loops-aaaa3}, source: {host: worker-0}, reason: Started, lastTimestamp: 2m ago}
---
kind: Pod
metadata: {namespace: shop, name: one-node-loops-live0, creationTimestamp: 30s ago, ownerReferences: [{kind: DaemonSet, name: one-node-loops}]}
spec: {nodeName: worker-0}
---
kind: Pod
metadata: {namespace: shop, name: one-node-loops-live1, creationTimestamp: 9h ago, ownerReferences: [{kind: DaemonSet, name: one-node-loops}]}
spec: {nodeName: worker-1}
---
kind: DaemonSet # want: warn DaemonSetLoop "on worker-0"
metadata: {namespace: shop, name: slow-loop, generation: 1}
status: {desiredNumberScheduled: 1}
---
{kind: Event, metadata: {namespace: shop, name: slow-loop-0}, involvedObject: {kind: Pod, name: slow-loop-aaaa0}, source: {host: worker-0}, reason: Started, lastTimestamp: 46m ago}
---
{kind: Event, metadata: {namespace: shop, name: slow-loop-1}, involvedObject: {kind: Pod, name: slow-loop-aaaa1}, source: {host: worker-0}, reason: Started, lastTimestamp: 36m ago}
---
{kind: Event, metadata: {namespace: shop, name: slow-loop-2}, involvedObject: {kind: Pod, name: slow-loop-aaaa2}, source: {host: worker-0}, reason: Started, lastTimestamp: 26m ago}
---
{kind: Event, metadata: {namespace: shop, name: slow-loop-3}, involvedObject: {kind: Pod, name: slow-loop-aaaa3}, source: {host: worker-0}, reason: Started, lastTimestamp: 16m ago}
---
kind: Pod
metadata: {namespace: shop, name: slow-loop-live0, creationTimestamp: 6m ago, ownerReferences: [{kind: DaemonSet, name: slow-loop}]}
spec: {nodeName: worker-0}
---
kind: DaemonSet # want: warn DaemonSetLoop "on worker-0"
metadata: {namespace: shop, name: fought-over, generation: 900}
status: {desiredNumberScheduled: 1}
---
{kind: Event, metadata: {namespace: shop, name: fought-over-0}, involvedObject: {kind: Pod, name: fought-over-aaaa0}, source: {host: worker-0}, reason: Started, lastTimestamp: 5m ago}
---
{kind: Event, metadata: {namespace: shop, name: fought-over-1}, involvedObject: {kind: Pod, name: fought-over-aaaa1}, source: {host: worker-0}, reason: Started, lastTimestamp: 4m ago}
---
{kind: Event, metadata: {namespace: shop, name: fought-over-2}, involvedObject: {kind: Pod, name: fought-over-aaaa2}, source: {host: worker-0}, reason: Started, lastTimestamp: 3m ago}
---
{kind: Event, metadata: {namespace: shop, name: fought-over-3}, involvedObject: {kind: Pod, name: fought-over-aaaa3}, source: {host: worker-0}, reason: Started, lastTimestamp: 2m ago}
---
kind: Pod
metadata: {namespace: shop, name: fought-over-live0, creationTimestamp: 30s ago, ownerReferences: [{kind: DaemonSet, name: fought-over}]}
spec: {nodeName: worker-0}
---
{kind: Event, metadata: {namespace: shop, name: fought-over-create}, involvedObject: {kind: DaemonSet, name: fought-over}, reason: SuccessfulCreate, count: 400, firstTimestamp: 50m ago, lastTimestamp: 1m ago}
---
{kind: Event, metadata: {namespace: shop, name: fought-over-delete}, involvedObject: {kind: DaemonSet, name: fought-over}, reason: SuccessfulDelete, count: 400, firstTimestamp: 50m ago, lastTimestamp: 1m ago}
