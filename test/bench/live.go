package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// The memory of manifests/job.
const jobRequestBytes, jobLimitBytes int64 = 256 << 20, 2 << 30

// mostOverDownload is how many times as long as the bare download a pre-flight may take.
const mostOverDownload = 1.5

// downloaded are the lists that hold nearly all of a cluster's bytes.
var downloaded = []string{
	"/api/v1/nodes", "/api/v1/pods", "/api/v1/events", "/api/v1/services", "/api/v1/persistentvolumes", "/api/v1/persistentvolumeclaims",
	"/apis/apps/v1/deployments", "/apis/apps/v1/replicasets", "/apis/apps/v1/statefulsets", "/apis/batch/v1/jobs",
	"/apis/policy/v1/poddisruptionbudgets", "/apis/discovery.k8s.io/v1/endpointslices", "/apis/storage.k8s.io/v1/volumeattachments",
	"/apis/operators.coreos.com/v1alpha1/clusterserviceversions", "/apis/machineconfiguration.openshift.io/v1/machineconfigs",
	"/apis/rbac.authorization.k8s.io/v1/rolebindings", "/apis/rbac.authorization.k8s.io/v1/clusterroles", "/api/v1/configmaps",
}

func (b *bench) live(ctx context.Context) error {
	s, err := b.server(ctx)
	if err != nil {
		return err
	}
	what := fmt.Sprintf("%d production nodes, live", b.size)
	m, err := b.livePeak(ctx, s, what)
	if err == nil {
		slower := ratio(m.wall, m.bare)
		b.goal(what+": time against the bare download", fmt.Sprintf("at most %.1f times", mostOverDownload), fmt.Sprintf("%.2f times", slower), seconds(m.bare), slower <= mostOverDownload)
	}
	return err
}

func (b *bench) plain(ctx context.Context) error {
	s, err := serve(ctx, plain(b.size))
	if err != nil {
		return err
	}
	defer s.Stop()
	_, err = b.livePeak(ctx, s, fmt.Sprintf("%d plain nodes, live", b.size))
	return err
}

func (b *bench) configs(ctx context.Context) error {
	const old = 200
	s, err := serve(ctx, manyConfigs(old))
	if err != nil {
		return err
	}
	defer s.Stop()
	_, err = b.livePeak(ctx, s, fmt.Sprintf("%d old rendered configs of 1 MB on %d nodes, live", old, len(s.nodes)))
	return err
}

// livePeak lets the download and the pre-flight take turns, so that both meet the same load.
func (b *bench) livePeak(ctx context.Context, s *server, what string) (measurement, error) {
	turn := func() (measurement, error) {
		m, err := s.download(ctx)
		if err == nil {
			m.usage, err = b.pre(ctx, s.cluster, "--kubeconfig", s.Kubeconfig)
		}
		return m, err
	}
	// The first turn warms the server up.
	if _, err := turn(); err != nil {
		return measurement{}, err
	}
	m, err := repeat(turns, turn)
	if err != nil {
		return m, err
	}
	b.record(what, m)
	b.goal(what+": peak memory", "under "+megabytes(jobRequestBytes), megabytes(m.peakBytes)+", in "+seconds(m.wall),
		megabytes(m.inputBytes)+" in "+seconds(m.bare), m.peakBytes < jobRequestBytes)
	return m, nil
}

// download fetches the lists whole with curl, one after another, and throws them away.
func (s *server) download(ctx context.Context) (measurement, error) {
	args := []string{
		"--silent", "--show-error", "--fail", "--fail-early", "--noproxy", "*", "--cacert", filepath.Join(s.Dir, "ca.crt"), "--write-out", "%{size_download}\n",
		"--header", "Authorization: Bearer " + s.Config.BearerToken, "--header", "Accept: application/vnd.kubernetes.protobuf, application/json",
		// The first list of a CRD is answered with 429, while the API server fills its cache.
		"--retry", "30",
	}
	for _, path := range downloaded {
		args = append(args, "--output", os.DevNull, s.Config.Host+path)
	}
	took, sizes, err := execute(ctx, []int{0}, "curl", args...)
	m := measurement{bare: took.wall}
	for word := range strings.FieldsSeq(string(sizes)) {
		list, _ := strconv.ParseInt(word, 10, 64)
		m.inputBytes += list
	}
	return m, err
}
