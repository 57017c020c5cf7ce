package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/test/lab"
)

// printedCommand matches the indented lines beneath the heading in a text report.
var printedCommand = regexp.MustCompile(`One command collects what the dump lacks:\n((?: .*\n)+)`)

func TestTheOnePrintedCommandCompletesADumpOfThePlatform(t *testing.T) {
	labs.First(t)
	l := oneMaster(t, 2).Lab
	l.Apply(t, lab.Workload("shop", "web", 2, 2))
	l.Apply(t, `{apiVersion: v1, kind: Secret, metadata: {namespace: shop, name: login}, stringData: {password: hunter2}}`)
	l.Apply(t, `{apiVersion: v1, kind: ConfigMap, metadata: {namespace: shop, name: "1"}, data: {password: hunter2}}`)
	l.Apply(t, lab.Workload("openshift-gone", "web", 2, 1))
	l.Settle(t)
	w := newWorkdir(t, l)
	require.NoError(t, os.Symlink(lab.Tool(t, "oc"), w.path("bin/oc")))
	w.env = append(w.env, "COLUMNS=80")

	var platform []string
	for name := range strings.FieldsSeq(l.OC(t, "get", "namespaces", "-o", "name").Require(t, 0).Stdout) {
		if strings.HasPrefix(name, "namespace/openshift-") {
			platform = append(platform, name)
		}
	}
	// It also asks for OpenShift's routes and builds, and fails for want of them after it has written the rest.
	l.OC(t, append([]string{"adm", "inspect", "--dest-dir", w.path("gather")}, platform...)...)
	l.OC(t, "adm", "inspect", "--dest-dir", w.path("gather"),
		"nodes,clusterversions,clusteroperators,infrastructures,machineconfigpools,machineconfigs").Require(t, 0)
	// The gather script signs its folder. Without that, objects that were inspected say nothing of the others.
	w.write(t, "gather/version", "openshift/must-gather\n4.21.0\n")

	text := w.sh(t, "flightgate pre --from gather").Require(t, 3).Stdout
	assert.Contains(t, text, "The platform is fit")
	printed := printedCommand.FindAllStringSubmatch(text, -1)
	require.Len(t, printed, 1, text)
	require.Equal(t, 1, strings.Count(text, "mkdir"), text)
	require.Contains(t, printed[0][1], "\\\n", "it is wrapped as on a terminal")

	// What is deleted meanwhile must not live on from the older dump. Dumps record their time to the second.
	l.OC(t, "delete", "deployments,replicasets,poddisruptionbudgets,pods", "--all", "-n", "openshift-gone").Require(t, 0)
	l.Settle(t)
	time.Sleep(time.Second)

	l.ForgetRequests(t)
	w.write(t, "pasted", printed[0][1])
	pasted := w.sh(t, "sh -e < pasted").Require(t, 0)
	assert.Empty(t, pasted.Stderr)
	assert.Empty(t, w.sh(t, "find more -perm /077").Require(t, 0).Stdout, "the folder holds the pull secret")
	w.sh(t, "grep -r hunter2 more").Require(t, 1)
	saved := w.sh(t, "flightgate snapshot - --from more").Require(t, 0).Stdout
	assert.Regexp(t, `"configmaps/names": {\s*"state": "complete"`, saved)
	assert.Contains(t, saved, `"name":"1","namespace":"shop"`)
	require.NotEmpty(t, l.Requests(t))
	for _, request := range l.Requests(t) {
		assert.NotEqual(t, "secrets", request.Resource)
		assert.Contains(t, []string{"get", "list"}, request.Verb)
	}
	assert.Contains(t, w.read(t, filepath.Join("more", "deploymentconfigs.apps.openshift.io.yaml")), "doesn't have a resource type")

	now := time.Now().Format(time.RFC3339)
	judge := func(from string) *checks.Report {
		return parseReport(t, withoutConnection(w.sh(t, "flightgate pre -o json --now "+now+from).Require(t, 1).Stdout))
	}
	live, completed := judge(""), judge(" --from gather --from more")
	require.Equal(t, checks.StatusBlock, live.Result("drain").Status)
	assert.Empty(t, gapsOf(completed))
	assert.Empty(t, completed.Collect)
	for _, want := range live.Checks {
		assert.Equal(t, want.Status, completed.Result(want.ID).Status, want.ID)
		assert.Equal(t, want.Findings, completed.Result(want.ID).Findings, want.ID)
	}
	assert.Equal(t, live.Plan, completed.Plan)

	// oc prints an empty List when it is refused.
	l.Apply(t, `{apiVersion: v1, kind: ServiceAccount, metadata: {name: nobody}}`)
	w.sh(t, "{ echo '# oc get poddisruptionbudgets -A'; oc --kubeconfig "+l.KubeconfigFor(t, "default", "nobody")+
		" get poddisruptionbudgets -A -o yaml 2>&1 || true; } >more/poddisruptionbudgets.yaml").Require(t, 0)
	refused := w.sh(t, "flightgate pre -o json --from gather --from more").Require(t, 3)
	assert.Contains(t, gapsOf(parseReport(t, refused.Stdout)), "Forbidden")
}
