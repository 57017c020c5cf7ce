// Package e2e runs the flightgate program against the lab. Its tests run side by side, each on a lab from one pool.
package e2e

import (
	"flag"
	"log"
	"testing"

	"example.com/flightgate/test/lab"
)

var labs lab.Pool

func TestMain(m *testing.M) {
	// A test mostly waits, so four keep two cores busy. -parallel overrides it.
	if err := flag.Set("test.parallel", "4"); err != nil {
		log.Fatal(err)
	}
	defer labs.Stop()
	m.Run()
}

// emptyCluster returns a lab with no nodes and no OpenShift objects, and with MCO and the CVO at rest.
// It makes the test parallel, so a test calls it once.
func emptyCluster(t *testing.T) *lab.Lab {
	t.Helper()
	t.Parallel()
	return labs.Empty(t)
}

// healthyCluster is emptyCluster, seeded as an OpenShift of three masters and three workers on which every check passes.
func healthyCluster(t *testing.T) *lab.Lab {
	t.Helper()
	l := emptyCluster(t)
	l.Seed(t, lab.Cluster{})
	return l
}
