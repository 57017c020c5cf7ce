// Package dump fills a snapshot from saved files.
package dump

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/cluster"
)

// Options say what to read.
type Options struct {
	Paths []string
	// Stdin is read for the path "-".
	Stdin io.Reader
	Kinds []cluster.Kind
	// Complete says that a kind absent from the dump has no objects.
	Complete bool
	// Now, when set, is the capture time.
	Now time.Time
}

// Load reads Lists saved with `oc get`.
func Load(_ context.Context, options Options) (*cluster.Snapshot, error) {
	builder := cluster.NewBuilder()
	for _, kind := range options.Kinds {
		if options.Complete && !kind.Info().Gathered {
			builder.Cover(kind, cluster.Coverage{State: cluster.Complete})
		}
	}
	for _, path := range options.Paths {
		if err := readList(path, options.Kinds, builder); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	captured := options.Now
	if captured.IsZero() {
		for _, node := range cluster.Nodes.All(builder.Build("", captured)) {
			if beat := cluster.NodeCondition(node, "Ready").LastHeartbeatTime.Time; beat.After(captured) {
				captured = beat
			}
		}
	}
	return builder.Build(options.Paths[0], captured), nil
}

func readList(path string, kinds []cluster.Kind, builder *cluster.Builder) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var list struct{ Items []json.RawMessage }
	if err := yaml.Unmarshal(text, &list); err != nil {
		return err
	}
	for _, item := range list.Items {
		var head metav1.TypeMeta
		if err := json.Unmarshal(item, &head); err != nil {
			return err
		}
		for _, kind := range kinds {
			if kind.Info().GroupVersionKind().GroupKind() == head.GroupVersionKind().GroupKind() {
				object := kind.New()
				if err := json.Unmarshal(item, object); err != nil {
					return err
				}
				builder.Add(kind, object)
				builder.Cover(kind, cluster.Coverage{State: cluster.Complete})
			}
		}
	}
	return nil
}
