package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/test/lab/tools"
)

func (l *Lab) startAPI(ctx context.Context) error {
	ports, err := l.reservePorts(3)
	if err != nil {
		return err
	}
	etcd, peer := "http://127.0.0.1:"+ports[0], "http://127.0.0.1:"+ports[1]
	if err := errors.Join(
		l.writeCredentials("https://"+net.JoinHostPort(l.options.Address, ports[2])),
		os.WriteFile(l.path("audit.yaml"), []byte(auditPolicy), 0o644),
	); err != nil {
		return err
	}
	if _, err := l.launch(ctx, "etcd", "--data-dir="+l.path("etcd"), "--unsafe-no-fsync", "--quota-backend-bytes=8000000000",
		"--backend-batch-interval=2s",
		"--listen-client-urls="+etcd, "--advertise-client-urls="+etcd,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer); err != nil {
		return err
	}
	// No kubelet would lift the not-ready taint, and without controllers no default service account appears.
	disabled := "TaintNodesByCondition"
	if l.options.APIOnly {
		disabled += ",ServiceAccount"
	}
	key := l.path("lab.key")
	l.apiServerArgs = append([]string{
		"--etcd-servers=" + etcd, "--bind-address=" + l.options.Address, "--advertise-address=" + l.options.Address, "--secure-port=" + ports[2],
		"--endpoint-reconciler-type=none", "--service-cluster-ip-range=" + serviceRange,
		"--tls-cert-file=" + l.path("serving.crt"), "--tls-private-key-file=" + key, "--client-ca-file=" + l.path("ca.crt"),
		"--token-auth-file=" + l.path("tokens.csv"), "--authorization-mode=Node,RBAC",
		"--service-account-issuer=https://kubernetes.default.svc", "--service-account-key-file=" + key, "--service-account-signing-key-file=" + key,
		"--allow-privileged", "--disable-admission-plugins=" + disabled,
		// These cost processor time, and serve only a cluster that is loaded or monitored.
		"--profiling=false", "--enable-priority-and-fairness=false", "--etcd-count-metric-poll-period=0", "--etcd-db-metric-poll-interval=0",
		"--audit-policy-file=" + l.path("audit.yaml"), "--audit-log-path=" + l.path("audit.log"), "--audit-log-maxsize=10000",
	}, l.options.APIServerArgs...)
	return l.launchAPIServer(ctx)
}

func (l *Lab) launchAPIServer(ctx context.Context) (err error) {
	if l.apiServer, err = l.launch(ctx, "kube-apiserver", l.apiServerArgs...); err != nil {
		return err
	}
	return l.awaitProcess(ctx, l.apiServer, "kube-apiserver", func() error {
		return l.Kube.Discovery().RESTClient().Get().AbsPath("/readyz").Do(ctx).Error()
	})
}

// StopAPIServer kills the API server. Its data stays in etcd.
func (l *Lab) StopAPIServer() { l.apiServer.Kill() }

// RestartAPIServer kills the API server if it runs, and starts it again at the same address.
func (l *Lab) RestartAPIServer(t testing.TB) {
	t.Helper()
	l.StopAPIServer()
	require.NoError(t, l.launchAPIServer(context.WithoutCancel(t.Context())))
}

func (l *Lab) startControllers(ctx context.Context) error {
	if l.options.APIOnly {
		return nil
	}
	common := []string{"--kubeconfig=" + l.AdminKubeconfig, "--leader-elect=false", "--secure-port=0", "--kube-api-qps=2000", "--kube-api-burst=4000"}
	if _, err := l.launch(ctx, "kube-scheduler", common...); err != nil {
		return err
	}
	// The stand-in kubelets send no heartbeats, so the node lifecycle controller would declare them dead.
	args := append(common, "--controllers=*,-node-lifecycle-controller,-ttl-controller,-validatingadmissionpolicy-status-controller",
		"--root-ca-file="+l.path("ca.crt"), "--service-account-private-key-file="+l.path("lab.key"),
		"--cluster-signing-cert-file="+l.path("ca.crt"), "--cluster-signing-key-file="+l.path("lab.key"),
		"--flex-volume-plugin-dir="+l.path("flexvolume"))
	manager, err := l.launch(ctx, "kube-controller-manager", append(args, l.options.ControllerManagerArgs...)...)
	if err != nil {
		return err
	}
	l.stopKubelets = startKubelets(l.Kube, l.options.RealNodes)
	return l.awaitProcess(ctx, manager, "kube-controller-manager", func() error {
		_, err := l.Kube.CoreV1().ServiceAccounts("default").Get(ctx, "default", metav1.GetOptions{})
		return err
	})
}

func (l *Lab) launch(ctx context.Context, program string, args ...string) (*Process, error) {
	path, err := tools.Find(ctx, program)
	if err != nil {
		return nil, err
	}
	log, err := os.OpenFile(l.path(program+".log"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o644)
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()
	cmd := exec.Command(path, args...)
	// Memory is cheaper than the processor time that collecting it takes.
	cmd.Stdout, cmd.Stderr, cmd.Env = log, log, append(l.Env(), "GOGC=300")
	if l.options.OneCore {
		cmd.Env = append(cmd.Env, "GOMAXPROCS=1")
	}
	process, err := Spawn(cmd)
	if err != nil {
		return nil, err
	}
	l.processes = append(l.processes, process)
	return process, nil
}

// awaitProcess waits until ready succeeds, and gives up at once, with the end of the log, if the process dies.
func (l *Lab) awaitProcess(ctx context.Context, process *Process, program string, ready func() error) error {
	err := until(ctx, func() error {
		if process.Exited() {
			return nil
		}
		return ready()
	})
	if process.Exited() {
		err = fmt.Errorf("exit code %d", process.Wait())
	}
	if err != nil {
		log, _ := os.ReadFile(l.path(program + ".log"))
		return fmt.Errorf("%s: %w; its log ends:\n%s", program, err, log[max(0, len(log)-3000):])
	}
	return nil
}

// reservePorts chooses ports that stay free for the lab, also while its API server is down. They lie below the range from
// which the system hands ports out, and the UDP port of the same number is held as a claim that other labs honour.
func (l *Lab) reservePorts(count int) (ports []string, err error) {
	const first, last = 20000, 32000
	for port := first; port <= last && len(ports) < count; port++ {
		address := net.JoinHostPort(l.options.Address, strconv.Itoa(port))
		var claim, probe io.Closer
		if claim, err = net.ListenPacket("udp", address); err != nil {
			continue
		}
		l.portClaims = append(l.portClaims, claim)
		if probe, err = net.Listen("tcp", address); err != nil {
			continue
		}
		_ = probe.Close()
		ports = append(ports, strconv.Itoa(port))
	}
	if len(ports) < count {
		return nil, fmt.Errorf("no free port from %d to %d: %w", first, last, err)
	}
	return ports, nil
}
