package admission

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	securityv1 "github.com/openshift/api/security/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// forbids names the first thing in a filled pod that the SCC does not allow, or returns "".
func (c constraint) forbids(pod *corev1.Pod) string {
	spec := &pod.Spec
	found := cmp.Or(c.forbidsHost(spec), c.forbidsShared(spec.SecurityContext))
	for _, container := range containersOf(spec) {
		context := effective(spec, container)
		found = cmp.Or(found, c.forbidsUser(&context), c.forbidsPrivilege(&context), c.forbidsLabel(context.SELinuxOptions), c.forbidsSeccomp(context.SeccompProfile))
		// On the host's network every port is the host's.
		onHost := func(port corev1.ContainerPort) bool { return port.HostPort > 0 || spec.HostNetwork }
		if !c.AllowHostPorts && slices.ContainsFunc(container.Ports, onHost) {
			found = cmp.Or(found, "host ports")
		}
	}
	for i := range spec.Volumes {
		found = cmp.Or(found, c.forbidsVolume(&spec.Volumes[i].VolumeSource))
	}
	return found
}

func (c constraint) forbidsHost(spec *corev1.PodSpec) string {
	switch {
	case spec.HostNetwork && !c.AllowHostNetwork:
		return "hostNetwork"
	case spec.HostPID && !c.AllowHostPID:
		return "hostPID"
	case spec.HostIPC && !c.AllowHostIPC:
		return "hostIPC"
	case ptr.Deref(spec.HostUsers, true) && c.UserNamespaceLevel == securityv1.NamespaceLevelRequirePod:
		return "hostUsers"
	}
	return ""
}

func (c constraint) forbidsShared(shared *corev1.PodSecurityContext) string {
	if shared.FSGroup != nil && outside(c.fsGroups, *shared.FSGroup) {
		return fmt.Sprint("fsGroup ", *shared.FSGroup)
	}
	for _, group := range shared.SupplementalGroups {
		if outside(c.groups, group) {
			return fmt.Sprint("the supplemental group ", group)
		}
	}
	for _, sysctl := range shared.Sysctls {
		matches := func(pattern string) bool {
			prefix, open := strings.CutSuffix(pattern, "*")
			return sysctl.Name == pattern || open && strings.HasPrefix(sysctl.Name, prefix)
		}
		if slices.ContainsFunc(c.ForbiddenSysctls, matches) || !slices.Contains(safeSysctls, sysctl.Name) && !slices.ContainsFunc(c.AllowedUnsafeSysctls, matches) {
			return "the sysctl " + sysctl.Name
		}
	}
	return cmp.Or(c.forbidsLabel(shared.SELinuxOptions), c.forbidsSeccomp(shared.SeccompProfile))
}

var safeSysctls = []string{
	"kernel.shm_rmid_forced", "net.ipv4.ip_local_port_range", "net.ipv4.ip_local_reserved_ports", "net.ipv4.ip_unprivileged_port_start",
	"net.ipv4.ping_group_range", "net.ipv4.tcp_fin_timeout", "net.ipv4.tcp_keepalive_intvl", "net.ipv4.tcp_keepalive_probes",
	"net.ipv4.tcp_keepalive_time", "net.ipv4.tcp_rmem", "net.ipv4.tcp_syncookies", "net.ipv4.tcp_wmem",
}

func outside(ranges []securityv1.IDRange, id int64) bool {
	return len(ranges) > 0 && !slices.ContainsFunc(ranges, func(span securityv1.IDRange) bool { return span.Min <= id && id <= span.Max })
}

func (c constraint) forbidsUser(context *corev1.SecurityContext) string {
	nonRoot := c.RunAsUser.Type == securityv1.RunAsUserStrategyMustRunAsNonRoot
	// No namespace's range has root in it.
	unknownRange := c.RunAsUser.Type == securityv1.RunAsUserStrategyMustRunAsRange && len(c.users) == 0
	switch user := context.RunAsUser; {
	case user != nil && (outside(c.users, *user) || *user == 0 && (nonRoot || unknownRange)):
		return fmt.Sprint("runAsUser ", *user)
	case nonRoot && !ptr.Deref(context.RunAsNonRoot, true):
		return "runAsNonRoot false"
	}
	return ""
}

func (c constraint) forbidsPrivilege(context *corev1.SecurityContext) string {
	switch {
	case ptr.Deref(context.Privileged, false) && !c.AllowPrivilegedContainer:
		return "a privileged container"
	case ptr.Deref(context.AllowPrivilegeEscalation, false) && !ptr.Deref(c.AllowPrivilegeEscalation, true):
		return "privilege escalation"
	case c.ReadOnlyRootFilesystem && !ptr.Deref(context.ReadOnlyRootFilesystem, true):
		return "a writable root file system"
	}
	for _, name := range ptr.Deref(context.Capabilities, corev1.Capabilities{}).Add {
		if !lists(c.AllowedCapabilities, name) && !slices.Contains(c.DefaultAddCapabilities, name) {
			return "the capability " + string(name)
		}
	}
	return ""
}

func (c constraint) forbidsLabel(label *corev1.SELinuxOptions) string {
	if c.seLinux == nil || label == nil || labelName(label) == labelName(c.seLinux) {
		return ""
	}
	return "the SELinux label " + labelName(label)
}

// labelName sorts the categories, whose order means nothing.
func labelName(label *corev1.SELinuxOptions) string {
	if label == nil {
		return "none"
	}
	level := label.Level
	if sensitivity, categories, found := strings.Cut(level, ":"); found {
		level = sensitivity + ":" + strings.Join(slices.Sorted(strings.SplitSeq(categories, ",")), ",")
	}
	return strings.Trim(strings.Join([]string{label.User, label.Role, label.Type, level}, ":"), ":")
}

func (c constraint) forbidsSeccomp(profile *corev1.SeccompProfile) string {
	allows := func(name string) bool { return name == "*" || profileName(seccompField(name)) == profileName(profile) }
	if profile == nil || slices.ContainsFunc(c.SeccompProfiles, allows) {
		return ""
	}
	return "the seccomp profile " + profileName(profile)
}

func profileName(profile *corev1.SeccompProfile) string {
	if profile == nil {
		return "none"
	}
	return strings.TrimSpace(string(profile.Type) + " " + ptr.Deref(profile.LocalhostProfile, ""))
}

func (c constraint) forbidsVolume(source *corev1.VolumeSource) string {
	name := volumeType(source)
	switch {
	case source.HostPath != nil && c.AllowHostDirVolumePlugin, source.HostPath == nil && c.Volumes == nil, slices.Contains(c.Volumes, securityv1.FSTypeAll):
	case !slices.ContainsFunc(c.Volumes, func(allowed securityv1.FSType) bool { return strings.EqualFold(string(allowed), name) }):
		return name + " volumes"
	case source.FlexVolume != nil && len(c.AllowedFlexVolumes) > 0 && !slices.Contains(c.AllowedFlexVolumes, securityv1.AllowedFlexVolume{Driver: source.FlexVolume.Driver}):
		return "the flexVolume driver " + source.FlexVolume.Driver
	}
	return ""
}

// volumeType is the name of the field that is set. An SCC has the same names, but for their case and for vSphere's.
func volumeType(source *corev1.VolumeSource) string {
	if source.VsphereVolume != nil {
		return string(securityv1.FSTypeVsphereVolume)
	}
	fields := reflect.ValueOf(source).Elem()
	for i := range fields.NumField() {
		if !fields.Field(i).IsZero() {
			name, _, _ := strings.Cut(fields.Type().Field(i).Tag.Get("json"), ",")
			return name
		}
	}
	return string(securityv1.FSTypeEmptyDir)
}
