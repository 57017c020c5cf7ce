package e2e

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/test/lab"
)

func renderedConfig(name, argument string) string {
	return fmt.Sprintf(`{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfig, metadata: {name: %s},
  spec: {config: {ignition: {version: 3.4.0}}, kernelArguments: [%s]}}`, name, argument)
}

func nodeAtConfig(node, config string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Node, metadata: {name: %s, annotations:
  {machineconfiguration.openshift.io/currentConfig: %[2]s, machineconfiguration.openshift.io/desiredConfig: %[2]s}}}`, node, config)
}

// tee copies an answer.
type tee struct {
	http.ResponseWriter
	copied io.Writer
}

func (t tee) Write(part []byte) (int, error) {
	return io.MultiWriter(t.copied, t.ResponseWriter).Write(part)
}

func TestOnlyTheRenderedConfigsThatAreNamedAreFetched(t *testing.T) {
	l := oneMaster(t, 2).Lab
	l.Apply(t, strings.Join([]string{
		`{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, metadata: {name: worker}, spec: {paused: true}}`,
		renderedConfig("rendered-worker-old", "content-of-old"), renderedConfig("rendered-worker-named", "content-of-named"),
	}, "\n---\n"))
	l.Apply(t, nodeAtConfig("worker-0", "rendered-worker-named")+"\n---\n"+nodeAtConfig("worker-1", "rendered-worker-gone"))
	var answers sync.Map
	kubeconfig := l.Proxy(t, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		var answer bytes.Buffer
		server.ServeHTTP(tee{w, &answer}, r)
		for _, content := range []string{"content-of-old", "content-of-named"} {
			if bytes.Contains(answer.Bytes(), []byte(content)) {
				answers.Store(content, true)
			}
		}
	})
	fetched := func(content string) bool {
		_, found := answers.Load(content)
		return found
	}
	judge := func(args ...string) *checks.Report {
		args = append([]string{"pre", "--only", "pools,machineconfig", "-o", "json"}, args...)
		return parseReport(t, l.Flightgate(t, args...).Require(t, 1).Stdout)
	}

	l.ForgetRequests(t)
	report := judge("--kubeconfig", kubeconfig)
	lab.Until(t, func() bool { return fetched("content-of-named") })
	assert.False(t, fetched("content-of-old"))
	assert.Contains(t, fmt.Sprint(report.Result("pools").Findings), "rendered-worker-gone no longer exists")
	for _, request := range l.Requests(t) {
		assert.False(t, request.Resource == "machineconfigs" && request.Verb != "list", "a released role may only list them")
	}

	dump := filepath.Join(t.TempDir(), "dump.json")
	all := l.OC(t, "get", "nodes,ns,clusterversions,infrastructures,machineconfigpools,machineconfigs", "-o", "json").Require(t, 0)
	require.NoError(t, os.WriteFile(dump, []byte(all.Stdout), 0o600))
	assert.Equal(t, report.Result("machineconfig"), judge("--from", dump, "--complete").Result("machineconfig"))
}
