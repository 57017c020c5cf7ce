package host

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/probe"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/mco/hostrule"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/probeplan"
)

// scenario is a sound node, but for what it sets.
type scenario struct {
	name string
	// from and to are releases. files and units are what the pending config adds.
	from, to, files, units string
	disk                   func(*disk)
	// facts changes what no disk of a test can show.
	facts    func(*cluster.HostFacts)
	settings func(*checks.Settings)
	// older boots the older of the two deployments.
	older, master bool
	// want is a pattern for the one finding, as "SEVERITY REASON MESSAGE FIX", or for the one gap, as "unknown CAUSE REMEDY".
	want string
}

func writes(name, content string) func(*disk) { return func(d *disk) { d.write(name, content) } }

func removes(name string) func(*disk) { return func(d *disk) { d.remove(name) } }

func origin(lines string) func(*disk) {
	return func(d *disk) { d.replace(d.deployment+".origin", "libkadm5;\n", "libkadm5;"+lines+"\n") }
}

func room(place string, change func(*cluster.FileSystem)) func(*cluster.HostFacts) {
	return func(facts *cluster.HostFacts) {
		system := facts.FileSystems[place]
		change(&system)
		facts.FileSystems[place] = system
	}
}

func mountUnit(dir string) func(*disk) {
	return func(d *disk) {
		d.write("/etc/systemd/system/var-x.mount", "[Mount]\nWhat=/dev/sdz\nWhere=/var/x\n")
		d.write("/etc/systemd/system/"+dir+"/var-x.mount", "-> ../var-x.mount")
	}
}

func backup(age time.Duration) func(*disk) {
	return func(d *disk) {
		d.write("/var/backups/daily/snapshot_1.db", "etcd")
		d.write("/var/backups/daily/snapshot_2.db.part", "half")
		require.NoError(d, os.Chtimes(d.path("/var/backups/daily/snapshot_1.db"), time.Time{}, time.Now().Add(-age)))
	}
}

func wantsBackups(settings *checks.Settings) { settings.EtcdBackups = "/var/backups" }

func ownRule(path string) func(*checks.Settings) {
	return func(settings *checks.Settings) {
		settings.HostRules = []checks.HostRule{{
			ID: "agent", Releases: "to.minor == 22", Paths: []string{path}, When: fmt.Sprintf("facts.cpuLevel == 3 && paths[%q] == 'file'", path),
			Severity: "block", Message: "the agent breaks", Fix: "Remove it.", Source: "ticket 7",
		}}
	}
}

func rhelWorker(d *disk) {
	d.remove("/sysroot")
	d.write("/etc/os-release", "ID=\"rhel\"\n")
}

func installedAs(version string) func(*disk) {
	return func(d *disk) {
		d.write("/sys/firmware/efi/systab", "")
		d.write("/sysroot/.coreos-aleph-version.json", `{"build": "`+version+`"}`)
	}
}

func ext4(compatibleFeatures string) func(*disk) {
	return writes("/dev/sda3", strings.Repeat("\x00", 1024+0x38)+"\x53\xef"+strings.Repeat("\x00", 0x22)+compatibleFeatures+strings.Repeat("\x00", 99))
}

func card(device string) func(*disk) {
	return func(d *disk) {
		d.write("/sys/bus/pci/devices/0/vendor", "0x10de")
		d.write("/sys/bus/pci/devices/0/device", device)
	}
}

func starts(command string) string {
	return fmt.Sprintf(`{name: new.service, enabled: true, contents: "[Service]\n%s\n"}`, command)
}

const (
	next            = "4.22.0"
	okd19, okd20    = "4.19.0-okd-scos.19", "4.20.0-okd-scos.0"
	okd21, okd22    = "4.21.0-okd-scos.9", "4.22.0-okd-scos.5"
	fcos15, scos16  = "4.15.0-0.okd-2024-03-10-010116", "4.16.0-okd-scos.1"
	plainFile       = "{path: /etc/new/dir/file}"
	crunDropIn      = `{path: /etc/crio/crio.conf.d/01-crun, contents: {source: "data:,%5Bcrio.runtime%5D%0Adefault_runtime%3D%22crun%22"}}`
	loadsModule     = `{path: /etc/modules-load.d/a.conf, contents: {source: "data:,vfio-pci"}}`
	bindsCard       = `{path: /etc/modprobe.d/a.conf, contents: {source: "data:,options%20vfio-pci%20ids=10de:1eb8"}}`
	moduleIndex     = "/usr/lib/modules/5.14/modules.dep"
	enabledLink     = "/etc/systemd/system/multi-user.target.wants/agent.service"
	policy          = "/etc/selinux/targeted/policy/policy.33"
	packageChecksum = "0000000000000000000000000000000000000000000000000000000000000000:"
)

var scenarios = []scenario{
	{name: "sound"},
	{name: "sound before an upgrade", to: next},
	{name: "sound before a change", files: plainFile},

	{name: "edited", disk: writes("/etc/chrony.conf", strings.ToUpper(chronyText)), want: "block FileDrift worker-0: content mismatch: /etc/chrony.conf"},
	{name: "secret edited", disk: writes("/var/lib/kubelet/config.json", secret+"!"), want: "block FileDrift .*/var/lib/kubelet/config.json"},
	{name: "deleted", disk: removes("/etc/packed"), want: "block FileDrift .*/etc/packed .* is missing"},
	{name: "mode", disk: func(d *disk) { d.chmod("/etc/chrony.conf", 0o600) }, want: "block FileDrift .*mode 0600.*chmod 0644 /etc/chrony.conf"},
	{name: "a link to the same content", disk: func(d *disk) { d.write("/etc/same", "foo"); d.write("/etc/packed", "-> same") }, want: "block FileDrift .*is a link"},
	{name: "a pipe", disk: func(d *disk) {
		d.remove("/etc/packed")
		require.NoError(d, syscall.Mkfifo(d.path("/etc/packed"), 0o644))
	}, want: "block FileDrift"},
	{name: "unit edited", disk: writes("/etc/systemd/system/agent.service", "x"), want: "block FileDrift .*agent.service differs"},
	{name: "empty drop-in present", disk: writes("/etc/systemd/system/agent.service.d/empty.conf", "")},
	{name: "empty drop-in filled", disk: writes("/etc/systemd/system/agent.service.d/empty.conf", "x"), want: "block FileDrift .*empty.conf"},
	{name: "unmasked", disk: removes("/etc/systemd/system/masked.service"), want: "block FileDrift .*not masked"},
	{name: "disabled", disk: removes(enabledLink), want: "block FileDrift .*systemctl enable agent.service"},
	{name: "disabled where the daemon does not mind", from: "4.16.3", disk: removes(enabledLink)},
	{name: "disabled on a patch release that does not mind yet", from: "4.18.35", disk: removes(enabledLink)},
	{name: "disabled before an update to one that does", from: "4.18.35", to: "4.18.36", disk: removes(enabledLink), want: "block FileDrift"},
	{name: "the image behind a transport", disk: func(d *disk) { d.replace(d.deployment+".origin", "registry:"+osImageURL, "image:registry:"+osImageURL) }},
	{name: "argument lost", disk: func(d *disk) { d.replace(d.entry, "nosmt ", "") }, want: "block KernelArgumentDrift .*--append-if-missing=nosmt$"},
	{name: "another image", disk: func(d *disk) { d.replace(d.deployment+".origin", "1111", "2222") }, want: "block ImageDrift .*2222"},
	{name: "a layered image", disk: func(d *disk) {
		d.replace(d.deployment+".origin", "registry:"+osImageURL, "image:docker://registry:5000/built")
		d.write("/etc/machine-config-daemon/currentimage", "registry:5000/built")
	}},
	{name: "another config", disk: func(d *disk) { d.apply(strings.Replace(currentConfig, "worker-1", "worker-0", 1)) }, want: "warn ConfigDiffers"},
	{name: "no config", disk: removes("/etc/machine-config-daemon"), want: "unknown worker-0: drift is not known"},
	{name: "config cut short", disk: writes(mco.CurrentConfigFile, `{"spec": "`+secret), want: "unknown .*is not a MachineConfig"},
	{name: "no boot entry", disk: removes("/boot/loader"), want: "unknown .*ostree deployment could not be read"},

	{name: "parent is a file", files: plainFile, disk: writes("/etc/new", ""), want: "block PathBlocked .*/etc/new is not a directory"},
	{name: "parent leads nowhere", files: plainFile, disk: writes("/etc/new", "-> /gone"), want: "block PathBlocked"},
	{name: "path is a directory", files: plainFile, disk: writes("/etc/new/dir/file/x", ""), want: "block PathBlocked .*it is a directory"},
	{name: "in the image", files: "{path: /usr/bin/new}", want: "block PathBlocked .*/usr/bin is read-only"},
	{name: "through the link to /var", files: "{path: /usr/local/bin/new}"},
	{name: "read-only mount", files: plainFile, want: "block PathBlocked .*/etc/new is read-only", disk: func(d *disk) {
		d.write("/etc/new/x", "")
		d.write("/proc/1/mountinfo", mountTable+"5 2 8:9 / /etc/new ro - xfs /dev/sdc ro\n")
	}},
	{name: "unknown user", files: "{path: /etc/a, user: {name: app}}", want: "block OwnerMissing .*user app"},
	{name: "unknown group", files: "{path: /etc/a, group: {name: app}}", want: "block OwnerMissing .*group app"},
	{name: "the image's accounts", files: "{path: /etc/a, user: {name: openvswitch}, group: {name: hugetlbfs}}"},
	{name: "no program", units: starts("ExecStart=/usr/bin/nope"), want: "warn ProgramMissing .*new.service starts /usr/bin/nope"},
	{name: "no program for the kubelet", units: `{name: kubelet.service, dropins: [{name: a.conf, contents: "[Service]\nExecStartPre=/usr/local/bin/nope\n"}]}`, want: "block ProgramMissing"},
	{name: "programs that are there or need not be", files: "{path: /var/usrlocal/bin/new, mode: 493}",
		units: starts(`ExecStartPre=-/usr/bin/nope\nExecStartPre=/usr/local/bin/local\nExecStart=/usr/local/bin/new`)},
	{name: "a program that the new OS may bring", to: next, units: starts("ExecStart=/usr/bin/nope")},
	{name: "no module", files: loadsModule, disk: writes(moduleIndex, "kernel/kvm.ko.xz:"), want: "warn ModuleMissing .*vfio_pci"},
	{name: "a module", files: loadsModule, disk: writes(moduleIndex, "kernel/vfio-pci.ko.xz:")},
	{name: "a module that the new kernel may bring", to: next, files: loadsModule, disk: writes(moduleIndex, "kernel/kvm.ko.xz:")},
	{name: "no such card", files: bindsCard, disk: card("0x1eb9"), want: "warn PCIDeviceMissing .*10de:1eb8.*lspci"},
	{name: "the card", files: bindsCard, disk: card("0x1eb8")},
	{name: "no runtime", files: crunDropIn, want: "block RuntimeMissing .*/usr/bin/crun"},
	{name: "runtime", files: crunDropIn, disk: writes("/usr/bin/crun", "#!")},
	{name: "no unit", from: "4.18.9", units: "{name: nope.service, enabled: true}", want: "block UnitMissing .*nope.service"},
	{name: "no unit, on an early 4.20", from: "4.20.6", units: "{name: nope.service, enabled: true}", want: "block UnitMissing"},
	{name: "no unit, which the daemon passes over", units: "{name: nope.service, enabled: true}", want: "warn UnitMissing"},
	{name: "the image's unit", units: "{name: iscsid.service, enabled: true}"},
	{name: "an instance", units: "{name: getty@tty9.service, enabled: true}"},

	{name: "layered", to: next, disk: origin("htop;"), want: "block LayeredPackages .*layers htop, which .*no repository"},
	{name: "layered from a repository", to: next, disk: func(d *disk) { origin("htop;")(d); d.write("/etc/yum.repos.d/a.repo", "[a.b]\nname=a\n") }, want: "warn LayeredPackages"},
	{name: "layered, and the OS stays", files: plainFile, disk: origin("htop;")},
	{name: "overridden", disk: origin("\n[overrides]\nremove=nano;\nreplace-local=" + packageChecksum + "cri-o-1.30-1.x86_64;"), want: "warn LayeredPackages .*removes nano, and replaces cri-o-1.30"},
	{name: "real-time kernel", to: next, disk: func(d *disk) {
		origin("kernel-rt-core;\n[overrides]\nremove=kernel;kernel-core;")(d)
		d.apply(currentConfig + "  kernelType: realtime\n")
	}},
	{name: "staged", disk: writes("/run/ostree/staged-deployment", ""), want: "warn DeploymentStaged"},
	{name: "a newer deployment", older: true, want: "warn DeploymentStaged"},
	{name: "SELinux", disk: writes(policy, "rebuilt"), want: "info SELinuxPolicyChanged .*policy.33.*semodule --list-modules=full$"},
	{name: "force file", disk: writes(forceFilePath, ""), want: "warn ForceFile"},

	{name: "/boot is full", to: next, facts: room("/boot", func(s *cluster.FileSystem) { s.FreeBytes = 0 }), want: "block NoRoom .*/boot has 0 MiB", disk: func(d *disk) {
		_, initramfs, _ := strings.Cut(d.read(d.entry), "\ninitrd ")
		require.NoError(d, os.Truncate(d.path("/boot"+strings.Fields(initramfs)[0]), 90<<20))
	}},
	{name: "/boot is full of the rollback", to: next, facts: room("/boot", func(s *cluster.FileSystem) { s.FreeBytes = 0 }), want: "warn NoRoom"},
	{name: "/boot is full, and the OS stays", files: plainFile, facts: room("/boot", func(s *cluster.FileSystem) { s.FreeBytes = 0 })},
	{name: "/sysroot is full", to: next, facts: room("/sysroot", func(s *cluster.FileSystem) { s.FreeBytes = 4 << 30 }), want: "block NoRoom .*/sysroot has 4.0 GiB"},
	{name: "no inodes", to: next, facts: room("/sysroot", func(s *cluster.FileSystem) { s.FreeInodes = 9 }), want: "block NoRoom .*9 inodes"},
	{name: "/var is tight", to: next, facts: room("/var", func(s *cluster.FileSystem) { s.FreeBytes = 5 << 30 }), want: "warn NoRoom .*/var has 5.0 GiB"},
	{name: "/var is full", files: plainFile, facts: room("/var", func(s *cluster.FileSystem) { s.FreeBytes = 0 }), want: "block NoRoom .*any update"},

	{name: "CPU too old", from: okd19, to: okd20, disk: writes("/proc/cpuinfo", "flags : "+v2Flags), want: "block CPUTooOld .*x86-64-v2, lacking abm.*needs x86-64-v3"},
	{name: "CPU new enough", from: okd19, to: okd20},
	{name: "CPU enough for this OS", to: next, disk: writes("/proc/cpuinfo", "flags : "+v2Flags)},
	{name: "ARM", from: okd19, to: okd20, disk: writes("/proc/cpuinfo", "Features : fp asimd")},
	{name: "fstab", disk: removes("/dev/disk"), want: "block DeviceAbsent .*/etc/fstab .* at /var/data"},
	{name: "fstab with nofail", disk: writes("/etc/fstab", "UUID=1 /var/x xfs defaults,nofail"), want: "warn DeviceAbsent .*by-uuid/1"},
	{name: "required mount unit", disk: mountUnit("local-fs.target.requires"), want: "block DeviceAbsent .*var-x.mount mounts /dev/sdz"},
	{name: "wanted mount unit", disk: mountUnit("local-fs.target.wants"), want: "warn DeviceAbsent"},
	{name: "mount unit with its device", disk: func(d *disk) { mountUnit("local-fs.target.requires")(d); d.write("/dev/sdz", "") }},
	{name: "renamed", disk: writes("/etc/hostname", "other"), want: "block HostnameChanges .*will be other.*set-hostname worker-0"},
	{name: "named by DHCP", disk: removes("/etc/hostname")},
	{name: "named by a flag", disk: func(d *disk) {
		d.write("/etc/hostname", "other")
		d.write("/proc/900/cmdline", "kubelet\x00--hostname-override=worker-0")
	}},
	{name: "expired", disk: func(d *disk) { d.certificate(-720*time.Hour, -time.Hour) }, want: "block CertificateExpires .*expired at"},
	{name: "renewal overdue", to: next, disk: func(d *disk) { d.certificate(-720*time.Hour, time.Hour) }, want: "block CertificateExpires .*too soon for a rollout"},
	{name: "renewal to come", to: next, disk: func(d *disk) { d.certificate(-time.Hour, time.Hour) }, want: "warn CertificateExpires"},
	{name: "clock ahead", facts: func(f *cluster.HostFacts) { f.ClockAheadSeconds = 100 }, want: "warn ClockOff .*ahead"},
	{name: "clock before its certificate", disk: func(d *disk) { d.certificate(time.Hour, 720*time.Hour) }, want: "block ClockOff .*behind"},

	{name: "fresh backup", to: next, master: true, settings: wantsBackups, disk: backup(time.Hour)},
	{name: "old backup", to: next, master: true, settings: wantsBackups, disk: backup(72 * time.Hour), want: "block EtcdBackupOld .*snapshot_1.db on worker-0"},
	{name: "no backup", to: next, master: true, settings: wantsBackups, want: "block EtcdBackupOld no master"},
	{name: "no backup, and no upgrade", master: true, settings: wantsBackups},
	{name: "backups not looked for", to: next, master: true, settings: wantsBackups, facts: func(f *cluster.HostFacts) { f.EtcdBackups = nil }, want: "unknown .*--etcd-backups /var/backups"},

	{name: "RHEL without crun", from: "4.17.9", to: "4.18.1", disk: rhelWorker, want: "block ReleaseFault .*rhel-worker-lacks-crun.*pull/12527"},
	{name: "RHEL with crun", from: "4.17.9", to: "4.18.1", disk: func(d *disk) { rhelWorker(d); d.write("/usr/bin/crun", "#!") }},
	{name: "RHEL on another upgrade", from: "4.16.9", to: "4.17.1", disk: rhelWorker},
	{name: "installed as Fedora", from: okd21, to: okd22, disk: installedAs("37.20230401.3.0"), want: "warn ReleaseFault .*grub-config-of-fedora-install"},
	{name: "installed as CentOS", from: okd21, to: okd22, disk: installedAs("418.9.202501010000-0")},
	{name: "grub.cfg copied", from: okd21, to: okd22, disk: func(d *disk) { installedAs("37.20230401.3.0")(d); d.write("/boot/efi/EFI/centos/grub.cfg", "") }},
	{name: "orphan_file", from: fcos15, to: scos16, disk: ext4("\x3c\x10"), want: "warn ReleaseFault .*ext4-too-new-for-centos-9"},
	{name: "older ext4", from: fcos15, to: scos16, disk: ext4("\x3c\x00")},
	{name: "the policy's rule", to: next, settings: ownRule("/etc/agent.conf"), disk: writes("/etc/agent.conf", ""), want: "block ReleaseFault .*the agent breaks.*Remove it.*ticket 7"},
	{name: "the policy's rule, passing", to: next, settings: ownRule("/etc/agent.conf")},
}

func (s scenario) pending() string {
	config := strings.Replace(currentConfig, "worker-1", "worker-2", 1)
	for mark, entry := range map[string]string{"#files": s.files, "#units": s.units} {
		if entry != "" {
			config = strings.Replace(config, mark, "- "+entry, 1)
		}
	}
	return config
}

func (s scenario) cluster(t testing.TB, names ...string) *cluster.Builder {
	builder := cluster.NewBuilder()
	add := func(kind cluster.Kind, text string) {
		object := kind.New()
		require.NoError(t, yaml.Unmarshal([]byte(text), object))
		builder.Cover(kind, cluster.Coverage{State: cluster.Complete})
		builder.Add(kind, object)
	}
	target, role := "rendered-worker-1", "worker"
	if s.files+s.units != "" {
		target = "rendered-worker-2"
	}
	if s.master {
		role = "master"
	}
	add(cluster.MachineConfigs, currentConfig)
	add(cluster.MachineConfigs, s.pending())
	add(cluster.MachineConfigPools, fmt.Sprintf("{metadata: {name: %s}, spec: {nodeSelector: {matchLabels: {node-role.kubernetes.io/%[1]s: ''}}, configuration: {name: %s}}}", role, target))
	for _, name := range names {
		add(cluster.Nodes, fmt.Sprintf("metadata: {name: %s, labels: {node-role.kubernetes.io/%s: ''}, annotations: {%scurrentConfig: rendered-worker-1, %[3]sdesiredConfig: rendered-worker-1}}", name, role, mco.AnnotationPrefix))
	}
	version := cmp.Or(s.from, "4.21.5")
	add(cluster.ClusterVersions, fmt.Sprintf("{metadata: {name: version}, status: {desired: {version: %q}, history: [{state: %s, version: %[1]q}]}}", version, configv1.CompletedUpdate))
	builder.Cover(cluster.NodeFacts, cluster.Coverage{State: cluster.Complete})
	return builder
}

// inspect gives every file system room, whatever this machine has.
func inspect(d *disk, request probeplan.HostRequest) *cluster.Facts {
	facts := probe.Inspect(d.Context(), "worker-0", d.root, time.Minute, probeplan.Request{Host: request})
	for place, system := range facts.Host.FileSystems {
		assert.Positive(d, system.Bytes)
		system.Bytes, system.FreeBytes, system.Inodes, system.FreeInodes = 120<<30, 80<<30, 1e6, 1e6
		facts.Host.FileSystems[place] = system
	}
	return facts
}

func (s scenario) judge(t testing.TB, all ...*cluster.Facts) *checks.Report {
	var names []string
	for _, facts := range all {
		names = append(names, facts.Name)
	}
	builder := s.cluster(t, names...)
	for _, facts := range all {
		builder.Add(cluster.NodeFacts, facts)
	}
	runner := checks.Runner{Checks: []checks.Check{Check}, Settings: s.policy()}
	report, err := runner.Run(t.Context(), builder.Build("test", time.Now()), checks.Request{Scope: checks.Scope{Phase: checks.Pre, To: s.to}})
	require.NoError(t, err)
	return report
}

func (s scenario) policy() checks.Settings {
	settings := checks.DefaultSettings()
	if s.settings != nil {
		s.settings(&settings)
	}
	return settings
}

// asked is what an evaluation tells a pod.
func (s scenario) asked(t testing.TB) probeplan.HostRequest {
	configs := cluster.MachineConfigs.All(s.cluster(t).Build("test", time.Now()))
	needs := nodeconfig.HostNeedsOf(configs[0], configs[1])
	request := probeplan.HostRequest{OnlyPaths: true, Paths: needs.Paths(), Modules: needs.Modules, PCIDevices: needs.PCIDevices}
	for _, rule := range hostrule.BuiltIn() {
		request.Paths = append(request.Paths, rule.Paths...)
	}
	for _, rule := range s.policy().HostRules {
		request.Paths = append(request.Paths, rule.Paths...)
	}
	return request
}

func said(report *checks.Report) (lines []string) {
	for _, finding := range report.Checks[0].Findings {
		lines = append(lines, fmt.Sprint(finding.Severity, " ", finding.Reason, " ", finding.Message, " ", finding.Fix))
	}
	for _, gap := range report.Checks[0].Gaps {
		lines = append(lines, "unknown "+gap.Cause+" "+gap.Remedy)
	}
	return lines
}

func TestFixtures(t *testing.T) {
	check := Check
	check.Run = func(pass *checks.Pass) error {
		wantsBackups(&pass.Settings)
		return run(pass)
	}
	checktest.Run(t, check)
}

func TestEachDiskGivesItsOneFindingOrNone(t *testing.T) {
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			d := newDisk(t, map[bool]int{true: 1, false: 2}[s.older])
			if s.disk != nil {
				s.disk(d)
			}
			// By hand, the probe knows nothing of the change.
			for how, request := range map[string]probeplan.HostRequest{"by hand": {}, "in a pod": s.asked(t)} {
				request.EtcdBackups = s.policy().EtcdBackups
				facts := inspect(d, request)
				assert.NotContains(t, toJSON(t, facts), secret)
				if s.facts != nil {
					s.facts(facts.Host)
				}
				report := s.judge(t, facts)
				if lines := said(report); s.want == "" {
					assert.Equal(t, checks.StatusPass, report.Checks[0].Status, "%s: %q", how, lines)
				} else if assert.Len(t, lines, 1, how) {
					assert.Regexp(t, "(?s)^"+s.want, lines[0], how)
				}
			}
		})
	}
}

func TestEachReasonAndRuleHasAFailingDisk(t *testing.T) {
	var wants string
	for _, s := range scenarios {
		wants += s.want + "\n"
	}
	for _, reason := range Check.Reasons {
		assert.Contains(t, wants, " "+reason.Name)
	}
	for _, rule := range hostrule.BuiltIn() {
		if rule.For == "" {
			assert.Contains(t, wants, rule.ID)
		}
	}
}

func TestFactsSayWhenTheyCannotAnswerForALaterChange(t *testing.T) {
	d, s := newDisk(t, 2), scenario{files: "{path: /var/lib/app/conf/a}"}
	d.write("/var/lib/app/conf", "")
	assert.Regexp(t, "(?s)^unknown .*flightgate probe --path /var/lib/app/conf/a$", said(s.judge(t, inspect(d, probeplan.HostRequest{})))[0])
	assert.Regexp(t, "^block PathBlocked", said(s.judge(t, inspect(d, probeplan.HostRequest{Paths: []string{"/var/lib/app/conf/a"}})))[0])
}

func TestTheCheckSkipsWithoutHostFacts(t *testing.T) {
	released, err := probe.ReadFiles("../../evidence/probe/testdata/facts-v1.json")
	require.NoError(t, err)
	assert.Contains(t, scenario{}.judge(t, released...).Checks[0].Skipped, "earlier flightgate")
	assert.Contains(t, scenario{}.judge(t).Checks[0].Skipped, "--probe")
}

func TestTheFixPutsAFileBack(t *testing.T) {
	if _, err := exec.LookPath("jq"); err != nil {
		t.Skip("the fix uses jq, which is not installed")
	}
	d := newDisk(t, 2)
	d.write("/etc/chrony.conf", "edited")
	d.write("/etc/packed", "-> chrony.conf")
	d.remove("/var/lib/kubelet/config.json")
	d.remove("/etc/systemd/system/agent.service.d")
	d.write("/etc/systemd/system/agent.service", "edited")
	findings := scenario{}.judge(t, inspect(d, probeplan.HostRequest{})).Checks[0].Findings
	require.Len(t, findings, 5)
	d.write("/var/tmp/.keep", "")
	for _, finding := range findings {
		// The test's disk takes the place of the chroot.
		_, command, _ := strings.Cut(finding.Fix, "chroot /host ")
		command = strings.NewReplacer(mco.CurrentConfigFile, d.path(mco.CurrentConfigFile), "/var/tmp", d.path("/var/tmp"), `p "$0"`, `p "${0#`+d.root+`}"`).Replace(command)
		command = regexp.MustCompile(`' (/\S+ 0\d{3}) `).ReplaceAllString(command, "' "+d.root+"$1 ")
		require.Regexp(t, "' "+regexp.QuoteMeta(d.root)+`/\S+ 0\d{3} `, command)
		output, err := exec.Command("sh", "-c", command).CombinedOutput()
		require.NoError(t, err, "%s", output)
	}
	assert.Empty(t, said(scenario{}.judge(t, inspect(d, probeplan.HostRequest{}))))
	kept, _ := filepath.Glob(d.path("/var/tmp/*/chrony.conf"))
	assert.Len(t, kept, 1)
}
