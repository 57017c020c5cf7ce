package cmd

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/dump"
)

var propertySeeds = flag.Int("seeds", 1, "number of seeds with which each property is tried on each fixture")

// eachFixture hands over the fixtures of every built-in check, with all the kinds that any check reads.
// Between them they hold every fault that flightgate knows.
func eachFixture(t *testing.T, try func(*testing.T, checks.Check, *checktest.Fixture)) {
	if testing.Short() {
		t.Skip("it takes many seconds")
	}
	all := checks.Runner{Checks: builtInChecks()}
	for _, check := range all.Checks {
		paths, err := filepath.Glob(filepath.Join("..", "internal", "checks", check.ID, "testdata", "*.yaml"))
		require.NoError(t, err)
		for _, path := range paths {
			t.Run(check.ID+"/"+filepath.Base(path), func(t *testing.T) { try(t, check, checktest.Load(t, path, all.Kinds()...)) })
		}
	}
}

func diceFor(t *testing.T, seed int) *rand.Rand {
	var name [32]byte
	copy(name[:], fmt.Sprint(seed, filepath.Base(t.Name())))
	return rand.New(rand.NewChaCha8(name))
}

// The property holds for each check by itself, so that no other check's blocker can hide a miss.
func TestEvidenceThatIsTakenAwayNeverTurnsNoGoIntoAPlainGo(t *testing.T) {
	// Only what is gathered beside the API may be a caveat. Any other kind must leave its check unknown.
	caveatOn := map[string]string{cluster.NodeFacts.Info().ID: "not checked (--probe)", cluster.Alerts.Info().ID: "alerts not checked", cluster.Trials.Info().ID: "not checked (--trial)"}
	caveatOn[cluster.Releases.Info().ID] = "not checked (--release-manifests)"
	caveatOn[cluster.DeclaredRisks.Info().ID] = "not checked (--graph-data)"
	outcomes := map[checks.Verdict]int{}
	eachFixture(t, func(t *testing.T, check checks.Check, fixture *checktest.Fixture) {
		original := fixture.Snapshot
		judge := func(snapshot *cluster.Snapshot) *checks.Report {
			fixture.Snapshot = snapshot
			return fixture.Judge(t, check)
		}
		kinds := (&checks.Runner{Checks: []checks.Check{check}}).Kinds()
		for seed := range 1 + *propertySeeds {
			whole := original
			if seed > 0 {
				whole = withoutSomeObjects(diceFor(t, seed), original)
			}
			before := judge(whole)
			if before.Verdict != checks.NoGo {
				continue
			}
			// Most kinds are empty. If the blocker needs none of those, they need not be tried one by one.
			empty := slices.DeleteFunc(slices.Clone(kinds), func(kind cluster.Kind) bool { return len(whole.Objects(kind)) > 0 })
			if judge(withCoverage(whole, cluster.Missing, empty...)).Verdict == checks.NoGo {
				empty = nil
			}
			// A kind that the fixture has may matter even if the check does not declare it.
			for _, kind := range whole.Kinds() {
				if len(whole.Objects(kind)) == 0 && !slices.Contains(empty, kind) {
					continue
				}
				for _, state := range []cluster.State{cluster.Missing, cluster.Partial} {
					after := judge(withCoverage(whole, state, kind))
					outcomes[after.Verdict]++
					caveat := caveatOn[kind.Info().ID]
					named := caveat != "" && strings.Contains(after.Outcome(), caveat)
					assert.True(t, after.Verdict != checks.Go || named, "seed %d: with %s %s the verdict is %q, and this is lost: %s",
						seed, kind.Info().ID, state, after.Outcome(), before.Checks[0].Findings[0].Message)
				}
			}
		}
	})
	assert.Positive(t, outcomes[checks.Incomplete])
	t.Log("verdicts with one kind taken away:", outcomes)
}

// withoutSomeObjects leaves fewer faults, so that one cannot stand in for another.
func withoutSomeObjects(dice *rand.Rand, snapshot *cluster.Snapshot) *cluster.Snapshot {
	fork := snapshot.Fork()
	for _, kind := range snapshot.Kinds() {
		for _, object := range snapshot.Objects(kind) {
			if dice.IntN(4) == 0 {
				fork.Remove(kind, object.GetNamespace(), object.GetName())
			}
		}
	}
	return fork.Build(snapshot.Source, snapshot.Time)
}

func withCoverage(snapshot *cluster.Snapshot, state cluster.State, kinds ...cluster.Kind) *cluster.Snapshot {
	fork := snapshot.Fork()
	for _, kind := range kinds {
		for _, object := range snapshot.Objects(kind) {
			fork.Remove(kind, object.GetNamespace(), object.GetName())
		}
		fork.Cover(kind, cluster.Coverage{State: state, Cause: "not collected"})
	}
	return fork.Build(snapshot.Source, snapshot.Time)
}

func TestTheOrderAndFormatOfObjectsNeverChangeAReport(t *testing.T) {
	eachFixture(t, func(t *testing.T, _ checks.Check, fixture *checktest.Fixture) {
		if len(cluster.Nodes.All(fixture.Snapshot)) == 0 {
			fixture.Snapshot = withANode(fixture.Snapshot)
		}
		objects := manifestsOf(t, fixture.Snapshot)
		plain := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(plain, "all"), []byte(strings.Join(objects, "\n")), 0o600))
		want := reportOn(t, plain, fixture.Scope)
		for seed := range *propertySeeds {
			require.Equal(t, want, reportOn(t, scatter(t, diceFor(t, seed), objects), fixture.Scope), "seed %d", seed)
		}
		saved := filepath.Join(t.TempDir(), "saved.json")
		outputOf(t, "snapshot", saved, "--from", plain)
		require.Equal(t, want, reportOn(t, saved, fixture.Scope), "from a snapshot")
	})
}

func withANode(snapshot *cluster.Snapshot) *cluster.Snapshot {
	fork, node := snapshot.Fork(), cluster.Nodes.New()
	node.SetName("spare")
	fork.Add(cluster.Nodes, node)
	return fork.Build(snapshot.Source, snapshot.Time)
}

// manifestsOf returns the JSON of each object that the API would serve.
func manifestsOf(t *testing.T, snapshot *cluster.Snapshot) (manifests []string) {
	var saved bytes.Buffer
	require.NoError(t, dump.SaveAs(&saved, "", snapshot, ""))
	var list struct{ Items []map[string]any }
	require.NoError(t, json.Unmarshal(saved.Bytes(), &list))
	names := cluster.ConfigMapNames.Info()
	for _, item := range list.Items {
		// A ConfigMap that is held whole is among the names too.
		object := unstructured.Unstructured{Object: item}
		whole := func(other map[string]any) bool {
			copied := unstructured.Unstructured{Object: other}
			return other["kind"] == names.Kind && other["savedAs"] != names.ID && copied.GetNamespace() == object.GetNamespace() && copied.GetName() == object.GetName()
		}
		if item["savedAs"] == names.ID && slices.ContainsFunc(list.Items, whole) {
			continue
		}
		item = maps.Clone(item)
		delete(item, "savedAs")
		text, err := json.Marshal(item)
		require.NoError(t, err)
		if item["apiVersion"] != checks.APIVersion {
			manifests = append(manifests, string(text))
		}
	}
	return manifests
}

// scatter shuffles the objects, repeats one, and saves them in files of random forms.
func scatter(t *testing.T, dice *rand.Rand, objects []string) (folder string) {
	folder, objects = t.TempDir(), append(slices.Clone(objects), objects[dice.IntN(len(objects))])
	dice.Shuffle(len(objects), func(i, j int) { objects[i], objects[j] = objects[j], objects[i] })
	for i, part := range slices.Collect(slices.Chunk(objects, 1+len(objects)/(1+dice.IntN(4)))) {
		name := fmt.Sprint("part", i, []string{"", ".yaml", ".json", ".txt"}[dice.IntN(4)])
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), encodeAnyhow(t, dice, formatAnyhow(t, dice, part)), 0o600))
	}
	return folder
}

func formatAnyhow(t *testing.T, dice *rand.Rand, objects []string) string {
	asYAML := func(text string) string {
		converted, err := yaml.JSONToYAML([]byte(text))
		require.NoError(t, err)
		return string(converted)
	}
	list := `{"apiVersion": "v1", "kind": "List", "items": [` + strings.Join(objects, ",") + "]}"
	switch dice.IntN(4) {
	case 0:
		return list
	case 1:
		return asYAML(list)
	case 2:
		return strings.Join(objects, "\n")
	}
	var documents strings.Builder
	for _, object := range objects {
		documents.WriteString("---\n" + asYAML(object))
	}
	return documents.String()
}

func encodeAnyhow(t *testing.T, dice *rand.Rand, text string) []byte {
	if dice.IntN(3) == 0 {
		text = "Warning: this API is deprecated\n" + text
	}
	if dice.IntN(3) == 0 {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	encoded := []byte(text)
	if dice.IntN(3) == 0 {
		var err error
		encoded, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(encoded)
		require.NoError(t, err)
	}
	if dice.IntN(3) > 0 {
		return encoded
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write(encoded)
	require.NoError(t, err)
	require.NoError(t, packer.Close())
	return packed.Bytes()
}

// reportOn runs every check, and leaves the path out of the report.
func reportOn(t *testing.T, path string, scope checks.Scope) string {
	args := []string{string(scope.Phase), "-o", "json", "--from", path}
	if scope.Phase == checks.Pre && scope.To != "" {
		args = append(args, "--to", scope.To)
	}
	return strings.ReplaceAll(outputOf(t, args...), path, "")
}

func outputOf(t *testing.T, args ...string) string {
	var stdout, stderr strings.Builder
	code := run(t.Context(), newApp(nil, &stdout, &stderr, nil), append(args, "--complete", "--now", checktest.Now.Format(time.RFC3339)))
	require.NotEqual(t, exitUsage, code, stderr.String())
	return stdout.String()
}
