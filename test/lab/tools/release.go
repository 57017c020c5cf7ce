package tools

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

const ocVersion = "4.20.2"

// Where the makers publish. Tests point these at a loopback server.
var (
	kubernetesSite = "https://dl.k8s.io/release"
	ocSite         = "https://mirror.openshift.com/pub/openshift-v4"
)

// release is a published program, bare or in a .tar.gz, and the published list of SHA-256 sums that covers it.
type release struct{ url, sums string }

func releaseOf(program string) (release, bool) {
	if runtime.GOOS != "linux" {
		return release{}, false
	}
	switch program {
	case "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubelet":
		url := fmt.Sprintf("%s/v%s/bin/linux/%s/%s", kubernetesSite, kubernetesVersion, runtime.GOARCH, program)
		return release{url, url + ".sha256"}, true
	case "oc":
		dir := fmt.Sprintf("%s/%s/clients/ocp/%s", ocSite, runtime.GOARCH, ocVersion)
		return release{fmt.Sprintf("%s/openshift-client-linux-%s.tar.gz", dir, ocVersion), dir + "/sha256sum.txt"}, true
	}
	return release{}, false
}

// install puts the program at target, whole and verified or not at all.
func (r release) install(ctx context.Context, target string) error {
	fmt.Fprintf(os.Stderr, "downloading %s\n", r.url)
	sums, err := get(ctx, r.sums)
	if err != nil {
		return err
	}
	data, err := get(ctx, r.url)
	if err != nil {
		return err
	}
	want, got := sumOf(path.Base(r.url), string(sums)), fmt.Sprintf("%x", sha256.Sum256(data))
	if got != want {
		return fmt.Errorf("%s has SHA-256 %s, but %s says %q", r.url, got, r.sums, want)
	}
	if strings.HasSuffix(r.url, ".tar.gz") {
		if data, err = extract(data, filepath.Base(target)); err != nil {
			return fmt.Errorf("%s: %w", r.url, err)
		}
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	partial := fmt.Sprintf("%s.%d", target, os.Getpid())
	if err := os.WriteFile(partial, data, 0o755); err != nil {
		return err
	}
	return os.Rename(partial, target)
}

// sumOf reads sha256sum's format, or a file that holds one bare sum.
func sumOf(name, sums string) string {
	for line := range strings.Lines(sums) {
		if fields := strings.Fields(line); len(fields) == 1 || len(fields) == 2 && strings.TrimPrefix(fields[1], "*") == name {
			return fields[0]
		}
	}
	return ""
}

func extract(archive []byte, program string) ([]byte, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return nil, err
	}
	for files := tar.NewReader(unzipped); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return nil, fmt.Errorf("the archive holds no %s", program)
		} else if err != nil {
			return nil, err
		}
		if header.Typeflag == tar.TypeReg && path.Base(header.Name) == program {
			return io.ReadAll(files)
		}
	}
}

func get(ctx context.Context, url string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("GET %s: %s", url, response.Status)
	}
	return io.ReadAll(response.Body)
}
