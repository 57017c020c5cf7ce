package probe

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/flightgate/cluster"
)

// deployment is an ostree deployment with its entry in the boot loader.
type deployment struct {
	// dir is its root, as a path on the node.
	dir     string
	version int
	// options is the kernel's command line.
	options string
	// kernel lists the kernel and the initramfs.
	kernel []string
	// others are the deployments beside the booted one.
	others []*deployment
}

var (
	// kernelArgument keeps a quoted value in one piece.
	kernelArgument = regexp.MustCompile(`(?:[^\s"]|"[^"]*"?)+`)
	// imageTransport is what rpm-ostree writes before an image's name. After ostree-*-registry, "registry:" is a host.
	imageTransport = regexp.MustCompile(`^(ostree-remote-registry:[^:]+:|ostree-unverified-registry:|` +
		`(ostree-remote-image:[^:]+:|ostree-[a-z-]+:)(registry:|containers-storage:)?)?(docker://)?`)
)

// bootedDeployment is nil on a system without ostree.
func (t tree) bootedDeployment() (*deployment, error) {
	sysroot := "/sysroot"
	if !t.exists(sysroot + "/ostree/deploy") {
		if sysroot = "/"; !t.exists("/ostree/deploy") {
			return nil, nil
		}
	}
	entries, err := t.glob("/boot/loader/entries/ostree-*.conf")
	if err != nil {
		return nil, err
	}
	var all []*deployment
	for _, entry := range entries {
		text, err := t.text(entry)
		if err != nil {
			return nil, err
		}
		all = append(all, t.parseBootEntry(sysroot, text))
	}
	// /etc is the booted deployment's own. The command line comes second, since its path goes stale when deployments change.
	command, _ := t.text("/proc/cmdline")
	named := t.deploymentDir(sysroot, command)
	for _, isBooted := range []func(*deployment) bool{
		func(d *deployment) bool { return d.dir != "" && t.sameFile("/etc", d.dir+"/etc") },
		func(d *deployment) bool { return d.dir != "" && d.dir == named },
		func(d *deployment) bool { return d.dir != "" && len(all) == 1 },
	} {
		if i := slices.IndexFunc(all, isBooted); i >= 0 {
			all[i].others = slices.Delete(slices.Clone(all), i, i+1)
			return all[i], nil
		}
	}
	return nil, errors.New("no entry in /boot/loader/entries is the booted deployment's")
}

func (t tree) parseBootEntry(sysroot, text string) *deployment {
	d := &deployment{}
	for line := range strings.Lines(text) {
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), " "); key {
		case "version":
			d.version, _ = strconv.Atoi(value)
		case "options":
			d.options = value
		case "linux", "initrd":
			d.kernel = append(d.kernel, path.Join("/boot", strings.TrimPrefix(value, "/boot/")))
		}
	}
	d.dir = t.deploymentDir(sysroot, d.options)
	return d
}

func (t tree) deploymentDir(sysroot, options string) string {
	for argument := range strings.FieldsSeq(options) {
		if link, found := strings.CutPrefix(argument, "ostree="); found && t.exists(path.Join(sysroot, link)) {
			return t.realPath(path.Join(sysroot, link))
		}
	}
	return ""
}

func (h *host) ostree() (setFacts, error) {
	booted, err := h.booted()
	if booted == nil {
		return nil, err
	}
	text, err := h.read(booted.dir + ".origin")
	if err != nil {
		return nil, err
	}
	origin := parseKeyFile(string(text))
	system := &cluster.OSTree{
		Image: imageOf(origin), Installed: h.installedVersion(),
		Packages:      packagesIn(origin, "packages.requested"),
		LocalPackages: packagesIn(origin, "packages.requested-local", "packages.requested-local-fileoverride"),
		Removed:       packagesIn(origin, "overrides.remove"),
		Replaced:      packagesIn(origin, "overrides.replace-local", "overrides.replace"),
		Staged:        h.exists("/run/ostree/staged-deployment"),
		KernelBytes:   h.sizeOf(booted.kernel),
	}
	var otherKernels []string
	for _, other := range booted.others {
		// The boot loader takes the highest version.
		system.Staged = system.Staged || other.version > booted.version
		otherKernels = append(otherKernels, other.kernel...)
	}
	slices.Sort(otherKernels)
	system.OtherKernelBytes = h.sizeOf(slices.DeleteFunc(slices.Compact(otherKernels), func(file string) bool { return slices.Contains(booted.kernel, file) }))
	for _, argument := range kernelArgument.FindAllString(booted.options, -1) {
		name, _, _ := strings.Cut(argument, "=")
		system.KernelArguments = append(system.KernelArguments, name)
	}
	slices.Sort(system.KernelArguments)
	system.KernelArguments = slices.Compact(system.KernelArguments)
	var reposErr, policyErr error
	system.Repositories, reposErr = h.hasRepository()
	system.SELinuxChanged, policyErr = h.changedPolicy()
	return func(facts *cluster.HostFacts) { facts.OSTree = system }, errors.Join(reposErr, policyErr)
}

func imageOf(origin keyFile) string {
	if reference := origin.get("origin.container-image-reference"); reference != "" {
		return imageTransport.ReplaceAllString(reference, "")
	}
	if image, found := strings.CutPrefix(origin.get("origin.custom-url"), "pivot://"); found {
		return image
	}
	return ""
}

// packagesIn reads entries of the forms NAME, CHECKSUM:NEVRA and repo=SOURCE,NAME,NAME.
func packagesIn(origin keyFile, keys ...string) (names []string) {
	for _, key := range keys {
		for name := range strings.FieldsFuncSeq(origin.get(key), func(r rune) bool { return r == ';' || r == ',' }) {
			if checksum, rest, _ := strings.Cut(name, ":"); len(checksum) == 2*sha256.Size {
				name = rest
			}
			if !strings.HasPrefix(name, "repo=") {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return names
}

func (t tree) installedVersion() string {
	var aleph struct{ Version, Build string }
	text, _ := t.text("/sysroot/.coreos-aleph-version.json")
	_ = json.Unmarshal([]byte(text), &aleph) // Only CoreOS has it.
	return cmp.Or(aleph.Version, aleph.Build)
}

func (t tree) sizeOf(files []string) (bytes int64) {
	for _, file := range files {
		if info, err := at(t, file, os.Stat); err == nil {
			bytes += info.Size()
		}
	}
	return bytes
}

func (t tree) hasRepository() (bool, error) {
	files, err := t.glob("/etc/yum.repos.d/*.repo")
	for _, file := range files {
		text, err := t.text(file)
		if err != nil {
			return false, err
		}
		repositories := parseKeyFile(text)
		for key := range repositories {
			section := strings.TrimSuffix(key, path.Ext(key))
			if !slices.Contains([]string{"0", "false", "no"}, strings.ToLower(repositories.get(section+".enabled"))) {
				return true, nil
			}
		}
	}
	return false, err
}

// changedPolicy names a policy file that differs from the image's.
func (t tree) changedPolicy() (string, error) {
	shipped, err := t.glob("/usr/etc/selinux/targeted/policy/policy.*")
	for _, original := range shipped {
		local := strings.TrimPrefix(original, "/usr")
		want, wantErr := t.checksum(original)
		have, haveErr := t.checksum(local)
		if wantErr != nil || haveErr != nil && !absent(haveErr) {
			return "", cmp.Or(wantErr, haveErr)
		}
		if want != have {
			return local, nil
		}
	}
	return "", err
}

func (t tree) checksum(name string) (string, error) {
	return at(t, name, func(place string) (string, error) {
		file, err := openRegular(place)
		if err != nil {
			return "", err
		}
		defer func() { _ = file.Close() }()
		sum := sha256.New()
		_, err = io.Copy(sum, file)
		return fmt.Sprintf("%x", sum.Sum(nil)), err
	})
}
