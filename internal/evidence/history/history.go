// Package history reads how long the nodes took in the rollouts that flightgate has kept a history of.
package history

import (
	"context"
	"encoding/json"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
	"example.com/flightgate/internal/rolloutplan"
)

const (
	timeout = 5 * time.Second
	// freshness spares a rollout a request at each of its checks.
	freshness = 10 * time.Minute
)

// Source is the evidence.Gatherer of rolloutplan.PastRollouts.
type Source struct {
	Namespace string

	past []rolloutplan.Summary
	read time.Time
}

// Kind is rolloutplan.PastRollouts.
func (*Source) Kind() cluster.Kind { return rolloutplan.PastRollouts }

// Gather adds nothing for an account that may not read the state namespace.
func (s *Source) Gather(ctx context.Context, snapshot *cluster.Snapshot, run evidence.Run) (*cluster.Snapshot, error) {
	if run.RESTConfig != nil && time.Since(s.read) > freshness {
		s.past, s.read = s.list(ctx, run), time.Now()
	}
	if len(s.past) == 0 {
		return snapshot, nil
	}
	builder := snapshot.Fork()
	builder.Cover(rolloutplan.PastRollouts, cluster.Coverage{State: cluster.Complete})
	for _, summary := range s.past {
		builder.Add(rolloutplan.PastRollouts, &rolloutplan.PastRollout{ObjectMeta: metav1.ObjectMeta{Name: summary.ID}, TurnSeconds: summary.TurnSeconds})
	}
	return builder.Build(snapshot.Source, snapshot.Time), nil
}

func (s *Source) list(ctx context.Context, run evidence.Run) (past []rolloutplan.Summary) {
	config, err := run.RESTConfig()
	if err != nil {
		return nil
	}
	client, err := corev1client.NewForConfig(config)
	if err != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	heads, err := client.ConfigMaps(s.Namespace).List(ctx, metav1.ListOptions{LabelSelector: rolloutplan.HistoryLabel + "=" + rolloutplan.HistoryFormat})
	if err != nil {
		return nil
	}
	for _, head := range heads.Items {
		var summary rolloutplan.Summary
		if json.Unmarshal([]byte(head.Data[rolloutplan.SummaryKey]), &summary) == nil && len(summary.TurnSeconds) > 0 {
			past = append(past, summary)
		}
	}
	return past
}
