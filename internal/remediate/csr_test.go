package remediate

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"net/url"
	"testing"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	"github.com/stretchr/testify/require"
	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
)

// csrCase starts as a serving request that worker-0 rightly makes.
type csrCase struct {
	certificatesv1.CertificateSigningRequest
	asked          x509.CertificateRequest
	nodes          []*corev1.Node
	machines       []*machinev1beta1.Machine
	machineState   cluster.State
	bootstrapNodes []string
	tamper         func(der []byte)
}

func newCSRCase() *csrCase {
	addresses := []corev1.NodeAddress{
		{Type: corev1.NodeInternalDNS, Address: "worker-0."}, {Type: corev1.NodeInternalIP, Address: "192.0.2.10"}, {Type: corev1.NodeInternalIP, Address: "2001:DB8:0::a"},
	}
	c := &csrCase{
		asked: x509.CertificateRequest{
			Subject:  pkix.Name{CommonName: "system:node:worker-0", Organization: []string{nodesGroup}},
			DNSNames: []string{"Worker-0"}, IPAddresses: []net.IP{net.ParseIP("192.0.2.10"), net.ParseIP("2001:db8::a")},
		},
		nodes: []*corev1.Node{
			{ObjectMeta: metav1.ObjectMeta{Name: "worker-0"}, Status: corev1.NodeStatus{Addresses: addresses}},
			{ObjectMeta: metav1.ObjectMeta{Name: "worker-1"}},
		},
		machines:     []*machinev1beta1.Machine{{ObjectMeta: metav1.ObjectMeta{Name: "m0"}}},
		machineState: cluster.Complete,
		tamper:       func([]byte) {},
	}
	c.machines[0].Status = machinev1beta1.MachineStatus{NodeRef: &corev1.ObjectReference{Name: "worker-0"}, Addresses: addresses}
	c.Name = "csr"
	c.Spec = certificatesv1.CertificateSigningRequestSpec{
		SignerName: certificatesv1.KubeletServingSignerName, Username: "system:node:worker-0", Groups: []string{nodesGroup, "system:authenticated"},
		Usages: []certificatesv1.KeyUsage{certificatesv1.UsageDigitalSignature, certificatesv1.UsageServerAuth},
	}
	return c
}

func (c *csrCase) renewal() {
	c.Spec.SignerName, c.Spec.Usages[1] = certificatesv1.KubeAPIServerClientKubeletSignerName, certificatesv1.UsageClientAuth
	c.asked.DNSNames, c.asked.IPAddresses = nil, nil
}

func (c *csrCase) bootstrap() {
	c.renewal()
	c.Spec.Username, c.Spec.Groups, c.bootstrapNodes = bootstrapper, sets.List(bootstrapperGroups), []string{"worker-0"}
}

func (c *csrCase) evidence(t *testing.T) evidence {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	der, err := x509.CreateCertificateRequest(rand.Reader, &c.asked, key)
	require.NoError(t, err)
	c.tamper(der)
	c.Spec.Request = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: der})
	builder := cluster.NewBuilder()
	builder.Add(cluster.CSRs, &c.CertificateSigningRequest)
	for _, node := range c.nodes {
		builder.Add(cluster.Nodes, node)
	}
	for _, machine := range c.machines {
		builder.Add(cluster.Machines, machine)
	}
	builder.Cover(cluster.Machines, cluster.Coverage{State: c.machineState})
	return evidence{Snapshot: builder.Build("", checktest.Now), bootstrapNodes: c.bootstrapNodes}
}

func TestCSRValidation(t *testing.T) {
	foreignIP := func(c *csrCase) { c.asked.IPAddresses = append(c.asked.IPAddresses, net.ParseIP("192.0.2.99")) }
	for name, r := range map[string]struct {
		vary    func(*csrCase)
		refusal string
	}{
		"serving":             {func(*csrCase) {}, ""},
		"serving with RSA":    {func(c *csrCase) { c.Spec.Usages = append(c.Spec.Usages, certificatesv1.UsageKeyEncipherment) }, ""},
		"without Machines":    {func(c *csrCase) { c.machines = nil }, ""},
		"renewal":             {(*csrCase).renewal, ""},
		"bootstrap":           {(*csrCase).bootstrap, ""},
		"bootstrap of a new":  {func(c *csrCase) { c.bootstrap(); c.nodes = c.nodes[1:] }, ""},
		"foreign address":     {foreignIP, "192.0.2.99, which Machine m0 does not have"},
		"foreign to the Node": {func(c *csrCase) { foreignIP(c); c.machines = nil }, "192.0.2.99, which Node worker-0 does not have"},
		"foreign name":        {func(c *csrCase) { c.asked.DNSNames = []string{"kubernetes.default.svc"} }, "kubernetes.default.svc"},
		"address as a name":   {func(c *csrCase) { c.asked.DNSNames = []string{"192.0.2.10"} }, "does not have"},
		"only the Node's":     {func(c *csrCase) { c.machines[0].Status.Addresses = nil }, "Machine m0 does not have"},
		"another's address":   {func(c *csrCase) { c.machines, c.nodes[1].Status = nil, c.nodes[0].Status }, "Node worker-1 has too"},
		"no name at all":      {func(c *csrCase) { c.asked.DNSNames, c.asked.IPAddresses = nil, nil }, "no name or address"},
		"email":               {func(c *csrCase) { c.asked.EmailAddresses = []string{"a@example.com"} }, "email"},
		"URI":                 {func(c *csrCase) { c.asked.URIs = []*url.URL{{Scheme: "spiffe", Host: "example.com"}} }, "URI"},
		"unlinked Machine":    {func(c *csrCase) { c.machines[0].Status.NodeRef = nil }, "no Machine is linked"},
		"Machines unread":     {func(c *csrCase) { c.machineState = cluster.Missing }, "without machines"},
		"no such node":        {func(c *csrCase) { c.nodes = c.nodes[1:] }, "has no node worker-0"},
		"wrong requester":     {func(c *csrCase) { c.Spec.Username = "system:node:worker-1" }, "its requester is system:node:worker-1"},
		"wrong groups":        {func(c *csrCase) { c.Spec.Groups = c.Spec.Groups[1:] }, "not a node's"},
		"extra organisation":  {func(c *csrCase) { c.asked.Subject.Organization = []string{nodesGroup, "system:masters"} }, "system:masters"},
		"extra subject":       {func(c *csrCase) { c.asked.Subject.OrganizationalUnit = []string{"x"} }, "its subject has more"},
		"no node's name":      {func(c *csrCase) { c.asked.Subject.CommonName = "admin" }, "no node's"},
		"extra usage":         {func(c *csrCase) { c.Spec.Usages = append(c.Spec.Usages, certificatesv1.UsageClientAuth) }, "usages"},
		"other signer":        {func(c *csrCase) { c.Spec.SignerName = certificatesv1.KubeAPIServerClientSignerName }, "not a kubelet's"},
		"bad signature":       {func(c *csrCase) { c.tamper = func(der []byte) { der[len(der)-1] ^= 1 } }, "signature is wrong"},
		"garbage":             {func(c *csrCase) { c.tamper = func(der []byte) { clear(der) } }, "cannot be parsed"},
		"denied": {func(c *csrCase) {
			c.Status.Conditions = []certificatesv1.CertificateSigningRequestCondition{{Type: certificatesv1.CertificateDenied}}
		}, "it is Denied"},
		"renewal by another":   {func(c *csrCase) { c.renewal(); c.Spec.Username = "mallory" }, "its requester is mallory"},
		"client with a name":   {func(c *csrCase) { c.bootstrap(); foreignIP(c) }, "which a client certificate does not have"},
		"bootstrap unnamed":    {func(c *csrCase) { c.bootstrap(); c.bootstrapNodes = []string{"worker-1"} }, "proves no identity"},
		"bootstrap's groups":   {func(c *csrCase) { c.bootstrap(); c.Spec.Groups = append(c.Spec.Groups, "x") }, "not the node bootstrapper's"},
		"bootstrap of nothing": {func(c *csrCase) { c.bootstrap(); c.asked.Subject.CommonName = "system:node:x" }, "neither a Node nor a Machine"},
		"bootstrapper serving": {func(c *csrCase) { c.Spec.Username = bootstrapper }, "its requester is"},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCSRCase()
			r.vary(c)
			_, err := proposal(t, c.evidence(t), approveCSR, "csr", "")
			requireRefusal(t, r.refusal, err)
		})
	}
}
