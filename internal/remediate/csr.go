package remediate

import (
	"cmp"
	"context"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"slices"
	"strings"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

const (
	nodeUserPrefix = "system:node:"
	nodesGroup     = "system:nodes"
	bootstrapper   = "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper"
)

var bootstrapperGroups = sets.New("system:serviceaccounts", "system:serviceaccounts:openshift-machine-config-operator", "system:authenticated")

var approveCSR = &action{
	name: checks.ApproveCSR, kinds: []cluster.Kind{cluster.CSRs}, relist: []cluster.Kind{cluster.Nodes, cluster.Machines},
	propose: func(e evidence, change *Change) error {
		csr := e.object.(*certificatesv1.CertificateSigningRequest)
		change.Summary = "approve " + change.Object.String()
		change.Before, change.After = Values{"approved": false}, Values{"approved": true}
		for _, condition := range csr.Status.Conditions {
			if condition.Type != certificatesv1.CertificateApproved {
				return refuse("it is %s", condition.Type)
			}
		}
		if len(csr.Status.Conditions) > 0 {
			return alreadyDone("it is approved")
		}
		request, err := readNodeRequest(e, csr)
		if err != nil {
			return err
		}
		change.Summary += " of " + request.node
		return request.validate(change)
	},
	// Whether the signer issues the certificate, and the kubelet takes it, is not foreseen.
	unpredictable: true,
	simulate: func(e evidence, fork *cluster.Builder) {
		fork.Add(cluster.CSRs, approved(e.object, metav1.NewTime(e.Time)))
	},
	perform: func(ctx context.Context, w *writer, a attempt) error {
		_, err := w.client.Typed.CertificatesV1().CertificateSigningRequests().UpdateApproval(ctx, a.Object.Name, approved(a.object, metav1.Now()), metav1.UpdateOptions{})
		return err
	},
}

func approved(object cluster.Object, at metav1.Time) *certificatesv1.CertificateSigningRequest {
	csr := object.(*certificatesv1.CertificateSigningRequest).DeepCopy()
	csr.Status.Conditions = append(csr.Status.Conditions, certificatesv1.CertificateSigningRequestCondition{
		Type: certificatesv1.CertificateApproved, Status: corev1.ConditionTrue, LastUpdateTime: at, LastTransitionTime: at,
		Reason: "FlightgateRemediate", Message: "Validated and approved by flightgate remediate.",
	})
	return csr
}

// nodeRequest is a well-signed request whose subject is a node and nothing more.
type nodeRequest struct {
	evidence
	spec   certificatesv1.CertificateSigningRequestSpec
	parsed *x509.CertificateRequest
	node   string
}

func readNodeRequest(e evidence, csr *certificatesv1.CertificateSigningRequest) (*nodeRequest, error) {
	block, _ := pem.Decode(csr.Spec.Request)
	if block == nil || block.Type != "CERTIFICATE REQUEST" {
		return nil, refuse("it holds no PEM certificate request")
	}
	parsed, err := x509.ParseCertificateRequest(block.Bytes)
	if err != nil {
		return nil, refuse("its request cannot be parsed: %v", err)
	}
	if err := parsed.CheckSignature(); err != nil {
		return nil, refuse("its signature is wrong: %v", err)
	}
	subject := parsed.Subject
	node, isNode := strings.CutPrefix(subject.CommonName, nodeUserPrefix)
	switch {
	case !isNode || node == "":
		return nil, refuse("its common name %q is no node's", subject.CommonName)
	// Each organisation becomes a group of whoever holds the certificate.
	case !slices.Equal(subject.Organization, []string{nodesGroup}):
		return nil, refuse("it asks for the organisations %q, and a node has only %s", subject.Organization, nodesGroup)
	case len(subject.Names) != 2:
		return nil, refuse("its subject has more than a common name and an organisation")
	case len(parsed.EmailAddresses)+len(parsed.URIs) > 0:
		return nil, refuse("it asks for an email address or a URI, which no kubelet does")
	}
	return &nodeRequest{evidence: e, spec: csr.Spec, parsed: parsed, node: node}, nil
}

func (r *nodeRequest) validate(change *Change) error {
	if !r.Coverage(cluster.Machines).Whole() {
		return refuse("cannot tell whose it is without %s: %s", cluster.Machines.Info().ID, r.Coverage(cluster.Machines).Cause)
	}
	named := len(r.parsed.DNSNames)+len(r.parsed.IPAddresses) > 0
	switch r.spec.SignerName {
	case certificatesv1.KubeletServingSignerName:
		if !named {
			return refuse("it asks for no name or address to serve")
		}
		return cmp.Or(r.refuseUsages(certificatesv1.UsageServerAuth), r.refuseRequester(), r.refuseForeignNames(change))
	case certificatesv1.KubeAPIServerClientKubeletSignerName:
		if named {
			return refuse("it asks for a name or an address, which a client certificate does not have")
		}
		if r.spec.Username == bootstrapper {
			return cmp.Or(r.refuseUsages(certificatesv1.UsageClientAuth), r.refuseBootstrap(change))
		}
		return cmp.Or(r.refuseUsages(certificatesv1.UsageClientAuth), r.refuseRequester())
	}
	return refuse("its signer %s is not a kubelet's", r.spec.SignerName)
}

func (r *nodeRequest) refuseUsages(purpose certificatesv1.KeyUsage) error {
	// Only an RSA key enciphers.
	if !sets.New(r.spec.Usages...).Delete(certificatesv1.UsageKeyEncipherment).Equal(sets.New(certificatesv1.UsageDigitalSignature, purpose)) {
		return refuse("it asks for the usages %q, not digital signature and %s", r.spec.Usages, purpose)
	}
	return nil
}

func (r *nodeRequest) refuseRequester() error {
	switch {
	case r.spec.Username != r.parsed.Subject.CommonName:
		return refuse("its requester is %s, not the node %s", r.spec.Username, r.node)
	case !sets.New(r.spec.Groups...).HasAll(nodesGroup, "system:authenticated"):
		return refuse("its requester has the groups %q, which are not a node's", r.spec.Groups)
	case cluster.Nodes.Get(r.Snapshot, "", r.node) == nil:
		return refuse("the cluster has no node %s", r.node)
	}
	return nil
}

// refuseBootstrap is where the user's word stands in for machine-approver's test that the Machine is new.
func (r *nodeRequest) refuseBootstrap(change *Change) error {
	node := cluster.Nodes.Get(r.Snapshot, "", r.node)
	switch {
	case !bootstrapperGroups.Equal(sets.New(r.spec.Groups...)):
		return refuse("its requester has the groups %q, which are not the node bootstrapper's", r.spec.Groups)
	case node == nil && !r.Lacks(cluster.Machines) && !slices.ContainsFunc(cluster.Machines.All(r.Snapshot), r.namesNode):
		return refuse("neither a Node nor a Machine is named %s", r.node)
	case node != nil && cluster.NodeReady(node):
		change.Caveat = r.node + " is Ready, so it holds a working certificate: make sure that the request is its own"
	}
	if !slices.Contains(r.bootstrapNodes, r.node) {
		return needsFlag{
			reason: "a bootstrap request proves no identity: make sure that it comes from " + r.node,
			flag:   checks.Command("--bootstrap-node", r.node),
		}
	}
	return nil
}

func (r *nodeRequest) namesNode(machine *machinev1beta1.Machine) bool {
	return slices.ContainsFunc(machine.Status.Addresses, func(address corev1.NodeAddress) bool {
		return address.Type == corev1.NodeInternalDNS && sameName(address.Address, r.node)
	})
}

func (r *nodeRequest) refuseForeignNames(change *Change) error {
	if r.Lacks(cluster.Machines) {
		change.Caveat = "The cluster has no Machines, so the names were checked against what the node says of itself"
		return r.refuseNamesBeyondNode()
	}
	for _, machine := range cluster.Machines.All(r.Snapshot) {
		if ref := machine.Status.NodeRef; ref != nil && ref.Name == r.node {
			return r.refuseNamesBeyond(cluster.Machines.Ref(machine), machine.Status.Addresses)
		}
	}
	return refuse("no Machine is linked to %s, so its addresses cannot be checked", r.node)
}

// refuseNamesBeyondNode also looks at the other nodes, because a kubelet can claim any address as its own.
func (r *nodeRequest) refuseNamesBeyondNode() error {
	for _, node := range cluster.Nodes.All(r.Snapshot) {
		if node.Name == r.node {
			if err := r.refuseNamesBeyond(cluster.Nodes.Ref(node), node.Status.Addresses); err != nil {
				return err
			}
		} else if held, _ := r.splitNames(node.Status.Addresses); len(held) > 0 {
			return refuse("it asks for %s, which %s has too", checks.List(held), cluster.Nodes.Ref(node))
		}
	}
	return nil
}

func (r *nodeRequest) refuseNamesBeyond(owner cluster.Ref, addresses []corev1.NodeAddress) error {
	if _, foreign := r.splitNames(addresses); len(foreign) > 0 {
		return refuse("it asks for %s, which %s does not have", checks.List(foreign), owner)
	}
	return nil
}

// splitNames sorts the request's alternative names by whether they are among some addresses.
func (r *nodeRequest) splitNames(addresses []corev1.NodeAddress) (held, foreign []string) {
	sortName := func(name string, matches func(address string, isIP bool) bool) {
		if slices.ContainsFunc(addresses, func(a corev1.NodeAddress) bool {
			return matches(a.Address, a.Type == corev1.NodeInternalIP || a.Type == corev1.NodeExternalIP)
		}) {
			held = append(held, name)
		} else {
			foreign = append(foreign, name)
		}
	}
	for _, name := range r.parsed.DNSNames {
		sortName(fmt.Sprintf("%q", name), func(address string, isIP bool) bool { return !isIP && sameName(address, name) })
	}
	for _, ip := range r.parsed.IPAddresses {
		sortName(ip.String(), func(address string, isIP bool) bool { return isIP && ip.Equal(net.ParseIP(address)) })
	}
	return held, foreign
}

func sameName(address, name string) bool {
	return strings.EqualFold(strings.TrimSuffix(address, "."), name)
}
