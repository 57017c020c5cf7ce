package mco_test

import (
	"testing"

	configv1 "github.com/openshift/api/config/v1"
	"github.com/stretchr/testify/assert"

	"example.com/flightgate/internal/mco"
)

func TestAnUpgradeShowsInTheHistoryOrTheCondition(t *testing.T) {
	partial, completed := configv1.UpdateHistory{State: configv1.PartialUpdate}, configv1.UpdateHistory{State: configv1.CompletedUpdate}
	for name, test := range map[string]struct {
		history                []configv1.UpdateHistory
		progressing            configv1.ConditionStatus
		inProgress, installing bool
	}{
		"no status":             {},
		"at rest":               {[]configv1.UpdateHistory{completed, partial}, configv1.ConditionFalse, false, false},
		"only the history":      {[]configv1.UpdateHistory{partial, completed}, configv1.ConditionFalse, true, false},
		"only the condition":    {[]configv1.UpdateHistory{completed}, configv1.ConditionTrue, true, false},
		"nothing has completed": {[]configv1.UpdateHistory{partial}, configv1.ConditionTrue, true, true},
	} {
		version := &configv1.ClusterVersion{Status: configv1.ClusterVersionStatus{
			History:    test.history,
			Conditions: []configv1.ClusterOperatorStatusCondition{{Type: configv1.OperatorProgressing, Status: test.progressing}},
		}}
		assert.Equal(t, test.inProgress, mco.UpgradeInProgress(version), name)
		assert.Equal(t, test.installing, mco.Installing(version), name)
	}
	assert.False(t, mco.UpgradeInProgress(nil))
	assert.False(t, mco.Installing(nil))
}
