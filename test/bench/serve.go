package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	apiruntime "k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/internal/evidence/dump/blockyaml"
	"example.com/flightgate/test/lab"
)

// etcdBatch is within etcd's limits on the operations and the size of a transaction.
const etcdBatch = 64

type manifest struct {
	name
	text string
}

// serve starts an API server that holds the cluster. The objects go straight into etcd, as the server would store
// them, which takes seconds where the API would take minutes.
func serve(ctx context.Context, c *cluster) (*lab.Lab, error) {
	l, err := lab.Start(ctx, lab.Options{APIOnly: true})
	if err != nil {
		return nil, err
	}
	if err := fill(ctx, l, c); err != nil {
		l.Stop()
		return nil, err
	}
	return l, nil
}

func fill(ctx context.Context, l *lab.Lab, c *cluster) error {
	var storing errgroup.Group
	storing.SetLimit(runtime.GOMAXPROCS(0))
	r := newRenderer()
	for objects := range slices.Chunk(slices.Collect(c.objects()), etcdBatch) {
		var batch []manifest
		for _, o := range objects {
			text, err := r.render(o)
			if err != nil {
				return err
			}
			batch = append(batch, manifest{o.Self, text})
		}
		storing.Go(func() error { return store(ctx, l.EtcdURL(), batch) })
	}
	if err := storing.Wait(); err != nil {
		return err
	}
	pods, err := l.Kube.CoreV1().Pods("").List(ctx, metav1.ListOptions{Limit: 1})
	if want := int64(len(c.nodes) * podsPerNode); err == nil && (pods.RemainingItemCount == nil || *pods.RemainingItemCount+1 != want) {
		err = fmt.Errorf("the API server does not list the %d pods that were stored", want)
	}
	return err
}

func store(ctx context.Context, etcd string, batch []manifest) error {
	var puts []any
	for _, m := range batch {
		key, value, err := m.stored()
		if err != nil {
			return fmt.Errorf("%s %s: %w", m.Kind, m.Name, err)
		}
		puts = append(puts, map[string]any{"requestPut": map[string][]byte{"key": []byte(key), "value": value}})
	}
	body, err := json.Marshal(map[string]any{"success": puts})
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, etcd+"/v3/kv/txn", bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("etcd answers %s: %s", response.Status, answer)
	}
	return err
}

// stored is an object's key and value in etcd: protobuf for Kubernetes' own kinds, and JSON for the others.
func (m manifest) stored() (key string, value []byte, err error) {
	value, ok := blockyaml.AppendJSON(nil, []byte(m.text+"\n"), 100)
	if !ok {
		if value, err = yaml.YAMLToJSON([]byte(m.text)); err != nil {
			return "", nil, err
		}
	}
	folder := strings.ToLower(m.Kind) + "s"
	if m.Kind == "Node" {
		folder = "minions"
	}
	typed, kind, err := scheme.Codecs.UniversalDeserializer().Decode(value, nil, nil)
	if apiruntime.IsNotRegisteredError(err) {
		return path.Join("/registry", kind.Group, folder, m.Name), value, nil
	}
	if err == nil {
		value, err = apiruntime.Encode(protobuf.NewSerializer(scheme.Scheme, scheme.Scheme), typed)
	}
	return path.Join("/registry", folder, m.Namespace, m.Name), value, err
}
