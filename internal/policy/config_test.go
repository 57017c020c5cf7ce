package policy

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/checks"
)

var catalog = []checks.Check{
	{ID: "drain", Reasons: []checks.Reason{{Name: "BudgetExhausted"}, {Name: "NoRoom"}}},
	{ID: "alerts", Reasons: []checks.Reason{{Name: "CriticalAlert"}}},
}

func parse(text string) (*Config, error) {
	return Parse(Source{Name: "policy.yaml", Text: []byte(text), Dir: "/etc/site"}, catalog)
}

func sample(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/policy-v1.yaml")
	require.NoError(t, err)
	return string(text)
}

func TestTheKeysOfTheSecondReleaseAreRead(t *testing.T) {
	text, err := os.ReadFile("testdata/policy-8ec8d27.yaml")
	require.NoError(t, err)
	config, err := parse(string(text))
	require.NoError(t, err)
	settings := config.Settings
	assert.Equal(t, []any{"example.com/team", "example.com/owner", "/home/core/backups", 12 * time.Hour},
		[]any{settings.TeamLabel, settings.TeamAnnotation, settings.EtcdBackups, settings.EtcdBackupAge})
	require.Len(t, settings.HostRules, 1)
	assert.Equal(t, []string{"/opt/agent"}, settings.HostRules[0].Paths)
	assert.True(t, config.Checks[slices.Index(IDs(config.Checks), "named-by-role")].Lints)
	assert.NotZero(t, config.Webhook)
}

func TestTheSampleReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := sample(t)
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf)
		require.NoError(t, err)
		return text
	}
	for name, text := range map[string]string{
		"clean": clean, "CRLF": crlf, "BOM": "\xef\xbb\xbf" + crlf, "markers": "---\n" + clean + "---\n# the end\n",
		"UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
		"offset with no colon": strings.Replace(clean, "+02:00", "+0200", 1), "JSON": string(sampleJSON(t)),
	} {
		t.Run(name, func(t *testing.T) {
			config, err := parse(text)
			require.NoError(t, err)
			assert.Equal(t, []string{"drain", "alerts", "replicas", "freeze"}, IDs(config.Checks))
			assert.True(t, config.Strict)
			assert.Equal(t, []string{"alerts"}, config.Skip)
			assert.Equal(t, checks.Settings{
				TaintGrace: time.Minute, CSRGrace: 2 * time.Minute, JoinGrace: 3 * time.Minute, NotReadyGrace: 4 * time.Minute,
				TerminatingGrace: 90 * time.Second, RebootGrace: 90 * time.Minute, RebootTime: 7 * time.Minute, RebootTimeSet: true, RequireAlerts: true,
				EtcdBackupAge:    24 * time.Hour,
				ImpairmentTaints: []string{"example.com/disk-failing"}, CNIDaemonSets: []string{"calico-system/calico-node"},
			}, config.Settings)
			assert.Equal(t, map[string]checks.Severity{"alerts": checks.Warn, "drain/BudgetExhausted": checks.Info}, config.Policy.Severities)
			require.Len(t, config.Policy.Waivers, 2)
			first, second := config.Policy.Waivers[0], config.Policy.Waivers[1]
			assert.Equal(t, time.Date(2026, 6, 1, 23, 59, 59, 0, time.UTC), first.Expires)
			assert.Equal(t, time.Date(2026, 7, 1, 16, 0, 0, 0, time.UTC), second.Expires.UTC())
			assert.Equal(t, []string{"legacy-*", "web-?", "app in (web),!canary", "Scaled down by hand in the window, für immer."},
				[]string{second.Namespace, second.Name, second.Labels.String(), second.Justification})
		})
	}
}

func sampleJSON(t *testing.T) []byte {
	t.Helper()
	text, err := yaml.YAMLToJSON([]byte(sample(t)))
	require.NoError(t, err)
	return text
}

func TestTheShortestPolicyKeepsTheDefaults(t *testing.T) {
	config, err := parse("apiVersion: flightgate/v1\nwaivers:\n")
	require.NoError(t, err)
	assert.Equal(t, checks.DefaultSettings(), config.Settings)
}

const (
	excuse  = "justification: why, expires: 2026-06-01"
	ruleEnd = "require: 'true', message: m"
)

// shapeMistakes are those that the schema catches too.
var shapeMistakes = map[string]string{
	"strict: true\nwavers: []":                                    `policy.yaml:2: unknown key "wavers" in the policy; the nearest valid name is "waivers"`,
	"thresholds:\n  csrGrace: 1m\n  taintgrace: 1m":               `policy.yaml:3: unknown key "taintgrace" in thresholds; the nearest valid name is "taintGrace"`,
	"thresholds:\n  csrGrace: 5":                                  `policy.yaml:2: thresholds.csrGrace: "5" is not valid; want a duration`,
	"thresholds: {csrGrace: -5m}":                                 `want a duration`,
	"severities: {drain: warning}":                                `the nearest valid name is "warn"`,
	"strict: maybe":                                               `strict: want true or false`,
	"skip: drain":                                                 `skip: want a list`,
	"- drain":                                                     `policy.yaml:1: want keys and values`,
	"<html>Log in</html>":                                         `want keys and values`,
	"cniDaemonSets: [calico-node]":                                `want namespace/name`,
	"impairmentTaints: ['a=b:NoSchedule']":                        `want a taint's key`,
	"waivers:\n- check: drain\n  expires: 2026-06-01":             `policy.yaml:2: waivers[0]: justification is required`,
	"waivers:\n- check: drain\n  justification: why":              `waivers[0]: expires is required`,
	"waivers: [{check: drain, name: , " + excuse + "}]":           `waivers[0].name: it has no value`,
	"waivers: [{name: '', " + excuse + "}]":                       `waivers[0].name: "" is not valid`,
	"waivers: [{name: a, justification: b, expires: 01/02/2026}]": `want a date such as`,
	"apiVersion: flightgate/v2\nfuture: true":                     `policy.yaml:1: this flightgate reads flightgate/v1 and not "flightgate/v2"`,
	"apiVersion: v1\nkind: ConfigMap":                             `a ConfigMap's manifest`,
	"rules: [{id: a, for: Pod, costLimit: 0, " + ruleEnd + "}]":   `above 0`,
	"rules: [{id: a, for: {apiVersion: a/v1, kind: A, resource: ../../secrets}, " + ruleEnd + "}]": `rules[0].for.resource`,
	"plugins: [{id: a, program: a}]": `reasons is required`,
}

var otherMistakes = map[string]string{
	"":                                     `holds no policy`,
	"strict: true\n---\nstrict: false":     `a second document starts on line 3`,
	"strict: true\nstrict: false":          `policy.yaml:2: strict is already set on line 1`,
	"skip:\n\t- drain":                     `line 2 has a tab in its indent`,
	"```yaml\nstrict: true\n```":           `line 1 has a Markdown fence`,
	"strict:\u00a0true\nskip: []":          `line 1 has a non-breaking space`,
	"skip: [drain":                         `not valid YAML: line 1`,
	"skip:\n- alerts\n- drian":             `policy.yaml:3: skip[1]: there is no check "drian"; the nearest valid name is "drain"`,
	"severities:\n  drain/Budget: warn":    `policy.yaml:2: severities.drain/Budget: there is no reason "Budget"; the nearest valid name is "BudgetExhausted"`,
	"severities: {drain/: warn}":           `want a check's ID, or check/Reason`,
	"thresholds: {csrGrace: 99999999999h}": `too long`,
	"waivers: [{" + excuse + "}]":          `it would waive everything`,
	"waivers: [{check: alerts, reason: NoRoom, " + excuse + "}]":                              `there is no reason "NoRoom"`,
	"waivers: [{name: 'web-[', " + excuse + "}]":                                              `not a valid shell pattern`,
	"waivers: [{labels: 'a in b', " + excuse + "}]":                                           `waivers[0].labels`,
	"waivers: [{name: a, justification: b, expires: '2026-02-30'}]":                           `want a date such as`,
	"waivers:\n- labels: !canary a\n  justification: b":                                       `must be in quotes`,
	"waivers: [&a {<<: *a}]":                                                                  `nested at most`,
	"rules: [{id: drain, for: Pod, " + ruleEnd + "}]":                                         `there is already a check "drain"`,
	"rules: [{id: a, for: Deploymnt, " + ruleEnd + "}]":                                       `the nearest valid name is "Deployment"`,
	"rules: [{id: a, for: {kind: Node, namespace: a}, " + ruleEnd + "}]":                      `has no namespace`,
	"rules: [{id: a, for: Pod, with: {now: Node}, " + ruleEnd + "}]":                          `the variable now is built in`,
	"rules:\n- id: a\n  for: Pod\n  message: m\n  require: objct.a":                           `policy.yaml:5: rules[0].require: undeclared reference to 'objct'`,
	"rules: [{id: a, for: Pod, message: m, require: 1 + 1}]":                                  `want true or false`,
	"rules: [{id: a, for: Pod, message: '${1 +}', require: 'true'}]":                          `rules[0].message`,
	"rules: [{id: a, for: Secret, " + ruleEnd + "}]":                                          `secrets hold credentials`,
	"rules: [{id: a, for: ConfigMap, " + ruleEnd + "}]":                                       `only by name`,
	"rules: [{id: a, for: {apiVersion: v1, kind: A, resource: secrets}, " + ruleEnd + "}]":    `secrets hold credentials`,
	"rules: [{id: a, for: {apiVersion: v1, kind: A, resource: configmaps}, " + ruleEnd + "}]": `only by name`,
	"plugins: [{id: a, program: a, reasons: {A: warn}, objects: {t: {apiVersion: oauth.openshift.io/v1, kind: A, resource: oauthaccesstokens}}}]": `hold credentials`,
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	for _, mistakes := range []map[string]string{shapeMistakes, otherMistakes} {
		for text, want := range mistakes {
			_, err := parse(text)
			assert.ErrorContains(t, err, want, text)
		}
	}
}

func TestEveryMistakeIsListedInOrder(t *testing.T) {
	_, err := parse("strict: 7\nskp: []\n")
	require.EqualError(t, err, "policy.yaml:1: strict: want true or false\n"+`policy.yaml:2: unknown key "skp" in the policy; the nearest valid name is "skip"`)
}

func TestSizeAndAliasesAreBounded(t *testing.T) {
	_, err := parse(strings.Repeat("#", MaxSize+1))
	require.ErrorContains(t, err, "larger than")

	// The syntax error shows that it is not parsed.
	_, err = parse("skip: [" + strings.Repeat("a,", maxNodes))
	require.ErrorContains(t, err, "more than 500000 values and lines")
	_, err = parse("rules:\n" + strings.Repeat("- {}\n", maxChecks+1))
	require.EqualError(t, err, "policy.yaml: it has more than 1000 rules and plug-ins")

	bomb := "waivers:\n- &a0 {check: drain}\n"
	for i := range 9 {
		bomb += fmt.Sprintf("- &a%d {<<: [%s]}\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 20))
	}
	_, err = parse(bomb)
	require.ErrorContains(t, err, "counting what aliases repeat")
}

func TestAConfigMapHoldsThePolicyAsTextOrBinary(t *testing.T) {
	for _, configMap := range []corev1.ConfigMap{
		{Data: map[string]string{ConfigMapKey: "strict: true"}},
		{BinaryData: map[string][]byte{ConfigMapKey: []byte("strict: true")}},
	} {
		source, err := FromConfigMap(&configMap, nil)
		require.NoError(t, err)
		assert.Equal(t, "strict: true", string(source.Text))
	}
	_, err := FromConfigMap(&corev1.ConfigMap{Data: map[string]string{"policy.yml": "strict: true"}}, nil)
	require.ErrorContains(t, err, "has no key policy.yaml")
	_, err = Parse(Source{Text: []byte("plugins: [{id: a, program: a, reasons: {A: warn}}]")}, catalog)
	require.ErrorContains(t, err, "must be absolute")
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample(f)))
	for _, mistakes := range []map[string]string{shapeMistakes, otherMistakes} {
		for text := range mistakes {
			f.Add([]byte(text))
		}
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		config, err := parse(string(text))
		if err != nil {
			require.True(t, strings.HasPrefix(err.Error(), "policy.yaml:"), err)
			return
		}
		for _, check := range config.Checks {
			for _, kind := range check.Kinds() {
				info := kind.Info()
				require.False(t, info.Group == "" && (info.Resource == "secrets" || info.Resource == "configmaps" && info.OnlyName == ""), info)
			}
		}
		for _, waiver := range config.Policy.Waivers {
			require.NotEmpty(t, waiver.Justification)
		}
	})
}
