package registry

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/images"
	"example.com/flightgate/internal/checks/version"
	"example.com/flightgate/internal/nodeconfig/nodefile"
	"example.com/flightgate/internal/nodeconfig/pull"
	"example.com/flightgate/test/lab/mirror"
)

const signedCluster = `# run: pre --to 4.22.1
kind: ClusterVersion
metadata: {name: version}
spec: {overrides: [%s]}
status:
  desired: {version: 4.21.5}
  availableUpdates: [{version: 4.22.1, image: %q}]
---
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
status: {storedVersions: [v1beta1, v1]}
---
kind: Node
metadata: {name: one}
`

const releaseManifests = `apiVersion: config.openshift.io/v1
kind: ClusterImagePolicy
metadata: {name: openshift, annotations: {include.release.openshift.io/self-managed-high-availability: "true"}}
spec: {scopes: [%s], policy: {rootOfTrust: {policyType: PublicKey, publicKey: {keyData: %s}}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com, annotations: {include.release.openshift.io/self-managed-high-availability: "true"}}
spec: {versions: [{name: v1}]}
`

func TestSigstoreSignaturesInARealRegistry(t *testing.T) {
	r := mirror.StartRegistry(t, "")
	sound := soundDisk(r, r.Address)
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(t, err)
	other, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)

	t.Run("the policy that the release brings", func(t *testing.T) {
		component := mirror.NewImage("a", "etcd")
		release := mirror.NewRelease("4.22.1", source, map[string]mirror.Image{"etcd": component},
			"release-manifests/release-metadata", `{"version": "4.22.1"}`, "release-manifests/z.yaml", fmt.Sprintf(releaseManifests, source, mirror.KeyData(t, key)))
		r.Push(t, "ocp", component, release)
		judge := func(check checks.Check, override string) (reasons []string) {
			load := func(more string) *checktest.Fixture {
				path := filepath.Join(t.TempDir(), "cluster.yaml")
				require.NoError(t, os.WriteFile(path, fmt.Appendf(nil, signedCluster+"%s", override, source+"@"+release.Digest, more), 0o600))
				return checktest.Load(t, path, append(images.Check.Kinds(), cluster.CRDs)...)
			}
			before := load("")
			request := images.NewPlan(&checks.Pass{Snapshot: before.Snapshot, Scope: before.Scope}, "").Survey(cluster.Nodes.All(before.Snapshot)[0])
			facts, err := json.Marshal(ask(t, sound.node(), *request))
			require.NoError(t, err)
			report := load("---\nkind: NodeFacts\nmetadata: {name: one}\nimages: "+string(facts)+"\n").Judge(t, check)
			for _, finding := range report.Checks[0].Findings {
				reasons = append(reasons, finding.Reason)
			}
			return append(reasons, string(report.Verdict))
		}
		assert.Equal(t, []string{"SigstoreSignatureMissing", "no-go"}, judge(images.Check, ""))
		assert.Equal(t, []string{"go"}, judge(images.Check, "{group: config.openshift.io, kind: ClusterImagePolicy, name: openshift, unmanaged: true}"))
		r.Sign(t, "ocp", release, release, source+":4.22.1", key)
		assert.Equal(t, []string{"SigstoreSignatureMissing", "no-go"}, judge(images.Check, ""), "the component has none")
		r.Sign(t, "ocp", component, component, source+":etcd", other)
		assert.Equal(t, []string{"SigstoreSignatureInvalid", "no-go"}, judge(images.Check, ""))
		r.Sign(t, "ocp", component, component, source+":etcd", key)
		assert.Equal(t, []string{"go"}, judge(images.Check, ""))
		assert.Contains(t, judge(version.Check, ""), "StoredVersionDropped")
	})

	signed, swapped, renamed, bare := mirror.NewImage("a", "1"), mirror.NewImage("a", "2"), mirror.NewImage("a", "3"), mirror.NewImage("a", "4")
	list := mirror.NewIndex(runtime.GOARCH, signed)
	r.Push(t, "ocp", signed, swapped, renamed, bare, list)
	r.Push(t, "first", signed)
	r.Sign(t, "ocp", signed, signed, source+":1", other)
	r.Sign(t, "ocp", swapped, signed, source+":1", other)
	r.Sign(t, "ocp", renamed, renamed, "elsewhere.example/ocp:1", other)
	const attachments = nodefile.RegistriesD + "/sigstore.yaml"
	policy := func(requirement string) disk {
		return sound.with(disk{
			nodefile.PolicyJSON: `{"default": [{"type": "insecureAcceptAnything"}], "transports": {"docker": {"source.example": [` + requirement + `]}}}`,
			attachments:         `docker: {"` + r.Address + `": {use-sigstore-attachments: true}}`,
		})
	}
	keyData := `{"type": "sigstoreSigned", "keyData": "` + mirror.KeyData(t, other) + `"`
	keyFile, err := base64.StdEncoding.DecodeString(mirror.KeyData(t, key))
	require.NoError(t, err)
	demanding := policy(keyData + "}")
	twoMirrors := fmt.Sprintf("[[registry]]\nlocation = %q\n[[registry.mirror]]\nlocation = \"%s/first\"\n[[registry.mirror]]\nlocation = \"%[2]s/ocp\"\n", source, r.Address)
	for name, c := range map[string]struct {
		disk  disk
		image mirror.Image
		want  string
	}{
		"signed":                         {demanding, signed, "^ok true$"},
		"a list, by its image":           {demanding, list, "^ok true$"},
		"unsigned":                       {demanding, bare, "^unsigned: "},
		"another image's signature":      {demanding, swapped, "^badSignature: .*another image"},
		"signed under another name":      {demanding, renamed, "^badSignature: .*another name"},
		"a name that is remapped":        {policy(keyData + `, "signedIdentity": {"type": "remapIdentity", "prefix": "source.example", "signedPrefix": "elsewhere.example"}}`), renamed, "^ok true$"},
		"another key, in a file":         {policy(`{"type": "sigstoreSigned", "keyPath": "/etc/key.pub"}`).with(disk{"/etc/key.pub": string(keyFile)}), signed, "^badSignature: .*key"},
		"the first mirror lacks the tag": {demanding.with(disk{nodefile.RegistriesConf: twoMirrors}), signed, "^unsigned: "},
		"attachments only at the source": {demanding.with(disk{attachments: "docker: {source.example: {use-sigstore-attachments: true}}"}), signed, "^rejected: .*registries.d"},
		"rejected":                       {policy(`{"type": "reject"}`), signed, "^rejected: "},
		"by a certificate":               {policy(`{"type": "sigstoreSigned", "fulcio": {}}`), signed, "^ok false$"},
		"by OpenPGP":                     {policy(`{"type": "signedBy", "keyPath": "/etc/key.gpg"}`), bare, "^ok false$"},
	} {
		t.Run(name, func(t *testing.T) {
			facts := ask(t, c.disk.node(), one(c.image))
			require.Len(t, facts.Pulls, 1, facts.Unknown)
			assert.Regexp(t, c.want, fmt.Sprint(outcome(facts.Pulls[0]), " ", facts.Verified))
		})
	}

	t.Run("a pending policy", func(t *testing.T) {
		request := one(bare)
		request.Policy = pull.Policy{}
		for _, name := range []string{nodefile.PolicyJSON, attachments} {
			request.Policy[name] = pull.PolicyFileOf(nodefile.Inspect(name, []byte(demanding[name])))
		}
		facts := ask(t, sound.node(), request)
		assert.Regexp(t, "^unsigned: ", outcome(facts.Pulls[0]))
		assert.True(t, facts.Pulls[0].Lost)
		assert.Equal(t, request.Policy.ID(), facts.Policy)
	})
}
