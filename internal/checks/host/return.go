package host

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal"
	"example.com/flightgate/internal/mco"
)

var (
	cpuTooOld = checks.Reason{
		Name: "CPUTooOld", Severity: checks.Block,
		Doc: "The CPU is below the x86-64 level of the target's OS, which will not boot. Enterprise Linux 9 needs v2, and 10 needs v3.",
		Fix: "On a virtual machine, choose a newer CPU model or pass the host's through. Otherwise replace the machine.",
	}
	deviceAbsent = checks.Reason{
		Name: "DeviceAbsent", Severity: checks.Block,
		Doc: "A line of /etc/fstab or an enabled mount unit names a device that is absent, so the next boot ends in the emergency shell. It warns when the boot goes on without it.",
		Fix: "Attach the device, correct its name, or remove the mount.",
	}
	hostnameChanges = checks.Reason{
		Name: "HostnameChanges", Severity: checks.Block,
		Doc: "After a reboot the host's name is not the Node's, so the kubelet asks to join as another node.",
		Fix: "Set the static host name to the Node's name.",
	}
	certificateExpires = checks.Reason{
		Name: "CertificateExpires", Severity: checks.Block,
		Doc: "The kubelet's client certificate has expired, or will within the rollout. It warns when its renewal is not yet overdue.",
		Fix: "Find the kubelet's pending certificate request and approve it. If there is none, read the kubelet's journal.",
	}
	clockOff = checks.Reason{
		Name: "ClockOff", Severity: checks.Block,
		Doc: "The node's clock is off by more than 5 minutes, so that new certificates or tokens are not valid to it. It warns from 1 minute.",
		Fix: "See whether chronyd reaches its servers.",
	}
)

const (
	// clockLimit is how far the API server backdates a certificate.
	clockLimit, clockWarning = 5 * time.Minute, time.Minute
	// overrun is how many times its estimate a rollout may take.
	overrun = 2
)

func (n *nodeCheck) checkCPU() {
	var pool *mcfgv1.MachineConfigPool
	if n.pool != nil {
		pool = n.pool.Config
	}
	// A pool can name a newer OS than the release's own.
	n.Need(cluster.MachineConfigPools)
	level, needed := n.facts.CPULevel, mco.CPULevel(n.release(), mco.OSStream(pool, cluster.MachineConfigPools.All(n.Snapshot)))
	if n.facts.OSTree != nil && n.newOS() && level > 0 && level < needed {
		n.report(cpuTooOld, checks.Finding{
			Message: fmt.Sprintf("its CPU is x86-64-v%d, lacking %s, and the OS of %s needs x86-64-v%d", level, checks.List(n.facts.CPULacks), n.release(), needed),
		})
	}
}

func (n *nodeCheck) checkReturn() {
	for _, mount := range n.facts.Mounts {
		if mount.Absent {
			n.report(deviceAbsent, checks.Finding{
				Identity: mount.Source + mount.Where, Severity: blockIf(mount.Required), Fix: n.fix(deviceAbsent.Fix, "lsblk", "--fs"),
				Message: fmt.Sprintf("%s mounts %s at %s, and that device is absent", mount.Source, mount.Device, mount.Where),
			})
		}
	}
	n.checkHostname()
	n.checkCertificate()
	n.checkClock()
}

func (n *nodeCheck) checkHostname() {
	next := n.facts.StaticHostname
	if next == "" || strings.HasPrefix(next, "localhost") {
		next = n.facts.Hostname
	}
	// On these clouds a unit names the Node from the instance's metadata.
	cloud, _, _ := strings.Cut(n.node.Spec.ProviderID, ":")
	named := n.facts.HostnameOverride || slices.Contains([]string{"aws", "gce", "openstack"}, cloud)
	// A host that MCO does not manage can name its Node in ways that the probe does not see.
	if named || next == "" || strings.EqualFold(next, n.node.Name) || n.facts.Config == nil && n.facts.OSTree == nil {
		return
	}
	if n.change != nil && slices.Contains(n.change.Paths(), "/etc/hostname") {
		return
	}
	n.report(hostnameChanges, checks.Finding{
		Message: "after a reboot its host name will be " + next, Fix: n.fix(hostnameChanges.Fix, "hostnamectl", "set-hostname", n.node.Name),
	})
}

func (n *nodeCheck) checkCertificate() {
	certificate := n.facts.ClientCertificate
	if certificate == nil {
		return
	}
	// It may have been renewed since it was seen, so only what was true then is certain.
	seen := cmp.Or(n.probed.ProbedAt.Time, n.Snapshot.Time).Add(-time.Duration(n.facts.ClockAheadSeconds) * time.Second)
	expiry, lifetime := certificate.NotAfter.Time, certificate.NotAfter.Sub(certificate.NotBefore.Time)
	finding := checks.Finding{Fix: checks.Advise(certificateExpires.Fix, "oc get csr")}
	switch when := expiry.UTC().Format(time.RFC3339); {
	case expiry.Before(seen):
		finding.Message = "its kubelet's client certificate expired at " + when
	case n.Scope.Phase == checks.Pre && expiry.Before(n.Snapshot.Time.Add(overrun*n.rolloutTime())):
		// The kubelet renews it before nine tenths of its life are over.
		finding.Severity = blockIf(expiry.Sub(seen) < lifetime/10)
		finding.Message = fmt.Sprintf("its kubelet's client certificate expires at %s, too soon for a rollout of about %s", when, checks.Duration(n.rolloutTime()))
	default:
		return
	}
	n.report(certificateExpires, finding)
}

func (n *nodeCheck) rolloutTime() time.Duration {
	plan, err := rehearsal.Times.Get(n.Pass)
	if err != nil {
		n.unknown("how long the rollout takes: "+err.Error(), "")
		return 0
	}
	return time.Duration(plan.EstimatedSeconds) * time.Second
}

func (n *nodeCheck) checkClock() {
	ahead := time.Duration(n.facts.ClockAheadSeconds) * time.Second
	// The kubelet holds no certificate from the future.
	if certificate := n.facts.ClientCertificate; ahead == 0 && certificate != nil && !n.probed.ProbedAt.IsZero() {
		ahead = min(0, n.probed.ProbedAt.Sub(certificate.NotBefore.Time))
	}
	direction := "ahead"
	if ahead < 0 {
		direction = "behind"
	}
	if ahead.Abs() > clockWarning {
		n.report(clockOff, checks.Finding{
			Severity: blockIf(ahead.Abs() > clockLimit), Fix: n.fix(clockOff.Fix, "chronyc", "tracking"),
			Message: fmt.Sprintf("its clock is at least %s %s", checks.Duration(ahead.Abs()), direction),
		})
	}
}
