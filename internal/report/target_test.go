package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/flightgate/checks"
)

var production = Target{Connection: []string{"--context", "prod east"}, State: []string{"--state-namespace", "ops"}}

func TestEachCommandGetsItsCluster(t *testing.T) {
	// ^ stands for the flags of oc, and ~ for those of flightgate.
	for _, marked := range []string{
		"# Remove the taint.\noc adm taint node a key-^",
		"oc debug node/a^ -- chroot /host oc get pods",
		"oc get pod a -o json^ | oc replace --force -f -^",
		"oc get pods -o name^ | xargs oc logs --tail=50^",
		`oc patch pdb a -p '{"note":"a | oc b -- c # d"}'^`,
		"oc whoami --show-server^  # check the address",
		"# oc patch pdb a^",
		"go on with `flightgate rollout --owner 'a`b'~`, or `flightgate gate release --force --reason TEXT~`.",
		"run `flightgate probe` there, or `flightgate pre --from dump`",
		"oc login  # and run it again",
		"flightgate lifts only its own pause, and oc keeps the last",
	} {
		plain := strings.NewReplacer("^", "", "~", "").Replace(marked)
		want := strings.NewReplacer("^", " --context 'prod east'", "~", " --context 'prod east' --state-namespace ops").Replace(marked)
		assert.Equal(t, want, production.Commands(plain))
		assert.Equal(t, plain, Target{}.Commands(plain))
	}
}

func TestOnlyAReportsAdviceGetsTheCluster(t *testing.T) {
	const command = "oc get nodes"
	original := &checks.Report{Checks: []checks.Result{{Findings: []checks.Finding{{Message: command, Fix: command}}, Gaps: []checks.Gap{{Remedy: command}}}}}
	result := production.Report(original).Checks[0]
	assert.Equal(t, []string{command, command + " --context 'prod east'"}, []string{result.Findings[0].Message, result.Findings[0].Fix})
	assert.Equal(t, result.Findings[0].Fix, result.Gaps[0].Remedy)
	assert.Equal(t, command, original.Checks[0].Findings[0].Fix, "a stored report is for any reader")
}
