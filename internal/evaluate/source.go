package evaluate

import (
	"context"
	"time"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/dump"
	"example.com/flightgate/internal/evidence/live"
)

// Source says where the snapshot comes from. Its zero value reads the live cluster.
type Source struct {
	// Dumps are files, folders, archives, or "-" for standard input.
	Dumps []string
	// Complete says that a kind which is absent from the dumps has no objects.
	Complete bool
	// Now overrides the capture time.
	Now time.Time
	// Watcher, if set, keeps the live cluster between loads.
	Watcher *live.Reader
}

// Live reports whether the source is the cluster itself.
func (s Source) Live() bool { return len(s.Dumps) == 0 }

// Load fails on a wrong input. A cluster that cannot be read gives a snapshot whose kinds are Missing.
func (s Source) Load(ctx context.Context, env Env, kinds []cluster.Kind) (*cluster.Snapshot, error) {
	return s.load(ctx, env, live.Options{Kinds: kinds})
}

func (s Source) load(ctx context.Context, env Env, options live.Options) (*cluster.Snapshot, error) {
	if !s.Live() {
		return dump.Load(ctx, dump.Options{Paths: s.Dumps, Stdin: env.Stdin, Kinds: options.Kinds, Complete: s.Complete, Now: s.Now})
	}
	options.Now = s.Now
	if s.Watcher != nil {
		return s.Watcher.Load(ctx, options)
	}
	config, err := env.RESTConfig()
	if err != nil {
		return nil, err
	}
	return live.Load(ctx, config, options)
}
