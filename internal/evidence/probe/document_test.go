package probe

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/probeplan"
)

const samplePath = "testdata/facts-v1.json"

func sampleText(t *testing.T) string {
	text, err := os.ReadFile(samplePath)
	require.NoError(t, err)
	return string(text)
}

func TestTheCommittedSampleIsReadWhole(t *testing.T) {
	facts, err := ReadFiles(samplePath)
	require.NoError(t, err)
	again, err := json.Marshal(facts[0])
	require.NoError(t, err)
	assert.JSONEq(t, sampleText(t), string(again))

	message, err := TerminationMessage(facts[0])
	require.NoError(t, err)
	unpacked, err := decodeTerminationMessage(message)
	require.NoError(t, err)
	assert.Equal(t, facts, unpacked)
}

func TestADirectoryOfStreamsIsRead(t *testing.T) {
	sample := sampleText(t)
	facts, err := ReadFiles(plant(t, files{"a.json": sample + sample, "b.json": sample, "ssh.log": "noise"}))
	require.NoError(t, err)
	assert.Len(t, facts, 3)
}

func TestBadFactsAreRefusedByName(t *testing.T) {
	sample := sampleText(t)
	for text, want := range map[string]string{
		"":                        "it is empty",
		"sudo: command not found": "not the output of `flightgate probe`",
		sample[:200]:              "not the output of `flightgate probe`",
		"null":                    "want kind NodeFacts",
		`{"kind": "Report"}`:      "want kind NodeFacts",
		strings.Replace(sample, "flightgate/v1", "flightgate/v2", 1):                         `its format is "flightgate/v2"`,
		strings.Replace(sample, "worker-0", "", 1):                                           "names no node",
		strings.Replace(sample, "winner", "loser", 1):                                        "does not say whether",
		`{"kind": "NodeFacts", "apiVersion": "flightgate/v1", "metadata": {"name": "bare"}}`: "does not say whether",
	} {
		dir := plant(t, files{"node.json": text})
		_, err := ReadFiles(dir)
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, filepath.Join(dir, "node.json"))
	}
	_, err := ReadFiles(t.TempDir())
	assert.ErrorContains(t, err, "holds no *.json file")
}

func TestFactsAreMatchedToNodes(t *testing.T) {
	now, builder := time.Now(), cluster.NewBuilder()
	for _, name := range []string{"by-name", "by-boot", "by-address", "short.example.com", "rebooted", "stale", "left-out", "deleted-file"} {
		builder.Add(cluster.Nodes, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}, Status: corev1.NodeStatus{
			NodeInfo: corev1.NodeSystemInfo{BootID: "boot-" + name}, Addresses: []corev1.NodeAddress{{Address: "host-" + name}},
		}})
	}
	snapshot := builder.Build("test", now)
	probed := func(name, boot string, age time.Duration, winner string) *cluster.Facts {
		facts := newFacts(name)
		facts.BootID, facts.ProbedAt = boot, metav1.NewTime(now.Add(-age))
		facts.CNI = []cluster.CNIDirectory{{Path: "/net.d", Reader: crio, Winner: winner}}
		if winner == "" {
			facts.CNI[0].Fault = cluster.CNIMissing
		}
		return facts
	}

	matched, strangers := Match(snapshot, []*cluster.Facts{
		probed("by-name", "", time.Minute, "new.conf"), probed("by-name", "", time.Hour, "old.conf"),
		probed("localhost", "boot-by-boot", 0, "usual.conf"), probed("HOST-by-address", "", 0, "usual.conf"), probed("short", "", 0, "usual.conf"),
		probed("rebooted", "earlier", 0, "usual.conf"), probed("stale", "", 25*time.Hour, "usual.conf"),
		probed("deleted-file", "", 0, ""), probed("elsewhere", "", 0, "usual.conf"),
	})
	assert.Equal(t, []string{"elsewhere"}, strangers)
	assert.Len(t, matched.Lacking(cluster.Nodes.All(snapshot)), 3)

	outcomes := map[string]string{}
	for _, facts := range cluster.NodeFacts.All(matched.Attach(snapshot, cluster.Nodes.All(snapshot))) {
		if outcomes[facts.Name] = facts.Unanswered; facts.Unanswered == "" {
			outcomes[facts.Name] = facts.CNI[0].Winner + facts.CNI[0].Detail
		}
	}
	assert.Contains(t, outcomes["stale"], "more than a day ago")
	delete(outcomes, "stale")
	assert.Equal(t, map[string]string{
		"by-name": "new.conf", "by-boot": "usual.conf", "by-address": "usual.conf", "short.example.com": "usual.conf",
		"rebooted": "its facts are from another boot", "left-out": "--node-facts holds nothing for it", "deleted-file": "/net.d/usual.conf is missing",
	}, outcomes)
}

// endless never ends, as a pipe or a device need not.
type endless string

func (e endless) Read(buffer []byte) (int, error) {
	return copy(buffer, strings.Repeat(string(e), len(buffer)/len(e))), nil
}

func TestInputWithNoEndIsRefused(t *testing.T) {
	_, err := decode(io.MultiReader(strings.NewReader(`{"a":"`), endless("a")))
	require.ErrorIs(t, err, errLargeDocument)
	_, err = decode(endless(`{"apiVersion":"flightgate/v1","kind":"NodeFacts","metadata":{"name":"a"},"unanswered":"no"}`))
	require.ErrorContains(t, err, "more than 20000 documents")
	_, err = ReadRequest(endless("a"))
	require.ErrorIs(t, err, errLargeDocument)
	_, err = DecodeRequest(EncodeRequest(probeplan.Request{Host: probeplan.HostRequest{EtcdBackups: strings.Repeat("a", 2*maxDocument)}}))
	require.ErrorIs(t, err, errLargeDocument)
}
