package e2e

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"example.com/flightgate/checks"
	"example.com/flightgate/test/lab"
)

// ansibleUser keeps everything that Ansible reads and writes in one folder.
type ansibleUser struct{ *workdir }

func newAnsibleUser(t *testing.T, l *lab.Lab) ansibleUser {
	a := ansibleUser{newWorkdir(t, l)}
	a.env = append(a.env, "LC_ALL=C.UTF-8", "ANSIBLE_NOCOLOR=1", "TMPDIR="+a.dir, "ANSIBLE_HOME="+a.path("home"),
		"ANSIBLE_REMOTE_TEMP="+a.path("home/remote"), "ANSIBLE_ASYNC_DIR="+a.path("home/async"), "ANSIBLE_COLLECTIONS_PATH="+a.path("collections"))
	// Ansible looks for results a thousand times a second, which keeps a core busy while a module runs.
	a.env = append(a.env, "ANSIBLE_INTERNAL_POLL_INTERVAL=0.02")
	return a
}

// withCollection installs the collection from its tarball.
func (a ansibleUser) withCollection(t *testing.T) ansibleUser {
	a.tool(t, "ansible-galaxy", "collection", "build", filepath.Join(lab.Root(t), "ansible")).Require(t, 0)
	tarballs, err := filepath.Glob(a.path("*.tar.gz"))
	require.NoError(t, err)
	a.tool(t, "ansible-galaxy", "collection", "install", "--offline", tarballs[0]).Require(t, 0)
	return a
}

func (a ansibleUser) tool(t *testing.T, program string, args ...string) lab.Result {
	t.Helper()
	return a.run(t, lab.Tool(t, program, "ansible-core", "ansible-lint", "ruff", "mypy"), args...)
}

// python is the interpreter that has Ansible.
func (a ansibleUser) python(t *testing.T) string {
	return regexp.MustCompile(`python version = .*\((/.*)\)`).FindStringSubmatch(a.tool(t, "ansible", "--version").Require(t, 0).Stdout)[1]
}

// play runs a playbook of the collection, or one of testdata/ansible, which makes its own assertions.
func (a ansibleUser) play(t *testing.T, playbook string, variables map[string]any, flags ...string) lab.Result {
	t.Helper()
	if strings.HasSuffix(playbook, ".yml") {
		content, err := os.ReadFile("testdata/ansible/" + playbook)
		require.NoError(t, err)
		a.write(t, playbook, string(content))
	}
	encoded, err := json.Marshal(variables)
	require.NoError(t, err)
	defer func() { require.NoError(t, os.Remove(a.path("variables.json"))) }()
	return a.tool(t, "ansible-playbook", append(flags, "-e", "@"+a.write(t, "variables.json", string(encoded)), playbook)...)
}

var briskRollout = map[string]any{"poll_interval": "1s", "render_quiet": "1s"}

func TestAnsibleTakesAChangeFromBlockedToPostChecked(t *testing.T) {
	labs.First(t)
	l := oneMaster(t, 3).Lab
	l.Apply(t, lab.Workload("shop", "web", 3, 3))
	l.Settle(t)
	a := newAnsibleUser(t, l).withCollection(t)
	change := map[string]any{
		"flightgate_pools": "worker", "flightgate_src": a.write(t, "change.yaml", lab.MachineConfig("50-quiet", "worker", "quiet")),
		"flightgate_remediate": true, "flightgate_allow": []string{"relax-budget"},
		"flightgate_rollout_options": map[string]any{"poll_interval": "1s", "render_quiet": "1s", "canary": true, "soak": 1},
	}
	requireBudgetAsItWas := func() {
		budget, err := l.Kube.PolicyV1().PodDisruptionBudgets("shop").Get(t.Context(), "web", metav1.GetOptions{})
		require.NoError(t, err)
		require.Equal(t, 3, budget.Spec.MinAvailable.IntValue())
	}

	// The playbook may relax the budget, and may not remove the taint.
	l.OC(t, "adm", "taint", "node", "worker-1", "node.kubernetes.io/out-of-service=nodeshutdown:NoSchedule").Require(t, 0)
	blocked := a.play(t, "flightgate.openshift.machineconfig", change).Require(t, 2)
	require.Regexp(t, `"msg": ".*taints/\w+: Node worker-1.*oc `, blocked.Stdout)
	require.Regexp(t, `Restore PodDisruptionBudgets .*\nchanged: `, blocked.Stdout)
	require.NotContains(t, blocked.Stdout, "capturedAt", "the report would bury the message")
	requireBudgetAsItWas()
	require.Contains(t, a.read(t, "flightgate-reports/junit_localhost.xml"), "<failure ")
	require.Empty(t, l.Reboots())

	l.OC(t, "adm", "taint", "node", "worker-1", "node.kubernetes.io/out-of-service-").Require(t, 0)
	l.Settle(t)
	require.Regexp(t, `changed=[12] `, a.play(t, "flightgate.openshift.machineconfig", change, "--check").Require(t, 0).Stdout)
	requireBudgetAsItWas()

	rolled := a.play(t, "flightgate.openshift.machineconfig", change, "--diff").Require(t, 0)
	require.Regexp(t, `ok=\d+ +changed=2 `, rolled.Stdout)
	require.Regexp(t, `\+ +"minAvailable": 2`, rolled.Stdout)
	require.Contains(t, rolled.Stdout, `"MachineConfig 50-quiet": "created"`)
	require.Equal(t, map[string]int{"worker-0": 1, "worker-1": 1, "worker-2": 1}, l.Reboots())
	require.True(t, slices.ContainsFunc(l.Writes(t), func(write lab.Request) bool { return write.Resource == "nodes" }), "no canary was started")
	require.Regexp(t, `name="flightgate.post" tests="\d+" failures="0" errors="0"`, a.read(t, "flightgate-reports/junit_localhost.xml"))
	requireBudgetAsItWas()

	l.ForgetRequests(t)
	require.Regexp(t, `ok=\d+ +changed=0 `, a.play(t, "flightgate.openshift.machineconfig", change).Require(t, 0).Stdout)
	for _, write := range l.Writes(t) {
		require.Equal(t, "leases", write.Resource, "%+v", write)
	}
}

func TestAnsibleUpgradesAFleetUntilAClusterIsBlockedAndResumes(t *testing.T) {
	labs.First(t)
	canary := emptyCluster(t)
	canary.Seed(t, lab.Cluster{Masters: 1, Workers: 2})
	blocked := lab.New(t, lab.Options{OneCore: true})
	blocked.Seed(t, lab.Cluster{Masters: 1, Workers: 2})
	const impaired = "node.kubernetes.io/out-of-service=nodeshutdown:NoSchedule"
	blocked.OC(t, "adm", "taint", "node", "worker-1", impaired).Require(t, 0)
	a := newAnsibleUser(t, nil).withCollection(t)
	kubeconfig := a.path("fleet.kubeconfig")
	writeContexts(t, kubeconfig, map[string]*lab.Lab{"staging": canary, "east": blocked})
	// West is the canary again, under another name: it must not get its turn.
	inventory := a.write(t, "fleet.yaml", fmt.Sprintf(`
clusters:
  hosts:
    east: {flightgate_connection: {kubeconfig: %[1]s, context: east}}
    west: {flightgate_connection: {kubeconfig: %[1]s, context: staging}, flightgate_to_version: 4.22.0}
    lost: {flightgate_connection: {kubeconfig: <absent>}}
    staging: {flightgate_connection: {kubeconfig: %[1]s, context: staging}}
  vars: {flightgate_to_version: 4.21.6}
canaries: {hosts: {staging: }}
`, kubeconfig))
	stale := a.write(t, "flightgate-reports/lost.json", `{"verdict": "go"}`)

	fleet := func(flags ...string) lab.Result {
		variables := map[string]any{"flightgate_batch": 1, "flightgate_rollout_options": briskRollout}
		return a.play(t, "flightgate.openshift.fleet", variables, append(flags, "-i", inventory)...)
	}

	t.Run("after asking which clusters are ready", func(t *testing.T) { requireReadiness(t, a, kubeconfig, canary, blocked) })

	run := fleet().Require(t, 2)
	summary := a.read(t, "flightgate-reports/summary.md")
	require.Regexp(t, `staging +\| yes +\| changed +\| go, `, summary, run)
	require.Regexp(t, `east +\| +\| failed +\| no-go +\| .\w+/\w+: `, summary)
	require.Regexp(t, `west +\| +\| not started `, summary)
	require.Contains(t, run.Stdout, "| not started ")
	for _, cluster := range []string{"staging", "east", "west"} {
		require.Contains(t, a.read(t, "flightgate-reports/junit_"+cluster+".xml"), "<testcase ")
	}
	require.Contains(t, a.read(t, "flightgate-reports/junit_lost.xml"), "kubeconfig &lt;absent&gt; does not exist")
	require.NoFileExists(t, stale)
	require.FileExists(t, stale+".old")
	versions := []string{"get", "clusterversion", "version", "-o", "jsonpath={.status.history[*].version} {.spec.desiredUpdate.version}"}
	require.Equal(t, "4.21.6 4.21.5 4.21.6", canary.OC(t, versions...).Stdout)
	require.Equal(t, "4.21.5 ", blocked.OC(t, versions...).Stdout)

	// A canary that is done, and has since broken, still holds the others back.
	blocked.OC(t, "adm", "taint", "node", "worker-1", impaired+"-").Require(t, 0)
	canary.OC(t, "adm", "taint", "node", "worker-1", impaired).Require(t, 0)
	run = fleet("--limit=staging,east", "--check").Require(t, 2)
	require.Regexp(t, `staging +\| yes +\| unchanged +\| no-go +\| .taints/`, run.Stdout)
	require.Regexp(t, `east +\| +\| not started `, run.Stdout)
	canary.OC(t, "adm", "taint", "node", "worker-1", impaired+"-").Require(t, 0)

	run = fleet("--limit=staging,east").Require(t, 0)
	require.Regexp(t, `east +\| +\| changed +\| go, .*\n\| staging +\| yes +\| unchanged +\| go, `, a.read(t, "flightgate-reports/summary.md"), run)
	require.Equal(t, "4.21.6 4.21.5 4.21.6", blocked.OC(t, versions...).Stdout)

	canary.ForgetRequests(t)
	blocked.ForgetRequests(t)
	run = fleet("--limit=staging,east").Require(t, 0)
	for name, l := range map[string]*lab.Lab{"staging": canary, "east": blocked} {
		require.Regexp(t, name+` +: ok=\d+ +changed=0 .* rescued=0 `, run.Stdout)
		require.Regexp(t, name+` +\|.*\| unchanged +\| go, `, a.read(t, "flightgate-reports/summary.md"))
		require.Equal(t, checks.StatusPass, parseReport(t, a.read(t, "flightgate-reports/"+name+".json")).Result("version").Status)
		require.FileExists(t, a.path("flightgate-reports/"+name+".html"))
		for _, write := range l.Writes(t) {
			require.Equal(t, "leases", write.Resource, "%s: %+v", name, write)
		}
	}

	again := a.play(t, "flightgate.openshift.upgrade", map[string]any{"flightgate_to_version": "4.21.6", "flightgate_connection": map[string]string{"kubeconfig": canary.Kubeconfig}})
	require.Regexp(t, `ok=\d+ +changed=0 `, again.Require(t, 0).Stdout)
}

func requireReadiness(t *testing.T, a ansibleUser, kubeconfig string, ready, blocked *lab.Lab) {
	// The twin is the blocked cluster again, so that two share a blocker.
	inventory := a.write(t, "readiness.yaml", fmt.Sprintf(`
clusters:
  hosts:
    staging: {flightgate_connection: {kubeconfig: %[1]s, context: staging}}
    east: {flightgate_connection: {kubeconfig: %[1]s, context: east}}
    twin: {flightgate_connection: {kubeconfig: %[1]s, context: east}}
    lost: {flightgate_connection: {kubeconfig: <absent>}}
    vaulted: {flightgate_connection: {api_key: "{{ undefined_token }}"}}
`, kubeconfig))
	const folder = "flightgate-reports/readiness/"
	stale := a.write(t, folder+"clusters/lost.json", `{"kind": "Report", "verdict": "go"}`)
	ready.ForgetRequests(t)
	blocked.ForgetRequests(t)
	run := a.play(t, "flightgate.openshift.readiness", map[string]any{"flightgate_to_version": "4.21.6", "flightgate_window": "9h"}, "--check", "-i", inventory).Require(t, 2)
	require.Empty(t, slices.Concat(ready.Writes(t), blocked.Writes(t)))
	require.Regexp(t, `staging +: ok=\d+ +changed=0 .* failed=0 `, run.Stdout)
	require.NoFileExists(t, stale)

	page := a.read(t, folder+"fleet.html")
	require.Contains(t, page, "<h1>1 of 5 clusters is ready for 4.21.6</h1>")
	require.Regexp(t, `"./clusters/staging.html">staging<.*>go<.*4.21.5 to 4.21.6.*about [^<]+ of 9 h`, page)
	require.Regexp(t, `>east<.*>no-go<.*taints/`, page)
	require.Regexp(t, `>taints/\w+</th>.*>east<.*>twin<.*Node worker-1 \(2 clusters\)`, page)
	require.Contains(t, page, "kubeconfig &lt;absent&gt; does not exist")
	require.Contains(t, page, "undefined_token")
	require.FileExists(t, a.path(folder+"clusters/staging.html"))

	var junit struct {
		Failed  []string `xml:"testsuite>testcase>failure"`
		Errors  []string `xml:"testsuite>testcase>error"`
		Outcome []string `xml:"testsuite>testcase>system-out"`
	}
	require.NoError(t, xml.Unmarshal([]byte(a.read(t, folder+"junit_fleet.xml")), &junit))
	require.Equal(t, []int{2, 2, 5}, []int{len(junit.Failed), len(junit.Errors), len(junit.Outcome)})
	require.Regexp(t, `(?s)Node worker-1.*oc `, junit.Failed[0])
}

// writeContexts writes one kubeconfig with a context for each lab, and no current one.
func writeContexts(t *testing.T, path string, labs map[string]*lab.Lab) {
	merged := clientcmdapi.NewConfig()
	for name, l := range labs {
		own, err := clientcmd.LoadFromFile(l.Kubeconfig)
		require.NoError(t, err)
		current := own.Contexts[own.CurrentContext]
		merged.Clusters[name], merged.AuthInfos[name] = own.Clusters[current.Cluster], own.AuthInfos[current.AuthInfo]
		merged.Contexts[name] = &clientcmdapi.Context{Cluster: name, AuthInfo: name}
	}
	require.NoError(t, clientcmd.WriteToFile(*merged, path))
}

func TestAnsibleModules(t *testing.T) {
	labs.First(t)
	l := emptyCluster(t)
	l.Seed(t, lab.Cluster{Workers: 2})
	a := newAnsibleUser(t, l)
	a.tool(t, "ansible-galaxy", "collection", "install", "git+"+a.commitSources(t)+"#/ansible").Require(t, 0)
	require.NoError(t, os.RemoveAll(a.path("origin")))

	t.Run("are documented as they are specified", func(t *testing.T) { requireDocumentedSpecs(t, a) })

	t.Run("pass every option on", func(t *testing.T) {
		script := filepath.Join(lab.Root(t), "test/e2e/testdata/ansible/unused_options.py")
		require.Empty(t, a.run(t, a.python(t), script).Require(t, 0).Stdout)
	})

	t.Run("take the documented play through check mode", func(t *testing.T) {
		a.write(t, "50-chrony.yaml", exampleChange(t))
		require.Regexp(t, `changed=2 `, a.play(t, "documented.yml", map[string]any{}, "--check").Require(t, 0).Stdout)
		require.NoDirExists(t, a.path("unwritten"))
		require.Empty(t, l.Reboots())
	})

	t.Run("show no secret", func(t *testing.T) {
		kubeconfig, err := clientcmd.LoadFromFile(l.Kubeconfig)
		require.NoError(t, err)
		token := kubeconfig.AuthInfos["lab"].Token
		// It stands where flightgate does, and notes the command lines from there up to this test.
		spy := a.write(t, "spy", fmt.Sprintf(`#!/bin/sh
p=$$
while [ "$p" -gt 1 ] && [ "$p" != %d ]; do cat /proc/$p/cmdline; p=$(sed -n 's/^PPid:\s*//p' /proc/$p/status); done >> %s
exec flightgate "$@"
`, os.Getpid(), a.path("processes")))
		nowhere := ansibleUser{&workdir{a.dir, append(a.env, "KUBECONFIG="+os.DevNull)}}
		run := nowhere.play(t, "secrets.yml", map[string]any{
			"spy": spy, "kubeconfig_file": l.Kubeconfig, "server": l.Config.Host, "authority": a.write(t, "ca.crt", string(l.Config.CAData)),
		}, "-vvvv").Require(t, 0)
		require.NotContains(t, run.String(), token)
		require.Contains(t, a.read(t, "processes"), "--output=json")
		require.NoError(t, filepath.WalkDir(a.dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() {
				require.NotContains(t, a.read(t, strings.TrimPrefix(path, a.dir)), token, path)
			}
			return err
		}))
	})

	t.Run("upgrade host by host, and stop at the one that comes back broken", func(t *testing.T) {
		inventory := "nodes:\n  vars:\n    ansible_connection: local\n    ansible_become: false\n    ansible_python_interpreter: '{{ ansible_playbook_python }}'\n" +
			"    flightgate_probe_options: {node: '{{ inventory_hostname }}', root: '" + a.dir + "/{{ inventory_hostname }}'}\n  hosts: {worker-0: , worker-1: }\n"
		for _, node := range []string{"worker-0", "worker-1"} {
			a.write(t, node+"/etc/cni/net.d/10-net.conf", `{"cniVersion": "1.0.0", "name": "net", "type": "bridge"}`)
			a.write(t, node+"/opt/cni/bin/bridge", "#!/bin/sh")
			a.write(t, node+"/proc/1/mountinfo", "")
		}
		tasks := a.write(t, "one-host.yaml", `- ansible.builtin.file: {path: "{{ flightgate_probe_options.root }}/etc/cni/net.d/10-net.conf", state: absent}`)
		run := a.play(t, "flightgate.openshift.hosts", map[string]any{
			"flightgate_pools": "worker", "flightgate_host_tasks": tasks, "postflight_settle": "1s",
		}, "-i", a.write(t, "nodes.yaml", inventory)).Require(t, 2)
		require.Regexp(t, `"msg": "The post-flight says no-go.\\ncni/\w+: Node worker-0`, run.Stdout)
		require.Contains(t, a.read(t, "flightgate-reports/worker-0_post.json"), `"baseline": "new"`)
		require.FileExists(t, a.path("worker-1/etc/cni/net.d/10-net.conf"))
	})

	t.Run("behave as Ansible's users expect", func(t *testing.T) {
		l.Apply(t, lab.Workload("shop", "web", 2, 2)+"---\n"+lab.Workload("shop", "lone", 1, 0))
		l.Settle(t)
		a.sh(t, "flightgate snapshot saved.json.gz").Require(t, 0)
		a.write(t, "newer", "#!/bin/sh\necho '{\"apiVersion\": \"flightgate/v2\"}'\n")
		a.write(t, "50-chrony.yaml", exampleChange(t))
		run := a.play(t, "modules.yml", map[string]any{}, "--diff").Require(t, 0)
		require.Regexp(t, `\[WARNING\]: disruption/\w+: .*shop/lone`, run.Stderr)
		require.Regexp(t, `\[WARNING\]: The verdict is go, \d blockers? lowered by the policy`, run.Stderr)
		require.Regexp(t, `Deployment shop/lone \| (between )?Sat 6 Jun 22:`, a.read(t, "notices/shop.md"))
		require.NotContains(t, run.Stderr, "dry run")
		require.Contains(t, run.Stdout, "\n+pool ntp.example.com iburst\n")
		require.Regexp(t, `\+ +"state": "closed"`, run.Stdout)
	})
}

// moduleOption is what an argument spec and a module's documentation both say.
type moduleOption struct {
	Type, Elements string
	Default        any
	Required       bool
	Aliases        []string
	Choices        any
}

func requireDocumentedSpecs(t *testing.T, a ansibleUser) {
	var specs map[string]map[string]moduleOption
	require.NoError(t, json.Unmarshal([]byte(a.run(t, a.python(t), "-c", `
import importlib, json, pkgutil, sys
sys.path.insert(0, "collections")
from ansible_collections.flightgate.openshift.plugins import modules
names = [module.name for module in pkgutil.iter_modules(modules.__path__)]
print(json.dumps({"flightgate.openshift." + name: importlib.import_module(modules.__name__ + "." + name).ARGUMENT_SPEC for name in names}, default=str))
`).Require(t, 0).Stdout), &specs))
	require.Len(t, specs, 7)

	listing := a.tool(t, "ansible-doc", "--list", "flightgate.openshift").Require(t, 0).Stdout
	group := a.read(t, "collections/ansible_collections/flightgate/openshift/meta/runtime.yml")
	args := []string{"--json"}
	for name := range specs {
		require.Contains(t, listing, name)
		// The action group hands out the connection options.
		_, connects := specs[name]["kubeconfig"]
		require.Equal(t, connects, strings.Contains(group, "- "+strings.TrimPrefix(name, "flightgate.openshift.")+"\n"), name)
		args = append(args, name)
	}
	var docs map[string]struct {
		Doc struct{ Options map[string]moduleOption }
	}
	require.NoError(t, json.Unmarshal([]byte(a.tool(t, "ansible-doc", args...).Require(t, 0).Stdout), &docs))
	for name, spec := range specs {
		documented := docs[name].Doc.Options
		for option, doc := range documented {
			// The documentation may describe each choice.
			if described, ok := doc.Choices.(map[string]any); ok {
				require.ElementsMatch(t, spec[option].Choices, slices.Collect(maps.Keys(described)), option)
				doc.Choices = spec[option].Choices
				documented[option] = doc
			}
		}
		require.Equal(t, spec, documented, name)
	}
}
