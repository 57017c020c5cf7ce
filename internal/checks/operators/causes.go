package operators

import (
	"strings"
	"unicode"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// rootsOf names the check that looks more closely at what an operator manages.
func rootsOf(operator string) []checks.Cause {
	switch operator {
	case "machine-config":
		return []checks.Cause{{Check: "pools"}}
	case "network":
		return []checks.Cause{{Check: "cni"}}
	case "etcd":
		return []checks.Cause{{Check: "etcd"}}
	case "machine-api", "control-plane-machine-set":
		return []checks.Cause{{Check: "machines"}}
	}
	return nil
}

// namedNodes returns the nodes that a message mentions.
func namedNodes(pass *checks.Pass, message string) (nodes []string) {
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '.' }
	for word := range strings.FieldsFuncSeq(message, separates) {
		if name := strings.TrimSuffix(word, "."); cluster.Nodes.Get(pass.Snapshot, "", name) != nil {
			nodes = append(nodes, name)
		}
	}
	return nodes
}
