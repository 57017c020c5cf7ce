package cluster

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// NodeMetrics are what the cluster's monitoring knows of each node. They are read before a rollout, where the alerts could be.
var NodeMetrics = declare[Metrics](KindInfo{ID: "nodemetrics", Group: "flightgate", Version: "v1", Kind: "NodeMetrics", Resource: "nodemetrics", Gathered: true})

// Metrics is named after its node. A value that monitoring does not have is nil.
type Metrics struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	BootFreeBytes    *int64 `json:"bootFreeBytes,omitempty"`
	SysrootFreeBytes *int64 `json:"sysrootFreeBytes,omitempty"`
	SysrootBytes     *int64 `json:"sysrootBytes,omitempty"`
	// ClockAheadSeconds is measured against the median of the nodes.
	ClockAheadSeconds *int64 `json:"clockAheadSeconds,omitempty"`
	// EtcdSyncMilliseconds is the 99th percentile, over the last hour, of the time that etcd takes to sync its log.
	EtcdSyncMilliseconds *int64 `json:"etcdSyncMilliseconds,omitempty"`
}
