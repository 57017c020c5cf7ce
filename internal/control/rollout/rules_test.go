package rollout

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
)

func TestLooseningARuleTakesANewReason(t *testing.T) {
	first := machine.Request{Pools: []string{"worker"}, Stepwise: true, Canary: true, Soak: time.Hour, Window: 4 * time.Hour, Reason: "olm is broken"}
	first.Judging = machine.Judging{Config: "/policy", PolicyDigest: "a", Strict: true, Skip: []string{"olm"}, Probe: true, Trial: true}
	first.Judging.ReleaseManifests, first.Judging.GraphData = "/release", "/graph"
	for flag, test := range map[string]struct {
		set     func(*machine.Request)
		loosens bool
	}{
		"config":            {func(r *machine.Request) { r.Judging.PolicyDigest = "b" }, true},
		"strict":            {func(r *machine.Request) { r.Judging.Strict = false }, true},
		"skip":              {func(r *machine.Request) { r.Judging.Skip = []string{"olm", "drain"} }, true},
		"only":              {func(r *machine.Request) { r.Judging.Only = []string{"nodes"} }, true},
		"probe":             {func(r *machine.Request) { r.Judging.Probe = false }, true},
		"graph-data":        {func(r *machine.Request) { r.Judging.GraphData = "" }, true},
		"trial":             {func(r *machine.Request) { r.Judging.Trial = false }, true},
		"step":              {func(r *machine.Request) { r.Stepwise = false }, true},
		"canary":            {func(r *machine.Request) { r.Canary = false }, true},
		"soak":              {func(r *machine.Request) { r.Soak = time.Minute }, true},
		"window":            {func(r *machine.Request) { r.Window = 5 * time.Hour }, true},
		"release-manifests": {func(r *machine.Request) { r.Judging.ReleaseManifests = "" }, true},
		"node-facts":        {func(r *machine.Request) { r.Judging.NodeFacts = []string{"/facts"} }, false},
	} {
		s, _ := scripted(t)
		s.once(nodeHasStarted, hangUp)
		s.run(first, true)
		stored, again := s.record.Rules, first
		s.began, again.Given = nil, []string{flag}
		test.set(&again)
		if test.loosens {
			require.ErrorIs(t, s.run(again, false).err, gate.ErrUsage, flag)
			require.Equal(t, stored, s.record.Rules, flag)
			again.Reason = "the change board agrees"
		}
		require.True(t, s.run(again, false).succeeded(), flag)
	}
}

func TestAWindowThatRanOutDuringAStopIsNotOpenedAgainUnasked(t *testing.T) {
	s, _ := scripted(t)
	command := within(10*time.Minute, rollWorkers)
	s.once(nodeHasStarted, hangUp)
	s.run(command, true)
	s.clock = s.clock.Add(11 * time.Minute)
	for _, request := range []machine.Request{command, rollWorkers, command} {
		require.Contains(t, s.run(request, false).result.Message, "Go on then with `flightgate rollout --pool worker --window 10m0s --reason TEXT`")
	}
	require.Equal(t, 1, s.having(ours))
	command.Reason = "the window was extended"
	require.True(t, s.run(command, false).succeeded())
}

func TestARecordFromAnotherClusterIsRefused(t *testing.T) {
	s, _ := scripted(t)
	s.once(nodeHasStarted, hangUp)
	s.run(rollWorkers, true)
	s.record.Cluster = "staging"
	require.ErrorContains(t, s.run(abort, false).err, "is of cluster staging")
	require.NotZero(t, s.live&added)
}

func TestOnlyAnotherSpecIsAnEdit(t *testing.T) {
	withSettings := func(settings string) *unstructured.Unstructured {
		object := &unstructured.Unstructured{}
		require.NoError(t, yaml.Unmarshal([]byte("{kind: ContainerRuntimeConfig, spec: {containerRuntimeConfig: {"+settings+"}}}"), object))
		return object
	}
	prior := machine.Prior{Content: withSettings("pidsLimit: 1"), Written: []string{specDigest(withSettings("overlaySize: 2048Mi"))}}
	require.False(t, editedSince(prior, withSettings(`overlaySize: 2Gi, logSizeMax: "0"`)), "MCO writes it back so")
	require.False(t, editedSince(prior, prior.Content))
	require.True(t, editedSince(prior, withSettings("overlaySize: 3Gi")))
}
