package nodefile

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// assertProblems matches a pattern against a line of "kind:line:key problem" for each problem. No pattern means no problem.
func assertProblems(t *testing.T, pattern string, problems []Problem, input any) {
	t.Helper()
	var lines []string
	for _, problem := range problems {
		lines = append(lines, fmt.Sprintf("%s:%d:%s %s", problem.Kind, problem.Line, problem.Key, problem.Message))
	}
	if pattern == "" {
		assert.Empty(t, lines, "%q", input)
		return
	}
	assert.Regexp(t, "^"+pattern+".*$", strings.Join(lines, "\n"), "%q", input)
}

func TestReaders(t *testing.T) {
	const (
		registry = "[[registry]]\nlocation = 'a.example'\n"
		mirror   = "[[registry.mirror]]\nlocation = 'b.example'\n"
		accept   = `[{"type": "insecureAcceptAnything"}]`
	)
	for name, cases := range map[string][][2]string{
		CRIODropIns + "50-site": {
			{"", ""},
			{"[crio.runtime]\nlog_level = 'DEBUG'\npids_limit = -1\nnew_key = 1\n[crio.runtime.runtimes.kata]\nruntime_type = 'vm'", ""},
			{"[crio.runtime]\nlog_level = debug", "runtime:2: is not valid TOML"},
			{"[crio.runtime]\n[crio.runtime]", "runtime:2: is not valid TOML"},
			{"[crio.runtime]\npids_limit = '1'", "runtime:2:crio.runtime.pids_limit .*wrong type"},
			{"[crio.runtime]\nlog_level = 'verbose'", "runtime:0:crio.runtime.log_level"},
			{"[crio.runtime]\ncgroup_manager = 'v2'", "runtime:0:crio.runtime.cgroup_manager"},
		},
		StorageConf: {
			{"[storage]\ndriver = 'overlay'\n[storage.options]\nsize = ''\n[storage.options.overlay]\nsize = '8G'", ""},
			{"[storage.options]\nadditionalimagestores = '/a'", "runtime:2:.*wrong type"},
		},
		RegistriesConf: {
			{"unqualified-search-registries = ['a.example:5000/']\nshort-name-mode = ''\n" + registry + mirror + "pull-from-mirror = 'all'", ""},
			{"[[registry]]\nprefix = '*.example'\nblocked = true", ""},
			{"[registries.search]\nregistries = ['a.example']", ""},
			{"[registries]\nunknown = 1", ""},
			{registry + registry, ""},
			{registry + registry + "insecure = true", "runtime.*differ in insecure"},
			{"[registries.block]\nregistries = ['a.example']\n" + registry, "runtime.*mixes"},
			{"[registry]\nlocation = 'a.example'", "runtime.*wrong type"},
			{"short-name-mode = 'strict'", "runtime.*short-name-mode"},
			{"unqualified-search-registries = ['a.example/b']", "runtime.*search registry"},
			{"[[registry]]\nprefix = 'a.example'", "runtime.*neither a location"},
			{"[[registry]]\nprefix = '*.example/a'", "runtime.*wildcard prefix that"},
			{"[[registry]]\nlocation = 'https://a.example'", "runtime.*registry with http"},
			{registry + "[[registry.mirror]]", "runtime.*no location"},
			{registry + "mirror-by-digest-only = true\n" + mirror + "pull-from-mirror = 'tag-only'", "runtime.*sets both"},
			{registry + mirror + "pull-from-mirror = 'digest'", "runtime.*does not exist"},
		},
		RegistriesConf + ".d/notes.txt": {{"[", ""}},
		PolicyJSON: {
			{`{"default": ` + accept + `}`, ""},
			{`{"default": [{"type": "reject"}], "transports": {"docker": {"a.example": ` + accept + `}}}`, ""},
			{"{\n\"default\": [],}", "runtime:2: is not valid JSON"},
			{`{}`, "runtime.*no default"},
			{`{"default": ` + accept + `, "Transports": {}}`, "runtime.*unknown key Transports"},
			{`{"default": [{"type": "accept"}]}`, "runtime.*unknown type"},
			{`{"default": ` + accept + `, "transports": {"docker": {"a.example": []}}}`, "runtime.*empty"},
			{`{"default": [{"type": "reject"}]}`, "runtime.*rejects every image"},
		},
		"/etc/containers/registries.d/a.yaml": {{"# nothing", ""}, {"docker: {a.example: {}}", ""}, {"docker: [", "runtime.*YAML"}},
		PullSecret:                            {{`{"auths": {"a.example": {"auth": "YTpi"}}}`, ""}, {`{}`, "runtime.*no credentials"}, {`{"auths": {"a.example": 1}}`, "runtime:1: "}},
		"/etc/cni/net.d/a.conf":               {{`{"name": "a", "type": "bridge"}`, ""}, {`{"name": "a"}`, "cni.*no plugin type"}, {`{`, "cni.*not valid JSON"}},
		"/etc/cni/net.d/a.conflist": {
			{`{"cniVersion": "0.4.0", "name": "a", "plugins": [{"type": "bridge"}]}`, ""},
			{`{"name": "a", "plugins": [{}]}`, "cni.*not a list"},
		},
		"/etc/cni/net.d/a.kubeconfig": {{"kind: Config", ""}},
		NodeSizing: {
			{"SYSTEM_RESERVED_MEMORY=\"2Gi\"\nSYSTEM_RESERVED_CPU=", ""},
			{"\nSYSTEM_RESERVED_MEMORY=2GB", "kubelet:2:systemReserved.memory"},
			{"SYSTEM_RESERVED_MEMORY=auto\nNODE_SIZING_ENABLED=true", ""},
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, c := range cases {
				assertProblems(t, c[1], Inspect(name, []byte(c[0])).Problems, c[0])
			}
		})
	}
}

func TestFactsQuoteNoContent(t *testing.T) {
	for _, c := range [][2]string{
		{KubeletConf, kubeletHead + "hairpinMode: s3cret\nsyncFrequency: s3cret"},
		{KubeletConf, kubeletHead + "hairpinMode: s3cret\nreservedSystemCPUs: s3cret\nevictionSoft: {memory.available: s3cret}"},
		{SystemdUnits + "a.service", "s3cret\n[Service]\ns3cret==\nType=s3cret\nBusName=s3cret\nExecStart=/bin/sh -c '/bin/a s3cret' s3cret\n[s3cret"},
		{SystemdUnits + "a.mount", "[Mount]\nWhat=//s3cret/a\nOptions=password=s3cret\nWhere=s3cret"},
		{PullSecret, `{"auths": {"s3cret": 1}}`},
		{CRIODropIns + "a", "a = s3cret"},
	} {
		facts := Inspect(c[0], []byte(c[1]))
		saved, err := json.Marshal(facts)
		require.NoError(t, err)
		assert.NotEmpty(t, facts.Problems, c[1])
		assert.NotContains(t, string(saved), "s3cret")
	}
}
