package images

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/openpgp" //nolint:staticcheck // The CVO verifies with this package, and must be agreed with.
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

const (
	managedNamespace = "openshift-config-managed"
	signatureLabel   = "release.openshift.io/verification-signatures"
	// maxClaim is far above the few hundred bytes that a signature signs.
	maxClaim = 1 << 20
)

var (
	// verification is the cluster's copy of the keyrings and the stores in its present release.
	verification = cluster.Typed[corev1.ConfigMap](cluster.KindInfo{
		ID: "configmaps/release-verification", Version: "v1", Kind: "ConfigMap", Resource: "configmaps",
		Namespaced: true, OnlyNamespace: managedNamespace, OnlyName: "release-verification",
	})
	signatureMaps = cluster.Typed[corev1.ConfigMap](cluster.KindInfo{
		ID: "configmaps/release-signatures", Version: "v1", Kind: "ConfigMap", Resource: "configmaps",
		Namespaced: true, OnlyNamespace: managedNamespace, LabelSelector: signatureLabel,
	}).Reading("binaryData")
)

// SignatureKinds lists the kinds that the check reads only before an upgrade, and only with node facts.
func SignatureKinds() []cluster.Kind { return []cluster.Kind{verification, signatureMaps} }

// entries returns the values of the verification ConfigMap whose keys have a prefix.
func entries(snapshot *cluster.Snapshot, prefix string) map[string]string {
	found := map[string]string{}
	for _, config := range verification.All(snapshot) {
		for key, value := range config.Data {
			if strings.HasPrefix(key, prefix) {
				found[key] = strings.TrimSpace(value)
			}
		}
	}
	return found
}

// signatureStores lists where the CVO looks beside ConfigMaps. Stores in the ClusterVersion replace the release's own.
func signatureStores(snapshot *cluster.Snapshot) (stores []string) {
	version := snapshot.ClusterVersion()
	if version == nil || version.Spec.SignatureStores == nil {
		return slices.Sorted(maps.Values(entries(snapshot, "store-")))
	}
	for _, store := range version.Spec.SignatureStores {
		// The probe has not got a store's own authority, and a password must not stand in a pod's spec.
		if store.CA.Name == "" && !strings.Contains(store.URL, "@") {
			stores = append(stores, store.URL)
		}
	}
	return stores
}

// signatureSearch is what the CVO would find.
type signatureSearch struct {
	signatures [][]byte
	// outcomes says what each place gave.
	outcomes []string
	// listed is set if the ConfigMaps were read, and unseen if a store could not be asked.
	listed, unseen bool
}

var signatureUnchecked = checks.Caveat{Subject: "the release's signature"}

func (c *imagesCheck) checkSignature(answers []answer) {
	i := slices.IndexFunc(answers, func(a answer) bool { return a.ofTarget })
	if i < 0 || c.Snapshot.ClusterVersion() == nil || !c.Need(verification, managedNamespace) {
		return
	}
	keyrings := entries(c.Snapshot, "verifier-public-key-")
	_, digest, pinned := strings.Cut(answers[i].Release.Image, "@")
	if len(keyrings) == 0 || !pinned {
		c.Caveat(signatureUnchecked)
		c.Note("The release's signature was not looked for: that takes a keyring in " + managedNamespace + "/release-verification and a release that is named by digest.")
		return
	}
	search := c.searchSignatures(digest, answers)
	var unsatisfied []string
	for _, name := range slices.Sorted(maps.Keys(keyrings)) {
		keyring, err := openpgp.ReadArmoredKeyRing(strings.NewReader(keyrings[name]))
		if err != nil {
			c.Caveat(signatureUnchecked)
			c.Note("The keyring " + name + " could not be read, so the release's signature was not held against it.")
		} else if !slices.ContainsFunc(search.signatures, func(signature []byte) bool { return verifies(keyring, signature, digest, c.Snapshot.Time) }) {
			unsatisfied = append(unsatisfied, name)
		}
	}
	if len(unsatisfied) == 0 {
		return
	}
	reason, what := signatureMissing, "the cluster has no way to verify "+c.Scope.To
	if len(search.signatures) > 0 {
		reason, what = signatureUntrusted, fmt.Sprintf("no signature of %s is valid for %s", c.Scope.To, checks.List(unsatisfied))
	}
	finding := checks.Finding{
		Object:  cluster.ClusterVersions.Ref(c.Snapshot.ClusterVersion()),
		Message: fmt.Sprintf("%s (%s): %s", what, digest, strings.Join(search.outcomes, "; ")),
		Fix:     checks.Advise(reason.Fix, checks.Command("oc", "get", "configmaps", "-n", managedNamespace, "-l", signatureLabel)),
	}
	if !search.listed {
		c.Unknown(checks.Gap{
			Kind: signatureMaps.Info().ID, Cause: "the release's signature was not found elsewhere, and the ConfigMaps that may hold it: " + c.Snapshot.Coverage(signatureMaps).Cause,
			Remedy: checks.Advise("Apply manifests/rbac/signatures, bind its role flightgate-signatures in " + managedNamespace + ", and read the cluster again."),
		})
		return
	}
	if search.unseen {
		c.Caveat(signatureUnchecked)
		finding.Severity, finding.Message = checks.Info, "as far as could be seen, "+finding.Message
	}
	c.Report(reason, finding)
}

func (c *imagesCheck) searchSignatures(digest string, answers []answer) (search signatureSearch) {
	for _, config := range signatureMaps.All(c.Snapshot) {
		_, labelled := config.Labels[signatureLabel]
		for key, signature := range config.BinaryData {
			if labelled && strings.HasPrefix(key, strings.Replace(digest, ":", "-", 1)) {
				search.signatures = append(search.signatures, signature)
			}
		}
	}
	search.listed = c.Snapshot.Coverage(signatureMaps).Covers(managedNamespace)
	search.outcomes = append(search.outcomes, "ConfigMaps hold "+checks.Count(len(search.signatures), "signature"))
	stores := signatureStores(c.Snapshot)
	if len(stores) < len(c.Snapshot.ClusterVersion().Spec.SignatureStores) {
		search.unseen = true
		search.outcomes = append(search.outcomes, "stores with an authority or a password of their own were not asked")
	}
	for _, url := range stores {
		search.addStore(url, answers)
	}
	return search
}

// addStore takes the best answer that any node had from a store.
func (s *signatureSearch) addStore(url string, answers []answer) {
	best := cluster.SignatureStore{Fault: cluster.PullUnknown, Detail: "no master asked it"}
	for _, a := range answers {
		if !a.ofTarget || a.Survey == nil {
			continue
		}
		for _, store := range a.Survey.Stores {
			if store.URL == url && (best.Fault == cluster.PullUnknown || len(store.Signatures) > len(best.Signatures)) {
				best = store
			}
		}
	}
	s.signatures, s.unseen = append(s.signatures, best.Signatures...), s.unseen || best.Fault == cluster.PullUnknown
	if best.Fault == "" {
		s.outcomes = append(s.outcomes, url+" holds "+checks.Count(len(best.Signatures), "signature"))
	} else {
		s.outcomes = append(s.outcomes, nodestate.Join(url, best.Detail))
	}
}

// verifies reports whether a signature in the format of containers-signature(5) is by a key of the keyring, and for the digest.
func verifies(keyring openpgp.EntityList, signature []byte, digest string, now time.Time) bool {
	message, err := openpgp.ReadMessage(bytes.NewReader(signature), keyring, nil, nil)
	if err != nil || message.SignedBy == nil {
		return false
	}
	// The signature is checked when the body has been read to its end.
	body, err := io.ReadAll(io.LimitReader(message.UnverifiedBody, maxClaim))
	if err != nil || message.SignatureError != nil || message.Signature == nil && message.SignatureV3 == nil {
		return false
	}
	if made := message.Signature; made != nil && made.SigLifetimeSecs != nil && now.Sub(made.CreationTime) > time.Duration(*made.SigLifetimeSecs)*time.Second {
		return false
	}
	var claim struct {
		Critical struct {
			Type  string
			Image struct {
				Digest string `json:"docker-manifest-digest"`
			}
		}
	}
	return json.Unmarshal(body, &claim) == nil && claim.Critical.Type == "atomic container signature" && claim.Critical.Image.Digest == digest
}
