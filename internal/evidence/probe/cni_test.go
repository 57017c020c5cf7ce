package probe

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/probeplan"
)

const (
	program, gone, pipe, link = "#!program", "<gone>", "<pipe>", "-> "

	multusPath = "/etc/kubernetes/cni/net.d/00-multus.conf"
	ovnPath    = "/run/multus/cni/net.d/10-ovn-kubernetes.conf"
	bridgeList = `{"cniVersion": "1.0.0", "name": "pods", "plugins": [{"type": "bridge", "ipam": {"type": "host-local"}}]}`
)

// files maps a path on the node to its content.
type files map[string]string

var openShiftNode = files{
	"/proc/1/mountinfo":                    "",
	"/proc/900/comm":                       "crio\n",
	"/proc/sys/kernel/random/boot_id":      "b-1\n",
	"/etc/crio/crio.conf":                  "[crio.network]\nnetwork_dir = \"/overridden\"\n",
	"/etc/crio/crio.conf.d/00-default":     "[crio.network]\nnetwork_dir = \"/etc/kubernetes/cni/net.d/\"\nplugin_dirs = [\"/var/lib/cni/bin\", \"/usr/libexec/cni\"]\n",
	"/var/lib/cni/bin/multus-shim":         program,
	"/var/lib/cni/bin/ovn-k8s-cni-overlay": program,
	"/usr/libexec/cni/bridge":              program,
	"/usr/libexec/cni/host-local":          program,
	"/var/run":                             link + "/run",
	multusPath:                             `{"cniVersion": "0.3.1", "name": "multus-cni-network", "type": "multus-shim", "binDir": "/var/lib/cni/bin", "clusterNetwork": "/host` + ovnPath + `"}`,
	ovnPath:                                `{"cniVersion": "0.4.0", "name": "ovn-kubernetes", "type": "ovn-k8s-cni-overlay", "ipam": {}}`,
}

var containerdNode = files{
	"/proc/900/comm":                  "containerd\n",
	"/etc/cni/net.d/10-pods.conflist": bridgeList,
	"/opt/cni/bin/bridge":             program,
	"/opt/cni/bin/host-local":         program,
}

func plant(t *testing.T, layers ...files) string {
	t.Helper()
	root, all := t.TempDir(), files{}
	for _, layer := range layers {
		maps.Copy(all, layer)
	}
	for name, content := range all {
		place := filepath.Join(root, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(place), 0o755))
		switch target, isLink := strings.CutPrefix(content, link); {
		case content == gone:
		case content == pipe:
			require.NoError(t, syscall.Mkfifo(place, 0o600))
		case content == program:
			require.NoError(t, os.WriteFile(place, []byte(content), 0o755))
		case isLink:
			require.NoError(t, os.Symlink(target, place))
		default:
			require.NoError(t, os.WriteFile(place, []byte(content), 0o600))
		}
	}
	return root
}

func inspect(t *testing.T, layers ...files) *cluster.Facts {
	t.Helper()
	return Inspect(t.Context(), "worker-0", plant(t, layers...), time.Minute, probeplan.Request{})
}

func TestEachDirectoryHasAWinnerOrAFault(t *testing.T) {
	const multusWins, ovnWins = "00-multus.conf wins", "10-ovn-kubernetes.conf wins"
	const strayPath = "/etc/kubernetes/cni/net.d/100-crio-bridge.conflist"
	for name, test := range map[string]struct {
		node, change files
		// want holds how the outcome of each directory starts.
		want []string
	}{
		"healthy":             {openShiftNode, nil, []string{multusWins, ovnWins}},
		"Multus's deleted":    {openShiftNode, files{multusPath: gone}, []string{"missing: " + multusPath + " is missing", ovnWins}},
		"OVN's deleted":       {openShiftNode, files{ovnPath: gone}, []string{multusWins, "missing: " + ovnPath + " is missing"}},
		"both deleted":        {openShiftNode, files{multusPath: gone, ovnPath: gone}, []string{"missing: " + multusPath, "missing: " + ovnPath}},
		"emptied":             {openShiftNode, files{ovnPath: "\n"}, []string{multusWins, "empty: " + ovnPath + " is empty"}},
		"zeroed by a crash":   {openShiftNode, files{multusPath: "\x00\x00\x00"}, []string{"empty: " + multusPath, ovnWins}},
		"cut short":           {openShiftNode, files{multusPath: `{"name": `}, []string{"invalid: " + multusPath + " is invalid", ovnWins}},
		"a list named .conf":  {openShiftNode, files{ovnPath: bridgeList}, []string{multusWins, "invalid: " + ovnPath}},
		"a pipe":              {openShiftNode, files{ovnPath: pipe}, []string{multusWins, "invalid: " + ovnPath}},
		"a link to itself":    {openShiftNode, files{ovnPath: link + ovnPath}, []string{multusWins, "missing: " + ovnPath}},
		"no binary":           {openShiftNode, files{"/var/lib/cni/bin/ovn-k8s-cni-overlay": gone}, []string{multusWins, "pluginMissing: " + ovnPath + " names a plugin with no binary in /var/lib/cni/bin or /usr/libexec/cni: ovn-k8s-cni-overlay"}},
		"not executable":      {openShiftNode, files{"/var/lib/cni/bin/ovn-k8s-cni-overlay": "text"}, []string{multusWins, "pluginMissing: " + ovnPath}},
		"a stray that loses":  {openShiftNode, files{strayPath: "{"}, []string{multusWins, ovnWins}},
		"CRI-O falls through": {openShiftNode, files{multusPath: "", strayPath: bridgeList}, []string{"100-crio-bridge.conflist wins"}},
		"CRI-O does not look for IPAM": {
			openShiftNode, files{"/etc/kubernetes/cni/net.d/0-first.conflist": bridgeList, "/usr/libexec/cni/host-local": gone},
			[]string{"pluginMissing: /etc/kubernetes/cni/net.d/0-first.conflist", ovnWins},
		},
		"a named default network": {
			openShiftNode, files{"/etc/crio/crio.conf.d/10-net": "[crio.network]\ncni_default_network = \"pods\"\n", strayPath: bridgeList},
			[]string{"100-crio-bridge.conflist wins"},
		},
		"older Multus, through /var/run": {
			openShiftNode,
			files{"/var/lib/cni/bin/multus": program, multusPath: `{"name": "m", "type": "multus", "readinessindicatorfile": "/var` + ovnPath + `"}`},
			[]string{multusWins, ovnWins},
		},
		"without Multus": {
			openShiftNode, files{multusPath: gone, ovnPath: gone, "/etc/kubernetes/cni/net.d/10-ovn-kubernetes.conf": openShiftNode[ovnPath]}, []string{ovnWins},
		},
		"CRI-O's settings corrupt": {openShiftNode, files{"/etc/crio/crio.conf": "["}, []string{"unreadable: the CNI configuration could not be read: /etc/crio/crio.conf"}},

		"containerd":                        {containerdNode, nil, []string{"10-pods.conflist wins"}},
		"containerd beside CRI-O's files":   {containerdNode, files{"/etc/crio/crio.conf": openShiftNode["/etc/crio/crio.conf"]}, []string{"10-pods.conflist wins"}},
		"containerd does not fall through":  {containerdNode, files{"/etc/cni/net.d/05-bad.conf": "{"}, []string{"invalid: /etc/cni/net.d/05-bad.conf"}},
		"a backup is no configuration":      {containerdNode, files{"/etc/cni/net.d/05-bad.conf.bak": "{"}, []string{"10-pods.conflist wins"}},
		"a deleted file of an unknown name": {containerdNode, files{"/etc/cni/net.d/10-pods.conflist": gone}, []string{"missing: /etc/cni/net.d holds no configuration file"}},
		"a list of no plugins":              {containerdNode, files{"/etc/cni/net.d/10-pods.conflist": `{"name": "pods"}`}, []string{"invalid: "}},
		"plugins in files of their own": {
			containerdNode, files{"/etc/cni/net.d/10-pods.conflist": `{"name": "pods"}`, "/etc/cni/net.d/pods/a.conf": `{"type": "bridge"}`}, []string{"10-pods.conflist wins"},
		},
		"containerd 2, through an import": {
			containerdNode,
			files{
				"/etc/containerd/config.toml":     `imports = ["conf.d/*.toml"]`,
				"/etc/containerd/conf.d/cni.toml": "[plugins.'io.containerd.cri.v1.runtime'.cni]\nbin_dirs = [\"/elsewhere\"]\n",
			},
			[]string{"pluginMissing: /etc/cni/net.d/10-pods.conflist names a plugin with no binary in /elsewhere: bridge, host-local"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			dirs := inspect(t, test.node, test.change).CNI
			require.Len(t, dirs, len(test.want), "%+v", dirs)
			for i, dir := range dirs {
				outcome := dir.Winner + " wins"
				if dir.Fault != "" {
					assert.Empty(t, dir.Winner)
					outcome = string(dir.Fault) + ": " + dir.Detail
				}
				assert.True(t, strings.HasPrefix(outcome, test.want[i]), "got %q, want %q", outcome, test.want[i])
			}
		})
	}
}

func TestAFileIsDescribedButNotCopied(t *testing.T) {
	assert.Equal(t, []cluster.CNIFile{{
		Name: "10-pods.conflist", Network: "pods", Plugins: []string{"bridge", "host-local"}, SHA256: "915a3f7807767caf8b48ea244d913b765536528a01b45c076c48ae2d9daa081b",
	}}, inspect(t, containerdNode).CNI[0].Files)
}

func TestMultusIsMissedWhenAStrayFileWinsInstead(t *testing.T) {
	dir := inspect(t, openShiftNode, files{multusPath: gone, "/etc/kubernetes/cni/net.d/87-podman.conflist": bridgeList}).CNI[0]
	assert.Equal(t, "87-podman.conflist", dir.Winner)
	assert.Equal(t, cluster.CNIFile{Name: "00-multus.conf", Fault: cluster.CNIMissing, Detail: multusPath + " is missing"}, dir.Files[0])
}

func TestAReadThatNeverReturnsIsAbandoned(t *testing.T) {
	never := make(chan struct{})
	defer close(never)
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	_, err := within(ctx, func() (struct{}, error) { return <-never, nil })
	assert.ErrorIs(t, err, context.DeadlineExceeded)
}
