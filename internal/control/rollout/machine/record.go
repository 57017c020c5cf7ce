package machine

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
)

// RecordVersion is the format that is written. Formats 1 and 2 lack some fields, and are read too.
const RecordVersion = 3

// DefaultOwner owns the gates of a rollout that was given no --owner.
const DefaultOwner = "rollout"

// Step names how far a rollout has come.
type Step string

// The steps, in order. Only an upgrade takes Accept and ControlPlane, and only one that holds its workers ends at Held.
const (
	Preflight    Step = "preflight"
	Close        Step = "close"
	Apply        Step = "apply"
	Accept       Step = "accept"
	ControlPlane Step = "control-plane"
	Render       Step = "render"
	Check        Step = "check"
	Roll         Step = "roll"
	Postflight   Step = "postflight"
	Finish       Step = "finish"
	Held         Step = "held"
	Done         Step = "done"
)

// Record is the part of a rollout's state that is kept in the cluster. The zero value means that none is unfinished.
// Its maps and slices are replaced, never changed, so an earlier copy stays valid.
type Record struct {
	Version int `json:"version"`
	// ID names the rollout's history.
	ID       string    `json:"id,omitempty"`
	Step     Step      `json:"step"`
	Owner    string    `json:"owner"`
	Deadline time.Time `json:"deadline"`
	// Stopped says why the last run ended. It is absent while a run is at work, and after one was killed.
	Stopped *Stop `json:"stopped,omitempty"`
	// Takeovers counts the runs that lost their Lease. Raising it makes a late write of theirs conflict.
	Takeovers int `json:"takeovers,omitempty"`

	// Named holds the values of --pool, and Digest identifies the files.
	Named               []string `json:"named,omitempty"`
	Digest              string   `json:"digest,omitempty"`
	To                  string   `json:"to,omitempty"`
	Image               string   `json:"image,omitempty"`
	AllowNotRecommended bool     `json:"allowNotRecommended,omitempty"`
	Rules
	// Flags are the run's other flags, for the commands that it prints. They name files on its own machine, so they are not stored.
	Flags []string `json:"-"`

	// Cluster is the cluster's ID.
	Cluster string `json:"cluster,omitempty"`
	// Release is the one that the cluster was at.
	Release string `json:"release,omitempty"`
	// Pools roll, and Held stay back for a later command. Skipped are reached by the change, but held or paused by others.
	Pools   []string `json:"pools,omitempty"`
	Held    []string `json:"held,omitempty"`
	Skipped []string `json:"skipped,omitempty"`
	// Others inherit a role of these pools or share their upgrade, and were no part of the rollout from its start.
	Others []string `json:"others,omitempty"`
	// Found holds the gates as they were.
	Found []gate.Gate `json:"found"`
	// Ran, RanImages and RanSources describe the config that each pool had last completed when the rollout began.
	Ran        map[string]string   `json:"ran,omitempty"`
	RanImages  map[string]string   `json:"ranImages,omitempty"`
	RanSources map[string][]string `json:"ranSources,omitempty"`
	// Checked and CheckedImages hold what each pool is to roll, once that has been seen to contain the change.
	Checked       map[string]string `json:"checked,omitempty"`
	CheckedImages map[string]string `json:"checkedImages,omitempty"`
	// Expected lists the rendered configs that nodes had or were allowed. A node on another got it past the gate.
	Expected []string `json:"expected,omitempty"`
	// Returning names the pools that are going back to what they ran. No finding holds those.
	Returning []string `json:"returning,omitempty"`

	// Takers holds the nodes that have taken the change, and Lost names those that vanished before they had come back healthy.
	Takers map[string]Taker `json:"takers,omitempty"`
	Lost   []string         `json:"lost,omitempty"`
	// Proven names the pools whose first batch has come back from the checked config, and passed.
	Proven []string `json:"proven,omitempty"`
	// Passing says that the last checks were a go, with nothing left to settle.
	Passing bool `json:"passing,omitempty"`

	// Refusal says why the cluster did not accept the release.
	Refusal string `json:"refusal,omitempty"`
	// Correcting is set when the files replace those of a rollout that had stopped.
	Correcting bool `json:"mending,omitempty"`
	Aborting   bool `json:"aborting,omitempty"`
	// WentBack is set once an abort has had nodes to take back, which then get a post-flight.
	WentBack bool `json:"wentBack,omitempty"`
	// Diverted is set when an abort has restored what it could, and a change that is still there keeps the nodes from going back.
	Diverted bool `json:"diverted,omitempty"`

	// The reader sets these two for a record that says too little. ResumeAt is an earlier step to go on from, and
	// OthersUnknown leaves Others to the run that takes the record over.
	ResumeAt      Step `json:"-"`
	OthersUnknown bool `json:"-"`

	Bulk *Bulk `json:"-"`
}

// Stop is the end of a run that left its rollout unfinished.
type Stop struct {
	At     time.Time `json:"at"`
	Reason string    `json:"reason"`
}

// Canary is the state of --canary.
type Canary struct {
	Enabled bool          `json:"enabled"`
	Soak    time.Duration `json:"soakNanoseconds"`
	Node    string        `json:"node,omitempty"`
	Passed  bool          `json:"passed,omitempty"`
}

// Bulk is the part of a record that may not fit in one ConfigMap.
type Bulk struct {
	Baseline *checks.Report `json:"baseline,omitempty"`
	Priors   []Prior        `json:"priors,omitempty"`
	// Objects and Deleted are the change. Format 1 did not keep it.
	Objects []*unstructured.Unstructured `json:"objects,omitempty"`
	Deleted []cluster.Ref                `json:"deleted,omitempty"`
	// Policy is the content of the --config file.
	Policy []byte `json:"policy,omitempty"`
	// Unreadable says why the bulk could not be read.
	Unreadable error `json:"-"`
}

// Prior is an object as it was before the rollout. Content is nil if there was none.
type Prior struct {
	Object  cluster.Ref                `json:"object"`
	Content *unstructured.Unstructured `json:"content,omitempty"`
	// Written holds a digest of each content that the rollout has given the object. Any other is somebody else's edit.
	Written []string `json:"written,omitempty"`
	// Labelled holds the keys of the labels that the rollout has set.
	Labelled []string `json:"labelled,omitempty"`
}

// RefOf names an object of a change.
func RefOf(object *unstructured.Unstructured) cluster.Ref {
	return cluster.Ref{Kind: object.GetKind(), Name: object.GetName()}
}

// Unfinished reports whether the record is one to keep.
func (r *Record) Unfinished() bool { return r.Step != "" && r.Step != Done }

func (r *Record) bulk() Bulk {
	if r.Bulk == nil {
		return Bulk{}
	}
	return *r.Bulk
}

func (b Bulk) priorOf(object cluster.Ref) int {
	return slices.IndexFunc(b.Priors, func(prior Prior) bool { return prior.Object == object })
}

func (r *Record) hasFiles() bool { return len(r.bulk().Priors) > 0 }

func (r *Record) checked(pool string) gate.Revision {
	return gate.Revision{Rendered: r.Checked[pool], Image: r.CheckedImages[pool]}
}

func (r *Record) found(ref cluster.Ref) bool {
	return slices.ContainsFunc(r.Found, func(g gate.Gate) bool { return g.Object == ref })
}

// Ungated reports whether none of the rollout's gates is left.
func (r *Record) Ungated(observed *Cluster) bool {
	return !slices.ContainsFunc(r.Found, func(found gate.Gate) bool {
		now := observed.Gate(found.Object)
		return now.State != gate.Released && (now.Owner != gate.GuardOwner || r.Owner == gate.GuardOwner)
	})
}
