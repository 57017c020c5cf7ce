// Package live fills a snapshot from a cluster's API, through a Reader. It only reads.
package live

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	"k8s.io/client-go/rest"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
)

// Options say what to read.
type Options struct {
	Kinds []cluster.Kind
	// EveryConfig also reads the rendered MachineConfigs that no node or pool names.
	EveryConfig bool
	// Now, when set, is the capture time.
	Now time.Time
}

// Load reads a cluster once. See Reader.Load.
func Load(ctx context.Context, config *rest.Config, options Options) (*cluster.Snapshot, error) {
	return NewReader(func() (*rest.Config, error) { return config, nil }).Load(ctx, options)
}

const mostDecoders = 4

// loader is one read of the cluster.
type loader struct {
	server    *server
	discovery *discovery
	builder   *cluster.Builder
	// configs maps a name to the MachineConfig that an earlier read fetched.
	configs *sync.Map
	// fill puts the objects of one kind into builder.
	fill func(context.Context, cluster.Kind) error
	// decoders is a semaphore for the pages that are being decoded, which bounds the pages in memory.
	decoders chan struct{}
}

func newLoader(ctx context.Context, clients clients, giveUp context.CancelCauseFunc, configs *sync.Map) *loader {
	server := newServer(ctx, clients, giveUp)
	return &loader{
		server: server, discovery: newDiscovery(ctx, server), builder: cluster.NewBuilder(), configs: configs,
		decoders: make(chan struct{}, min(runtime.GOMAXPROCS(0), mostDecoders)),
	}
}

func (l *loader) load(ctx context.Context, source string, options Options) *cluster.Snapshot {
	started := time.Now()
	var reading, naming sync.WaitGroup
	readsConfigs := false
	for _, kind := range options.Kinds {
		read := func() { l.builder.Cover(kind, l.cover(kind.Info(), l.fill(ctx, kind))) }
		switch {
		case kind.Info().Gathered:
		case evidence.IsSecret(kind.Info()):
			l.builder.Cover(kind, evidence.SecretCoverage())
		case kind == cluster.Kind(cluster.MachineConfigs) && !options.EveryConfig:
			readsConfigs = true
		case kind == cluster.Kind(cluster.Nodes), kind == cluster.Kind(cluster.MachineConfigPools):
			naming.Go(read)
		default:
			reading.Go(read)
		}
	}
	if readsConfigs {
		l.builder.Cover(cluster.MachineConfigs, l.cover(cluster.MachineConfigs.Info(), l.readConfigs(ctx, naming.Wait)))
	}
	naming.Wait()
	reading.Wait()
	return l.builder.Build(source, cmp.Or(options.Now, started.Add(l.server.clockSkew()).Truncate(time.Second)))
}

// cover says how complete a kind is whose read has ended with err.
func (l *loader) cover(info cluster.KindInfo, err error) cluster.Coverage {
	if err == nil {
		return cluster.Coverage{State: cluster.Complete}
	}
	// Neither answer says whether the API exists: a proxy can send the one, and authorization comes before routing.
	if isOutOfReach(err) {
		switch version, known := l.discovery.versionOf(info); {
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
