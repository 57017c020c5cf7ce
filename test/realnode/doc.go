// Package realnode tests the image, the Job and the probe on a node with a real kubelet, containerd, runc and CNI plugins.
//
// It needs root on Linux. The node and its control plane live in network, mount, PID, UTS, IPC and cgroup namespaces
// of their own, so they reach no network and leave the machine as it was.
package realnode
