// Bench measures flightgate on generated clusters, and prints the tables of docs/performance.md.
//
//	bench [-nodes N] [-binary PATH] [live | dumps | change]    measure; all by default
//	bench [-nodes N] [-shape SHAPE] yaml                       print a cluster as one List
//	bench [-nodes N] [-shape SHAPE] serve                      hold it in an API server until interrupted
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
)

var shapes = []shape{roomy, full, blocked}

type bench struct {
	binary string
	size   int
}

func main() {
	log.SetFlags(log.Ltime)
	var b bench
	flag.StringVar(&b.binary, "binary", "bin/flightgate", "the program to measure")
	flag.IntVar(&b.size, "nodes", 500, "nodes of the small cluster")
	state := flag.String("shape", string(roomy), fmt.Sprint("for yaml and serve, one of ", shapes))
	flag.Parse()
	if err := b.run(flag.Arg(0), shape(*state)); err != nil {
		log.Fatal(err)
	}
}

func (b bench) run(task string, state shape) error {
	if b.size < 10 || b.size%replicas != 0 || !slices.Contains(shapes, state) {
		return fmt.Errorf("want -nodes of at least 10 and divisible by %d, and a -shape of %v", replicas, shapes)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	switch task {
	case "":
		fmt.Printf("%s/%s, %d cores, %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
		if err := b.live(ctx); err != nil {
			return err
		}
		if err := b.dumps(ctx); err != nil {
			return err
		}
		return b.change(ctx)
	case "change":
		return b.change(ctx)
	case "live":
		return b.live(ctx)
	case "dumps":
		return b.dumps(ctx)
	case "yaml":
		return writeList(os.Stdout, newCluster(b.size, state))
	case "serve":
		l, err := serve(ctx, newCluster(b.size, state))
		if err != nil {
			return err
		}
		defer l.Stop()
		fmt.Println("export KUBECONFIG=" + l.Kubeconfig)
		<-ctx.Done()
		return nil
	}
	return fmt.Errorf("no task %q: want live, dumps, change, yaml or serve", task)
}
