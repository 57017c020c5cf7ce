package drain

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
)

func TestAWebhookThatWasNotAskedIsACaveatOrAGap(t *testing.T) {
	judge := func(state cluster.State, without ...cluster.Kind) *checks.Report {
		fixture := checktest.Load(t, "testdata/trial.yaml", Check.Kinds()...)
		fork := fixture.Snapshot.Fork()
		for _, kind := range append(without, cluster.Trials, cluster.AdmissionPolicies) {
			fork.Cover(kind, cluster.Coverage{State: cluster.Missing})
			fork.Cover(kind, cluster.Coverage{State: cluster.Complete})
		}
		fork.Cover(cluster.Trials, cluster.Coverage{State: state})
		fixture.Snapshot = fork.Build("", checktest.Now)
		return fixture.Judge(t, Check)
	}
	assert.Equal(t, "go, webhooks' answers not checked (--trial)", judge(cluster.Missing).Outcome())
	assert.Equal(t, "go", judge(cluster.Missing, cluster.ValidatingWebhooks).Outcome())
	assert.Equal(t, checks.Incomplete, judge(cluster.Partial).Verdict)
}
