package cmd

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/dump"
	"example.com/flightgate/internal/nodeconfig/nodefile"
	"example.com/flightgate/internal/redact"
)

const (
	marker  = "hunter2"
	planted = " via https://me:" + marker + "@proxy.example.com/?token=" + marker + " with password=" + marker
)

// freeText names the fields in which a component or a person writes what they like.
var freeText = []string{"Message", "Reason", "Summary", "Runbook", "Detail", "Unanswered", "Unknown", "Unread", "NFSUnknown", "URL", "Upstream", "MissingKernelArguments"}

// plant adds the secrets to each string below a value that pick chooses by its field's name. With grow, it first gives every
// empty pointer, list and map a member.
func plant(value reflect.Value, field string, pick func(field, text string) bool, grow bool) {
	switch value.Kind() {
	case reflect.String:
		if pick(field, value.String()) {
			value.SetString(value.String() + planted)
		}
	case reflect.Pointer:
		if value.IsNil() && grow {
			value.Set(reflect.New(value.Type().Elem()))
		}
		plant(value.Elem(), field, pick, grow)
	case reflect.Slice:
		if value.Len() == 0 && grow && value.Type().Elem().Kind() != reflect.Uint8 {
			value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		}
		for i := range value.Len() {
			plant(value.Index(i), field, pick, grow)
		}
	case reflect.Map:
		if text := reflect.ValueOf(map[string]string{"note": planted}); grow && text.Type().AssignableTo(value.Type()) {
			value.Set(text)
		}
	case reflect.Struct:
		for member, inner := range value.Fields() {
			// A list of its own type would grow for ever.
			if member.IsExported() && member.Name != "TypeMeta" && member.Type != reflect.SliceOf(value.Type()) {
				plant(inner, member.Name, pick, grow)
			}
		}
	}
}

func withSecrets(t *testing.T, snapshot *cluster.Snapshot) *cluster.Snapshot {
	fork := snapshot.Fork()
	for _, kind := range snapshot.Kinds() {
		for _, original := range snapshot.Objects(kind) {
			text, err := json.Marshal(original)
			require.NoError(t, err)
			object := kind.New()
			require.NoError(t, json.Unmarshal(text, object))
			// Rules go by a reason's exact word.
			plant(reflect.ValueOf(object), "", func(field, text string) bool {
				return field == "Message" || text != "" && slices.Contains(freeText, field) && (field != "Reason" || strings.Contains(text, " "))
			}, false)
			annotations := map[string]string{"example.com/pod-spec": marker}
			for key, value := range object.GetAnnotations() {
				if annotations[key] = value; strings.HasSuffix(key, "/reason") || strings.HasSuffix(key, "/requester") {
					annotations[key] += planted
				}
			}
			if !kind.Info().Gathered {
				object.SetAnnotations(annotations)
			}
			fork.Adopt(kind, object)
		}
	}
	return fork.Build(snapshot.Source, snapshot.Time)
}

// everyOutput runs a command, and returns all that it printed and wrote to a folder.
func everyOutput(t *testing.T, folder string, args ...string) string {
	var out bytes.Buffer
	code := run(t.Context(), newApp(nil, &out, &out, nil), args)
	require.NotEqual(t, exitUsage, code, out.String())
	require.NoError(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var text []byte
			text, err = os.ReadFile(path)
			out.WriteString(path + "\n" + string(text))
		}
		return err
	}))
	return out.String()
}

func inEveryFormat(folder string, args ...string) []string {
	for _, format := range fileFormats {
		args = append(args, "--"+format, filepath.Join(folder, format))
	}
	return append(args, "-o", "wide")
}

func requireNoMarker(t *testing.T, what, output string) {
	if at := strings.Index(output, marker); at >= 0 {
		t.Errorf("%s leaks: %s", what, output[max(0, at-200):at+len(marker)])
	}
}

func TestNoSecretOfAClusterIsInAnyOutput(t *testing.T) {
	redactedIn, turn := map[string]int{}, 0
	eachFixture(t, func(t *testing.T, _ checks.Check, fixture *checktest.Fixture) {
		var whole bytes.Buffer
		require.NoError(t, dump.SaveAs(&whole, "", withSecrets(t, withANode(fixture.Snapshot)), ""))
		path, out := filepath.Join(t.TempDir(), "cluster.json"), t.TempDir()
		require.NoError(t, os.WriteFile(path, whole.Bytes(), 0o600))
		flight := inEveryFormat(out, string(fixture.Scope.Phase))
		if fixture.Scope.Phase == checks.Pre {
			flight = append(flight, "--notices", filepath.Join(out, "notices"))
		}
		if fixture.Scope.To != "" {
			flight = append(flight, "--to", fixture.Scope.To)
		}
		// The fixtures take turns at the formats of the other commands, which halves their time.
		others := [][][]string{{{"status", "-o", "wide"}, {"remediate"}}, {{"status", "-o", "json"}, {"remediate", "-o", "json"}}}[turn%2]
		turn++
		for _, args := range append(others, []string{"snapshot", "-"}, flight) {
			output := everyOutput(t, out, append(args, "--from", path)...)
			requireNoMarker(t, args[0], output)
			redactedIn[args[0]] += strings.Count(output, "password="+redact.Mark)
		}
	})
	for _, command := range []string{"snapshot", "status", "remediate", "pre", "post"} {
		assert.Positive(t, redactedIn[command], "%s quoted none of the planted text", command)
	}
}

func TestNoStringOfAnyKindTakesASecretIntoASnapshot(t *testing.T) {
	for _, kind := range (&checks.Runner{Checks: builtInChecks()}).Kinds() {
		object := kind.New()
		if untyped, ok := object.(*unstructured.Unstructured); ok {
			untyped.Object = map[string]any{"kind": "Some", "spec": map[string]any{"note": planted, "password": marker}}
		} else {
			plant(reflect.ValueOf(object), "", func(string, string) bool { return true }, true)
		}
		builder := cluster.NewBuilder()
		builder.Adopt(kind, object)
		builder.Cover(kind, cluster.Coverage{State: cluster.Partial, Cause: planted})
		reduced, err := builder.Build("", time.Now()).Reduced(kind)
		require.NoError(t, err)
		var saved bytes.Buffer
		require.NoError(t, dump.SaveAs(&saved, "", reduced, ""))
		requireNoMarker(t, kind.Info().ID, saved.String())
	}
}

func TestNothingButASecretIsRedacted(t *testing.T) {
	eachFixture(t, func(t *testing.T, check checks.Check, fixture *checktest.Fixture) {
		text, err := json.Marshal(fixture.Judge(t, check))
		require.NoError(t, err)
		if !strings.Contains(t.Name(), "secret") {
			assert.NotContains(t, string(text), redact.Mark)
		}
	})
}

// machineConfig has a secret in each place that can hold one.
func machineConfig(name, secret, role string) string {
	file := "HTTPS_PROXY=http://svc:" + secret + "@proxy.example.com:3128\npassword = " + secret + "\n"
	return fmt.Sprintf(`apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata: {name: %s, annotations: {note: %[2]s}, labels: {machineconfiguration.openshift.io/role: %[4]s}}
spec:
  kernelArguments: [quiet rd.iscsi.password=%[2]s, "netroot=iscsi:me:%[2]s@10.0.0.1::::iqn"]
  config:
    ignition: {version: 3.4.0}
    kernelArguments: {shouldExist: [password=hunter2]}
    storage:
      filesystems: [{device: /dev/sdb, format: xfs, mountOptions: [password=hunter2]}]
      files:
      - {path: /etc/mco/proxy.env, mode: 420, contents: {source: "data:,%[3]s"}}
      - {path: /etc/agent/token, mode: 420, contents: {source: "data:,%[2]s"}}
    systemd:
      units:
      - name: agent.service
        contents: "[Service]\nEnvironment=API_TOKEN=%[2]s\nExecStart=/usr/bin/agent --password %[2]s /login?token=%[2]s\n"
---
`, name, secret, url.PathEscape(file), role)
}

const oneWorker = `
apiVersion: v1
kind: Node
metadata:
  name: worker-0
  labels: {role: worker}
  annotations: {machineconfiguration.openshift.io/currentConfig: rendered-1, machineconfiguration.openshift.io/desiredConfig: rendered-1, machineconfiguration.openshift.io/state: Done}
status: {conditions: [{type: Ready, status: "True"}]}
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata: {name: worker}
spec:
  nodeSelector: {matchLabels: {role: worker}}
  machineConfigSelector: {matchLabels: {machineconfiguration.openshift.io/role: worker}}
  configuration: {name: rendered-1}
---
`

// faultyChange is refused in ways that make a finding quote it.
const faultyChange = `
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata: {name: 60-faulty, labels: {machineconfiguration.openshift.io/role: worker}}
spec:
  osImageURL: "https://me:hunter2@registry.example.com/os"
  kernelType: password=hunter2
  extensions: [token=hunter2]
  config:
    ignition: {version: 3.4.0}
    passwd: {users: [{name: other, gecos: password=hunter2, passwordHash: hunter2}]}
    storage:
      files:
      - {path: /etc/remote, contents: {source: "https://me:hunter2@example.com/a?token=hunter2", httpHeaders: [{name: X-Key, value: hunter2}]}}
      - {path: /etc/crio/crio.conf.d/50-a, contents: {source: "data:,password%3Dhunter2"}}
      - {path: /usr/password=hunter2}
---
apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata: {name: faulty}
spec:
  machineConfigPoolSelector: {}
  kubeletConfig: {staticPodURL: "https://me:hunter2@example.com", maxPods: password=hunter2}
---
apiVersion: config.openshift.io/v1
kind: ImageDigestMirrorSet
metadata: {name: faulty}
spec: {imageDigestMirrors: [{source: quay.io/a, mirrors: ["https://me:hunter2@mirror.example.com/a"]}]}
`

func TestNoSecretOfAChangeIsInAnyOutput(t *testing.T) {
	in := t.TempDir()
	write := func(name, text string) string {
		require.NoError(t, os.WriteFile(filepath.Join(in, name), []byte(text), 0o600))
		return filepath.Join(in, name)
	}
	original := write("cluster.yaml", oneWorker+machineConfig("00-worker", marker+"-old", "worker")+machineConfig("rendered-1", marker+"-old", "none"))
	text := outputOf(t, "snapshot", "-", "--from", original)
	requireNoMarker(t, "snapshot", text)
	assert.NotContains(t, text, nodefile.Digest("data:,"+marker+"-old"), "a guess at the token could be tested against its plain digest")
	saved := write("saved.json", text)
	saved = write("saved-twice.json", outputOf(t, "snapshot", "-", "--from", saved))

	same, rotated := write("same.yaml", machineConfig("00-worker", marker+"-old", "worker")), write("rotated.yaml", machineConfig("00-worker", marker+"-new", "worker"))
	for _, change := range []string{same, rotated, write("faulty.yaml", faultyChange)} {
		for _, args := range [][]string{{"lint", change}, {"pre", "-f", change, "--diff", "--from", original}, {"pre", "-f", change, "--diff", "--from", saved}} {
			out := t.TempDir()
			output := everyOutput(t, out, inEveryFormat(out, args...)...)
			requireNoMarker(t, fmt.Sprint(args), output)
			assert.NotContains(t, output, redact.Mark+".v1", "a report holds no digest")
		}
		judged := func(path string) (verdicts []any) {
			var report checks.Report
			require.NoError(t, json.Unmarshal([]byte(outputOf(t, "pre", "-f", change, "-o", "json", "--from", path)), &report))
			for _, finding := range report.Findings() {
				verdicts = append(verdicts, *finding)
			}
			return append(verdicts, report.Verdict, *report.Change)
		}
		assert.Equal(t, judged(original), judged(saved), change)
	}
	assert.Contains(t, outputOf(t, "pre", "-f", same, "--from", saved), "no node is touched")
	shown := outputOf(t, "pre", "-f", rotated, "--diff", "--from", original)
	for _, line := range []string{"~ kernel argument rd.iscsi.password=REDACTED\n", "-Environment=API_TOKEN=REDACTED-1\n", "+Environment=API_TOKEN=REDACTED-2\n", "drain and reboot"} {
		assert.Contains(t, shown, line)
	}
}
