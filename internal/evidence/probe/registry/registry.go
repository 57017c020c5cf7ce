// Package registry asks a node's registries for images, by the route that the node's own programs would take.
// Credentials go to the registries and proxies that they are for, and into no fact.
package registry

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"reflect"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"golang.org/x/sync/errgroup"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig/pull"
)

const (
	// concurrency is the most images that one node asks for at once.
	concurrency = 8
	// maxImages bounds a survey. A release lists about 200.
	maxImages     = 1000
	currentConfig = "/etc/machine-config-daemon/currentconfig"
)

// Node is the node that asks. Paths are as the node knows them.
type Node struct {
	// Read returns a file, or an error that is fs.ErrNotExist.
	Read func(name string) ([]byte, error)
	// List names what a directory holds. An absent one holds nothing.
	List func(dir string) ([]string, error)
	// Dial opens every connection. Nil is the system's dialer.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
	// Patience is how long one server may take to answer. Zero is 10 seconds.
	Patience time.Duration
}

// Ask answers a request within its timeout.
func Ask(ctx context.Context, node Node, request pull.Request) *cluster.ImageFacts {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(request.Timeout, time.Minute))
	defer cancel()
	route, err := readWithin(ctx, node, request)
	if err != nil {
		return &cluster.ImageFacts{Unknown: err.Error()}
	}
	a := &asker{
		present: rules{route.registries.Resolver(), route.policy}, keyFiles: route.keyFiles,
		pending: rules{route.registries.With(request.Pending).Resolver(), route.policy.With(request.Policy)},
		crio:    newClient(node, route, route.crioProxy), ostree: newClient(node, route, route.ostreeProxy),
	}
	a.ostree.credentials = route.ostreeCredentials
	defer a.crio.close()
	defer a.ostree.close()

	facts := &cluster.ImageFacts{Route: route.id(request), Pending: request.Pending.ID(), Policy: request.Policy.ID()}
	var wanted, listed []cluster.ImagePull
	for _, image := range slices.Concat(request.Images, route.currentImages) {
		wanted = append(wanted, cluster.ImagePull{Image: image.Name, OS: image.OS})
	}
	if request.Release != "" {
		var release cluster.ImagePull
		release, facts.Release, listed = a.readRelease(ctx, request)
		facts.Pulls = append(facts.Pulls, release)
		wanted = append(wanted, neededByEveryNode(listed)...)
	}
	facts.Pulls = append(facts.Pulls, a.pullAll(ctx, wanted)...)
	if request.Survey != nil {
		facts.Survey = a.survey(ctx, request, listed)
	}
	facts.Verified = !a.unverified.Load()
	return facts
}

// readWithin abandons a read that does not return, since one on a dead mount cannot be interrupted.
func readWithin(ctx context.Context, node Node, request pull.Request) (*route, error) {
	var found *route
	done := make(chan error, 1)
	go func() {
		var err error
		if found, err = readRoute(node, request.Policy); err == nil && request.Current {
			found.currentImages, err = currentImages(node)
		}
		done <- err
	}()
	select {
	case err := <-done:
		return found, err
	case <-ctx.Done():
		return nil, errors.New("the node's files could not be read in time")
	}
}

func currentImages(node Node) ([]pull.Image, error) {
	text, err := node.Read(currentConfig)
	if err != nil {
		return nil, err
	}
	var config mcfgv1.MachineConfig
	if json.Unmarshal(text, &config) != nil {
		return nil, fmt.Errorf("%s is no MachineConfig", currentConfig)
	}
	return pull.ImagesOf(&config), nil
}

// rules say where a node looks for an image, and which it accepts.
type rules struct {
	*pull.Resolver
	policy pull.Policy
}

type asker struct {
	present, pending rules
	crio, ostree     *client
	keyFiles         map[string][][]byte
	// target is the policy that the release brings, and outline the sum of its manifests. Both are nil until it has been read.
	target  pull.Policy
	outline *cluster.ReleaseOutline
	// unverified is set by a requirement that the probe cannot follow to its end.
	unverified atomic.Bool
}

func (a *asker) survey(ctx context.Context, request pull.Request, listed []cluster.ImagePull) *cluster.ImageSurvey {
	survey := &cluster.ImageSurvey{Pods: request.Survey.Pods, Release: a.outline}
	for _, image := range request.Survey.Pods {
		listed = append(listed, cluster.ImagePull{Image: image})
	}
	var group errgroup.Group
	if request.Release != "" {
		survey.Stores = make([]cluster.SignatureStore, len(request.Survey.Stores))
		for i, store := range request.Survey.Stores {
			group.Go(func() error {
				survey.Stores[i] = a.crio.signatures(ctx, store, request.Release)
				return nil
			})
		}
	}
	survey.Failed = slices.DeleteFunc(a.pullAll(ctx, listed), func(p cluster.ImagePull) bool { return len(p.Failures) == 0 })
	_ = group.Wait() // Every failure is in the survey.
	return survey
}

func (a *asker) pullAll(ctx context.Context, wanted []cluster.ImagePull) []cluster.ImagePull {
	pulls := slices.Clone(wanted)
	var group errgroup.Group
	group.SetLimit(concurrency)
	for i := range pulls {
		if i >= maxImages {
			pulls[i].Failures = []cluster.PullFailure{{Fault: cluster.PullUnknown, Detail: fmt.Sprintf("a node asks for at most %d images", maxImages)}}
			continue
		}
		group.Go(func() error {
			a.pull(ctx, &pulls[i], false)
			return nil
		})
	}
	_ = group.Wait() // Every failure is in the pulls.
	return pulls
}

// pull records the outcome, and returns the image if it was served. toRead says that its layers are wanted.
func (a *asker) pull(ctx context.Context, outcome *cluster.ImagePull, toRead bool) (served *image) {
	client := a.crio
	if outcome.OS {
		client = a.ostree
	}
	served, outcome.Failures = a.pullBy(ctx, client, a.pending, outcome, toRead)
	if served != nil {
		outcome.Failures = a.admitToTarget(ctx, served, outcome)
		return served
	}
	if slices.Equal(a.pending.Sources(outcome.Image), a.present.Sources(outcome.Image)) && reflect.DeepEqual(a.pending.policy, a.present.policy) {
		return nil
	}
	had, failures := a.pullBy(ctx, client, a.present, outcome, false)
	outcome.Lost = had != nil || slices.ContainsFunc(failures, func(was cluster.PullFailure) bool {
		// A pod's own pull secret may open a repository that refuses the node's. A block closes it to both.
		return was.Fault == cluster.PullUnauthorized && !was.Mirror && !slices.ContainsFunc(outcome.Failures, func(is cluster.PullFailure) bool {
			return is.Repository == was.Repository && is.Fault != cluster.PullBlocked
		})
	})
	if !outcome.Lost {
		// Without an answer by the present route, nobody can say that nothing is lost.
		outcome.Failures = append(outcome.Failures, slices.DeleteFunc(failures, func(f cluster.PullFailure) bool { return f.Fault != cluster.PullUnknown })...)
	}
	return nil
}

// pullBy tries each full name that the image's can stand for.
func (a *asker) pullBy(ctx context.Context, client *client, by rules, wanted *cluster.ImagePull, toRead bool) (*image, []cluster.PullFailure) {
	names := by.Names(wanted.Image)
	if len(names) == 0 {
		return nil, []cluster.PullFailure{{Fault: cluster.PullBlocked, Detail: "its name has no registry, and registries.conf has none to search"}}
	}
	var all []cluster.PullFailure
	for _, name := range names {
		rejected, signers := by.policy.Rule(name)
		if rejected {
			all = append(all, cluster.PullFailure{Repository: pull.Repository(name), Fault: cluster.PullRejected, Detail: "policy.json rejects it"})
			continue
		}
		_, later := a.target.Rule(name)
		found, failures := client.pull(ctx, by.Sources(name), runtime.GOARCH, toRead || len(signers)+len(later) > 0)
		if found != nil {
			found.name = name
			if failures = found.failure(ctx, a.admit(ctx, by.policy, found, wanted.OS)); failures == nil {
				return found, nil
			}
		}
		all = append(all, failures...)
	}
	return nil, all
}

// admitToTarget applies the policy that comes into force during the upgrade, after which nodes still pull its images.
func (a *asker) admitToTarget(ctx context.Context, served *image, wanted *cluster.ImagePull) []cluster.PullFailure {
	_, now := a.pending.policy.Rule(served.name)
	if _, later := a.target.Rule(served.name); reflect.DeepEqual(now, later) {
		return nil
	}
	failures := served.failure(ctx, a.admit(ctx, a.target, served, wanted.OS))
	for i := range failures {
		failures[i].Detail += " (the new release's ClusterImagePolicy demands one)"
	}
	return failures
}
