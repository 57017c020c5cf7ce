# The test adds example.com/bad-disk to the impairments.
kind: Node
# want: block ConfiguredTaint "example.com/bad-disk-"
metadata: {name: worker-0}
spec: {taints: [{key: example.com/bad-disk, effect: NoSchedule}, {key: example.com/team, effect: NoSchedule}]}
