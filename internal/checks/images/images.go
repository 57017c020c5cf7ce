// Package images finds images that a node will need and cannot pull.
package images

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/checks/internal/nodestate"
	"example.com/flightgate/internal/checks/internal/update"
	"example.com/flightgate/internal/probeplan"
)

// Check is the images check.
var Check = checks.Check{
	ID:       "images",
	Category: "nodes",
	Question: "Can each node pull what this update needs?",
	Doc: `With ` + "`--probe`" + `, each node asks for the manifest and the first bytes of one layer of its target OS image and of the images that it
needs at boot. It goes by the pending registries.conf and its own pull secret, trusted authorities and proxy, which can differ between
CRI-O and rpm-ostree. One node of each distinct route also asks for every image of the target release, for the release's signature, and for
the images of running pods that a change of mirrors or blocks sends another way. It asks for those of the pods that will move as well, and
` + "`drain` and `disruption`" + ` judge the answers. The check is skipped without such facts.
Each image must also pass the pending policy.json, and the ClusterImagePolicy that the target release brings.
Switch it off, and the probe contacts no registry.

An image that the update brings, or that the change cuts off, blocks. One that the node already runs warns, and its present OS image only informs.
A failure that the pending pull secret, trust bundle or proxy may cure warns, since the probe uses the node's present ones.

These are fine: a mirror that fails while a later one, or the source, has the image; a blocked source behind a mirror that has it;
and a pod's image that could not be pulled before the change either.`,
	Reasons: []checks.Reason{
		notMirrored, notFound, nameUnresolved, unreachable, proxyRefuses, untrusted, unauthorized, blocked, blobHostBlocked, podImageLost,
		policyRejects, unsigned, badSignature, signatureMissing, signatureUntrusted,
	},
	Uses: slices.Concat([]cluster.Kind{cluster.Nodes, cluster.NodeFacts, cluster.MachineConfigPools, cluster.MachineConfigs, cluster.ClusterVersions, cluster.Pods, change.FeatureGates()}, SignatureKinds()),
	// Only an upgrade with node facts looks at the signatures.
	Omits: func(scope checks.Scope, probed bool) []cluster.Kind {
		if scope.BeforeUpgrade() && probed {
			return nil
		}
		return append(SignatureKinds(), change.FeatureGates())
	},
	Probe: func(pass *checks.Pass) probeplan.Plan { return NewPlan(pass, pass.Scope.ToImage) },
	Run:   run,
}

var (
	notMirrored = checks.Reason{
		Name: "NotMirrored", Severity: checks.Block,
		Doc: "A mirror lacks the image, one of its layers or the node's architecture, and nothing else serves it.",
		Fix: "Mirror the missing images again, and see that the mirror sets name the repository that they went to.",
	}
	notFound = checks.Reason{
		Name: "NotFound", Severity: checks.Block,
		Doc: "The image's own registry does not have it, and it has no mirror.",
		Fix: "Correct the image's name, or push it.",
	}
	nameUnresolved = checks.Reason{
		Name: "NameUnresolved", Severity: checks.Block,
		Doc: "The node's DNS does not resolve the registry or its token service.",
		Fix: "Correct the name or the DNS record. A node without access to the internet needs a mirror or a proxy for it.",
	}
	unreachable = checks.Reason{
		Name: "Unreachable", Severity: checks.Block,
		Doc: "The registry refuses the connection, does not answer, or answers with an error of its own.",
		Fix: "See that the registry is up, and that the node's firewall and proxy settings let it through.",
	}
	proxyRefuses = checks.Reason{
		Name: "ProxyRefuses", Severity: checks.Block,
		Doc: "The node's proxy cannot be reached, or does not connect it to the registry.",
		Fix: "Allow the registry on the proxy, or add it to noProxy. A 407 means that the proxy's password is wrong.",
	}
	untrusted = checks.Reason{
		Name: "TLSFailure", Severity: checks.Block,
		Doc: "The registry's certificate is not trusted, has expired or is for another name, or the handshake fails.",
		Fix: "Renew the certificate, or add its authority to the ConfigMap that additionalTrustedCA names in image.config/cluster.",
	}
	unauthorized = checks.Reason{
		Name: "Unauthorized", Severity: checks.Block,
		Doc: "The registry refuses the node's pull secret, or that has no entry for it. Some registries say the same of a repository that does not exist.",
		Fix: "See that the repository exists, and add a valid login for it to the Secret openshift-config/pull-secret, keeping the other entries.",
	}
	blocked = checks.Reason{
		Name: "RegistryBlocked", Severity: checks.Block,
		Doc: "registries.conf blocks the image's registry, and gives it no mirror for this kind of name.",
		Fix: "Take the registry out of blockedRegistries, or give it a mirror. An ImageDigestMirrorSet serves no pull by tag.",
	}
	blobHostBlocked = checks.Reason{
		Name: "BlobHostBlocked", Severity: checks.Block,
		Doc: "The registry serves the manifest, and redirects for the layers to a host that the node cannot use, such as a CDN.",
		Fix: "Allow that host too, on the firewall and the proxy.",
	}
	policyRejects = checks.Reason{
		Name: "PolicyRejects", Severity: checks.Block,
		Doc: "policy.json rejects the image, or demands a Sigstore signature that registries.d does not let the node look for.",
		Fix: "Add the image's own repository to allowedRegistries in image.config/cluster. For a signature, set use-sigstore-attachments for the repository that serves it.",
	}
	unsigned = checks.Reason{
		Name: "SigstoreSignatureMissing", Severity: checks.Block,
		Doc: "A policy demands a Sigstore signature, and the repository that serves the image has no `sha256-DIGEST.sig` tag for it. From 4.21 the release brings such a policy.",
		Fix: "Mirror the images again with their signatures, as oc-mirror v2 does with --remove-signatures=false. The first mirror that has an image must have its .sig tag too.",
	}
	badSignature = checks.Reason{
		Name: "SigstoreSignatureInvalid", Severity: checks.Block,
		Doc: "The image's Sigstore signatures are by another key than the policy's, or for another image or name.",
		Fix: "Mirror the image and its .sig tag again from their source, and do not sign over it. If it still fails, do not trust the image.",
	}
	podImageLost = checks.Reason{
		Name: "PodImageLost", Severity: checks.Block,
		Doc: "After the change of mirrors, blocks or demanded signatures, an image of running pods could no longer be pulled. It warns where the pods' own pull secret may still get it.",
		Fix: "Mirror the image, or keep its source allowed, before the change rolls out.",
	}
	signatureMissing = checks.Reason{
		Name: "SignatureMissing", Severity: checks.Block,
		Doc: "No ConfigMap holds the release's signature and no signature store gives it, so the CVO will refuse the release. It only informs when a store could not be asked.",
		Fix: "Apply the signature's ConfigMap, which oc-mirror and `oc adm release mirror` write beside their other results, or let the masters reach a store.",
	}
	signatureUntrusted = checks.Reason{
		Name: "SignatureUntrusted", Severity: checks.Block,
		Doc: "The release has signatures, but one of the cluster's keyrings verifies none of them, so the CVO will refuse it.",
		Fix: "Read the release's notes for a change of signing key, and go through a release that both keys signed. Forcing the update would skip the CVO's other checks too.",
	}
)

const probeAgain = "use --probe, or answer the requests of --probe-requests with `flightgate probe --request`"

// answer is one node's facts, and what it should have been asked.
type answer struct {
	node *corev1.Node
	*cluster.ImageFacts
	need *need
	// ofTarget says that the release in the facts is the one of this upgrade.
	ofTarget bool
}

// judge is one run of the check.
type imagesCheck struct {
	*checks.Pass
	plan     *Plan
	failures failures
	gaps     gaps
	// lost holds the images of pods that have a finding.
	lost map[string]bool
}

func run(pass *checks.Pass) error {
	c := &imagesCheck{Pass: pass, plan: NewPlan(pass, ""), failures: failures{}, lost: map[string]bool{}}
	if len(cluster.NodeFacts.All(pass.Snapshot)) == 0 {
		pass.Caveat(nodestate.RegistriesNotProbed)
		pass.Skip(nodestate.NotProbed)
		return nil
	}
	if !c.applies() {
		if c.hasQuestions() {
			pass.Caveat(nodestate.RegistriesNotProbed)
		}
		pass.Skip("the node facts hold no answer of a registry: " + probeAgain)
		return nil
	}
	pass.Need(cluster.Nodes)
	pass.Need(cluster.MachineConfigPools)
	pass.Need(cluster.MachineConfigs)
	if pass.Scope.To != "" {
		pass.Need(cluster.ClusterVersions)
	}
	var answers []answer
	for _, node := range cluster.Nodes.All(pass.Snapshot) {
		facts := cluster.NodeFacts.Get(pass.Snapshot, "", node.Name)
		if facts == nil || !pass.Rolls(node.Name) {
			continue
		}
		if a, usable := c.answerOf(node, facts); usable {
			answers = append(answers, a)
			c.checkNode(a)
		}
	}
	for _, route := range byRoute(answers) {
		c.checkRoute(route)
		c.noteUntried(route)
	}
	c.reportFailures()
	if update.Ahead(pass) && !pass.Snapshot.Hosted() {
		c.checkSignature(answers)
	}
	c.gaps.report(pass)
	return nil
}

// applies is also true when there was something to ask and no probe answered at all, which must not look like a run without one.
func (c *imagesCheck) applies() bool {
	all := cluster.NodeFacts.All(c.Snapshot)
	if slices.ContainsFunc(all, func(facts *cluster.Facts) bool { return facts.Unanswered == "" }) {
		return slices.ContainsFunc(all, func(facts *cluster.Facts) bool { return facts.Images != nil })
	}
	return c.hasQuestions()
}

// hasQuestions reports whether any node with facts has something to ask a registry.
func (c *imagesCheck) hasQuestions() bool {
	return slices.ContainsFunc(cluster.NodeFacts.All(c.Snapshot), func(facts *cluster.Facts) bool {
		node := cluster.Nodes.Get(c.Snapshot, "", facts.Name)
		return node != nil && c.plan.Request(node) != nil
	})
}

func (c *imagesCheck) answerOf(node *corev1.Node, facts *cluster.Facts) (a answer, usable bool) {
	a = answer{node: node, ImageFacts: facts.Images, need: c.plan.needOf(node)}
	switch {
	case facts.Unanswered != "":
		if !c.OnSchedule(node) {
			c.gaps.add(node.Name, facts.Unanswered, facts.Remedy)
		}
	case facts.Images == nil:
		if c.plan.Request(node) != nil {
			c.gaps.add(node.Name, "the registries were not asked", checks.Advise(probeAgain))
		}
	case a.Unknown != "":
		c.gaps.add(node.Name, "the registries were not asked: "+a.Unknown, checks.Advise("correct that file, or run the probe as root"))
	case a.need.unreadable != nil:
		c.gaps.add(node.Name, "the pending mirrors are not known: "+a.need.unreadable.Error(), "")
	case a.Pending != a.need.pending.ID():
		c.gaps.add(node.Name, "the registries were asked by another registries.conf than the pending one", checks.Advise(probeAgain))
	case a.Policy != a.need.policy.ID():
		c.gaps.add(node.Name, "the registries were asked by another policy.json than the pending one", checks.Advise(probeAgain))
	default:
		if !a.Verified && len(a.Pulls) > 0 {
			c.Caveat(checks.Caveat{Subject: "some images' signatures"})
			c.Note("Some signatures were not verified: they are by OpenPGP, a certificate or a transparency log, their key could not be read, or the probe is an older one.")
		}
		if a.need.absent {
			c.Note("The rendered config of some nodes was not found, so its images were not asked for.")
		}
		a.ofTarget = c.isTarget(a.Release)
		return a, true
	}
	return a, false
}

// isTarget goes by the release's own word. Of one that could not be read, only the name is known.
func (c *imagesCheck) isTarget(release *cluster.ReleaseFacts) bool {
	if release == nil || !update.Ahead(c.Pass) {
		return false
	}
	return release.Image == c.plan.release || release.Version == c.Scope.To || release.Version == "" && c.plan.release == ""
}

func (c *imagesCheck) checkNode(a answer) {
	switch {
	case !update.Ahead(c.Pass):
	case a.Release == nil && c.plan.release == "":
		c.gaps.add(a.node.Name, "the cluster is not offered "+c.Scope.To+", so its image is not known", checks.Advise("name the release's digest with --to-image"))
	case !a.ofTarget:
		c.gaps.add(a.node.Name, "the registries were not asked for "+c.Scope.To, checks.Advise(probeAgain))
	case a.Release.Unknown != "":
		c.gaps.add(a.node.Name, "the release's list of images could not be read: "+a.Release.Unknown, "")
	}
	for _, image := range a.need.images {
		tried := slices.ContainsFunc(a.Pulls, func(p cluster.ImagePull) bool { return p.Image == image.Name })
		if !tried && a.need.brings(image.Name) {
			c.gaps.add(a.node.Name, "the registries were not asked for the pending config's images", checks.Advise(probeAgain))
		}
	}
	for _, pull := range a.Pulls {
		switch {
		case pull.Name != "" && !a.ofTarget:
		case pull.Name != "" || a.need.brings(pull.Image) || pull.Lost && !pull.OS:
			c.fail(a, []answer{a}, pull, checks.Block)
		case pull.OS && !pull.Lost:
			c.fail(a, []answer{a}, pull, checks.Info)
		default:
			c.fail(a, []answer{a}, pull, checks.Warn)
		}
	}
}

// byRoute groups the nodes that have the same route, and had the same before the change.
func byRoute(answers []answer) (routes [][]answer) {
	index := map[[2]string]int{}
	for _, a := range answers {
		key := [2]string{a.Route, a.need.rerouting}
		i, seen := index[key]
		if !seen {
			i, index[key], routes = len(routes), len(routes), append(routes, nil)
		}
		routes[i] = append(routes[i], a)
	}
	return routes
}

// checkRoute takes one node's survey for all the nodes of its route.
func (c *imagesCheck) checkRoute(route []answer) {
	first := route[0]
	if slices.ContainsFunc(route, answer.listsRelease) {
		i := slices.IndexFunc(route, func(a answer) bool { return a.listsRelease() && a.Survey != nil })
		if i < 0 {
			c.gaps.add(first.node.Name, "no node with this route asked for the whole release", checks.Advise(probeAgain))
		} else {
			for _, pull := range route[i].Survey.Failed {
				if pull.Name != "" {
					c.fail(route[i], route, pull, checks.Block)
				}
			}
		}
	}
	if first.need.rerouting != "" {
		c.checkPods(route)
	}
}

func (a answer) listsRelease() bool { return a.ofTarget && a.Release.Images > 0 }
