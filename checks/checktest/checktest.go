// Package checktest runs a check on fixtures that state the findings they expect.
//
// A fixture is a YAML file of Kubernetes objects, one a document. A comment beside any line of an object expects a
// finding about that object, and a finding that nothing expects fails the test:
//
//	kind: Node
//	metadata: {name: worker-1}
//	spec:
//	  taints: [{key: NodeWithImpairedVolumes, effect: NoSchedule}] # want: block Persistent "worker-1 .* no timestamp"
//
// The quoted pattern is optional, and is matched against the message, a newline and the fix. To expect a finding about
// an object that is not in the file, end the comment with `on Kind namespace/name`.
//
// Comment lines at the top of the file set up the run:
//
//	# run: post --pool worker --to 4.21.6 --underway --held worker    the default is "pre"
//	# run: pre --to 4.22.1 --hold-workers --window 4h
//	# missing: pods deployments.apps                                  kinds that were not collected, by ID
//	# partial: pods in openshift-multus,shop                          a kind that is whole only there
//	# notServed: machines.machine.openshift.io
//	# baseline: before/healthy.yaml                                   a fixture whose pre-flight is the baseline
//	# status: unknown                                                 needed when it is unknown or skip
//
// A document with the line "# proposed" is not in the cluster, but given with -f. A finding about it must point at
// the line of its comment.
//
// The capture time is Now. A time can be written as an age: `creationTimestamp: 90m ago`.
// To keep fixtures short, apiVersion may be left out and objects get the defaults that [Load] describes.
package checktest

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// Run runs a check on each fixture in testdata, and fails if one of its reasons has no fixture, help text or fix.
// It also fails if the check panics or errs on seeded variations of a fixture; -upsets says how many, and -short tries one.
func Run(t *testing.T, check checks.Check) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("testdata", "*.yaml"))
	require.NoError(t, err)
	require.NotEmpty(t, paths, "no fixtures in testdata")

	expected := map[string]bool{}
	for _, path := range paths {
		fixture := Load(t, path, check.Kinds()...)
		for _, want := range fixture.wants {
			expected[want.reason] = true
		}
		t.Run(strings.TrimSuffix(filepath.Base(path), ".yaml"), func(t *testing.T) {
			fixture.verify(t, fixture.Judge(t, check).Checks[0])
			fixture.shake(t, check)
		})
	}
	for _, reason := range check.Reasons {
		assert.True(t, expected[reason.Name], "reason %s has no fixture", reason.Name)
		assert.NotEmpty(t, reason.Doc, "reason %s has no help text", reason.Name)
		assert.NotEmpty(t, reason.Fix, "reason %s has no fix", reason.Name)
	}
}

// Judge runs checks on the fixture with the default settings.
func (f *Fixture) Judge(t *testing.T, list ...checks.Check) *checks.Report {
	t.Helper()
	runner := checks.Runner{Checks: list, Settings: checks.DefaultSettings()}
	request := checks.Request{Scope: f.Scope, Change: f.Change}
	if f.baseline != "" {
		request.Baseline = Load(t, f.baseline, slices.Concat(cluster.BuiltIn(), runner.Kinds())...).Judge(t, list...)
	}
	report, err := runner.Run(t.Context(), f.Snapshot, request)
	require.NoError(t, err)
	return report
}

func (f *Fixture) verify(t *testing.T, result checks.Result) {
	t.Helper()
	surplus := slices.Clone(result.Findings)
	for _, want := range f.wants {
		if i := slices.IndexFunc(surplus, want.metBy); i >= 0 {
			surplus = slices.Delete(surplus, i, i+1)
		} else {
			t.Errorf("%s:%d: no finding: %s %s %q on %s", f.path, want.line, want.severity, want.reason, want.pattern, want.object)
		}
	}
	for _, finding := range surplus {
		t.Errorf("%s: surplus finding: %s %s on %s: %s\n%s", f.path, finding.Severity, finding.Reason, finding.Object, finding.Message, finding.Fix)
	}
	unanswered := result.Status == checks.StatusUnknown || result.Status == checks.StatusSkip
	if f.status != "" || unanswered {
		assert.Equal(t, f.status, result.Status, "%s: %s", f.path, fmt.Sprint(result.Skipped, result.Gaps))
	}
}
