package cmd

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	shellBlock = regexp.MustCompile("(?ms)^ *```sh\n(.*?)^ *```")
	// shellToken is a comment, an operator, a redirection with its target, or a word.
	shellToken = regexp.MustCompile(`#.*|[|&;()\n]|\d?[<>]+&? *[^\s()]*|(?:"[^"]*"|'[^']*'|[^\s|&;()<>"'])+`)
	notAWord   = regexp.MustCompile(`^(#|\d?[<>])`)
	quotedPart = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
	// beforeProgram is what may precede the program's name in a command.
	beforeProgram = regexp.MustCompile(`^(\$|!|if|then|do|until|sudo|time|oc|kubectl|\w+=.*)$`)
)

// callsIn returns the arguments of each call of flightgate in a shell script.
func callsIn(script string) (calls [][]string) {
	var words []string
	for _, token := range shellToken.FindAllString(strings.ReplaceAll(script, "\\\n", " ")+"\n", -1) {
		switch {
		case strings.ContainsAny(token[:1], "|&;()\n"):
			if len(words) > 0 && filepath.Base(words[0]) == "flightgate" {
				calls = append(calls, words[1:])
			}
			words = nil
		case notAWord.MatchString(token):
		case len(words) > 0 || !beforeProgram.MatchString(token):
			words = append(words, quotedPart.ReplaceAllString(token, "$1$2"))
		}
	}
	return calls
}

func TestCallsAreFoundInAScript(t *testing.T) {
	script := `oc get nodes -n flightgate | A=1 bin/flightgate pre --from - \
	  -o json > out.json 2>&1 # flightgate post
	oc flightgate gate close --reason "it's #2; late" && source <(flightgate completion bash)`
	assert.Equal(t, [][]string{
		{"pre", "--from", "-", "-o", "json"}, {"gate", "close", "--reason", "it's #2; late"}, {"completion", "bash"},
	}, callsIn(script))
}

// Every documented call must parse. One that needs a cluster must get as far as asking for it, and any other must run to its end.
func TestTheDocumentedCommandsWork(t *testing.T) {
	pages, err := filepath.Glob("../docs/*/*.md")
	require.NoError(t, err)
	scripts := map[string]string{}
	for _, page := range append(pages, "../README.md") {
		for _, block := range shellBlock.FindAllStringSubmatch(readAll(t, page), -1) {
			scripts[filepath.Base(page)] += block[1]
		}
	}
	visitCommands(newRootCommand(newApp(nil, nil, nil, nil)), func(command *cobra.Command) { scripts["help"] += command.Example + "\n" })
	require.NotEmpty(t, callsIn(scripts["configuration.md"]))

	standIns := enterScratch(t)
	for page, script := range scripts {
		for _, args := range callsIn(script) {
			t.Run(page+" "+strings.Join(args, " "), func(t *testing.T) {
				command := parseCall(t, args)
				if !confined(command, args) {
					return
				}
				for i := 1; i < len(args); i++ {
					ours := strings.HasPrefix(args[i], "configmap/") || strings.Contains(args[i], "examples/")
					switch {
					case ours:
					case args[i-1] == "-f":
						args[i] = writeChange(t, i)
					case standIns[args[i-1]] != "":
						args[i] = standIns[args[i-1]]
					}
				}
				code, stderr := runCall(t, args...)
				if strings.Contains(stderr, errNoCluster.Error()) {
					assert.NotContains(t, args, "--from", "a dump needs no cluster")
					return
				}
				assert.Equal(t, exitCodeOf(command), code, stderr)
				for _, flag := range []string{"json", "junit", "html", "markdown", "sarif"} {
					if path, _ := command.Flags().GetString(flag); path != "" {
						assert.FileExists(t, path)
						assert.NoError(t, os.Remove(path))
					}
				}
			})
		}
	}
}

// exitCodeOf is how a call ends offline. The examples' cluster has a blocker, and the stand-in has none.
func exitCodeOf(command *cobra.Command) int {
	if command.Name() == "status" {
		return exitIncomplete // The stand-in has no pools.
	}
	if command.Name() != "pre" && command.Name() != "post" {
		return exitGo
	}
	switch {
	case strings.Contains(command.Flag("from").Value.String(), "examples/"):
		return exitNoGo
	case !command.Flag("complete").Changed:
		return exitIncomplete
	}
	return exitGo
}

func parseCall(t *testing.T, args []string) *cobra.Command {
	t.Helper()
	root := newRootCommand(newApp(nil, nil, nil, nil))
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	command, rest, err := root.Find(args)
	require.NoError(t, err)
	command.InitDefaultHelpFlag()
	require.NoError(t, command.ParseFlags(rest))
	require.NoError(t, command.ValidateArgs(command.Flags().Args()))
	require.NoError(t, command.ValidateFlagGroups())
	return command
}

// confined reports whether a call stays in the scratch directory: it names no cluster, variable, revision or outside path, and neither
// listens nor reads this host.
func confined(command *cobra.Command, args []string) bool {
	outside := regexp.MustCompile(`\$|(^|=)[/~]|\.\./|^(-s|--server|--kubeconfig|--context|--since)(=|$)`)
	return command.Name() != "guard" && command.Name() != "probe" && !slices.ContainsFunc(args, outside.MatchString)
}

// enterScratch moves to an empty directory with the examples in it and no cluster. It returns, by flag, the files that
// stand in for the reader's own.
func enterScratch(t *testing.T) map[string]string {
	t.Helper()
	scratch := t.TempDir()
	for _, dir := range []string{"examples", "test/lab/examples"} {
		require.NoError(t, os.CopyFS(filepath.Join(scratch, dir), os.DirFS(filepath.Join("..", dir))))
	}
	require.NoError(t, os.WriteFile(filepath.Join(scratch, "stand-in.yaml"), []byte(readAll(t, "testdata/healthy.yaml")), 0o600))
	t.Chdir(scratch)
	t.Setenv("KUBECONFIG", filepath.Join(scratch, "none"))
	for _, name := range []string{"KUBERNETES_MASTER", "KUBERNETES_SERVICE_HOST", "GITHUB_STEP_SUMMARY"} {
		t.Setenv(name, "")
	}
	require.NoError(t, os.Mkdir("manifests", 0o755))
	require.NoError(t, os.WriteFile("manifests/release-metadata", []byte(`{"version": "4.21.6"}`), 0o600))
	code, stderr := runCall(t, "pre", "--from", "stand-in.yaml", "--complete", "--json", "stand-in.json")
	require.Equal(t, exitGo, code, stderr)
	var facts strings.Builder
	require.Equal(t, exitGo, run(t.Context(), newApp(nil, &facts, io.Discard, nil), []string{"probe", "--node", "worker-0", "--root", t.TempDir()}))
	require.NoError(t, os.WriteFile("facts.json", []byte(facts.String()), 0o600))
	require.NoError(t, os.MkdirAll("graph/blocked-edges", 0o755))
	require.NoError(t, os.WriteFile("graph/blocked-edges/4.1.0.yaml", []byte("{to: 4.1.0, from: '.*'}"), 0o600))
	return map[string]string{
		"--from": "stand-in.yaml", "--baseline": "stand-in.json", "--config": "examples/plugins/cel/policy.yaml",
		"--node-facts": "facts.json", "--graph-data": "graph",
	}
}

// writeChange returns a file with a harmless MachineConfig, whose name holds the number.
func writeChange(t *testing.T, number int) string {
	path := filepath.Join(t.TempDir(), "change.yaml")
	change := strings.ReplaceAll(readAll(t, "test/lab/examples/harmless.yaml"), "50-harmless", fmt.Sprint("50-change-", number))
	require.NoError(t, os.WriteFile(path, []byte(change), 0o600))
	return path
}

func runCall(t *testing.T, args ...string) (code int, stderr string) {
	t.Helper()
	var stdout, log strings.Builder
	code = run(t.Context(), newApp(strings.NewReader(""), &stdout, &log, nil), args)
	return code, log.String()
}
