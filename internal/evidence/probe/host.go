package probe

import (
	"context"
	"slices"
	"strings"
	"sync"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/probeplan"
)

// host reads the facts of the check host. Its parts run at once, so that one which hangs costs only its own facts.
type host struct {
	tree
	request probeplan.HostRequest
	// mounts is empty for a disk that no kernel is running on.
	mounts func() []mountEntry
	booted func() (*deployment, error)
}

// setFacts stores what a part has read. A part that was abandoned never gets to.
type setFacts func(*cluster.HostFacts)

func (t tree) hostFacts(ctx context.Context, request probeplan.HostRequest) *cluster.HostFacts {
	h := &host{tree: t, request: request, mounts: sync.OnceValue(t.mountTable), booted: sync.OnceValues(t.bootedDeployment)}
	facts := &cluster.HostFacts{Format: cluster.HostFactsFormat}
	var (
		parts sync.WaitGroup
		lock  sync.Mutex
	)
	for what, read := range map[string]func() (setFacts, error){
		"the operating system":      h.system,
		"the ostree deployment":     h.ostree,
		"the managed files":         h.appliedConfig,
		"the directories":           h.directories,
		"the users and groups":      h.accounts,
		"the free space":            h.fileSystems,
		"the mounts of a boot":      h.bootMounts,
		"the CPU's flags":           h.cpu,
		"the kernel's modules":      h.modules,
		"the PCI devices":           h.pciDevices,
		"the host name":             h.hostname,
		"the kubelet's certificate": h.clientCertificate,
		"etcd's backups":            h.etcdBackups,
	} {
		parts.Go(func() {
			set, err := within(ctx, read)
			lock.Lock()
			defer lock.Unlock()
			if set != nil {
				set(facts)
			}
			if err != nil {
				facts.Unread = append(facts.Unread, what+" could not be read: "+strings.ReplaceAll(err.Error(), "\n", "; "))
			}
		})
	}
	parts.Wait()
	slices.Sort(facts.Unread)
	return facts
}

// text reads a file, of which an absent one is empty.
func (t tree) text(name string) (string, error) {
	content, err := t.read(name)
	if absent(err) {
		return "", nil
	}
	return string(content), err
}

// keyFile reads lines of key=value under [section] headers. Its keys are "section.key", and a key may be given many times.
type keyFile map[string][]string

func parseKeyFile(text string) keyFile {
	values, section := keyFile{}, ""
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		key, value, assigns := strings.Cut(line, "=")
		switch {
		case strings.HasPrefix(line, "#") || strings.HasPrefix(line, ";"):
		case strings.HasPrefix(line, "["):
			section = strings.Trim(line, "[]") + "."
		case assigns:
			key = section + strings.TrimSpace(key)
			values[key] = append(values[key], strings.Trim(strings.TrimSpace(value), `"'`))
		}
	}
	return values
}

// get returns a key's last value.
func (k keyFile) get(key string) string {
	if values := k[key]; len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}
