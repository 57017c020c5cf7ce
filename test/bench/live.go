package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/flightgate/test/lab"
)

const liveRuns = 9

// downloaded are the lists that hold nearly all of the cluster's bytes.
var downloaded = []string{
	"/api/v1/nodes", "/api/v1/pods", "/apis/apps/v1/deployments", "/apis/apps/v1/replicasets", "/apis/policy/v1/poddisruptionbudgets",
}

func (b bench) live(ctx context.Context) error {
	log.Printf("starting an API server with %d nodes", b.size)
	l, err := serve(ctx, newCluster(b.size, roomy))
	if err != nil {
		return err
	}
	defer l.Stop()
	var downloads, runs []usage
	var size float64
	// They take turns, so that both meet the same load. The first turn warms the server up.
	for range 1 + liveRuns {
		var took usage
		if took, size, err = download(ctx, l); err != nil {
			return err
		}
		downloads = append(downloads, took)
		if took, err = measurePre(ctx, b.binary, b.size, roomy, "--kubeconfig", l.Kubeconfig); err != nil {
			return err
		}
		runs = append(runs, took)
	}
	audit, err := os.ReadFile(filepath.Join(l.Dir, "audit.log"))
	if err != nil {
		return err
	}
	requests := bytes.Count(audit, []byte(`"user":{"username":"`+lab.User+`"`)) / len(runs)
	bare, pre := typical(downloads[1:]), typical(runs[1:])
	fmt.Printf("| %d nodes, %d pods | Time | CPU time | Peak memory | Requests | Times the download |\n|---|---|---|---|---|---|\n", b.size, b.size*podsPerNode)
	fmt.Printf("| `curl`, %.0f MB of protobuf | %.2f s | %.2f s | | %d | 1 |\n", size/megabyte, bare.wall.Seconds(), bare.cpu.Seconds(), len(downloaded))
	fmt.Printf("| `flightgate pre` | %s | %d | %s |\n\n", pre, requests, pre.times(bare))
	return nil
}

// download fetches the lists whole, one after another, and throws them away.
func download(ctx context.Context, l *lab.Lab) (took usage, size float64, err error) {
	args := []string{
		"--silent", "--show-error", "--fail", "--noproxy", "*", "--cacert", filepath.Join(l.Dir, "ca.crt"), "--write-out", "%{size_download}\n",
		"--header", "Authorization: Bearer " + l.Config.BearerToken, "--header", "Accept: application/vnd.kubernetes.protobuf",
	}
	for _, path := range downloaded {
		args = append(args, "--output", os.DevNull, l.Config.Host+path)
	}
	took, sizes, err := measure(ctx, []int{0}, "curl", args...)
	for word := range strings.FieldsSeq(string(sizes)) {
		list, _ := strconv.ParseFloat(word, 64)
		size += list
	}
	return took, size, err
}
