package read

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheChangeIsWhatDiffersFromTheBase(t *testing.T) {
	type texts = map[string]string
	network, loud := object("nmstate.io/v1", "NodeNetworkConfigurationPolicy", "name: bond"), loudPatch
	chart := func(values string) texts {
		return texts{"Chart.yaml": "", "values.yaml": values, "templates/a.yaml": config("{{ .Values.name }}")}
	}
	remote := func(ref, own string) texts {
		return texts{"kustomization.yaml": "resources: [a.yaml, 'https://git.invalid/base?ref=" + ref + "']", "a.yaml": own}
	}
	for name, c := range map[string]struct {
		before, after texts
		want          string
	}{
		"added, edited and gone":  {texts{"a.yaml": config("a"), "b.yaml": config("b"), "c.yaml": config("c")}, texts{"a.yaml": loud, "c.yaml": config("c"), "d.yaml": config("d")}, "a[loud] d -b"},
		"moved and laid out anew": {texts{"a.yaml": config("a"), "n.yaml": network}, texts{"x/all.yaml": "# All.\n" + network + "\n---\n" + strings.Replace(config("a"), "[quiet]", "['quiet']", 1)}, ""},
		"all gone":                {texts{"a.yaml": config("a")}, nil, "-a"},
		"another kind gone":       {texts{"n.yaml": network}, nil, "?the removal of NodeNetworkConfigurationPolicy bond"},
		"a second of one name":    {texts{"a.yaml": config("a")}, texts{"a.yaml": config("a"), "b.yaml": loud}, "a a[loud]"},
		"mended":                  {texts{"a.yaml": head + "spec: ["}, texts{"a.yaml": config("a")}, "a"},
		"become a template":       {texts{"a.yaml": config("a")}, texts{"a.yaml": config("$name")}, "?MachineConfig $name"},
		"the same chart":          {chart("name: a"), chart("name: a"), ""},
		"a chart's values":        {chart("name: a"), chart("name: b"), "?the template of a MachineConfig"},
		"a template gone":         {texts{"a.j2": config("{{ a }}")}, nil, "?the removal of the template of a MachineConfig"},
		"the same remote base":    {remote("v1", config("a")), remote("v1", loud), "a[loud]"},
		"another remote base":     {remote("v1", config("a")), remote("v2", config("a")), "?the kustomization"},
		"no longer listed": {
			texts{"kustomization.yaml": "resources: [a.yaml, b.yaml]", "a.yaml": config("a"), "b.yaml": config("b")},
			texts{"kustomization.yaml": "resources: [a.yaml]", "a.yaml": config("a"), "b.yaml": config("b")}, "-b",
		},
		"no longer built": {texts{"kustomization.yaml": "resources: [a.yaml]", "a.yaml": config("a")}, texts{"kustomization.yaml": "resources: [", "a.yaml": config("a")}, "?the kustomization"},
		"emptied":         {texts{"kustomization.yaml": "resources: [a.yaml]", "a.yaml": config("a")}, texts{"kustomization.yaml": ""}, "?the kustomization"},
		"a policy gone":   {texts{"p.yaml": policy("enforce", "", "musthave", whole("a", ""))}, nil, ""},
		"one that prunes": {texts{"p.yaml": policy("enforce", "pruneObjectBehavior: DeleteAll,", "musthave", whole("a", ""))}, nil, "-a"},
		"now enforced":    {texts{"p.yaml": policy("inform", "", "musthave", whole("a", ""))}, texts{"p.yaml": policy("enforce", "", "musthave", whole("a", ""))}, "a"},
		"excluded":        {texts{"a.yaml": config("a"), "old/b.yaml": config("b")}, texts{"a.yaml": loud, "old/c.yaml": config("c")}, "a[loud]"},
	} {
		t.Run(name, func(t *testing.T) {
			files := texts{"before/README": "", "after/README": ""}
			for folder, side := range map[string]texts{"before/": c.before, "after/": c.after} {
				for path, text := range side {
					files[folder+path] = text
				}
			}
			inFolder(t, files)
			read, err := Read(t.Context(), Options{Paths: []string{"after"}, Base: []string{"before"}, Exclude: []string{"after/old"}})
			require.NoError(t, err)
			assert.Equal(t, c.want, outcome(read))
			assert.Equal(t, c.want == "", read.Idle)
		})
	}
}

func TestAFailedExportDeletesNothing(t *testing.T) {
	inFolder(t, map[string]string{"before.yaml": config("a"), "after.yaml": ""})
	_, err := Read(t.Context(), Options{Paths: []string{"after.yaml"}, Base: []string{"before.yaml"}})
	require.ErrorContains(t, err, "after.yaml: it holds no object")
}

func TestSinceTakesTheBaseFromGit(t *testing.T) {
	inOverlay(t, "resources: [../base, own.yaml]", map[string]string{"plain/b.yaml": config("b"), "test/kustomization.yaml": "resources: [../base]"})
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	run := func(script string) {
		output, err := exec.Command("sh", "-ec", `commit() { git add -A; git -c user.name=a -c user.email=a@example.com commit -qm a; }; `+script).CombinedOutput()
		require.NoError(t, err, string(output))
	}
	since := func(revision string, paths ...string) string {
		files, err := Read(t.Context(), Options{Paths: paths, Since: revision})
		if err != nil {
			return err.Error()
		}
		return outcome(files)
	}
	assert.Contains(t, since("main", "prod"), "--since main: prod: git: ")
	run(`git init -qb main; commit; git branch topic; sed 's/name: b/name: later/' plain/b.yaml >plain/later.yaml; commit
		git checkout -q topic; sed s/quiet/loud/ base/a.yaml >a; mv a base/a.yaml; rm -r plain; commit`)
	assert.Equal(t, "a[loud]", since("main", "prod"), "a base outside the paths counts")
	assert.Equal(t, "-b", since("main", "plain"), "what main has added since is not deleted")
	assert.Empty(t, since("HEAD", "prod"))
	assert.Contains(t, since("absent", "prod"), "no such commit")
	assert.Contains(t, since("--all", "prod"), "no such commit")
	assert.Contains(t, since("main", "typo"), "typo: no such file")
	assert.Contains(t, since("main", "prod", scratch), "is not in the repository")

	files, err := Read(t.Context(), Options{Paths: []string{"."}, Since: "main", ManyClusters: true})
	require.NoError(t, err)
	assert.Equal(t, "a[loud] -b", outcome(files))
	assert.Len(t, files.PerCluster, 2)

	prod, err := filepath.Abs("prod")
	require.NoError(t, err)
	run(`git checkout -q main; git sparse-checkout set plain`)
	assert.Empty(t, since("main", "."), "a sparse checkout deletes nothing")
	run(`git sparse-checkout disable; rm prod/own.yaml; echo 'resources: [../base]' >prod/kustomization.yaml`)
	t.Chdir(scratch)
	assert.Equal(t, "-own", since("main", prod))
	left, err := os.ReadDir(scratch)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestDeleteNamesAnObjectAsOCDoes(t *testing.T) {
	inFolder(t, map[string]string{"a.yaml": config("a")})
	for argument, want := range map[string]string{
		"MachineConfig/b": "a -b", "mc/b": "a -b", "kubeletconfigs.machineconfiguration.openshift.io/b": "a -b",
		"nodenetworkconfigurationpolicies/b": "a ?the removal of NodeNetworkConfigurationPolicy b",
		"secret/b":                           "only pull-secret touches nodes", "b": "want KIND/NAME", "mc/": "want KIND/NAME", "machinconfig/b": "did you mean machineconfig?", "pod/b": "no kind that touches nodes", "mc/a": "a.yaml:1 still holds it",
	} {
		files, err := Read(t.Context(), Options{Paths: []string{"a.yaml"}, Delete: []string{argument}})
		if err != nil {
			assert.ErrorContains(t, err, want)
		} else {
			assert.Equal(t, want, outcome(files))
		}
	}
}

func TestExclude(t *testing.T) {
	inFolder(t, map[string]string{"site/a.yaml": config("a"), "site/old/b.yaml": config("b"), "site/x/old/c.yml": config("c"), "site/x/d.yaml": config("d")})
	for pattern, want := range map[string]string{
		"old": "a d", "old/": "a d", "site/old": "a c d", "./site/x/": "a b", "x/*": "a b", "*.yml": "a b d", "site/*.yaml": "b c d", "**/old/*.yaml": "a c d", "site/**/d.yaml": "a b c", "ol": "a b c d",
	} {
		files, err := Read(t.Context(), Options{Paths: []string{"site"}, Exclude: []string{pattern}})
		require.NoError(t, err)
		assert.Equal(t, want, outcome(files), pattern)
	}
	for _, pattern := range []string{"", "[", "!old"} {
		_, err := Read(t.Context(), Options{Paths: []string{"site"}, Exclude: []string{pattern}})
		require.ErrorContains(t, err, "want a name or a path")
	}
}

func TestALabelThatOnlyTheBaseHasIsRemoved(t *testing.T) {
	inFolder(t, map[string]string{"before/a.yaml": object("v1", "Node", "name: a, labels: {gone: a, kept: b}"), "after/a.yaml": object("v1", "Node", "name: a, labels: {kept: b}")})
	files, err := Read(t.Context(), Options{Paths: []string{"after"}, Base: []string{"before"}})
	require.NoError(t, err)
	require.Len(t, files.Apply, 1)
	assert.Equal(t, map[string]any{"name": "a", "labels": map[string]any{"gone": nil, "kept": "b"}}, files.Apply[0].Object["metadata"])
}
