# run: pre --to 4.21.6
kind: Node
# want: warn NoRoom "/boot has 10 MiB free"
# want: warn NoRoom "/sysroot has 1.0 GiB free"
# want: warn ClockOff "10m behind"
metadata: {name: tight}
---
kind: NodeMetrics
metadata: {name: tight}
bootFreeBytes: 10485760
sysrootFreeBytes: 1073741824
clockAheadSeconds: -600
---
kind: Node
metadata: {name: roomy}
---
kind: NodeMetrics
metadata: {name: roomy}
bootFreeBytes: 209715200
clockAheadSeconds: 2
---
kind: Node
metadata: {name: probed}
---
kind: NodeMetrics
metadata: {name: probed}
bootFreeBytes: 0
---
kind: NodeFacts
metadata: {name: probed}
host: {format: 1}
