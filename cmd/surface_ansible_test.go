package cmd

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/sets"
)

// test/e2e shows that each option reaches the program.
func TestEveryFlagHasItsAnsibleOption(t *testing.T) {
	renamed := map[string]string{
		"pool": "pools", "to": "to_version", "from": "from_dump", "for": "force_for", "poll": "poll_interval", "filename": "src", "strict": "fail_on",
		"bootstrap-node": "bootstrap_nodes", "allow-plugin": "allow_plugins", "node-facts": "node_facts_src", "path": "paths",
	}
	// Check mode and diff mode stand for the first three. The others choose what is printed, and a module takes the JSON.
	needless := []string{"dry-run", "apply", "diff", "output", "suggest-waivers", "termination-log"}

	options := surface{sets.New[string]()}
	options.addAnsible(t)
	root := newRootCommand(newApp(nil, nil, nil, nil))
	for _, module := range []struct{ name, commands, without string }{
		{"check", "pre,post", ""},
		{"node_probe", "probe", ""},
		// Only check returns the probe's requests.
		{"rollout", "rollout", "probe-requests"},
		{"gate", "gate close,gate open,gate release,gate status", "probe-requests"},
		// It applies its plan, which takes a live cluster.
		{"remediate", "remediate", "probe-requests from complete now"},
		// A play repeats the task with until.
		{"status", "status", "watch poll"},
	} {
		for name := range strings.SplitSeq(module.commands, ",") {
			command, rest, err := root.Find(strings.Fields(name))
			require.NoError(t, err)
			require.Empty(t, rest)
			command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
				if slices.Contains(needless, flag.Name) || slices.Contains(strings.Fields(module.without), flag.Name) {
					return
				}
				option := cmp.Or(renamed[flag.Name], strings.ReplaceAll(flag.Name, "-", "_"))
				assert.True(t, options.Has("ansible module "+module.name+" option "+option+", optional"),
					"`%s --%s` needs the option %s in ansible/plugins/modules/%s.py", name, flag.Name, option, module.name)
			})
		}
	}
}
