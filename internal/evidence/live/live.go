// Package live fills a snapshot from a cluster's API. It only reads.
package live

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
)

// Options say what to read.
type Options struct {
	Kinds []cluster.Kind
	// Now, when set, is the capture time.
	Now time.Time
}

// Load reads all kinds side by side, until ctx ends. It fails only on a wrong configuration: a kind that cannot be
// read to its end is Missing, with the cause.
func Load(ctx context.Context, config *rest.Config, options Options) (*cluster.Snapshot, error) {
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	server, err := connect(ctx, config, giveUp)
	if err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	started := time.Now()
	r := &reader{server: server, discovery: newDiscovery(ctx, server), builder: cluster.NewBuilder(), decoders: make(chan struct{}, min(runtime.GOMAXPROCS(0), mostDecoders))}
	var reading sync.WaitGroup
	for _, kind := range options.Kinds {
		if !kind.Info().Gathered {
			reading.Go(func() { r.builder.Cover(kind, r.read(ctx, kind)) })
		}
	}
	reading.Wait()
	return r.builder.Build(config.Host, cmp.Or(options.Now, started.Add(server.clockSkew()).Truncate(time.Second))), nil
}

const mostDecoders = 4

type reader struct {
	server    *server
	discovery *discovery
	builder   *cluster.Builder
	// decoders is a semaphore for the pages that are being decoded, which bounds the pages in memory.
	decoders chan struct{}
}

func (r *reader) read(ctx context.Context, kind cluster.Kind) cluster.Coverage {
	info := kind.Info()
	if evidence.IsSecret(info) {
		return evidence.SecretCoverage()
	}
	read := r.list
	if byName(info) {
		read = r.get
	}
	err := read(ctx, kind)
	if err == nil {
		return cluster.Coverage{State: cluster.Complete}
	}
	// Neither answer says whether the API exists: a proxy can send the one, and authorization comes before routing.
	if apierrors.IsNotFound(err) || apierrors.IsForbidden(err) {
		switch version, known := r.discovery.versionOf(info); {
		case known && version == "":
			return cluster.Coverage{State: cluster.NotServed}
		case known && version != info.Version:
			return cluster.Coverage{State: cluster.Missing, Cause: fmt.Sprintf("the cluster serves them as %s, and flightgate reads %s", version, info.Version)}
		}
	}
	return explain(info, err)
}

// byName reports whether a kind is one object, which a Role can grant by its name.
func byName(info cluster.KindInfo) bool {
	return info.OnlyName != "" && (!info.Namespaced || info.OnlyNamespace != "")
}
