package mirror

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/test/lab/tools"
)

// Install puts docker-registry and tinyproxy on PATH. It needs the network the first time, unless they are there.
var Install = sync.OnceValue(func() error {
	_, noRegistry := exec.LookPath("docker-registry")
	_, noProxy := exec.LookPath("tinyproxy")
	if noRegistry == nil && noProxy == nil {
		return nil
	}
	root, err := tools.Debian(context.Background(), "docker-registry", "tinyproxy-bin")
	if err != nil {
		return fmt.Errorf("%w\nwithout apt, put docker-registry and tinyproxy on PATH", err)
	}
	return os.Setenv("PATH", os.Getenv("PATH")+":"+filepath.Join(root, "usr/bin"))
})

// StartProxy starts tinyproxy, which wants the login and connects only to the given ports. It returns its address.
func StartProxy(t testing.TB, ports ...string) string {
	t.Helper()
	port := freePort(t)
	config := fmt.Sprintf("Listen 127.0.0.1\nPort %s\nLogLevel Critical\nBasicAuth %s %s\n", port, User, Password)
	for _, allowed := range ports {
		config += "ConnectPort " + allowed + "\n"
	}
	start(t, "127.0.0.1:"+port, "tinyproxy", "-d", "-c", write(t, t.TempDir(), "tinyproxy.conf", config))
	return "127.0.0.1:" + port
}

// start runs a server until the test ends, and waits for it to listen.
func start(t testing.TB, address, program string, args ...string) {
	t.Helper()
	if testing.Short() {
		t.Skip(program + " may have to be downloaded")
	}
	require.NoError(t, Install())
	var output bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = &output, &output
	require.NoError(t, cmd.Start())
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait()
		close(ended)
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		<-ended
	})
	for deadline := time.After(time.Minute); ; {
		if connection, err := net.Dial("tcp", address); err == nil {
			require.NoError(t, connection.Close())
			return
		}
		select {
		case <-ended:
			t.Fatalf("%s ended: %s", program, &output)
		case <-deadline:
			t.Fatalf("%s does not listen on %s", program, address)
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func freePort(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func write(t testing.TB, dir, name, content string) string {
	path := filepath.Join(dir, name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}
