// Package live fills a snapshot from a cluster's API.
package live

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"example.com/flightgate/cluster"
)

// Options say what to read.
type Options struct {
	Kinds []cluster.Kind
	// Now, when set, is the capture time.
	Now time.Time
}

// Load fails only on a wrong configuration. A kind that cannot be read is Missing, with the cause.
func Load(ctx context.Context, config *rest.Config, options Options) (*cluster.Snapshot, error) {
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	builder := cluster.NewBuilder()
	for _, kind := range options.Kinds {
		if kind.Info().Gathered {
			continue
		}
		coverage := cluster.Coverage{State: cluster.Complete}
		if err := list(ctx, client, kind, builder); apierrors.IsNotFound(err) {
			coverage.State = cluster.NotServed
		} else if err != nil {
			coverage = cluster.Coverage{State: cluster.Missing, Cause: err.Error()}
		}
		builder.Cover(kind, coverage)
	}
	return builder.Build(config.Host, cmp.Or(options.Now, time.Now())), nil
}

func list(ctx context.Context, client dynamic.Interface, kind cluster.Kind, builder *cluster.Builder) error {
	page, err := client.Resource(kind.Info().GroupVersionResource()).Namespace(kind.Info().OnlyNamespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, item := range page.Items {
		text, err := item.MarshalJSON()
		if err != nil {
			return err
		}
		object := kind.New()
		if err := json.Unmarshal(text, object); err != nil {
			return err
		}
		builder.Add(kind, object)
	}
	return nil
}
