// Package e2e runs the flightgate program against the lab. Its tests run side by side, each on a lab from one pool.
package e2e

import (
	"flag"
	"log"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"testing"

	"example.com/flightgate/test/lab"
)

var (
	labCount = flag.Int("labs", 5, "how many tests run at once, each on a lab of its own")
	labs     *lab.Pool
)

func TestMain(m *testing.M) {
	flag.Parse()
	// The pool chooses which tests run, so every test must get as far as asking it.
	if err := flag.Set("test.parallel", "1000"); err != nil {
		log.Fatal(err)
	}
	// A signal that is ignored here, as under nohup, would be ignored by the programs that the tests send it to.
	for _, inherited := range []os.Signal{syscall.SIGHUP, syscall.SIGINT} {
		if signal.Ignored(inherited) {
			signal.Notify(make(chan os.Signal, 1), inherited)
		}
	}
	// Memory is cheaper than the processor time that collecting it takes.
	debug.SetGCPercent(400)
	labs = lab.NewPool(*labCount)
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
