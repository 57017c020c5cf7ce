package checks

import (
	"time"

	"example.com/flightgate/cluster"
)

// Settings are the thresholds and additions that a configuration file can change.
type Settings struct {
	// TaintGrace is how long an impairment taint may stand before it counts as persistent.
	TaintGrace time.Duration
	// CSRGrace is how long a node's certificate request may be pending.
	CSRGrace time.Duration
	// JoinGrace is how long a Machine may take to ask for its first certificate.
	JoinGrace time.Duration
	// NotReadyGrace is how long a node, a pod or an operator may be unready before it is no longer a blip.
	NotReadyGrace time.Duration
	// TerminatingGrace is how long a pod may outlast its deletion time before it counts as stuck.
	TerminatingGrace time.Duration
	// RebootGrace is how long a node that MCO is updating may be down.
	RebootGrace time.Duration
	// RebootTime is how long a node is expected to be down, for the estimate of a rollout's length.
	RebootTime time.Duration
	// RebootTimeSet says that the policy gives RebootTime, which then outranks what the last rollout shows.
	RebootTimeSet bool
	// ImpairmentTaints lists more taint keys that mark a node as impaired.
	ImpairmentTaints []string
	// CNIDaemonSets lists more DaemonSets, as "namespace/name", that provide the pod network.
	CNIDaemonSets []string
	// TeamLabel and TeamAnnotation are keys that name a namespace's team, or "".
	TeamLabel, TeamAnnotation string
	// RequireAlerts makes the alerts check unknown, and not skipped, when monitoring cannot be read.
	RequireAlerts bool
	// ManagedElsewhere lists kinds that can touch a node, and that somebody else judges and applies.
	ManagedElsewhere []string
	// Exclude holds the patterns of the paths that are not read as part of a change.
	Exclude []string
	// EtcdBackups is the directory on the masters that holds etcd's backups, or "". EtcdBackupAge is how old the newest may be.
	EtcdBackups   string
	EtcdBackupAge time.Duration
	// HostRules are added to those that are built in. One with the ID of a built-in rule replaces it.
	HostRules []HostRule
}

// HostRule describes a fault of some releases, in CEL over a node's facts or an API object.
type HostRule struct {
	ID string
	// Releases is CEL over the releases that an upgrade leaves and reaches, and When over the facts.
	Releases, When string
	// For, if set, makes When one over each object of this kind, which Namespace and Name can narrow.
	For             cluster.Kind
	Namespace, Name string
	// Paths are looked up on the node, for When.
	Paths                []string
	Severity             string
	Message, Fix, Source string
}

// RuleKinds lists the kinds that HostRules are about.
func (s Settings) RuleKinds() (kinds []cluster.Kind) {
	for _, rule := range s.HostRules {
		if rule.For != nil {
			kinds = append(kinds, rule.For)
		}
	}
	return kinds
}

// DefaultSettings returns the settings of a run with no configuration.
func DefaultSettings() Settings {
	return Settings{
		TaintGrace:       5 * time.Minute,
		CSRGrace:         5 * time.Minute,
		JoinGrace:        30 * time.Minute,
		NotReadyGrace:    5 * time.Minute,
		TerminatingGrace: 5 * time.Minute,
		RebootGrace:      30 * time.Minute,
		RebootTime:       5 * time.Minute,
		EtcdBackupAge:    24 * time.Hour,
	}
}
