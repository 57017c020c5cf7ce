package main

import (
	"fmt"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

const onCallAnnotation = "example.com/on-call"

var notTold = checks.Reason{
	Name: "TeamNotTold", Severity: checks.Block,
	Doc: "A team has asked to be told before this node reboots.",
	Fix: "Tell them, and remove the annotation.",
}

var onCall = checks.Check{
	ID: "on-call", Category: "custom",
	Question: "Must somebody be told before a node reboots?",
	Doc:      "Looks for the annotation `" + onCallAnnotation + "` on the nodes that roll.",
	Reasons:  []checks.Reason{notTold},
	Requires: []cluster.Kind{cluster.Nodes},
	Run: func(pass *checks.Pass) error {
		for _, node := range cluster.Nodes.All(pass.Snapshot) {
			if team := node.Annotations[onCallAnnotation]; team != "" && pass.Rolls(node.Name) {
				ref := cluster.Nodes.Ref(node)
				pass.Report(notTold, checks.Finding{
					Object: ref, Node: node.Name,
					Message: fmt.Sprintf("%s must be told before %s reboots", team, node.Name),
					Fix:     checks.Advise("Once they know:", checks.CommandOn("annotate", ref, onCallAnnotation+"-")),
				})
			}
		}
		return nil
	},
}
