package rollout

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
)

var (
	rollWorkers = machine.Request{Pools: []string{"worker"}}
	upgrade     = machine.Request{To: newVersion}
	abort       = machine.Request{Abort: true}
)

// scripted is a cluster of one master and three workers, in which only what a test does goes wrong.
func scripted(t *testing.T) (*simulation, *simPool) {
	s := newSimulation(0)
	s.tracing = true
	s.addPool("master", 1, 1, 0)
	t.Cleanup(func() {
		if t.Failed() || len(s.violations) > 0 {
			t.Error(s.log())
		}
	})
	return s, s.addPool("worker", 3, 1, oldEdit|ours|foreignA)
}

// once does something before the first operation at which a condition holds.
func (s *simulation) once(when func(*simRun) bool, do func(*simRun)) {
	s.before = func(r *simRun) {
		if when(r) {
			s.before = nil
			do(r)
		}
	}
}

func at(step machine.Step) func(*simRun) bool {
	return func(r *simRun) bool { return r.record.Step == step }
}

func nodeHasStarted(r *simRun) bool { return r.having(ours) > 0 }

func hangUp(r *simRun) { r.signal(errors.New("hangup signal received")) }

func TestAnAbortDoesNotRollSomebodyElsesChange(t *testing.T) {
	s, workers := scripted(t)
	s.once(nodeHasStarted, hangUp)
	s.run(rollWorkers, true)
	s.live |= foreignA

	refused := s.run(abort, false)
	require.ErrorIs(t, refused.err, gate.ErrRefused)
	require.ErrorContains(t, refused.err, "(MachineConfig 60-a) is pending")
	require.Contains(t, s.log(), "worker-0 has begun to update, and an abort cannot stop that")
	require.Zero(t, s.having(foreignA))
	require.True(t, workers.gate.Paused)

	require.True(t, s.run(rollWorkers, false).succeeded(), "the other change can be checked and rolled")
	require.Equal(t, []int{0, 3}, []int{s.having(ours), s.having(foreignA)})
}

func TestWhatMCODoesNotRenderIsNotComplete(t *testing.T) {
	for complaint, fault := range map[string]func(*simulation){
		"MCO refused KubeletConfig": func(s *simulation) { s.refused = true },
		"and gives no reason":       func(s *simulation) { s.dropped = added },
	} {
		s, workers := scripted(t)
		fault(s)
		require.ErrorContains(t, s.run(rollWorkers, true).err, complaint)
		require.Zero(t, s.having(ours))
		require.True(t, workers.gate.Paused)
		require.Equal(t, "the rollout has been taken back", s.run(abort, false).result.Message)
		require.False(t, workers.gate.Paused)
	}
}

func TestALostNamespaceClosesTheGatesAndFailsAnAbort(t *testing.T) {
	s, workers := scripted(t)
	s.once(nodeHasStarted, func(r *simRun) {
		s.record, s.leaseDeleted = machine.Record{}, true
		r.signal(r.renewLease(t.Context()))
	})
	require.ErrorContains(t, s.run(rollWorkers, true).err, "the Lease has been deleted")
	require.True(t, workers.gate.Paused)
	require.ErrorContains(t, s.run(abort, false).err, "nothing was restored, and pool worker stays closed")
}

func TestAnUpgradeThatIsResumedAtApplyIsCheckedAgain(t *testing.T) {
	s, _ := scripted(t)
	s.once(at(machine.Apply), func(*simRun) { panic(sigkill{}) })
	require.True(t, s.run(upgrade, false).killed)
	s.blocker = true
	require.Contains(t, s.run(upgrade, false).result.Message, "the upgrade was not requested")
	require.Empty(t, s.wanted)
}

func TestOtherPeoplesDoingsAreSaid(t *testing.T) {
	for said, test := range map[string]struct {
		when     func(*simRun) bool
		do       func(*simulation, *simPool)
		finishes bool
	}{
		"worker-1 got rendered-worker-0e before any check had passed it, and closing the gate does not stop a node that has begun. It holds MachineConfig 60-a": {
			nodeHasStarted, func(s *simulation, workers *simPool) {
				s.live |= foreignA
				workers.target, workers.nodes[1].desired = s.live, s.live
			}, true},
		"Pool worker was unpaused by somebody else": {at(machine.Render), func(s *simulation, workers *simPool) { s.setPaused(workers, false) }, true},
		"probably by the SR-IOV operator": {at(machine.Render), func(s *simulation, workers *simPool) {
			workers.sriov = true
			s.setPaused(workers, false)
		}, true},
		"Pool worker has been paused by somebody else": {nodeHasStarted, func(s *simulation, workers *simPool) { s.setPaused(workers, true) }, false},
		"pool worker has been deleted":                 {nodeHasStarted, func(s *simulation, _ *simPool) { s.pools = s.pools[:1] }, false},
		"the checks cannot run: the policy":            {nodeHasStarted, func(s *simulation, _ *simPool) { s.typo = true }, false},
		"A machine that joins pool worker now boots":   {nodeHasStarted, func(s *simulation, _ *simPool) { s.blocker = true }, false},
	} {
		s, workers := scripted(t)
		s.once(test.when, func(*simRun) { test.do(s, workers) })
		run := s.run(rollWorkers, true)
		require.Contains(t, s.log(), said)
		require.Equal(t, test.finishes, run.succeeded(), said)
		require.NotErrorIs(t, run.err, gate.ErrUsage, "that would end without a report")
	}
}

func TestARunThatHasSleptWritesNothing(t *testing.T) {
	s, workers := scripted(t)
	s.inFlight = func(*simRun) {
		s.inFlight, s.blocker = nil, true
		s.run(rollWorkers, true)
	}
	require.ErrorContains(t, s.run(rollWorkers, true).err, "another run has taken over")
	require.True(t, workers.gate.Paused)
	require.Contains(t, s.record.Stopped.Reason, "no-go", "the record is the successor's")
}

func TestEachWriteIsProgress(t *testing.T) {
	for _, request := range []machine.Request{rollWorkers, upgrade} {
		s, workers := scripted(t)
		s.killsAtWrites = true
		for runs := 0; runs == 0 || s.record.Unfinished(); runs++ {
			require.Less(t, runs, 30, "the runs go round in circles")
			s.run(request, request.To == "")
			s.holder = nil
		}
		require.NotZero(t, workers.completed&(ours|newRelease))
		require.False(t, workers.gate.Paused)
	}
}

func TestAnUpgradeWaitsForTheEtcdBackup(t *testing.T) {
	s, _ := scripted(t)
	s.refusal = `Precondition "EtcdRecentBackup" failed because of "UpgradeBackupInProgress"`
	backedUp := s.clock.Add(3 * simTiming.RenderTimeout)
	s.once(func(*simRun) bool { return s.clock.After(backedUp) }, func(*simRun) { s.refusal = "" })
	require.True(t, s.run(upgrade, false).succeeded())
	require.Contains(t, s.log(), "the cluster backs up etcd")
}

func TestACanarySoaksAloneAndThePoolsFollowInTurn(t *testing.T) {
	s := newSimulation(0)
	for _, name := range []string{"infra", "master", "worker"} {
		s.addPool(name, 3, 2, added)
	}
	var order []string
	var first, second time.Time
	s.before = func(*simRun) {
		open := 0
		for _, pool := range s.pools {
			if pool.gate.State != gate.Open || pool.pending() == 0 {
				continue
			}
			open++
			if len(order) == 0 || order[len(order)-1] != pool.name {
				order = append(order, pool.name)
			}
		}
		require.LessOrEqual(t, open, 1)
		if first.IsZero() && s.pool("worker").nodes[0].current == added {
			first = s.clock
		}
		if second.IsZero() && s.having(added) > 1 {
			second = s.clock
		}
	}
	require.True(t, s.run(machine.Request{Pools: []string{"worker"}, Canary: true, Soak: 20 * time.Minute}, true).succeeded())
	require.Equal(t, []string{"worker", "infra", "master"}, order)
	require.GreaterOrEqual(t, second.Sub(first), 20*time.Minute)
	require.Empty(t, s.violations)
}

func TestThePrintedCommandsCanBePasted(t *testing.T) {
	record := machine.Record{Step: machine.Roll, Named: []string{"worker"}, Owner: "night shift; $(id)", Rules: machine.Rules{Canary: machine.Canary{Enabled: true, Soak: time.Hour}}}
	require.Equal(t, "flightgate rollout --pool worker --canary --soak 1h0m0s --owner 'night shift; $(id)'", record.Command())
	require.Equal(t, "flightgate rollout --pool worker --abort --owner 'night shift; $(id)'", record.AbortCommand())
}
