package csr

import (
	"cmp"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"slices"
	"strings"

	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

const (
	nodeUserPrefix = "system:node:"
	nodesGroup     = "system:nodes"
)

// request is a request for a kubelet's certificate.
type request struct {
	*certificatesv1.CertificateSigningRequest
	serving bool
	// parsed is nil when the request is malformed, or the dump left it out.
	parsed *x509.CertificateRequest
}

// queue holds one node's requests for one purpose, oldest first.
type queue struct {
	node     string
	serving  bool
	requests []request
}

// gather groups the kubelets' requests, and sets apart the pending ones that somebody else made.
func gather(s *cluster.Snapshot) (queues []*queue, foreign []request) {
	byKey := map[string]*queue{}
	all := slices.Clone(cluster.CSRs.All(s))
	slices.SortStableFunc(all, func(a, b *certificatesv1.CertificateSigningRequest) int {
		return a.CreationTimestamp.Compare(b.CreationTimestamp.Time)
	})
	for _, object := range all {
		r, ok := parse(object)
		if !ok {
			continue
		}
		if !r.byKubelet() {
			if r.isPending() {
				foreign = append(foreign, r)
			}
			continue
		}
		key := fmt.Sprint(cmp.Or(r.node(), "/"+r.Name), r.serving)
		if byKey[key] == nil {
			byKey[key] = &queue{node: r.node(), serving: r.serving}
			queues = append(queues, byKey[key])
		}
		byKey[key].requests = append(byKey[key].requests, r)
	}
	return queues, foreign
}

func parse(object *certificatesv1.CertificateSigningRequest) (request, bool) {
	signer := object.Spec.SignerName
	legacy := signer == "" || signer == "kubernetes.io/legacy-unknown"
	if !legacy && signer != certificatesv1.KubeletServingSignerName && signer != certificatesv1.KubeAPIServerClientKubeletSignerName {
		return request{}, false
	}
	r := request{CertificateSigningRequest: object, serving: signer == certificatesv1.KubeletServingSignerName}
	if block, _ := pem.Decode(object.Spec.Request); block != nil {
		r.parsed, _ = x509.ParseCertificateRequest(block.Bytes)
	}
	if legacy {
		r.serving = slices.Contains(object.Spec.Usages, certificatesv1.UsageServerAuth)
	}
	return r, !legacy || r.node() != ""
}

func (r request) commonName() string {
	if r.parsed == nil {
		return r.Spec.Username
	}
	return r.parsed.Subject.CommonName
}

func (r request) node() string {
	if name, ok := strings.CutPrefix(r.commonName(), nodeUserPrefix); ok {
		return name
	}
	return ""
}

// renewal reports whether the node asked with a certificate of its own.
func (r request) renewal() bool { return r.Spec.Username == nodeUserPrefix+r.node() }

// byKubelet knows bootstrappers by their name, which differs between distributions.
func (r request) byKubelet() bool {
	return r.renewal() || !r.serving && strings.Contains(r.Spec.Username, "bootstrap")
}

func (r request) condition(kind certificatesv1.RequestConditionType) *certificatesv1.CertificateSigningRequestCondition {
	for i, condition := range r.Status.Conditions {
		if condition.Type == kind {
			return &r.Status.Conditions[i]
		}
	}
	return nil
}

func (r request) approved() bool { return r.condition(certificatesv1.CertificateApproved) != nil }

func (r request) isPending() bool { return !r.approved() && r.refusal() == "" }

// refusal says why a request that has been answered gave no certificate, or returns "".
func (r request) refusal() string {
	if denied := r.condition(certificatesv1.CertificateDenied); denied != nil {
		return nodestate.Join("was denied", denied.Message)
	}
	if failed := r.condition(certificatesv1.CertificateFailed); failed != nil {
		return nodestate.Join("could not be signed", failed.Message)
	}
	if r.approved() && len(r.Status.Certificate) == 0 {
		return "was approved but has not been signed"
	}
	return ""
}

// names lists the DNS names and addresses that the certificate would be valid for.
func (r request) names() []string {
	if r.parsed == nil {
		return nil
	}
	names := slices.Clone(r.parsed.DNSNames)
	for _, address := range r.parsed.IPAddresses {
		names = append(names, address.String())
	}
	return names
}

// problem says what no approver would accept in the request itself, or returns "".
func (r request) problem() string {
	wanted := certificatesv1.UsageClientAuth
	if r.serving {
		wanted = certificatesv1.UsageServerAuth
	}
	surplus := func(usage certificatesv1.KeyUsage) bool {
		return usage != wanted && usage != certificatesv1.UsageDigitalSignature && usage != certificatesv1.UsageKeyEncipherment
	}
	switch {
	case r.parsed == nil:
		return "the request cannot be parsed"
	case r.node() == "":
		return fmt.Sprintf("its common name %q is not a node's", r.commonName())
	case !slices.Equal(r.parsed.Subject.Organization, []string{nodesGroup}):
		return fmt.Sprintf("its organisations are %q and not %s alone", r.parsed.Subject.Organization, nodesGroup)
	case !slices.Contains(r.Spec.Usages, wanted) || slices.ContainsFunc(r.Spec.Usages, surplus):
		return fmt.Sprintf("its usages %q are not a kubelet's", r.Spec.Usages)
	case len(r.parsed.EmailAddresses)+len(r.parsed.URIs) > 0 || !r.serving && len(r.names()) > 0:
		return "it has subject alternative names that this certificate may not have"
	case r.serving && len(r.names()) == 0:
		return "it has no DNS name or address"
	}
	return ""
}

func (q *queue) purpose() string {
	if q.serving {
		return "serving"
	}
	return "client"
}

// pending returns the requests that the kubelet may still be waiting on. The node is nil if it has not joined.
func (q *queue) pending(node *corev1.Node) []request {
	var pending []request
	for _, r := range q.requests {
		if r.approved() && r.condition(certificatesv1.CertificateFailed) == nil {
			pending = nil
		} else if r.isPending() {
			pending = append(pending, r)
		}
	}
	if len(pending) > 0 && !q.serving && node != nil && cluster.NodeReady(node) {
		// A kubelet that bootstrapped and then became Ready has its certificate.
		newest := pending[len(pending)-1]
		if !newest.renewal() && cluster.NodeCondition(node, corev1.NodeReady).LastTransitionTime.After(newest.CreationTimestamp.Time) {
			return nil
		}
	}
	return pending
}
