package probe

import (
	"cmp"
	"context"
	"maps"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/flightgate/cluster"
)

// mount is an export, with what it takes to reach its server.
type mount struct {
	cluster.NFSMount
	endpoint endpoint
}

// nfsMounts reads the mount table, and never touches a mount.
// It takes the kubelet's table, since OpenShift can hide the kubelet's mounts from the rest of the node.
func (t tree) nfsMounts() ([]mount, error) {
	table, err := t.read(cmp.Or(t.process("kubelet"), "/proc/1") + "/mountinfo")
	if err != nil {
		return nil, err
	}
	exports := map[string]mount{}
	for line := range strings.Lines(string(table)) {
		found, ok := parseMount(line)
		if !ok {
			continue
		}
		key := strings.Join([]string{found.Server, found.Export, found.Address}, "\x00")
		if earlier, ok := exports[key]; ok {
			found.MountPoints, found.Soft = append(earlier.MountPoints, found.MountPoints...), found.Soft && earlier.Soft
		}
		exports[key] = found
	}
	var mounts []mount
	for _, key := range slices.Sorted(maps.Keys(exports)) {
		mounts = append(mounts, exports[key])
	}
	return mounts, nil
}

// parseMount reads a line of mountinfo: ID PARENT DEVICE ROOT POINT OPTIONS [TAGS] - TYPE SOURCE OPTIONS.
func parseMount(line string) (mount, bool) {
	before, after, _ := strings.Cut(line, " - ")
	place, source := strings.Fields(before), strings.Fields(after)
	if len(place) < 5 || len(source) < 3 || source[0] != "nfs" && source[0] != "nfs4" {
		return mount{}, false
	}
	options := map[string]string{}
	for option := range strings.SplitSeq(source[2], ",") {
		name, value, _ := strings.Cut(option, "=")
		options[name] = cmp.Or(value, "set")
	}
	server, export, _ := strings.Cut(unescape(source[1]), ":/")
	server = strings.Trim(server, "[]")
	port := options["port"]
	if port == "" || port == "0" {
		port = "2049"
	}
	address := net.JoinHostPort(cmp.Or(options["addr"], server), port)
	return mount{
		NFSMount: cluster.NFSMount{
			Server: server, Export: "/" + export, Address: address, MountPoints: []string{unescape(place[4])},
			Soft: options["soft"] != "" || options["softerr"] != "",
		},
		endpoint: endpoint{transport: strings.TrimSuffix(cmp.Or(options["proto"], "tcp"), "6"), address: address},
	}, true
}

var octalEscape = regexp.MustCompile(`\\[0-3][0-7]{2}`)

func unescape(field string) string {
	return octalEscape.ReplaceAllStringFunc(field, func(escape string) string {
		code, _ := strconv.ParseUint(escape[1:], 8, 8)
		return string([]byte{byte(code)})
	})
}

// askServers calls each server once and in parallel, so that the timeouts of dead ones do not add up.
func askServers(ctx context.Context, mounts []mount) []cluster.NFSMount {
	var (
		asked   []cluster.NFSMount
		calls   = map[endpoint]func() error{}
		calling sync.WaitGroup
	)
	defer calling.Wait()
	for _, m := range mounts {
		if calls[m.endpoint] == nil && m.endpoint.spoken() {
			call := sync.OnceValue(func() error { return m.endpoint.ping(ctx) })
			calls[m.endpoint] = call
			calling.Go(func() { _ = call() }) // Its answer is collected below.
		}
	}
	for _, m := range mounts {
		m.State = cluster.NFSAnswers
		if call := calls[m.endpoint]; call == nil {
			m.State, m.Detail = cluster.NFSNotAsked, "it is mounted over "+m.endpoint.transport
		} else if err := call(); err != nil {
			m.State, m.Detail = cluster.NFSSilent, err.Error()
		}
		asked = append(asked, m.NFSMount)
	}
	return asked
}
