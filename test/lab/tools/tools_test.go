package tools

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// bareMachine has nothing on PATH, an empty cache, and a loopback server in place of the makers' sites.
func bareMachine(t *testing.T) (site map[string][]byte) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("FLIGHTGATE_TOOLS", t.TempDir())
	site = map[string][]byte{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, ok := site[path.Base(r.URL.Path)]; ok {
			_, _ = w.Write(body)
			return
		}
		http.NotFound(w, r)
	}))
	t.Cleanup(server.Close)
	kubernetesSite, ocSite = server.URL, server.URL
	return site
}

func requireProgram(t *testing.T, program, content string) {
	found, err := Find(t.Context(), program)
	require.NoError(t, err)
	data, err := os.ReadFile(found)
	require.NoError(t, err)
	require.Equal(t, content, string(data))
}

func TestPathComesFirst(t *testing.T) {
	bareMachine(t)
	require.NoError(t, os.WriteFile(filepath.Join(os.Getenv("PATH"), "etcd"), []byte("mine"), 0o755))
	requireProgram(t, "etcd", "mine")
}

func TestBareReleaseIsDownloadedOnce(t *testing.T) {
	site := bareMachine(t)
	site["kube-scheduler"] = []byte("scheduler")
	site["kube-scheduler.sha256"] = fmt.Appendf(nil, "%x", sha256.Sum256([]byte("scheduler")))
	requireProgram(t, "kube-scheduler", "scheduler")
	clear(site)
	requireProgram(t, "kube-scheduler", "scheduler")
}

func TestArchivedRelease(t *testing.T) {
	site := bareMachine(t)
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipped)
	for _, name := range []string{"kubectl", "oc"} {
		require.NoError(t, files.WriteHeader(&tar.Header{Name: "client/" + name, Size: int64(len(name))}))
		_, err := files.Write([]byte(name))
		require.NoError(t, err)
	}
	require.NoError(t, files.Close())
	require.NoError(t, zipped.Close())
	official, _ := releaseOf("oc")
	site[path.Base(official.url)] = archive.Bytes()
	site["sha256sum.txt"] = fmt.Appendf(nil, "00  other.zip\n%x  %s\n", sha256.Sum256(archive.Bytes()), path.Base(official.url))
	requireProgram(t, "oc", "oc")
}

func TestWrongChecksumInstallsNothing(t *testing.T) {
	site := bareMachine(t)
	site["kubelet"], site["kubelet.sha256"] = []byte("cut short"), []byte("00")
	_, err := Find(t.Context(), "kubelet")
	require.ErrorContains(t, err, "has SHA-256")
	require.ErrorContains(t, err, "micromamba is not on PATH")
	left, err := filepath.Glob(filepath.Join(os.Getenv("FLIGHTGATE_TOOLS"), "*", "*"))
	require.NoError(t, err)
	require.Empty(t, left)
}

func TestAFailedBuildOfEtcdIsTriedAgain(t *testing.T) {
	bareMachine(t)
	fakeGo := func(script string) {
		require.NoError(t, os.WriteFile(filepath.Join(os.Getenv("PATH"), "go"), []byte("#!/bin/sh\n"+script), 0o755))
	}
	fakeGo(`printf half >"$4"; echo no space left; exit 1`)
	_, err := Find(t.Context(), "etcd")
	require.ErrorContains(t, err, "no space left")
	fakeGo(`printf whole >"$4"`)
	requireProgram(t, "etcd", "whole")
	fakeGo("exit 1")
	requireProgram(t, "etcd", "whole")
}
