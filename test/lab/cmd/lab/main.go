// Command lab runs a small OpenShift look-alike on loopback until it is interrupted.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"

	"example.com/flightgate/test/lab"
	"example.com/flightgate/test/lab/tools"
)

func main() {
	workers := flag.Int("workers", 3, "number of worker nodes")
	flag.Parse()
	if err := run(*workers); err != nil {
		log.Fatal(err)
	}
}

func run(workers int) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	oc, err := tools.Find(ctx, "oc")
	if err != nil {
		return err
	}
	l, err := lab.Start(ctx, lab.Options{RealTime: true})
	if err != nil {
		return err
	}
	defer l.Stop()
	if err := l.SeedContext(ctx, lab.Cluster{Workers: workers}); err != nil {
		return err
	}
	fmt.Printf("The lab is up; Ctrl-C ends it. In another shell:\n\n  export KUBECONFIG=%s\n  %s get nodes,mcp\n  bin/flightgate pre\n\nLogs are in %s\n",
		l.Kubeconfig, oc, l.Dir)
	<-ctx.Done()
	return nil
}
