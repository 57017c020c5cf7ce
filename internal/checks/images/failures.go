package images

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
	"example.com/flightgate/internal/checks/internal/pulls"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// maxRelated bounds the objects that one finding names.
const maxRelated = 20

var reasonOf = map[cluster.PullFault]checks.Reason{
	cluster.PullDNS: nameUnresolved, cluster.PullUnreachable: unreachable, cluster.PullProxy: proxyRefuses, cluster.PullTLS: untrusted,
	cluster.PullUnauthorized: unauthorized, cluster.PullNotFound: notFound, cluster.PullBlocked: blocked, cluster.PullBlobHost: blobHostBlocked,
	cluster.PullRejected: policyRejects, cluster.PullUnsigned: unsigned, cluster.PullBadSignature: badSignature,
}

// failures gathers the images and the nodes that fail in the same way at the same repository.
type failures map[failureKey]*failure

type failureKey struct {
	reason, repository, puller string
	severity                   checks.Severity
}

type failure struct {
	reason checks.Reason
	why    string
	nodes  map[string]bool
	images map[string]cluster.ImagePull
}

// excuse lowers the severity of a failure that the update's own settings may cure, and says so.
func (n *need) excuse(pull cluster.ImagePull, severity checks.Severity) (checks.Severity, string) {
	for _, f := range pull.Failures {
		// A new proxy is no cure for a mirror that lacks the image, though the source behind it is unreachable.
		if setting := n.curable[f.Fault]; setting != "" && severity == checks.Block && f.Mirror == pulls.Decisive(pull.Failures).Mirror {
			return checks.Warn, pulls.Explain(pull.Failures) + ". The update also changes the node's " + setting + ", which was not tried"
		}
	}
	return severity, pulls.Explain(pull.Failures)
}

// fail records a pull that one node tried, if it failed, for the nodes that it stands for.
func (c *imagesCheck) fail(by answer, nodes []answer, pull cluster.ImagePull, severity checks.Severity) {
	if len(pull.Failures) == 0 {
		return
	}
	cause := pulls.Decisive(pull.Failures)
	reason, known := reasonOf[cause.Fault]
	if !known {
		if severity == checks.Block {
			c.undecided(by, cause)
		} else {
			c.Note("Some images that the nodes already have could not be judged: " + nodestate.Join(cause.Repository, cause.Detail) + ".")
		}
		return
	}
	if cause.Fault == cluster.PullNotFound && cause.Mirror {
		reason = notMirrored
	}
	severity, why := by.need.excuse(pull, severity)
	key := failureKey{reason.Name, cause.Repository, pull.Puller(), severity}
	if cause.Fault == cluster.PullNotFound || cause.Fault == cluster.PullUnsigned || cause.Fault == cluster.PullBadSignature {
		// What is absent is absent for both.
		key.puller = ""
	}
	if c.failures[key] == nil {
		c.failures[key] = &failure{reason: reason, why: why, nodes: map[string]bool{}, images: map[string]cluster.ImagePull{}}
	}
	c.failures[key].images[pull.Image] = pull
	for _, a := range nodes {
		c.failures[key].nodes[a.node.Name] = true
	}
}

func (c *imagesCheck) undecided(by answer, cause cluster.PullFailure) {
	c.gaps.add(by.node.Name, "some images could not be judged: "+nodestate.Join(cause.Repository, cause.Detail),
		checks.Advise("run it again, with a longer --probe-timeout if time ran out"))
}

func (c *imagesCheck) reportFailures() {
	keys := slices.SortedFunc(maps.Keys(c.failures), func(a, b failureKey) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	for _, key := range keys {
		f := c.failures[key]
		nodes := slices.Sorted(maps.Keys(f.nodes))
		failed := slices.SortedFunc(maps.Values(f.images), func(a, b cluster.ImagePull) int {
			return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Image, b.Image))
		})
		finding := checks.Finding{
			Object: cluster.NodeRef(nodes[0]), Severity: key.severity, Identity: fmt.Sprint(key.repository, key.puller, key.severity),
			Message: fmt.Sprintf("%s cannot pull %s: %s", who(key.puller, nodes), describe(failed), f.why),
			Fix:     checks.Advise(f.reason.Fix, diagnose(nodes[0], failed[0], f.reason)),
		}
		if key.severity == checks.Info {
			finding.Message += ". This update does not need it, but a new node would"
		}
		if len(nodes) == 1 {
			finding.Node = nodes[0]
		}
		for _, node := range nodes[1:min(len(nodes), maxRelated)] {
			finding.Related = append(finding.Related, cluster.NodeRef(node))
		}
		c.Report(f.reason, finding)
	}
}

func who(puller string, nodes []string) string {
	if puller == "" {
		return checks.List(nodes)
	}
	return puller + " on " + checks.List(nodes)
}

func describe(failed []cluster.ImagePull) string {
	names := make([]string, len(failed))
	for i, pull := range failed {
		names[i] = pull.Image
		if pull.Name != "" {
			names[i] = pull.Name + " (" + pull.Image + ")"
		}
	}
	if len(names) == 1 {
		return names[0]
	}
	return checks.Count(len(names), "image") + ", " + checks.List(names)
}

// diagnose is a command that only reads.
func diagnose(node string, pull cluster.ImagePull, reason checks.Reason) string {
	host, _, _ := strings.Cut(pulls.Decisive(pull.Failures).Repository, "/")
	switch reason.Name {
	case nameUnresolved.Name, unreachable.Name, proxyRefuses.Name, blobHostBlocked.Name:
		service := "crio"
		if pull.OS {
			service = "rpm-ostreed"
		}
		return nodestate.OnHost(node, "systemctl", "show", "--property=DropInPaths,EnvironmentFiles", service)
	case untrusted.Name:
		return nodestate.OnHost(node, "curl", "--verbose", "--head", "https://"+host+"/v2/")
	case policyRejects.Name, unsigned.Name, badSignature.Name:
		return nodestate.OnHost(node, "grep", "-r", ".", nodefile.PolicyJSON, nodefile.RegistriesD)
	case unauthorized.Name:
		return nodestate.OnHost(node, "jq", ".auths | keys", "/var/lib/kubelet/config.json")
	}
	return "oc get imagedigestmirrorsets,imagetagmirrorsets,imagecontentsourcepolicies,images.config.openshift.io -o yaml"
}

// gaps gathers the nodes of which the same evidence is missing.
type gaps struct {
	order []checks.Gap
	nodes map[checks.Gap][]string
}

func (g *gaps) add(node, cause, remedy string) {
	gap := checks.Gap{Kind: cluster.NodeFacts.Info().ID, Cause: cause, Remedy: remedy}
	if g.nodes == nil {
		g.nodes = map[checks.Gap][]string{}
	}
	if g.nodes[gap] == nil {
		g.order = append(g.order, gap)
	}
	if !slices.Contains(g.nodes[gap], node) {
		g.nodes[gap] = append(g.nodes[gap], node)
	}
}

func (g *gaps) report(pass *checks.Pass) {
	for _, gap := range g.order {
		gap.Cause = checks.List(g.nodes[gap]) + ": " + gap.Cause
		pass.Unknown(gap)
	}
}
