kind: Node
# want: block CertificateExpires
metadata: {name: expired}
status:
  conditions: [{type: Ready, status: Unknown, reason: NodeStatusUnknown, lastTransitionTime: 2h ago, lastHeartbeatTime: 2h ago}]
---
kind: NodeFacts
metadata: {name: expired}
host: {format: 1, clientCertificate: {notBefore: 720h ago, notAfter: 2h ago}}
---
kind: Node
# want: block ClockOff
metadata: {name: skewed}
---
kind: NodeFacts
metadata: {name: skewed}
cni: [{path: /etc/cni/net.d, reader: cri-o, fault: missing, detail: /etc/cni/net.d/10-net.conf is missing}]
host: {format: 1, clockAheadSeconds: -7200}
