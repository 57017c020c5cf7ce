// Bench measures flightgate on generated clusters, prints the tables of docs/dev/performance.md, and fails if a goal is missed.
//
//	bench [-nodes N] [-binary PATH] [PART]...        measure; every part by default
//	bench [-nodes N] [-shape SHAPE] json | yaml      print a cluster as one List
//	bench [-nodes N] [-shape SHAPE] serve            hold it in an API server until interrupted
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"
)

// bench is one run of the benchmark.
type bench struct {
	binary string
	size   int
	results
	// served holds the production cluster from one live part to the next.
	served *server
}

type part struct {
	name string
	run  func(*bench, context.Context) error
	// shares says that the part uses the served cluster.
	shares bool
}

// parts run in this order, since watch changes the cluster that live reads.
var parts = []part{
	{"live", (*bench).live, true}, {"watch", (*bench).watch, true}, {"plain", (*bench).plain, false}, {"configs", (*bench).configs, false},
	{"spread", (*bench).spread, false}, {"webhooks", (*bench).webhooks, false}, {"dumps", (*bench).dumps, false}, {"change", (*bench).change, false},
}

func main() {
	log.SetFlags(log.Ltime)
	// Generating a cluster makes much garbage and keeps little.
	debug.SetGCPercent(400)
	var b bench
	flag.StringVar(&b.binary, "binary", "bin/flightgate", "the program to measure")
	flag.IntVar(&b.size, "nodes", 500, "nodes of the production cluster; with another -shape, its replicas, webhooks or old configs")
	shape := flag.String("shape", "production", fmt.Sprint("for json, yaml and serve, one of ", slices.Sorted(maps.Keys(shapes))))
	flag.Parse()
	if err := b.run(flag.Args(), *shape); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(tasks []string, shape string) error {
	const smallest = 20
	generate := shapes[shape]
	if b.size < smallest || generate == nil {
		return fmt.Errorf("want -nodes of at least %d, and a -shape of %v", smallest, slices.Sorted(maps.Keys(shapes)))
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	switch {
	case slices.Equal(tasks, []string{"json"}):
		return jsonList.write(os.Stdout, generate(b.size))
	case slices.Equal(tasks, []string{"yaml"}):
		return yamlList.write(os.Stdout, generate(b.size))
	case slices.Equal(tasks, []string{"serve"}):
		s, err := serve(ctx, generate(b.size))
		if err != nil {
			return err
		}
		defer s.Stop()
		fmt.Println("export KUBECONFIG=" + s.Kubeconfig)
		<-ctx.Done()
		return nil
	}
	return b.measure(ctx, tasks)
}

// measure runs the named parts, or all. One that fails does not keep the others from their figures.
func (b *bench) measure(ctx context.Context, names []string) error {
	var known []string
	for _, p := range parts {
		known = append(known, p.name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("no part %q: want some of %v, or one of json, yaml and serve", name, known)
		}
	}
	folder, err := os.MkdirTemp("", "flightgate-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	if b.binary, err = install(ctx, b.binary, folder); err != nil {
		return err
	}
	for _, p := range parts {
		if !p.shares {
			b.stopServer()
		}
		if ctx.Err() != nil || len(names) > 0 && !slices.Contains(names, p.name) {
			continue
		}
		log.Print("measuring ", p.name)
		if err := p.run(b, ctx); err != nil {
			b.failures = append(b.failures, fmt.Errorf("%s: %w", p.name, err))
		}
	}
	return b.print(os.Stdout)
}

func (b *bench) server(ctx context.Context) (_ *server, err error) {
	if b.served == nil {
		b.served, err = serve(ctx, production(b.size))
	}
	return b.served, err
}

func (b *bench) stopServer() {
	if b.served != nil {
		b.served.Stop()
		b.served = nil
	}
}
