package host

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

const (
	osImageURL = "registry.example.com/os@sha256:1111"
	secret     = "hunter2-never-leaves-the-node"
	v2Flags    = "lm sse2 cx16 lahf_lm pni popcnt sse4_1 sse4_2 ssse3"
	v3Flags    = v2Flags + " abm avx avx2 bmi1 bmi2 f16c fma movbe xsave"
	unitText   = "[Service]\nExecStart=/usr/bin/true\n[Install]\nWantedBy=multi-user.target\n"
	chronyText = "server ntp.example.com iburst # 100% \\n\n"
)

// currentConfig is the node's. Tests put more in at the marks.
var currentConfig = `apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata: {name: rendered-worker-1}
spec:
  osImageURL: ` + osImageURL + `
  kernelArguments: ['nosmt dyndbg="file a.c +p"']
  extensions: [kerberos]
  config:
    ignition: {version: 3.4.0}
    storage:
      files:
      - {path: /etc/chrony.conf, contents: {source: "data:,server%20ntp.example.com%20iburst%20%23%20100%25%20%5Cn%0A"}}
      - {path: /var/lib/kubelet/config.json, mode: 384, contents: {source: "data:,` + secret + `"}}
      - {path: /etc/kubernetes/kubelet-ca.crt, contents: {source: "data:,old"}}
      - {path: /etc/packed, contents: {compression: gzip, source: "data:;base64,H4sIAAAAAAAAA0vLzwcAIWVzjAMAAAA="}}
      - {path: /etc/crio/crio.conf.d/00-default, contents: {source: "data:,%5Bcrio.runtime%5D%0Adefault_runtime%3D%22runc%22"}}
      #files
    systemd:
      units:
      - {name: agent.service, enabled: true, contents: ` + fmt.Sprintf("%q", unitText) + `, dropins: [{name: empty.conf}, {name: env.conf, contents: "[Service]\n"}]}
      - {name: masked.service, mask: true, contents: "[Unit]\n"}
      #units
`

// imageFiles is the OS image. A file in a bin directory is a program.
var imageFiles = map[string]string{
	"/usr/lib/os-release":                        "ID=rhcos\nVERSION_ID=\"9.6\"\nPRETTY_NAME=CoreOS\n",
	"/usr/lib/modules/5.14/initramfs.img":        "initramfs",
	"/usr/lib/passwd":                            "openvswitch:x:800:800::/:/sbin/nologin\n",
	"/usr/lib/group":                             "hugetlbfs:x:801:\n",
	"/usr/lib/systemd/system/iscsid.service":     unitText,
	"/usr/lib/systemd/system/getty@.service":     unitText,
	"/usr/bin/true":                              "#!",
	"/usr/bin/runc":                              "#!",
	"/usr/etc/passwd":                            "root:x:0:0::/root:/bin/bash\n",
	"/usr/etc/group":                             "root:x:0:\n",
	"/usr/etc/selinux/targeted/policy/policy.33": "shipped",
}

// nodeFiles is what the daemon and the kernel add. "-> " makes a link.
var nodeFiles = map[string]string{
	"/etc/chrony.conf":                                          chronyText,
	"/etc/packed":                                               "foo",
	"/etc/kubernetes/kubelet-ca.crt":                            "rotated",
	"/etc/crio/crio.conf.d/00-default":                          "[crio.runtime]\ndefault_runtime=\"runc\"",
	"/var/lib/kubelet/config.json":                              secret,
	"/etc/systemd/system/agent.service":                         unitText,
	"/etc/systemd/system/agent.service.d/env.conf":              "[Service]\n",
	"/etc/systemd/system/masked.service":                        "-> /dev/null",
	"/etc/systemd/system/multi-user.target.wants/agent.service": "-> /etc/systemd/system/agent.service",
	"/etc/hostname":                                             "Worker-0\n",
	"/etc/fstab":                                                "# UUID=old /old xfs defaults\nLABEL=my\\040data /var/data xfs defaults 0 0\nUUID=gone /var/usb xfs noauto\nfiler:/a /var/a nfs defaults\n",
	"/etc/yum.repos.d/off.repo":                                 "[off]\nname=off\nenabled=0\n",
	`/dev/disk/by-label/my\x20data`:                             "-> ../../sdb",
	"/usr/local":                                                "-> ../var/usrlocal",
	"/var/usrlocal/bin/local":                                   "#!",
	"/proc/cpuinfo":                                             "processor\t: 0\nflags\t\t: " + v3Flags + "\n",
	"/proc/sys/kernel/hostname":                                 "worker-0\n",
	"/proc/900/comm":                                            "kubelet\n",
	"/proc/900/cmdline":                                         "kubelet\x00--hostname-override=\x00",
	"/proc/900/mountinfo":                                       "",
	"/proc/1/mountinfo":                                         mountTable,
}

const mountTable = `1 0 0:1 / / ro - overlay composefs ro
2 1 8:4 /etc /etc rw - xfs /dev/sda4 rw
3 1 8:4 /var /var rw - xfs /dev/sda4 rw
4 1 8:3 / /boot ro - ext4 /dev/sda3 ro
`

var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "host"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

// deployed is a sysroot in which the real ostree has deployed two commits, each with its own kernel.
var deployed = sync.OnceValues(func() (string, error) {
	sysroot, tree, origin := filepath.Join(scratch, "sysroot"), filepath.Join(scratch, "tree"), filepath.Join(scratch, "origin")
	var failure error
	note := func(err error) {
		if failure == nil {
			failure = err
		}
	}
	ostree := func(args ...string) {
		command := exec.Command("ostree", args...)
		command.Env = append(os.Environ(), "OSTREE_SYSROOT_DEBUG=mutable-deployments,no-xattrs")
		if output, err := command.CombinedOutput(); err != nil {
			note(fmt.Errorf("ostree %v: %w: %s", args, err, output))
		}
	}
	for name, content := range imageFiles {
		note(put(tree, name, content))
	}
	note(os.Mkdir(sysroot, 0o755))
	note(put(origin, "", "[origin]\ncontainer-image-reference=ostree-unverified-registry:"+osImageURL+"\n[packages]\nrequested=krb5-workstation;libkadm5;\n"))
	ostree("admin", "init-fs", "--modern", sysroot)
	ostree("admin", "os-init", "--sysroot="+sysroot, "rhcos")
	arguments := []string{"--karg=nosmt", `--karg=dyndbg="file a.c +p"`, "--karg=rd.iscsi.password=" + secret}
	for _, kernel := range []string{"previous", "present"} {
		note(put(tree, "/usr/lib/modules/5.14/vmlinuz", kernel))
		ostree("commit", "--repo="+sysroot+"/ostree/repo", "--branch=os", "--no-xattrs", "--fsync=false", tree)
		ostree(append([]string{"admin", "deploy", "--sysroot=" + sysroot, "--os=rhcos", "--origin-file=" + origin, "os"}, arguments...)...)
		arguments = nil // The next deployment inherits them.
	}
	return sysroot, failure
})

func put(root, name, content string) error {
	place := filepath.Join(root, name)
	if err := os.MkdirAll(filepath.Dir(place), 0o755); err != nil {
		return err
	}
	if err := os.RemoveAll(place); err != nil {
		return err
	}
	if target, isLink := strings.CutPrefix(content, "-> "); isLink {
		return os.Symlink(target, place)
	}
	mode := os.FileMode(0o644)
	if strings.Contains(name, "/bin/") {
		mode = 0o755
	}
	if err := os.WriteFile(place, []byte(content), mode); err != nil {
		return err
	}
	return os.Chmod(place, mode)
}

// disk is a node's root as it is once booted.
type disk struct {
	testing.TB
	root string
	// entry and deployment are the booted one's, as paths on the node.
	entry, deployment string
}

// newDisk copies the sysroot and boots the newer deployment, which leaves the older for a rollback.
func newDisk(t testing.TB, version int) *disk {
	t.Helper()
	if testing.Short() {
		t.Skip("deploying disks takes seconds")
	}
	if _, err := exec.LookPath("ostree"); err != nil {
		t.Skip("this test deploys disks with ostree, which is not installed")
	}
	sysroot, err := deployed()
	require.NoError(t, err)
	d := &disk{TB: t, root: t.TempDir()}
	require.NoError(t, os.CopyFS(d.path("/sysroot"), os.DirFS(sysroot)))
	require.NoError(t, os.Rename(d.path("/sysroot/boot"), d.path("/boot")))
	entries, err := filepath.Glob(d.path(fmt.Sprintf("/boot/loader/entries/ostree-%d*.conf", version)))
	require.NoError(t, err)
	require.Len(t, entries, 1)
	d.entry = strings.TrimPrefix(entries[0], d.root)
	_, link, _ := strings.Cut(d.read(d.entry), "ostree=")
	deployment, err := filepath.EvalSymlinks(d.path("/sysroot" + strings.Fields(link)[0]))
	require.NoError(t, err)
	d.deployment = strings.TrimPrefix(deployment, d.root)
	// A link stands in for the bind mounts of a boot.
	for _, dir := range []string{"/etc", "/usr"} {
		require.NoError(t, os.Rename(deployment+dir, d.path(dir)))
		d.write(d.deployment+dir, "-> "+dir)
	}
	for name, content := range nodeFiles {
		d.write(name, content)
	}
	d.chmod("/var/lib/kubelet/config.json", 0o600)
	d.apply(currentConfig)
	d.certificate(-24*time.Hour, 29*24*time.Hour)
	return d
}

func (d *disk) path(name string) string { return filepath.Join(d.root, name) }

func (d *disk) write(name, content string) { require.NoError(d, put(d.root, name, content)) }

func (d *disk) remove(name string) { require.NoError(d, os.RemoveAll(d.path(name))) }

func (d *disk) chmod(name string, mode os.FileMode) { require.NoError(d, os.Chmod(d.path(name), mode)) }

func (d *disk) read(name string) string {
	content, err := os.ReadFile(d.path(name))
	require.NoError(d, err)
	return string(content)
}

func (d *disk) replace(name, old, new string) {
	require.Contains(d, d.read(name), old)
	d.write(name, strings.Replace(d.read(name), old, new, 1))
}

func (d *disk) apply(config string) {
	text, err := yaml.YAMLToJSON([]byte(config))
	require.NoError(d, err)
	d.write("/etc/machine-config-daemon/currentconfig", string(text))
}

func (d *disk) certificate(from, to time.Duration) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	template := &x509.Certificate{NotBefore: time.Now().Add(from), NotAfter: time.Now().Add(to)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(d, err)
	d.write("/var/lib/kubelet/pki/kubelet-client-1.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))+secret)
	d.write("/var/lib/kubelet/pki/kubelet-client-current.pem", "-> /var/lib/kubelet/pki/kubelet-client-1.pem")
}

func toJSON(t testing.TB, value any) string {
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return string(text)
}
