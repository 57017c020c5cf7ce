package rolloutplan

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
)

// History is what really happened in one rollout, over all of its runs.
type History struct {
	Summary
	// Objects lists what the rollout wrote, and Reverts names the rollout that it took back.
	Objects []Written `json:"objects,omitempty"`
	Reverts string    `json:"reverts,omitempty"`
	Events  []Event   `json:"events"`
	Turns   []Turn    `json:"turns"`
	// Downtime lists the spans in which a workload had no ready replica. It is not whole if DowntimeUnseen is set.
	Downtime       []Downtime `json:"downtime,omitempty"`
	DowntimeUnseen bool       `json:"downtimeUnseen,omitempty"`
}

// Summary is the part of a history that a list shows, and that an estimate learns from.
type Summary struct {
	ID      string  `json:"id"`
	Outcome Outcome `json:"outcome"`
	// By ran its first command, with this --reason.
	By     string    `json:"by,omitempty"`
	Reason string    `json:"reason,omitempty"`
	Pools  []string  `json:"pools,omitempty"`
	To     string    `json:"to,omitempty"`
	Began  time.Time `json:"began"`
	// Ended is when its last run ended, or was last heard of.
	Ended time.Time `json:"ended"`
	// TurnSeconds holds, for each pool whose nodes rebooted, the median time from MCO's choice of one to its return.
	TurnSeconds map[string]int `json:"turnSeconds,omitempty"`
}

// Outcome says how a rollout's last run ended.
type Outcome string

// The outcomes.
const (
	// Unfinished: a run is at work, or was killed.
	Unfinished Outcome = "unfinished"
	Stopped    Outcome = "stopped"
	Complete   Outcome = "complete"
	Aborted    Outcome = "aborted"
)

// Written is an object that a rollout created, updated or deleted.
type Written struct {
	Object cluster.Ref `json:"object"`
	Action string      `json:"action"`
}

// Event is one thing that happened.
type Event struct {
	At time.Time `json:"at"`
	// Kind is started, resumed, aborting, died, held, forced, waived, stopped or ended.
	Kind string `json:"kind"`
	By   string `json:"by,omitempty"`
	Text string `json:"text,omitempty"`
}

// Turn is one update of one node. A time is absent if it was not planned, or not seen.
type Turn struct {
	Node         string    `json:"node"`
	Pool         string    `json:"pool"`
	PlannedStart time.Time `json:"plannedStart,omitzero"`
	PlannedEnd   time.Time `json:"plannedEnd,omitzero"`
	Start        time.Time `json:"start,omitzero"`
	End          time.Time `json:"end,omitzero"`
	Rebooted     bool      `json:"rebooted,omitempty"`
}

// Downtime is a span in which a workload had no ready replica. It has no End if the workload was not seen to come back.
type Downtime struct {
	Workload cluster.Ref `json:"workload"`
	Start    time.Time   `json:"start"`
	End      time.Time   `json:"end,omitzero"`
}

// The head ConfigMap of a stored history has HistoryLabel, whose value is its format, and its Summary under SummaryKey.
const (
	HistoryLabel  = "flightgate/history"
	HistoryFormat = "1"
	SummaryKey    = "summary.json"
)

// PastRollout is what an estimate takes from a history. Its name is the ID, which sorts by time.
type PastRollout struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	TurnSeconds       map[string]int `json:"turnSeconds"`
}

// PastRollouts only sharpen an estimate, so none is ever a gap.
var PastRollouts = cluster.Typed[PastRollout](cluster.KindInfo{
	ID: "pastrollouts", Group: "flightgate", Version: "v1", Kind: "PastRollout", Resource: "pastrollouts", Gathered: true,
})
