// Package e2e runs the flightgate program against the lab. Its tests share one control plane, so none is parallel.
package e2e

import (
	"testing"

	"example.com/flightgate/test/lab"
)

var shared lab.Shared

func TestMain(m *testing.M) {
	defer shared.Stop()
	m.Run()
}

// emptyCluster returns the lab with no nodes and no OpenShift objects, and with MCO and the CVO at rest.
func emptyCluster(t *testing.T) *lab.Lab {
	t.Helper()
	return shared.Empty(t)
}

// healthyCluster returns the lab as an OpenShift of three masters and three workers on which every check passes.
func healthyCluster(t *testing.T) *lab.Lab {
	t.Helper()
	l := emptyCluster(t)
	l.Seed(t, lab.Cluster{})
	return l
}
