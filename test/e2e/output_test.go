package e2e

import (
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/test/lab"
)

func TestReportsAreWrittenWhenTheClusterIsUnreachable(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	w := newWorkdir(t, nil)
	// The listener never answers.
	run := w.sh(t, "flightgate pre --timeout 1s --server https://"+listener.Addr().String()+" --token none --json r.json --junit r.xml --html r.html --markdown r.md").Require(t, 3)
	require.Regexp(t, "^INCOMPLETE ", run.Stdout)
	require.Contains(t, w.read(t, "r.json"), `"verdict": "incomplete"`)
	require.Contains(t, w.read(t, "r.xml"), `<error type="unknown"`)
	require.Contains(t, w.read(t, "r.html"), `<mark class="verdict">incomplete</mark>`)
	require.Contains(t, w.read(t, "r.md"), "INCOMPLETE")
}

func TestReportFiles(t *testing.T) {
	l := oneMaster(t, 2).Lab

	t.Run("a failed write is no go, in any of the other reports", func(t *testing.T) {
		w := newWorkdir(t, l)
		run := w.sh(t, "flightgate pre --json r.json --html absent/r.html").Require(t, 3)
		require.Contains(t, run.Stderr, "--html: cannot write absent/r.html: no such file or directory")
		require.Regexp(t, "^INCOMPLETE ", run.Stdout)
		require.Contains(t, w.read(t, "r.json"), `"verdict": "incomplete"`)
		w.sh(t, "flightgate pre > /dev/full").Require(t, 3)
	})

	t.Run("no gate opens if its report would be lost", func(t *testing.T) {
		l.ForgetRequests(t)
		newWorkdir(t, l).sh(t, "flightgate pre --gate --json absent/r.json").Require(t, 3)
		require.Empty(t, l.Writes(t))
	})

	t.Run("a wrong call writes nothing", func(t *testing.T) {
		w := newWorkdir(t, l)
		w.write(t, "pre.json", "precious")
		for call, want := range map[string]string{
			"post --baseline pre.json --json ./pre.json": "would overwrite the file of --baseline",
			"pre --from pre.json --html pre.json":        "would overwrite the file of --from",
			"pre --json pre.json --junit pre.json":       "would overwrite the file of --json",
			"pre --json pre.json -o yaml":                `--output "yaml": want one of text,`,
			"pre --junit --strict":                       "for standard output use -o junit",
		} {
			require.Contains(t, w.sh(t, "flightgate "+call).Require(t, 2).Stderr, want)
		}
		require.Equal(t, "precious", w.read(t, "pre.json"))
	})

	t.Run("each CI example writes what it publishes", func(t *testing.T) {
		examples, err := filepath.Glob(filepath.Join(lab.Root(t), "examples/ci/*"))
		require.NoError(t, err)
		require.Len(t, examples, 5)
		for _, example := range examples {
			runCIExample(t, newWorkdir(t, l), example)
		}
	})
}

var (
	ciCall   = regexp.MustCompile(`(?m)(?:flightgate |args: \[)((?:pre|post)\b[^'\]\n]*)`)
	ciReport = regexp.MustCompile(`\w+\.(xml|json|html|sarif)\b`)
)

func runCIExample(t *testing.T, w *workdir, path string) {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	if filepath.Ext(path) != "" {
		require.NoError(t, yaml.UnmarshalStrict(content, new(any)), path)
	}
	w.env = append(w.env, "GITHUB_STEP_SUMMARY="+w.write(t, "summary", ""))
	w.write(t, "machineconfigs/50-chrony.yaml", exampleChange(t))
	const commit = "git -c user.name=ci -c user.email=ci@example.com commit -q --allow-empty -m "
	w.sh(t, "git init -q && "+commit+"base && git add machineconfigs && "+commit+"change").Require(t, 0)
	asTheServerWould := strings.NewReplacer(",", "", "$(params.base)", "HEAD^", "$(PULL_BASE_SHA)", "HEAD^",
		"$(workspaces.source.path)/$(params.folder)", "machineconfigs", "/logs/artifacts/", "", "--wait", "--wait --render-quiet=0s")
	for _, call := range ciCall.FindAllStringSubmatch(string(content), -1) {
		w.sh(t, "flightgate "+asTheServerWould.Replace(call[1])).Require(t, 0)
	}
	require.Contains(t, w.read(t, "junit_pre.xml"), "<testcase ", path)
	require.Contains(t, w.read(t, "pre.html"), "file /etc/chrony.conf", path)
	for _, published := range ciReport.FindAllString(string(content), -1) {
		require.FileExists(t, w.path(published), path)
	}
}
