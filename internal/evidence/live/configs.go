package live

import (
	"context"
	"maps"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/rest"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
)

// configMetadata is the MachineConfigs without their content. MCO deletes no rendered config, and each can take a megabyte.
var configMetadata = metadataOf(cluster.MachineConfigs)

// readConfigs reads the MachineConfigs, but of the rendered ones only those that a node or a pool names.
func (l *loader) readConfigs(ctx context.Context, awaitNodesAndPools func()) error {
	err := l.fill(ctx, configMetadata)
	listed := l.builder.Objects(configMetadata)
	l.builder.Forget(configMetadata)
	if err != nil {
		return err
	}
	awaitNodesAndPools()
	revisions := map[string]uint64{}
	for _, config := range listed {
		revisions[config.GetName()] = revisionOf(config.GetResourceVersion())
	}
	wanted := wantedConfigs(listed, l.builder.Objects(cluster.Nodes), l.builder.Objects(cluster.MachineConfigPools))
	var fetching errgroup.Group
	for name := range wanted {
		known, _ := l.configs.Load(name)
		if config, ok := known.(cluster.Object); ok && revisions[name] != 0 && revisions[name] == revisionOf(config.GetResourceVersion()) {
			l.builder.Adopt(cluster.MachineConfigs, config)
			continue
		}
		// A name that was not listed is asked for too: it may have been rendered since. A list needs no right to get.
		fetching.Go(func() error {
			one := listOf(cluster.MachineConfigs)
			one.query["fieldSelector"] = fields.OneTermEqualSelector("metadata.name", name).String()
			_, err := l.listPages(ctx, cluster.MachineConfigs, one, 0)
			return err
		})
	}
	if err := fetching.Wait(); err != nil {
		return err
	}
	l.configs.Clear()
	for _, config := range l.builder.Objects(cluster.MachineConfigs) {
		l.configs.Store(config.GetName(), config)
	}
	return nil
}

func wantedConfigs(listed, nodes, pools []cluster.Object) sets.Set[string] {
	wanted := sets.New[string]()
	for _, node := range nodes {
		config := cluster.ConfigOf(node.(*corev1.Node))
		wanted.Insert(config.Current, config.Desired)
	}
	for _, object := range pools {
		pool := object.(*mcfgv1.MachineConfigPool)
		wanted.Insert(pool.Spec.Configuration.Name, pool.Status.Configuration.Name)
	}
	// No object has a name that cannot be part of a path, and the API server refuses to look for one.
	maps.DeleteFunc(wanted, func(name string, _ sets.Empty) bool { return name == "" || len(rest.IsValidPathSegmentName(name)) > 0 })
	var names []string
	for _, config := range listed {
		names = append(names, config.GetName())
		selects := func(pool cluster.Object) bool {
			return mco.Selects(pool.(*mcfgv1.MachineConfigPool).Spec.MachineConfigSelector, config.GetLabels())
		}
		if cluster.PoolOfRendered(config.GetName()) == "" || slices.ContainsFunc(pools, selects) {
			wanted.Insert(config.GetName())
		}
	}
	// The checks take a snapshot with no MachineConfig at all for a dump that left them out.
	if len(names) > 0 && !wanted.HasAny(names...) {
		wanted.Insert(slices.Min(names))
	}
	return wanted
}
