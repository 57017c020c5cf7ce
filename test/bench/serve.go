package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	apiruntime "k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	"k8s.io/client-go/kubernetes/scheme"

	"example.com/flightgate/test/lab"
)

// These are within etcd's limits on the operations and the size of a transaction.
const etcdBatch, etcdBatchBytes = 64, 400e3

// moreCRDs are those that the lab lacks.
const moreCRDs = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: clusterserviceversions.operators.coreos.com}
spec:
  group: operators.coreos.com
  names: {kind: ClusterServiceVersion, plural: clusterserviceversions}
  scope: Namespaced
  versions:
  - {name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: securitycontextconstraints.security.openshift.io}
spec:
  group: security.openshift.io
  names: {kind: SecurityContextConstraints, plural: securitycontextconstraints}
  scope: Cluster
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}`

// etcdFolders has the kinds whose folder is not their name with an s.
var etcdFolders = map[string]string{
	"Node": "minions", "Service": "services/specs", "StorageClass": "storageclasses",
	"MachineConfig":              "machineconfiguration.openshift.io/machineconfigs",
	"MachineConfigPool":          "machineconfiguration.openshift.io/machineconfigpools",
	"ClusterVersion":             "config.openshift.io/clusterversions",
	"ClusterOperator":            "config.openshift.io/clusteroperators",
	"Infrastructure":             "config.openshift.io/infrastructures",
	"ClusterServiceVersion":      "operators.coreos.com/clusterserviceversions",
	"SecurityContextConstraints": "security.openshift.io/securitycontextconstraints",
}

// server is an API server that holds a cluster. Objects go straight into etcd, as the server would store them,
// which takes seconds where the API would take minutes.
type server struct {
	*lab.Lab
	*cluster
	renderer *renderer
}

func serve(ctx context.Context, c *cluster) (*server, error) {
	log.Printf("starting an API server with %d nodes", len(c.nodes))
	// Nothing runs behind the webhooks, so the server must not call them.
	args := []string{"--disable-admission-plugins=MutatingAdmissionWebhook,ValidatingAdmissionWebhook"}
	l, err := lab.Start(ctx, lab.Options{APIOnly: true, APIServerArgs: args})
	if err != nil {
		return nil, err
	}
	s := &server{l, c, newRenderer()}
	if err := s.fill(ctx); err != nil {
		l.Stop()
		return nil, err
	}
	return s, nil
}

func (s *server) fill(ctx context.Context) error {
	if err := s.ApplyContext(ctx, moreCRDs); err != nil {
		return err
	}
	var storing errgroup.Group
	storing.SetLimit(runtime.GOMAXPROCS(0))
	for objects := range slices.Chunk(s.objects(), etcdBatch) {
		storing.Go(func() error { return s.put(ctx, objects...) })
	}
	if err := storing.Wait(); err != nil {
		return err
	}
	pods, err := s.Kube.CoreV1().Pods("").List(ctx, metav1.ListOptions{Limit: 1})
	if err == nil && (pods.RemainingItemCount == nil || *pods.RemainingItemCount+1 != int64(s.pods)) {
		err = fmt.Errorf("the API server does not list the %d pods that were stored", s.pods)
	}
	return err
}

// put creates or replaces objects, of which no two may have one name.
func (s *server) put(ctx context.Context, objects ...object) error {
	var puts []any
	size := 0
	for i, o := range objects {
		value, err := s.stored(o)
		if err != nil {
			return fmt.Errorf("%s %s: %w", o.Self.Kind, o.Self.Name, err)
		}
		puts = append(puts, map[string]any{"requestPut": map[string][]byte{"key": o.Self.key(), "value": value}})
		size += len(value)
		if size < etcdBatchBytes && i < len(objects)-1 {
			continue
		}
		if err := s.transact(ctx, puts...); err != nil {
			return err
		}
		puts, size = nil, 0
	}
	return nil
}

func (s *server) remove(ctx context.Context, o object) error {
	return s.transact(ctx, map[string]any{"requestDeleteRange": map[string][]byte{"key": o.Self.key()}})
}

func (s *server) transact(ctx context.Context, operations ...any) error {
	body, err := json.Marshal(map[string]any{"success": operations})
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.EtcdURL()+"/v3/kv/txn", bytes.NewReader(body))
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

func (n name) key() []byte {
	folder, irregular := etcdFolders[n.Kind]
	if !irregular {
		folder = strings.ToLower(n.Kind) + "s"
	}
	return []byte(path.Join("/registry", folder, n.Namespace, n.Name))
}

// stored is an object's value in etcd: protobuf for Kubernetes' own kinds, and JSON for the others.
func (s *server) stored(o object) ([]byte, error) {
	manifest, err := s.renderer.render(o)
	if err != nil {
		return nil, err
	}
	text, err := toJSON(manifest)
	if err != nil {
		return nil, err
	}
	typed, _, err := scheme.Codecs.UniversalDeserializer().Decode(text, nil, nil)
	if apiruntime.IsNotRegisteredError(err) {
		return text, nil
	}
	if err != nil {
		return nil, err
	}
	// The server never allocated a Service's address, and would answer each with an Event of its own.
	if service, ok := typed.(*corev1.Service); ok {
		service.Spec.ClusterIP, service.Spec.ClusterIPs = corev1.ClusterIPNone, []string{corev1.ClusterIPNone}
	}
	return apiruntime.Encode(protobuf.NewSerializer(scheme.Scheme, scheme.Scheme), typed)
}
