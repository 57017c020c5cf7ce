package images

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/nodeconfig/pull"
)

func TestFixtures(t *testing.T) { checktest.Run(t, Check) }

func planOf(t *testing.T, fixture string) (*Plan, *cluster.Snapshot) {
	f := checktest.Load(t, "testdata/"+fixture, append(Check.Kinds(), change.Inputs()...)...)
	if !f.Change.Empty() {
		f.Snapshot = change.Predict(f.Snapshot, f.Change).Apply(f.Snapshot)
	}
	return NewPlan(&checks.Pass{Snapshot: f.Snapshot, Scope: f.Scope}, ""), f.Snapshot
}

func TestOneNodeOfEachRouteSurveys(t *testing.T) {
	plan, snapshot := planOf(t, "release.yaml")
	chosen := plan.Surveyors(cluster.Nodes.All(snapshot), func(node string) *cluster.ImageFacts { return cluster.NodeFacts.Get(snapshot, "", node).Images })
	require.Len(t, chosen, 2)
	assert.Equal(t, []string{"master", "edge"}, []string{chosen[0].Name, chosen[1].Name})
	assert.Equal(t, &pull.Request{Release: "q.example/release@sha256:aa"}, plan.Request(chosen[0]))
	assert.Equal(t, []string{"https://store.example"}, plan.Survey(chosen[0]).Survey.Stores)
	assert.Empty(t, plan.Survey(chosen[1]).Survey.Stores, "the CVO runs on masters")
}

func TestAMirrorSetOfTheChangeIsAskedThrough(t *testing.T) {
	plan, snapshot := planOf(t, "mirror-set-not-asked.yaml")
	request := plan.Survey(cluster.Nodes.All(snapshot)[0])
	require.NotNil(t, request)
	assert.Equal(t, []string{"a.example/app/web@sha256:1"}, request.Survey.Pods)
	assert.Equal(t, []pull.Source{
		{Host: "m.example", Path: "app/web", Version: "sha256:1", Mirror: true}, {Host: "a.example", Path: "app/web", Version: "sha256:1", Blocked: true},
	}, request.Pending.Resolver().Sources(request.Survey.Pods[0]))
}

// Facts on disk hold this ID, so it must not change with the code.
func TestThePendingIDIsStable(t *testing.T) {
	plan, snapshot := planOf(t, "pods.yaml")
	assert.Equal(t, plan.Request(cluster.Nodes.All(snapshot)[0]).Pending.ID(), cluster.NodeFacts.All(snapshot)[0].Images.Pending)
}

func TestTheImagesOfPodsThatWillMoveAreAskedFor(t *testing.T) {
	plan, snapshot := planOf(t, "moving-pods.yaml")
	assert.Equal(t, []string{"a.example/limited", "a.example/web"}, plan.Survey(cluster.Nodes.All(snapshot)[0]).Survey.Pods)
	report := checktest.Load(t, "testdata/moving-pods.yaml", Check.Kinds()...).Judge(t, Check)
	assert.Equal(t, "go, some pods' images not checked", report.Outcome())
	assert.Contains(t, report.Checks[0].Notes[0], ": a.example/limited.")
}
