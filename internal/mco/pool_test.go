package mco_test

import (
	"testing"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/internal/mco"
)

func TestOnlyAWellFormedSelectorWithTermsSelects(t *testing.T) {
	set := map[string]string{"role": "worker"}
	assert.True(t, mco.Selects(&metav1.LabelSelector{MatchLabels: set}, set))
	assert.False(t, mco.Selects(&metav1.LabelSelector{MatchLabels: set}, nil))
	assert.False(t, mco.Selects(nil, set))
	assert.False(t, mco.Selects(&metav1.LabelSelector{}, set))
	assert.False(t, mco.Selects(&metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "role", Operator: "Like"}}}, set))
}

func TestAControlPlanePoolIsKnownByNameOrLabel(t *testing.T) {
	for name, want := range map[string]bool{"master": true, "arbiter": true, "worker": false, "infra": false} {
		pool := &mcfgv1.MachineConfigPool{ObjectMeta: metav1.ObjectMeta{Name: name}}
		assert.Equal(t, want, mco.IsControlPlanePool(pool), name)
		pool.Labels = map[string]string{"operator.machineconfiguration.openshift.io/required-for-upgrade": ""}
		assert.True(t, mco.IsControlPlanePool(pool), name)
	}
	assert.False(t, mco.IsControlPlanePool(nil))
}
