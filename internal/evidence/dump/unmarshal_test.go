package dump

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/internal/evidence"
	"example.com/flightgate/internal/evidence/evidencetest"
)

func TestSharingSpecsChangesNoPod(t *testing.T) {
	evidencetest.RequireSamePods(t, jsonPods{}, func(pod *corev1.Pod) ([]byte, error) {
		text, err := json.MarshalIndent(pod, "", "    ")
		return unindent(text), err
	})
}

func TestADamagedReplicaIsRefusedAfterASoundOne(t *testing.T) {
	const sound = `{"spec":{"nodeName":"a","priority":10},"status":{}}`
	for part, damaged := range map[string]string{`"a",`: `"a"`, `"a"`: `a`, `Name":`: `Name"`, `},`: `}`, `10`: "1\n    0"} {
		var replicas evidence.Replicas
		_, err := replicas.Decode(jsonPods{}, []byte(sound))
		require.NoError(t, err)
		_, err = replicas.Decode(jsonPods{}, unindent([]byte(strings.Replace(sound, part, damaged, 1))))
		assert.Error(t, err, damaged)
	}
}
